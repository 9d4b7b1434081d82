//! Maven's Surefire and Failsafe: `Tests run: 5, Failures: 1, Errors: 0, Skipped: 0`, once for each module.

use super::{Summary, number};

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
