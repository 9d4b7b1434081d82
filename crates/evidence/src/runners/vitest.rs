//! Vitest: `Tests  1 failed | 4 passed (5)`, between the lines that count test files and unhandled errors.

use super::{Failure, Fault, Summary};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let summary = pattern!(
        r"(?x)^(?:\ +Test\ Files\ \ (.*)\n)?
        \ {4,}Tests\ \ ((?:[0-9]+\ .*\([0-9]+\)|no\ tests)(?:\n(?:Type\ Errors|\ +Errors)\ \ .*)*)$
        | ^No\ test\ files\ found,\ exiting\ with\ code"
    );
    summary.captures_iter(output).map(|found| Summary::of_files_and_tests(&found)).collect()
}

pub(super) fn failures(output: &str) -> Vec<Failure> {
    let Some(start) = pattern!(r"^⎯+ (?:Failed (?:Tests|Suites) [0-9]+|Unhandled Errors) ⎯+$").find(output) else {
        return Vec::new();
    };
    let read = |found: regex::Captures| {
        Failure::new(if found.get(2).is_some() { Fault::Load } else { Fault::Test }, &found[1])
    };
    let named = pattern!(r"^ FAIL  (.+?)( \[ \S+ \])?$").captures_iter(&output[start.end()..]).map(read);
    let unhandled = pattern!(r"^⎯+ Unhandled Errors ⎯+$").find(output);
    named.chain(unhandled.map(|_| Failure::new(Fault::Crash, "code outside any test"))).collect()
}
