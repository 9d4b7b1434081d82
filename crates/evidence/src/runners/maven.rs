//! Maven's Surefire and Failsafe: `Tests run: 5, Failures: 1, Errors: 0, Skipped: 0`, once for each module.

use super::{Failure, Fault, Summary, number};

pub(super) fn read(output: &str) -> Vec<Summary> {
    // The line for each class goes on with `Time elapsed`, and so is not counted again.
    let totals = pattern!(
        r"(?x)^(?:\[[A-Z]+\]\ )?
        Tests\ run:\ ([0-9]+),\ Failures:\ ([0-9]+),\ Errors:\ ([0-9]+),\ Skipped:\ ([0-9]+)(?:,\ Flakes:\ [0-9]+)?$"
    );
    let read = |found: regex::Captures| {
        let [total, failed, errors, skipped] = found.extract().1.map(number);
        Summary { failed, errors, skipped, ..Summary::of(&found) }.out_of(total)
    };
    let none_ran = pattern!(r"^\[INFO\] (?:No tests to run|Tests are skipped)\.$").captures_iter(output);
    totals.captures_iter(output).map(read).chain(none_ran.map(|found| Summary::of(&found))).collect()
}

pub(super) fn failures(output: &str) -> Vec<Failure> {
    let result = pattern!(r"^(?:\[ERROR\] )?(.+?)(?: --)? +Time elapsed: .*<<< (?:FAILURE|ERROR)!$");
    let tests = result.captures_iter(output).filter(|found| !found[1].starts_with("Tests run:"));
    let faults = [
        (pattern!(r"^\[ERROR\] COMPILATION ERROR"), Fault::Load, "a module"),
        (pattern!(r"^\[ERROR\] .*The forked VM terminated"), Fault::Crash, "the tests' JVM"),
    ];
    let faults = faults.into_iter().filter(|(sign, ..)| sign.is_match(output));
    tests
        .map(|found| Failure::test(&found[1]))
        .chain(faults.map(|(_, fault, name)| Failure::new(fault, name)))
        .collect()
}
