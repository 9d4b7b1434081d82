//! Jest: `Tests:       1 failed, 4 passed, 5 total`, under a line that counts the test files.

use super::{Summary, counted};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let summary = pattern!(r"^(?:Test Suites: (.*)\n)?Tests: +(.*[0-9]+ total)$|^No tests found, exiting with code");
    let read = |found: regex::Captures| {
        let [files, tests] = [1, 2].map(|group| found.get(group).map_or("", |tally| tally.as_str()));
        Summary::of_tally(&found, tests).with_failed_files(counted(files, &["failed"]))
    };
    summary.captures_iter(output).map(read).collect()
}
