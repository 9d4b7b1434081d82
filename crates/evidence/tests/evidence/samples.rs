//! Real runner output and diffs, from the folder that `PROOFBOARD_SAMPLES` names.

use std::{fs, path::PathBuf};

use proofboard_domain::checks::Verdict;
use proofboard_evidence::diffs;

use crate::printed;

/// The folder, and the rows of one of its tables.
fn table(name: &str) -> Option<(PathBuf, Vec<Vec<String>>)> {
    let Some(folder) = std::env::var_os("PROOFBOARD_SAMPLES").map(PathBuf::from) else {
        eprintln!("skipped: PROOFBOARD_SAMPLES does not name a folder of samples");
        return None;
    };
    let text = fs::read_to_string(folder.join(name)).unwrap();
    let rows: Vec<_> = text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    Some((folder, rows))
}

#[test]
fn real_runner_output_gets_the_right_verdict_and_count() {
    let Some((folder, rows)) = table("runner-output/index.tsv") else { return };
    for row in rows {
        let (file, command) = (&row[0], &row[1]);
        let [exit, passed, failed, skipped] = [2, 3, 4, 5].map(|column| row[column].parse::<i32>().unwrap());
        let run =
            printed(&fs::read_to_string(folder.join("runner-output").join(file)).unwrap()).by(command, exit, &[exit]);
        let is_linter = ["eslint", "ruff", "tsc"].iter().any(|linter| command.starts_with(linter));
        let expectation = if is_linter { "0 errors" } else { "0 failures" };
        let is_green = failed == 0 && (is_linter || passed > 0);

        assert_eq!(run.verdict(expectation), if is_green { Verdict::Pass } else { Verdict::Fail }, "{file}");
        assert_eq!(run.measured(expectation), Some(failed.into()), "{file}");
        if !is_linter {
            assert_eq!(run.measured("≥ 1 tests"), Some(passed.into()), "{file}");
            assert_eq!(run.measured("0 skipped"), Some(skipped.into()), "{file}");
        }
    }
}

#[test]
fn real_diffs_are_counted_as_git_counts_them() {
    let Some((folder, rows)) = table("diffs.tsv") else { return };
    for row in rows {
        let files = diffs::parse(&fs::read(folder.join(&row[0])).unwrap())
            .unwrap_or_else(|error| panic!("{}: {error}", row[0]));
        let counts = [
            files.len() as u32,
            files.iter().map(|file| file.added).sum(),
            files.iter().map(|file| file.removed).sum(),
        ];

        assert_eq!(counts.map(|count| count.to_string()), row[1..], "{}", row[0]);
    }
}
