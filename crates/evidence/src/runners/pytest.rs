//! pytest: `==== 1 failed, 4 passed in 0.04s ====`, and the same without the rules under `-q`.

use super::{Failure, Fault, Summary, last_of_each_run};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let start = pattern!(r"^=+ test session starts =+$|\[ *[0-9]+%\]$");
    let summary = pattern!(
        r"(?x)^(?:=+\ )?
        (no\ tests\ ran
          | [0-9]+\ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?)(?:,\ [0-9]+\ [a-z\ ]+)*)
        \ in\ [0-9]+\.[0-9]+(?:s|\ seconds)(?:\ \([0-9:]+\))?(?:\ =+)?$"
    );
    // pytest-cov's total is part of the summary, so that `coverage ≥ 80%` can be judged.
    let coverage = pattern!(r"^TOTAL +[0-9 ]+ [0-9.]+%$").captures_iter(output).map(|found| Summary::of(&found));
    let runs = last_of_each_run(output, start, summary);
    let coverage = coverage.filter(|_| !runs.is_empty());
    runs.iter().map(|found| Summary::of_tally(found, &found[1])).chain(coverage).collect()
}

/// An error that names a file and no test in it is one of collection.
pub(super) fn failures(output: &str) -> Vec<Failure> {
    let lists = pattern!(r"^=+ short test summary info =+$").split(output).skip(1);
    let line = pattern!(r"^(?:FAILED|ERROR|SUBFAIL(?:ED)?(.*?)) ([^\[\n]+?(?:\[.*?\])?)(?: - .*)?$");
    let read = |found: regex::Captures| {
        let subtest = found.get(1).map_or("", |subtest| subtest.as_str());
        Failure::new(if found[2].contains("::") { Fault::Test } else { Fault::Load }, format!("{}{subtest}", &found[2]))
    };
    lists.flat_map(|list| line.captures_iter(list)).map(read).collect()
}
