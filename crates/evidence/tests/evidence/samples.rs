//! Real runner output and diffs, from the folder that `PROOFBOARD_SAMPLES` names.

use std::{fs, path::PathBuf};

use proofboard_domain::checks::Verdict;
use proofboard_evidence::diffs::{self, Whitespace};
use proofboard_evidence::{
    logs::{self, Index},
    runners::{Failure, Fault},
    secrets::Masker,
};

use crate::printed;

/// The folder, and the rows of one of its tables.
pub fn table(name: &str) -> Option<(PathBuf, Vec<Vec<String>>)> {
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
            let named = Failure::read(&logs::plain(run.log.as_bytes()));
            assert_eq!(named.iter().filter(|failure| failure.fault == Fault::Test).count(), failed as usize, "{file}");
            assert_eq!(run.measured("0 skipped"), Some(skipped.into()), "{file}");
        }
    }
}

#[test]
fn real_runner_output_has_a_first_failure_only_if_it_failed_and_no_secret() {
    let Some((folder, rows)) = table("runner-output/index.tsv") else { return };
    for row in rows {
        let log = fs::read(folder.join("runner-output").join(&row[0])).unwrap();
        let mut masker = Masker::new([]);

        assert_eq!(Index::build(&log[..]).unwrap().outline.first_failure.is_some(), row[4] != "0", "{}", row[0]);
        assert_eq!([masker.push(&log), masker.finish()].concat(), log, "{}", row[0]);
    }
}

#[test]
fn real_diffs_are_counted_as_git_counts_them() {
    let Some((folder, rows)) = table("diffs.tsv") else { return };
    for row in rows {
        let diff = fs::read(folder.join(&row[0])).unwrap();
        let outline = diffs::outline(&diff, Whitespace::Shown).unwrap_or_else(|error| panic!("{}: {error}", row[0]));
        for diffs::Entry { file, bytes } in &outline.files {
            let rows = diffs::rows(&diff[bytes.start as usize..bytes.end as usize], Whitespace::Shown, 0..u32::MAX);
            assert_eq!(rows.unwrap().len() as u32, file.rows, "{}", row[0]);
        }
        let files: Vec<_> = outline.files.into_iter().map(|entry| entry.file).collect();
        let counts = [
            files.len() as u32,
            files.iter().map(|file| file.added).sum(),
            files.iter().map(|file| file.removed).sum(),
        ];

        assert_eq!(counts.map(|count| count.to_string()), row[1..], "{}", row[0]);
    }
    let combined = diffs::outline(&fs::read(folder.join("diffs/combined.diff")).unwrap(), Whitespace::Shown);
    assert!(matches!(combined, Err(diffs::Error::Combined)));
}
