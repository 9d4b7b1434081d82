//! `cargo test`: `test result: ok. 3 passed; 0 failed; 0 ignored; …`, once for each test binary.

use super::{Summary, last_of_each_run};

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
