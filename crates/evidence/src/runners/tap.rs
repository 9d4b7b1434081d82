//! The Test Anything Protocol: `ok` and `not ok` lines, and a plan such as `1..5` that says how many to expect.

use super::{Failure, Summary, failures::Nesting, number};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let plans: Vec<_> = pattern!(r"^1\.\.([0-9]+)(?: *#.*)?$").captures_iter(output).collect();
    if plans.is_empty() && !pattern!(r"^TAP version [0-9]+$").is_match(output) {
        return Vec::new();
    }
    let mut summary = Summary::default();
    for point in pattern!(r"^(not )?ok(?: .*)?$").captures_iter(output) {
        if pattern!(r"(?i)[^\\]# *(?:skip|todo)").is_match(&point[0]) {
            summary.skipped += 1;
        } else if point.get(1).is_some() {
            summary.failed += 1;
        } else {
            summary.passed += 1;
        }
    }
    let planned = plans.iter().map(|plan| number(&plan[1])).fold(0, u64::saturating_add);
    let is_whole = !plans.is_empty() && planned == summary.passed + summary.failed + summary.skipped;
    summary.errors = u64::from(!is_whole || pattern!(r"^ *Bail out!").is_match(output));
    vec![summary]
}

/// A point with no description has only its number, which the next test that is added may take.
pub(super) fn failures(output: &str) -> Vec<Failure> {
    let (mut failures, mut nesting) = (Vec::new(), Nesting::default());
    let line = pattern!(r"^( *)(?:# Subtest: (.*)|not ok(?: [0-9]+)?(?: -)?(?: (.*))?)$");
    for found in line.captures_iter(output) {
        match (found.get(2), found.get(3)) {
            (Some(group), _) => nesting.open(found[1].len(), group.as_str()),
            (_, Some(name)) if !pattern!(r"(?i)[^\\]# *(?:skip|todo)").is_match(&found[0]) => {
                failures.push(nesting.fail(found[1].len(), &pattern!(r" # time=.*").replace(name.as_str(), "")));
            }
            _ => {}
        }
    }
    failures
}
