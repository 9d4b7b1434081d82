//! The summaries that test runners print when they end, and the failures that they name. A file here knows one runner.

mod cargo;
mod failures;
mod go;
mod jest;
mod maven;
mod mocha;
mod nextest;
mod node;
mod playwright;
mod pytest;
mod rspec;
mod tap;
mod unittest;
mod vitest;

use std::fmt;

use regex::{Captures, Regex};

pub use self::failures::{Failure, Fault, cut_short, to_the_end};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Summary {
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
    /// Faults outside any assertion: a file that did not load, a run that was cut short.
    pub errors: u64,
    /// Go packages that passed without saying how many tests they hold.
    pub uncounted_packages: u64,
    /// The lines that it was read from.
    pub text: String,
}

impl Summary {
    /// The sum of every summary in output that has no colour codes, or none if no runner printed one.
    pub fn read(output: &str) -> Option<Self> {
        let output = &trimmed(output);
        // nextest may repeat what each test's own harness printed, and node:test may write its results as TAP.
        let mut found = cargo::read(nextest::after_summary(output));
        let node = node::read(output);
        found.extend(if node.is_empty() { tap::read(output) } else { node });
        let others = [
            go::read,
            jest::read,
            maven::read,
            mocha::read,
            nextest::read,
            playwright::read,
            pytest::read,
            unittest::read,
            vitest::read,
        ];
        found.extend(others.iter().flat_map(|read| read(output)));
        // Its summary is plain enough for another runner's test to print by chance.
        if found.is_empty() {
            found = rspec::read(output);
        }
        found.into_iter().reduce(Self::plus)
    }

    pub fn failures(&self) -> u64 {
        self.failed.saturating_add(self.errors)
    }

    fn of(found: &Captures) -> Self {
        Self { text: found[0].to_owned(), ..Self::default() }
    }

    /// Reads a list like `4 passed, 1 failed`, in the words that most runners share.
    fn of_tally(found: &Captures, tally: &str) -> Self {
        Self {
            passed: counted(tally, &["passed", "passing", "flaky"]),
            failed: counted(tally, &["failed", "failing", "failure", "failures", "timed out", "exec failed"]),
            skipped: counted(tally, &["skipped", "skips", "ignored", "pending", "todo", "xfailed", "excluded"]),
            errors: counted(tally, &["error", "errors", "interrupted", "did not run"]),
            ..Self::of(found)
        }
    }

    /// For a runner that gives the total rather than the number that passed.
    fn out_of(self, total: u64) -> Self {
        Self { passed: total.saturating_sub(self.failures()).saturating_sub(self.skipped), ..self }
    }

    /// Reads a tally of test files and then one of tests. A file may fail with no test failing, if it cannot be loaded.
    fn of_files_and_tests(found: &Captures) -> Self {
        let [files, tests] = [1, 2].map(|group| found.get(group).map_or("", |tally| tally.as_str()));
        let summary = Self::of_tally(found, tests);
        Self { errors: summary.errors.max(counted(files, &["failed"]).saturating_sub(summary.failed)), ..summary }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            passed: self.passed.saturating_add(other.passed),
            failed: self.failed.saturating_add(other.failed),
            skipped: self.skipped.saturating_add(other.skipped),
            errors: self.errors.saturating_add(other.errors),
            uncounted_packages: self.uncounted_packages + other.uncounted_packages,
            text: self.text + "\n" + &other.text,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.uncounted_packages {
            0 => write!(f, "{} passed", self.passed)?,
            packages => write!(f, "{} passed", proofboard_domain::words::count(packages as usize, "package"))?,
        }
        let others = [(self.failures(), "failed"), (self.skipped, "skipped")];
        others.iter().filter(|(number, _)| *number > 0).try_for_each(|(number, word)| write!(f, ", {number} {word}"))
    }
}

fn trimmed(output: &str) -> String {
    output.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// The sum of the numbers that stand before any of the words.
fn counted(tally: &str, words: &[&str]) -> u64 {
    let entries = pattern!(r"([0-9]+) ([a-z]+(?: [a-z]+)*)").captures_iter(tally);
    entries.filter(|entry| words.contains(&&entry[2])).map(|entry| number(&entry[1])).fold(0, u64::saturating_add)
}

fn number(digits: &str) -> u64 {
    digits.parse().unwrap_or(u64::MAX)
}

/// The last summary of each run, since an earlier one is text that a test printed. If no run is seen to start, as
/// behind `grep` or `tail`, every summary counts.
fn last_of_each_run<'a>(output: &'a str, start: &Regex, summary: &Regex) -> Vec<Captures<'a>> {
    if start.is_match(output) {
        start.split(output).filter_map(|run| summary.captures_iter(run).last()).collect()
    } else {
        summary.captures_iter(output).collect()
    }
}
