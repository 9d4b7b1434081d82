//! `go test`: `ok` or `FAIL` for each package. Tests that pass are named only under `-v` or `-json`.

use std::{borrow::Cow, collections::HashSet};

use super::{Failure, Fault, Summary};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let output = unwrap_json(output);
    let mut from = 0;
    let packages = pattern!(r"^(ok  |FAIL|\?   )\t[^\t \n]+[\t ].*$").captures_iter(&output);
    let mut summaries: Vec<Summary> = packages
        .map(|found| {
            let line = found.get_match();
            let tests = count_tests(&output[from..line.start()]);
            from = line.end();
            let is_silent = tests == Summary::default() && !line.as_str().contains("[no test");
            Summary {
                errors: u64::from(&found[1] == "FAIL" && tests.failed == 0),
                uncounted_packages: u64::from(&found[1] == "ok  " && is_silent),
                text: line.as_str().to_owned(),
                ..tests
            }
        })
        .collect();
    // Under `-json` packages run side by side, so one's tests may be printed before another's `ok`.
    if pattern!(r"^=== RUN ").is_match(&output) {
        summaries.iter_mut().for_each(|summary| summary.uncounted_packages = 0);
    }
    summaries
}

/// A test that only groups subtests is not counted: it passes even if all of them are skipped.
fn count_tests(output: &str) -> Summary {
    let results: Vec<_> = pattern!(r"^ *--- (PASS|FAIL|SKIP): ([^ \n]+) \(").captures_iter(output).collect();
    let results = || results.iter().map(|result| result.extract().1);
    let groups: HashSet<_> =
        results().flat_map(|[_, name]| name.match_indices('/').map(move |(end, _)| &name[..end])).collect();
    let count = |wanted| results().filter(|[result, name]| *result == wanted && !groups.contains(name)).count() as u64;
    Summary { passed: count("PASS"), failed: count("FAIL"), skipped: count("SKIP"), ..Summary::default() }
}

/// `-json` carries the output of `-v`, a line in each event.
fn unwrap_json(output: &str) -> Cow<'_, str> {
    let event = pattern!(r#"^\{.*"Action":"output".*"Output":"(.*)\\n".*\}$"#);
    event.replace_all(output, |found: &regex::Captures| found[1].replace("\\t", "\t"))
}

/// A panic ends its package's run, whatever tests were still to come.
pub(super) fn failures(output: &str) -> Vec<Failure> {
    let output = unwrap_json(output);
    let (mut failures, mut from) = (Vec::new(), 0);
    for found in pattern!(r"^FAIL\t([^\t \n]+)[\t ](.*)$").captures_iter(&output) {
        let (package, printed) = (&found[1], &output[from..found.get_match().start()]);
        from = found.get_match().end();
        let results = pattern!(r"^ *--- FAIL: ([^ \n]+) \(").captures_iter(printed);
        let names: Vec<&str> = results.map(|result| result.extract::<1>().1[0]).collect();
        let groups: HashSet<_> = names.iter().filter_map(|name| Some(name.rsplit_once('/')?.0)).collect();
        let fault = |name| if groups.contains(name) { Fault::Group } else { Fault::Test };
        failures.extend(names.iter().map(|name| Failure::new(fault(name), format!("{package} {name}"))));
        if found[2].ends_with(" failed]") {
            failures.push(Failure::new(Fault::Load, package));
        } else if names.is_empty() || pattern!(r"^panic: ").is_match(printed) {
            failures.push(Failure::new(Fault::Crash, package));
        }
    }
    failures
}
