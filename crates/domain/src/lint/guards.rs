//! Which paths a spec's limits protect.

use super::context::{Context, Entry};
use crate::{
    contract::Class,
    spec::commands::{Call, listed},
};

const TEST_FOLDERS: &str = "test tests spec __tests__";
/// How the names of files start that hold nothing but a test runner's settings.
const RUNNER_SETTINGS: &str = "conftest.py pytest.ini jest.config. vitest.config. .mocharc. nextest.toml";

/// A criterion that compares paths with the base.
pub struct Guard<'a> {
    pub entry: &'a Entry<'a>,
    pub paths: Vec<&'a str>,
    pub allows_additions: bool,
}

impl Context<'_> {
    pub fn guards(&self) -> impl Iterator<Item = Guard<'_>> {
        self.runnable().filter(|entry| entry.counts()).filter_map(Guard::of)
    }

    /// Whether a limit would notice a change to this path, as far as its words show.
    pub fn limits_cover(&self, path: &str) -> bool {
        let path = path.trim_start_matches("./");
        let mut limits = self.entries.iter().chain(&self.inherited).filter(|entry| entry.checks(Class::Limit));
        if is_read_by_guard(path) && limits.any(|entry| entry.script.any(|call| call.is("proofboard", "guard"))) {
            return true;
        }
        self.entries.iter().filter(|entry| entry.checks(Class::Limit)).any(|entry| {
            let folder = entry.criterion.folder.as_deref().unwrap_or_default().trim_start_matches("./");
            let path = path.strip_prefix(folder).unwrap_or(path).trim_start_matches('/');
            Guard::of(entry).map_or_else(|| names(&entry.criterion.text, path), |guard| guard.notices(path))
        })
    }
}

/// Whether the text names the path or a folder that holds it, in a sentence or in a pattern such as `^db/`.
fn names(text: &str, path: &str) -> bool {
    let path = path.trim_end_matches(['/', '*']);
    let text = text.replace('\\', "");
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_-./".contains(c));
    words.map(|word| word.trim_start_matches("./").trim_end_matches(['/', '.'])).any(|word| {
        !word.is_empty() && path.strip_prefix(word).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    })
}

impl<'a> Guard<'a> {
    fn of(entry: &'a Entry) -> Option<Self> {
        let diff = entry.script.calls.iter().find(|call| call.is("git", "diff"))?;
        let diffs = entry.script.calls.iter().filter(|call| call.is("git", "diff"));
        let paths = diffs
            .flat_map(|diff| diff.operands().skip(1))
            .filter(|word| !word.starts_with(['$', ':']) && !word.contains(".."));
        let is_filtered = entry.script.any(|call| call.runs("awk") || call.searches());
        Some(Self { entry, paths: paths.collect(), allows_additions: is_filtered || diff.has("--diff-filter") })
    }

    pub fn covers(&self, file: &str) -> bool {
        self.paths.iter().map(|path| path.trim_start_matches("./").trim_end_matches('/')).any(|path| {
            let is_within = file.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
            is_within || (path.contains('*') && matches(path, file))
        })
    }

    /// Like `covers`, also for a diff of everything, less what it excludes or what a search leaves out.
    fn notices(&self, path: &str) -> bool {
        let calls = &self.entry.script.calls;
        let mut excluded = calls.iter().flat_map(Call::arguments).filter(|word| word.starts_with(':'));
        let is_everything = self.paths.iter().all(|path| listed(". ./ HEAD main master origin/main", path));
        let lets_through = |search: &Call| search.arguments().any(|word| names(word, path)) != search.has("-v -vE -Ev");
        let is_listed = || calls.iter().filter(|call| call.searches()).all(lets_through);
        !excluded.any(|word| names(word, path)) && (self.covers(path) || (is_everything && is_listed()))
    }

    pub fn covers_all_tests(&self) -> bool {
        self.paths.iter().any(|path| holds_all_tests(path))
    }
}

pub fn holds_all_tests(path: &str) -> bool {
    let folder = path.trim_end_matches(['/', '*']);
    listed(TEST_FOLDERS, folder.rsplit('/').next().unwrap_or(folder))
        || (path.starts_with('*') && path.contains("test"))
}

/// Whether `proofboard guard` reads it, as tests or as a test runner's settings.
fn is_read_by_guard(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    holds_all_tests(path)
        || path.split('/').any(|folder| listed(TEST_FOLDERS, folder))
        || RUNNER_SETTINGS.split(' ').any(|start| name.starts_with(start))
}

/// In a pathspec of git, `*` also crosses folders.
fn matches(pattern: &str, file: &str) -> bool {
    let mut pieces = pattern.split('*');
    let within = pieces.next().and_then(|first| file.strip_prefix(first)?.strip_suffix(pieces.next_back()?));
    within.and_then(|within| pieces.try_fold(within, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}
