//! `cargo test`: `test result: ok. 3 passed; 0 failed; 0 ignored; …`, once for each test binary.

use super::{Failure, Fault, Summary, last_of_each_run};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let start = pattern!(r"^running [0-9]+ tests?$");
    let result = pattern!(r"^test result: (?:ok|FAILED)\. ([0-9]+ passed; [0-9]+ failed;.*)$");
    let results = last_of_each_run(output, start, result);
    let mut summaries: Vec<_> = results.iter().map(|found| Summary::of_tally(found, &found[1])).collect();
    // A binary that crashes or exits early prints no result, and the others' results must not speak for it.
    let unfinished = start.find_iter(output).count().saturating_sub(results.len());
    if let Some(last) = summaries.last_mut() {
        last.errors = unfinished as u64;
    }
    summaries
}

/// Two binaries may each have a test of one name, so the name starts with the options that choose its binary.
pub(super) fn failures(output: &str) -> Vec<Failure> {
    let lists: Vec<_> = pattern!(r"^failures:\n((?:    .*\n)+)\ntest result: FAILED").captures_iter(output).collect();
    let binaries: Vec<_> =
        pattern!(r"^error: (?:doc)?test failed, to rerun pass `(.*)`$").captures_iter(output).collect();
    let mut failures = Vec::new();
    for (index, list) in lists.iter().enumerate() {
        let binary = binaries.get(index).filter(|_| binaries.len() == lists.len());
        let binary = binary.map(|binary| format!("{} ", &binary[1])).unwrap_or_default();
        let names = list[1].lines().map(|name| pattern!(r" \(line [0-9]+\)").replace(name.trim(), ""));
        failures.extend(names.map(|name| Failure::test(format!("{binary}{name}"))));
    }
    let unbuilt = pattern!(r"^error: could not compile `([^`\n]+)`").captures_iter(output);
    failures.extend(unbuilt.map(|found| Failure::new(Fault::Load, &found[1])));
    let runs = pattern!(r"^running [0-9]+ tests?$").split(output).skip(1);
    let unfinished = runs.filter(|run| !pattern!(r"^test result: ").is_match(run));
    failures.extend(unfinished.map(|_| Failure::new(Fault::Crash, "a test binary")));
    failures
}
