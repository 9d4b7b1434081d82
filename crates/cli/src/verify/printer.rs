//! Shows a run as it goes: progress on standard error, and each verdict on standard output.

use std::{collections::VecDeque, time::Duration};

use anstyle::Style;
use proofboard_domain::{checks::Verdict, contract::Criterion, words};
use proofboard_evidence::logs;

use super::{Checked, Progress, Step, on_base::lays_tests_over_base};
use crate::terminal::{self, BAD, FAINT, GOOD, Text, WARN};

const LOG_LINES: usize = 20;
/// The width of a verdict and the margins around it.
const INDENT: usize = 12;

#[derive(Default)]
pub struct Printer {
    json: bool,
    last_log: Vec<String>,
}

impl Printer {
    pub fn new(json: bool) -> Self {
        Self { json, last_log: Vec::new() }
    }

    pub fn verdict(&mut self, criterion: &Criterion, checked: &Checked, log: &[u8]) -> Text {
        let verdict = checked.judgement.verdict;
        let mut text = Text::new();
        let detail = match verdict {
            Verdict::Manual => String::new(),
            _ => format!("{} ({})", checked.judgement.reason, took(checked.duration_ms)),
        };
        write_verdict(&mut text, criterion, Some(verdict), &detail);
        if let Some(before) = &checked.judgement.shown_on_base {
            let now = &checked.judgement.shown;
            let both = match lays_tests_over_base(criterion) {
                true => format!("without the change: {before}; with it: {now}"),
                false => format!("from the base: {before} → {now}"),
            };
            text.indented(INDENT, Style::new(), &both);
        }
        if checked.base_reused {
            text.indented(INDENT, FAINT, "the base's result was reused; --fresh runs it anew");
        }
        if matches!(verdict, Verdict::Fail | Verdict::Unknown) {
            let end = end_of(log);
            // A failed set-up is every criterion's log, and once is enough.
            if end != self.last_log || verdict == Verdict::Fail {
                for line in &end {
                    text.indented(INDENT, FAINT, &format!("│ {line}"));
                }
            }
            self.last_log = end;
        }
        text
    }
}

impl Progress for Printer {
    fn began(&mut self, step: Step) {
        let place = |on_base| if on_base { " on the base" } else { "" };
        let line = match step {
            Step::Start { head, base } => format!("Checking {} against the base {}", head.short(), base.short()),
            Step::Setup { on_base } => format!("Running the set-up{}…", place(on_base)),
            Step::Criterion { criterion, on_base } => {
                format!("Running criterion {}{}…", criterion.number, place(on_base))
            }
            Step::Trial(attempt) => format!("Trying: {}…", attempt.title().to_lowercase()),
        };
        Text::new().styled(FAINT, line).end().eprint();
    }

    fn checked(&mut self, criterion: &Criterion, checked: &Checked, log: &[u8]) {
        let text = self.verdict(criterion, checked, log);
        if self.json { text.eprint() } else { text.print() }
    }

    fn note(&mut self, note: &str) {
        terminal::note(note);
    }
}

/// A criterion with its verdict, if it has one, and a line of detail under it.
pub fn write_verdict(text: &mut Text, criterion: &Criterion, verdict: Option<Verdict>, detail: &str) {
    let (style, label) = match verdict {
        Some(Verdict::Pass) => (GOOD, "✓ pass"),
        Some(Verdict::Fail) => (BAD, "✗ fail"),
        Some(Verdict::Unknown) => (WARN, "? unknown"),
        Some(Verdict::Manual) => (FAINT, "○ manual"),
        None => (FAINT, "○ not run"),
    };
    let wording = match (&criterion.command, criterion.expectation.as_str()) {
        (None, _) => criterion.text.clone(),
        (Some(command), "") => command.clone(),
        (Some(command), expectation) => format!("{command} → {expectation}"),
    };
    text.styled(style, format_args!("  {label:10}")).say(format_args!(
        "{}. {}",
        criterion.number,
        wording.replace('\n', " ⏎ ")
    ));
    if !criterion.classes.is_empty() {
        text.styled(FAINT, format_args!("  ({})", words::list(&criterion.classes)));
    }
    text.end().indented(INDENT, Style::new(), detail);
}

fn end_of(log: &[u8]) -> Vec<String> {
    let mut lines = VecDeque::new();
    let log = log.trim_ascii_end();
    for line in logs::lines(&log[log.len().saturating_sub(64 << 10)..]) {
        lines.push_back(words::shorten(&line.text(), 300));
        if lines.len() > LOG_LINES {
            lines.pop_front();
        }
    }
    lines.into()
}

fn took(milliseconds: u64) -> String {
    match milliseconds {
        ..60_000 => format!("{:.1}s", milliseconds as f64 / 1000.0),
        _ => humantime::format_duration(Duration::from_secs(milliseconds / 1000)).to_string(),
    }
}
