//! Playwright: `1 failed` and `4 passed (3.2s)` on lines of their own, after `Running 5 tests using 2 workers`.

use super::{Failure, Summary};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let start = pattern!(r"^Running [0-9]+ tests? using [0-9]+ workers?");
    let line = pattern!(r"^  [0-9]+ (?:passed \([0-9.]+[a-z]+\)|failed|flaky|skipped|interrupted|did not run)$");
    let lines = start.split(output).skip(1).flat_map(|run| line.captures_iter(run));
    lines.map(|found| Summary::of_tally(&found, &found[0])).collect()
}

pub(super) fn failures(output: &str) -> Vec<Failure> {
    let lists = pattern!(r"^  [0-9]+ failed\n((?:    .* › .*\n?)+)").captures_iter(output);
    let lines = lists.flat_map(|list| list.extract::<1>().1[0].lines());
    lines.map(|line| Failure::test(pattern!(r":[0-9]+:[0-9]+| ─+$").replace_all(line.trim(), ""))).collect()
}
