//! Which paths a spec's limits protect.

use super::context::{Context, Entry};
use crate::spec::commands::listed;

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
}

impl<'a> Guard<'a> {
    fn of(entry: &'a Entry) -> Option<Self> {
        let diff = entry.script.calls.iter().find(|call| call.is("git", "diff"))?;
        let paths = diff.operands().skip(1).filter(|word| !word.starts_with(['$', ':']) && !word.contains(".."));
        let is_filtered = entry.script.any(|call| call.runs("awk") || call.searches());
        Some(Self { entry, paths: paths.collect(), allows_additions: is_filtered || diff.has("--diff-filter") })
    }

    pub fn covers(&self, file: &str) -> bool {
        self.paths.iter().map(|path| path.trim_start_matches("./").trim_end_matches('/')).any(|path| {
            let is_within = file.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
            is_within || (path.contains('*') && matches(path, file))
        })
    }

    pub fn covers_all_tests(&self) -> bool {
        let names_tests = |path: &str| listed("test tests spec __tests__", path.rsplit('/').next().unwrap_or(path));
        let is_pattern = |path: &str| path.starts_with('*') && path.contains("test");
        self.paths.iter().any(|path| names_tests(path.trim_end_matches(['/', '*'])) || is_pattern(path))
    }
}

/// In a pathspec of git, `*` also crosses folders.
fn matches(pattern: &str, file: &str) -> bool {
    let mut pieces = pattern.split('*');
    let within = pieces.next().and_then(|first| file.strip_prefix(first)?.strip_suffix(pieces.next_back()?));
    within.and_then(|within| pieces.try_fold(within, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}
