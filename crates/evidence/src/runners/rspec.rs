//! RSpec's `5 examples, 1 failure, 2 pending`, whose shape Minitest, ExUnit, Jasmine and Bats share.

use super::{Failure, Summary, counted};

const TOTALS: [&str; 10] =
    ["example", "examples", "run", "runs", "test", "tests", "doctest", "doctests", "spec", "specs"];

pub(super) fn read(output: &str) -> Vec<Summary> {
    let summary = pattern!(r"^(?:[0-9]+ (?:example|run|test|doctest|spec|assertion)s?, )+[0-9]+ failures?(?:, .*)?$");
    let read = |found: regex::Captures| {
        let tally = pattern!(r" specs?$| occurred .*").replace(&found[0], "");
        Summary::of_tally(&found, &tally).out_of(counted(&tally, &TOTALS))
    };
    summary.captures_iter(output).map(read).collect()
}

/// RSpec's alone: the others share only its summary.
pub(super) fn failures(output: &str) -> Vec<Failure> {
    let lines = pattern!(r"^rspec '?(\./[^:\[\n]+)\S* # (.+)$").captures_iter(output);
    lines.map(|found| Failure::test(format!("{} {}", &found[1], &found[2]))).collect()
}
