//! Jest: `Tests:       1 failed, 4 passed, 5 total`, under a line that counts the test files.

use super::{Failure, Fault, Summary};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let summary = pattern!(r"^(?:Test Suites: (.*)\n)?Tests: +(.*[0-9]+ total)$|^No tests found, exiting with code");
    summary.captures_iter(output).map(|found| Summary::of_files_and_tests(&found)).collect()
}

pub(super) fn failures(output: &str) -> Vec<Failure> {
    let runs = output.split_inclusive("\nTests: ").filter(|run| run.ends_with("\nTests: "));
    // A long run prints its failures a second time.
    let reports = runs.filter_map(|run| run.split("\nSummary of all failing tests\n").next());
    let line = pattern!(r"^ ?(?:FAIL|PASS) +(.+?)(?: \([0-9.]+ m?s.*\))?$|^  ● (.+)$");
    let (mut failures, mut file) = (Vec::new(), "");
    for found in reports.flat_map(|report| line.captures_iter(report)) {
        match (found.get(1), found.get(2).map(|title| title.as_str())) {
            (Some(path), _) => file = path.as_str(),
            (_, Some("Test suite failed to run")) => failures.push(Failure::new(Fault::Load, file)),
            (_, Some("Console") | None) => {}
            (_, Some(title)) => failures.push(Failure::test(format!("{file} › {title}"))),
        }
    }
    failures
}
