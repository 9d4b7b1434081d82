//! The criteria that fixes write, fitted to the project's stack and the spec's own commands.

use std::ops::Range;

use super::{Fix, Stack, context::Context};
use crate::spec::{
    Role,
    commands::{Purpose, listed},
    layout::Section,
    vocabulary::{Words, faults},
};

/// How many lines above a listed path its heading is looked for, so that the cost stays linear.
const LONGEST_LIST: usize = 50;

impl Context<'_> {
    /// Safe only if the test command is known rather than guessed.
    pub fn add_regression(&self) -> Fix {
        let is_plain = |command: &str| !command.contains(['`', '\n', '|']);
        let suites = self.runnable().filter(|entry| entry.counts() && entry.script.shows(Purpose::WholeSuite));
        let own = suites.filter(|entry| is_plain(entry.command())).map(|entry| entry.criterion).next();
        let command = own.and_then(|suite| suite.command.as_deref()).or(self.stack.map(Stack::test_command));
        let folder = own.and_then(|suite| suite.folder.as_ref()).map(|folder| format!(" (in `{folder}`)"));
        let criterion = match command {
            Some(command) => {
                format!("regression `{command}` → 0 failures, no fewer than base{}", folder.unwrap_or_default())
            }
            None => "regression `make test` → passes".to_owned(),
        };
        self.add_criterion("Add", &criterion).safe_if(command.is_some())
    }

    pub fn add_limit(&self) -> Fix {
        // In package.json, `"test": "exit 0"` would pass for the tests.
        let manifest = self.stack.filter(|stack| *stack == Stack::Npm).map(Stack::manifest);
        let paths: Vec<&str> = [self.tests()].into_iter().chain(manifest).collect();
        self.add_criterion("Add", &format!("limit {}", only_additions(&paths.join(" ")))).safe_if(true)
    }

    /// Turns "do not touch `migrations/`" or "no new dependencies" into a criterion.
    pub fn check_prose_limit(&self, range: &Range<usize>) -> Option<Fix> {
        let text = &self.text[range.clone()];
        let mut paths = self.protected_paths(range);
        if paths.is_empty() && Words::of(text).has(&faults::NO_NEW_DEPENDENCIES) {
            paths.push(self.stack?.manifest().to_owned());
        }
        (!paths.is_empty()).then(|| self.add_criterion("Check it", &format!("limit {}", untouched(&paths.join(" ")))))
    }

    /// The paths that this prose says to leave alone, as arguments for a shell.
    pub fn protected_paths(&self, range: &Range<usize>) -> Vec<String> {
        let sections = &self.layout.sections;
        let section = sections[..sections.partition_point(|section| section.whole.start <= range.start)].last();
        // "Allowed files" has the same role, and may follow in the same section.
        let forbids = |section: &Section| {
            let mut before = self.text[section.whole.start..range.end].lines().rev().take(LONGEST_LIST);
            section.role == Role::Forbidden && !before.any(|line| Words::of(line).has(&faults::ALLOWED))
        };
        let text = &self.text[range.clone()];
        let starts_with_a_path = path_words(text).find(|word| !word.is_empty()).is_some_and(is_path);
        forbidden_paths(text, starts_with_a_path && section.is_some_and(forbids))
    }

    /// Where the tests are, as a pathspec of git: the folder that the spec's commands name, or else a pattern.
    pub fn tests(&self) -> &str {
        let from_the_root = self
            .runnable()
            .filter(|entry| entry.criterion.folder.is_none() && !entry.script.any(|call| call.runs("cd")));
        let words = from_the_root.flat_map(|entry| &entry.script.calls).flat_map(|call| &call.words);
        let mut folders = words.filter_map(|word| word.trim_start_matches("./").split_inclusive('/').next());
        let named = folders.find(|folder| listed("tests/ test/ spec/ __tests__/", folder));
        named.unwrap_or(self.stack.map_or("'*test*'", Stack::tests))
    }
}

/// A limit under which lines may be added to these paths, and none removed or changed.
pub fn only_additions(paths: &str) -> String {
    format!("`git diff --numstat -- {paths} | awk '$2 > 0'` → empty (no line removed)")
}

pub fn untouched(paths: &str) -> String {
    format!("`git diff --stat -- {paths}` → empty")
}

/// The paths in the clause that says to leave them alone. `is_listed`: its heading or label has said so.
fn forbidden_paths(text: &str, is_listed: bool) -> Vec<String> {
    let clauses = text.split([';', '；', '。']).flat_map(|clause| clause.split(". "));
    let forbidding = clauses.enumerate().filter(|(index, clause)| {
        let words = Words::of(clause);
        (words.has(&faults::LEAVE_ALONE) || (is_listed && *index == 0)) && !words.has(&faults::EXCEPT)
    });
    let paths = forbidding.flat_map(|(_, clause)| path_words(clause)).filter(|word| is_path(word));
    paths.map(|path| if path.contains('*') { format!("'{path}'") } else { path.to_owned() }).collect()
}

fn path_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !"_-./*".contains(c)).map(|word| word.trim_end_matches('.'))
}

/// `tests/`, `src/api/**` or `Cargo.lock`, but not "and/or", "e.g" or "v1.2".
fn is_path(word: &str) -> bool {
    let ending = word.rsplit_once('.').map(|(_, ending)| ending);
    let is_file =
        ending.is_some_and(|ending| (2..=9).contains(&ending.len()) && ending.chars().all(|c| c.is_ascii_lowercase()));
    let is_folder =
        word.ends_with('/') || word.ends_with("/**") || word.ends_with("/*") || word.matches('/').count() > 1;
    (is_file || is_folder) && !word.starts_with(['-', '/']) && !word.starts_with("**") && !word.starts_with("..")
}
