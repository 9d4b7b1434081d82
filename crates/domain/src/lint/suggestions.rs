//! The criteria that fixes write, fitted to the project's stack and the spec's own commands.

use std::ops::Range;

use super::{Fix, Stack, context::Context};
use crate::spec::{
    commands::{Purpose, listed},
    protected::{self, is_path, path_words},
    vocabulary::{Words, faults},
};

/// The limit that works in any layout, and allows new tests.
pub const GUARD: &str = "limit `proofboard guard` → passes";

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

    /// The limit that welcomes new tests, then the stricter one.
    pub fn add_limit(&self) -> [Fix; 2] {
        [
            self.add_criterion("Add", GUARD).safe_if(true),
            self.add_criterion("Keep the tests untouched", &format!("limit {}", untouched(self.tests()))),
        ]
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
        let clauses = protected::clauses(self.text, self.layout, range);
        let paths = clauses.flat_map(|clause| path_words(clause.text)).filter(|word| is_path(word));
        paths.map(|path| if path.contains('*') { format!("'{path}'") } else { path.to_owned() }).collect()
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

pub fn untouched(paths: &str) -> String {
    format!("`git diff --stat -- {paths}` → empty")
}
