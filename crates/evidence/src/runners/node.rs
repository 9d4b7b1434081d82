//! `node --test`: a block from `# tests 5` to `# duration_ms 742`, with `ℹ` for `#` under the spec reporter.

use std::collections::HashSet;

use super::{Failure, Fault, Summary, failures::Nesting, number, tap};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let summary = pattern!(
        r"(?x)^[\#ℹ]\ pass\ ([0-9]+)\n
        [\#ℹ]\ fail\ ([0-9]+)\n
        [\#ℹ]\ cancelled\ ([0-9]+)\n
        [\#ℹ]\ skipped\ ([0-9]+)\n
        [\#ℹ]\ todo\ ([0-9]+)$"
    );
    let read = |found: regex::Captures| {
        let [passed, failed, errors, skipped, todo] = found.extract().1.map(number);
        Summary { passed, failed, errors, skipped: skipped.saturating_add(todo), ..Summary::of(&found) }
    };
    let mut summaries: Vec<Summary> = summary.captures_iter(output).map(read).collect();
    if let Some(last) = summaries.last_mut() {
        last.passed = last.passed.saturating_sub(files_without_tests(output));
    }
    summaries
}

/// Node reports a file in which no test ran as one test that passed, under the file's name.
fn files_without_tests(output: &str) -> u64 {
    let childless = pattern!(r"^# Subtest: .*\nok [0-9]+ - (.*)$|^✔ (.*) \([0-9.]+ms\)$");
    let names = childless.captures_iter(output).map(|found| found.extract::<1>().1[0]);
    let files = names.filter(|name| is_file(name));
    let suites: HashSet<&str> = output.lines().filter_map(|line| line.strip_prefix("▶ ")).collect();
    files.filter(|name| !suites.contains(name)).count() as u64
}

/// A file that fails outside its tests is reported as a test too.
pub(super) fn failures(output: &str) -> Vec<Failure> {
    let mut failures = tap::failures(output);
    let mut nesting = Nesting::default();
    let report = output.split("\n✖ failing tests:\n").next().unwrap_or(output);
    for found in pattern!(r"^( *)(?:▶ (.*)|✖ (.*) \([0-9.]+ms\))$").captures_iter(report) {
        match (found.get(2), found.get(3)) {
            (Some(suite), _) => nesting.open(found[1].len(), suite.as_str()),
            (_, name) => failures.extend(name.map(|name| nesting.fail(found[1].len(), name.as_str()))),
        }
    }
    for failure in failures.iter_mut().filter(|failure| failure.fault == Fault::Test && is_file(&failure.name)) {
        failure.fault = Fault::Load;
    }
    failures
}

fn is_file(name: &str) -> bool {
    pattern!(r"^(?:/.*|\S*(?:test|spec)\S*)\.[cm]?[jt]s$").is_match(name)
}
