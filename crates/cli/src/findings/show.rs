//! Claims as text.

use anstyle::Style;
use proofboard_domain::findings::{Claim, Finding, Status, Tally, Trace, Worker, WorkerState};

use super::lines::BadLine;
use crate::terminal::{self, BAD, FAINT, STRONG, Text, WARN};

const MOST_BAD_LINES: usize = 50;

pub fn claims(claims: &[Claim], workers: &[Worker], tally: Tally) -> Text {
    let mut text = Text::new();
    for claim in claims {
        let style = match claim.status {
            _ if claim.is_open_conflict() => BAD,
            Status::Conflict | Status::Confirmed => WARN,
            Status::Refuted | Status::Unsupported => STRONG,
        };
        text.styled(style, format_args!("{}: ", claim.verdict().1)).say(claim.claim.replace('\n', " "));
        if claim.findings.iter().any(|finding| finding.key.is_some()) {
            text.styled(FAINT, format_args!("  [{}]", claim.key.replace('\n', " ")));
        }
        text.end();
        claim.findings.iter().for_each(|each| finding(&mut text, each));
        if let Some(settlement) = &claim.settlement {
            text.indented(2, Style::new(), &format!("{}: {}", settlement.added.by.name, settlement.reason));
        }
    }
    for worker in workers.iter().filter(|worker| worker.state != WorkerState::Reported) {
        text.styled(WARN, format_args!("The worker {}.", worker.to_string().replace('\n', " ").trim_end_matches('.')))
            .end();
    }
    text.styled(STRONG, format_args!("In all: {tally}.")).end();
    text
}

pub fn finding(text: &mut Text, finding: &Finding) {
    let (style, note) = (if finding.counts() { Style::new() } else { FAINT }, finding.caveat());
    let number = finding.id().map(|id| format!(" (finding {id})")).unwrap_or_default();
    text.indented(2, style, &format!("{} {} it{note}{number}", finding.worker, finding.stance));
    for reference in &finding.evidence {
        let told = if reference.trace == Trace::Given { String::new() } else { format!(" ({})", reference.told()) };
        text.indented(4, if reference.counts() { FAINT } else { WARN }, &format!("{}{told}", reference.text));
    }
}

/// On standard error, so that they are seen beside JSON too.
pub fn warn_of(problems: &[BadLine]) {
    problems.iter().take(MOST_BAD_LINES).for_each(|bad| terminal::note(format_args!("{bad}. It is left out.")));
    if let Some(more @ 1..) = problems.len().checked_sub(MOST_BAD_LINES) {
        terminal::note(format_args!("{more} more lines are left out. --json lists them."));
    }
}
