//! Python's unittest: `Ran 4 tests in 0.001s`, then `OK (skipped=1)` or `FAILED (failures=1, errors=2)`.

use super::{Failure, Fault, Summary, number};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let summary = pattern!(r"^Ran ([0-9]+) tests? in [0-9.]+s\n(?:.*\n){0,2}?(OK|FAILED|NO TESTS RAN)((?: \(.*\))?)$");
    let read = |found: regex::Captures| {
        let sum = |names: &[&str]| {
            let entries = pattern!(r"([a-z][a-z ]*)=([0-9]+)").captures_iter(&found[3]);
            entries
                .filter(|entry| names.contains(&&entry[1]))
                .map(|entry| number(&entry[2]))
                .fold(0, u64::saturating_add)
        };
        let summary = Summary {
            failed: sum(&["failures", "unexpected successes"]),
            skipped: sum(&["skipped", "expected failures"]),
            errors: sum(&["errors"]),
            ..Summary::of(&found)
        };
        summary.out_of(number(&found[1]))
    };
    summary.captures_iter(output).map(read).collect()
}

pub(super) fn failures(output: &str) -> Vec<Failure> {
    let heading = pattern!(r"^={70}\n(?:FAIL|ERROR|UNEXPECTED SUCCESS): (.+)$");
    let read = |found: regex::Captures| match found[1].split_once(" (unittest.loader.") {
        Some((module, _)) => Failure::new(Fault::Load, module),
        None => Failure::test(&found[1]),
    };
    heading.captures_iter(output).map(read).collect()
}
