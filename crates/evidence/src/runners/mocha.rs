//! Mocha: `4 passing (5ms)`, with `2 pending` and `1 failing` straight under it.

use super::{Failure, Fault, Summary};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let summary = pattern!(r"^  [0-9]+ passing \([0-9]+[a-z]+\)(?:\n  [0-9]+ (?:pending|failing))*$");
    summary.captures_iter(output).map(|found| Summary::of_tally(&found, &found[0])).collect()
}

/// Each is told under the summary, with its suites on lines of their own and a colon after its title.
pub(super) fn failures(output: &str) -> Vec<Failure> {
    let reports = pattern!(r"^  [0-9]+ passing \(.*\)\n(?:  [0-9]+ pending\n)?  [0-9]+ failing$").split(output).skip(1);
    let title = pattern!(r"^\n  [0-9]+\) ((?:.+\n {7,})*?.+):$");
    let read = |found: regex::Captures| {
        let name = found[1].lines().map(str::trim).collect::<Vec<_>>().join(" > ");
        Failure::new(if name.starts_with("Uncaught error outside") { Fault::Crash } else { Fault::Test }, name)
    };
    reports.flat_map(|report| title.captures_iter(report)).map(read).collect()
}
