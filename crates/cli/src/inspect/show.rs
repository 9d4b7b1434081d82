//! What `proofboard inspect` prints for a person.

use std::path::Path;

use proofboard_domain::{
    files::{Dimensions, FileKind},
    reports::{Case, CaseStatus, Shift, Tally},
    usage::Usage,
    words,
};

use super::{DiffCounts, Difference, Inspected};
use crate::terminal::{BAD, FAINT, GOOD, STRONG, Text, WARN};

const MAX_CASES: usize = 100;
const MAX_DETAIL_LINES: usize = 12;

pub fn text(path: &Path, inspected: &Inspected) -> Text {
    let mut text = Text::new();
    text.styled(STRONG, one_line(&path.to_string_lossy())).say(format_args!(": {}", inspected.kind));
    if let Some(tally) = inspected.tally {
        write_tally(&mut text, inspected.kind, tally);
    }
    if let Some(DiffCounts { files, added, removed }) = inspected.lines {
        text.say(format_args!(", {}, +{added} −{removed}", words::count(files, "file")));
    }
    if let Some(Dimensions { width, height }) = inspected.dimensions {
        text.say(format_args!(", {width} × {height}"));
    }
    if let Some(Difference { pixels, share }) = &inspected.difference {
        text.say(format_args!(", {share} changed ({})", words::count(pixels.changed as usize, "pixel")));
    }
    text.end();
    inspected.usage.iter().for_each(|usage| write_usage(&mut text, usage));
    for problem in &inspected.problems {
        text.styled(WARN, "problem: ").say(one_line(problem)).end();
    }
    let cases = inspected.cases.as_deref().unwrap_or_default();
    cases.iter().take(MAX_CASES).for_each(|case| write_case(&mut text, inspected.kind, case));
    if cases.len() > MAX_CASES {
        text.say(format_args!("… and {} more. --json lists them all.", cases.len() - MAX_CASES)).end();
    }
    text
}

pub fn write_usage(text: &mut Text, usage: &Usage) {
    for (name, figure) in usage.figures() {
        text.styled(FAINT, format_args!("  {name:16}")).say(figure).end();
    }
}

fn write_tally(text: &mut Text, kind: FileKind, tally: Tally) {
    let (style, verdict) = if tally.green { (GOOD, "Green") } else { (BAD, "Not green") };
    text.say(format_args!(", {}. ", tally.counts_with_total(kind))).styled(style, verdict).say(".");
}

fn write_case(text: &mut Text, kind: FileKind, case: &Case) {
    let (style, status) = match (case.status, kind) {
        (CaseStatus::Failed, FileKind::Sarif) => (BAD, "error"),
        (CaseStatus::Skipped, FileKind::Sarif) => (FAINT, "suppressed"),
        (CaseStatus::Failed, _) => (BAD, "failed"),
        (CaseStatus::Warning, _) => (WARN, "warning"),
        (CaseStatus::Skipped, _) => (FAINT, "skipped"),
        (CaseStatus::Passed, _) if case.flaky => (WARN, "flaky"),
        (CaseStatus::Passed, _) => (GOOD, "passed"),
    };
    let (style, label) = match case.shift {
        None => (style, status.to_owned()),
        Some(Shift::New) => (style, format!("new, {status}")),
        Some(shift @ Shift::NewlyFailing) => (BAD, shift.to_string()),
        Some(shift @ Shift::Fixed) => (GOOD, shift.to_string()),
        Some(shift @ (Shift::Gone | Shift::NewlySkipped)) => (WARN, shift.to_string()),
    };
    let separator = if case.suite.is_empty() { "" } else { " › " };
    text.styled(style, format_args!("{label:<14}")).say(format_args!("{}{separator}{}", case.suite, case.name));
    if let Some(location) = &case.location {
        text.styled(FAINT, format_args!("  {location}"));
    }
    text.end().indented(4, Default::default(), &case.message);
    if case.status == CaseStatus::Failed && matches!(case.shift, None | Some(Shift::NewlyFailing)) {
        let lines = case.detail.lines().skip_while(|line| line.trim() == case.message);
        text.indented(4, FAINT, &lines.take(MAX_DETAIL_LINES).collect::<Vec<_>>().join("\n"));
    }
}

fn one_line(text: &str) -> String {
    text.replace('\n', " ")
}
