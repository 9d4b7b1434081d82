//! `cargo nextest run`: `Summary [0.049s] 5 tests run: 4 passed, 1 failed, 0 skipped`.

use regex::Regex;

use super::{Failure, Summary};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let read = |found: regex::Captures| {
        // `5 passed (1 slow, 1 flaky)` counts the same tests twice.
        let tally = pattern!(r" \([^)]*\)").replace_all(&found[1], "");
        Summary::of_tally(&found, &tally)
    };
    summary().captures_iter(output).map(read).collect()
}

/// What follows nextest's last summary, or all of the output if there is none.
pub(super) fn after_summary(output: &str) -> &str {
    summary().find_iter(output).last().map_or(output, |found| &output[found.end()..])
}

fn summary() -> &'static Regex {
    pattern!(r"^ +Summary \[ *[0-9.]+s\] +[0-9/]+ tests? run: (.*)$")
}

pub(super) fn failures(output: &str) -> Vec<Failure> {
    let line = pattern!(
        r"^ +(?:TRY [0-9]+ )?(?:FAIL|TIMEOUT|ABORT|SIG[A-Z]+|LEAK-FAIL) \[[^\]\n]*\] +(?:\([^)\n]*\) +)?(.+)$"
    );
    let last_words = if summary().is_match(output) { after_summary(output) } else { "" };
    line.captures_iter(last_words).map(|found| Failure::test(&found[1])).collect()
}
