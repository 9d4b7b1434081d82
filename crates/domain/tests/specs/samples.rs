//! Real specs from public repositories, model-labelled. They are read from the folder that `PROOFBOARD_SAMPLES` names.

use std::{fs, io::Write, path::PathBuf};

use proofboard_domain::lint::{Coverage, Report, lint};

struct Sample {
    file: String,
    report: Report,
    /// For command, regression and limit: `y`, `n` or `unclear`.
    labels: [String; 3],
}

fn samples() -> Option<Vec<Sample>> {
    let Some(folder) = std::env::var_os("PROOFBOARD_SAMPLES").map(PathBuf::from) else {
        // `eprintln!` would be captured, and a skipped test would look like a pass.
        let _ = writeln!(std::io::stderr(), "skipped the sample specs: PROOFBOARD_SAMPLES is not set");
        return None;
    };
    let read = |name: &str| fs::read_to_string(folder.join(name)).expect(name);
    let sample = |row: &str| {
        let cells: Vec<&str> = row.split('\t').collect();
        Sample {
            file: cells[0].to_owned(),
            report: lint(&read(cells[0])),
            labels: [3, 4, 5].map(|column| cells[column].to_owned()),
        }
    };
    Some(read("specs.tsv").lines().skip(1).map(sample).collect())
}

#[test]
fn the_reader_agrees_with_most_labels_and_checks_no_class_that_is_absent() {
    let Some(samples) = samples() else { return };
    for (column, name) in ["command", "regression", "limit"].into_iter().enumerate() {
        let coverage = |report: &Report| match column {
            0 if report.spec.contract.runnable().next().is_some() => Coverage::Stated,
            0 => Coverage::Missing,
            1 => report.classes.regression,
            _ => report.classes.limit,
        };
        let clear: Vec<&Sample> = samples.iter().filter(|sample| sample.labels[column] != "unclear").collect();
        let wrong: Vec<_> = clear
            .iter()
            .filter(|sample| (coverage(&sample.report) != Coverage::Missing) != (sample.labels[column] == "y"))
            .collect();
        let files: Vec<&str> = wrong.iter().map(|sample| sample.file.as_str()).collect();

        println!("{name}: {} of {} agree; not {files:?}", clear.len() - wrong.len(), clear.len());
        assert!(!clear.is_empty() && wrong.len() * 100 <= clear.len() * 15, "{name}: {files:?}");
        assert!(wrong.iter().all(|sample| coverage(&sample.report) != Coverage::Checked), "{name}: {files:?}");
    }
}
