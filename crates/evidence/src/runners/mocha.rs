//! Mocha: `4 passing (5ms)`, with `2 pending` and `1 failing` straight under it.

use super::Summary;

pub(super) fn read(output: &str) -> Vec<Summary> {
    let summary = pattern!(r"^  [0-9]+ passing \([0-9]+[a-z]+\)(?:\n  [0-9]+ (?:pending|failing))*$");
    summary.captures_iter(output).map(|found| Summary::of_tally(&found, &found[0])).collect()
}
