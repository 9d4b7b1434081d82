//! What review has brought to a task, as text: all that its builder must answer, and all that was excused.

use anstyle::Style;
use proofboard_api::tasks::Task;
use proofboard_domain::{
    comments::{Comment, Thread},
    diffs::Side,
    facts::{Attachment, Flag, Probe, Risk, Waiver},
    gates::{NamedGate, NamedState},
    probes::Weakness,
    stage::Stage,
    words,
};

use super::show::heading;
use crate::terminal::{BAD, FAINT, GOOD, Text, WARN};

/// Each `verify` attaches the spec's evidence again, so the list is kept to the newest.
const MAX_FILES: usize = 20;

/// What asks for an answer comes last, nearest to the prompt.
pub fn write(text: &mut Text, task: &Task) {
    section(text, "Named gates", &task.named_gates, write_named_gate);
    let older = task.attachments.len().saturating_sub(MAX_FILES);
    section(text, "Files", &task.attachments[older..], |text, file| write_file(text, task, file));
    if older > 0 {
        text.styled(FAINT, format_args!("  `proofboard task show {} --json` lists {older} more.", task.id)).end();
    }
    section(text, "Other deliveries that change the same files", &task.overlaps, |text, overlap| {
        text.indented(2, WARN, &format!("{} (in {}): {}", overlap.with, overlap.stage, overlap.files()));
    });
    if task.findings != Default::default() {
        heading(text, format!("Findings: {}", task.findings));
        task.conflicts.iter().for_each(|claim| _ = text.indented(2, WARN, &claim.to_string()));
        text.indented(2, FAINT, &format!("`proofboard finding list {}` shows them all.", task.id));
    }
    section(text, "Waivers", &task.waivers, |text, waiver| write_waiver(text, task, waiver));
    section(text, "Open risks", task.risks.iter().filter(|risk| risk.closed.is_none()), write_risk);
    section(text, "Flags", &task.flags, write_flag);
    let probe = Probe::deciding(&task.probes, &task.contract).filter(|_| task.stage == Stage::Goal);
    section(text, "Holes that the probe found", probe.iter().flat_map(|probe| &probe.findings.holes), write_hole);
    if let Some(trouble) = task.job.as_ref().and_then(|open| open.trouble.as_ref()) {
        heading(text, "Not checked by the runner".to_owned()).indented(2, BAD, trouble);
    }
    for request in task.change_requests.iter().filter(|request| request.closed.is_none()) {
        let title = format!("{} requests changes to {}", request.added.by.name, request.revision.short());
        heading(text, title).indented(2, Style::new(), &request.comment);
    }
    task.open_threads.iter().for_each(|thread| write_thread(text, task, thread));
}

fn section<T>(text: &mut Text, title: &str, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Text, T)) {
    for (index, item) in items.into_iter().enumerate() {
        if index == 0 {
            heading(text, title.to_owned());
        }
        write(text, item);
    }
}

fn write_named_gate(text: &mut Text, NamedGate { name, state }: &NamedGate) {
    let (style, mark) = match state {
        NamedState::Holds => (GOOD, "  ✓ "),
        NamedState::Waived => (WARN, "  ! "),
        NamedState::Failed | NamedState::Doubtful => (BAD, "  ✗ "),
        NamedState::Waiting | NamedState::Unsigned => (WARN, "  ○ "),
    };
    text.styled(style, mark).say(format_args!("{}: {state}", one_line(name))).end();
}

fn write_file(text: &mut Text, task: &Task, file: &Attachment) {
    text.say(format_args!("  {}. {}", file.id, one_line(&file.name)));
    let on = file.revision.as_ref().map(|revision| format!(", on {}", revision.short())).unwrap_or_default();
    text.styled(FAINT, format_args!("  ({}, {}{on})", file.inspection.kind, words::size(file.size)));
    let is_stale = task.delivery.as_ref().is_some_and(|delivery| file.is_stale(delivery));
    for (applies, mark) in [(is_stale, "stale"), (file.is_red_report(), "not green"), (file.erased, "erased")] {
        if applies {
            text.styled(WARN, format_args!("  {mark}"));
        }
    }
    text.end();
}

fn write_waiver(text: &mut Text, task: &Task, waiver: &Waiver) {
    let scope = waiver.revision.as_ref().map_or(format!("spec v{}", waiver.spec_version), |it| it.short().to_owned());
    let lapsed = if task.waivers_in_force.contains(&waiver.id) { "" } else { " (lapsed)" };
    text.say(format_args!("  {} waived {} for {scope}{lapsed}", waiver.added.by.name, waiver.requirement)).end();
    text.indented(4, FAINT, &waiver.unmet).indented(4, Style::new(), &waiver.reason);
}

pub fn write_risk(text: &mut Text, risk: &Risk) {
    text.say(format_args!("  {}. {}, from {}", risk.id, risk.kind.title(), risk.added.by.name)).end();
    text.indented(4, Style::new(), &risk.text);
    if let Some(closed) = &risk.closed {
        text.indented(4, FAINT, &format!("Closed by {}: {}", closed.added.by.name, closed.reason));
    }
}

fn write_flag(text: &mut Text, Flag { id, sign, accepted }: &Flag) {
    let line = sign.line.map(|line| format!(":{line}")).unwrap_or_default();
    let place = sign.path.as_ref().map(|path| format!(" in {}{line}", one_line(path))).unwrap_or_default();
    text.say(format_args!("  Flag {id}: {}{place}", sign.code)).end().indented(4, Style::new(), &sign.detail);
    text.indented(6, FAINT, sign.hunk.as_deref().filter(|_| accepted.is_none()).unwrap_or_default());
    match accepted {
        Some(it) => text.indented(4, FAINT, &format!("Accepted by {}: {}", it.added.by.name, it.reason)),
        None => text.indented(4, WARN, "Open: a person accepts it, or sends the work back."),
    };
}

fn write_hole(text: &mut Text, Weakness { reason, fix, .. }: &Weakness) {
    text.indented(2, Style::new(), reason).indented(4, GOOD, fix.as_deref().unwrap_or_default());
}

fn write_thread(text: &mut Text, task: &Task, Thread { id, place, quote, comments, .. }: &Thread) {
    let removed = if place.side == Side::Old { ", before the change" } else { "" };
    let (path, revision) = (one_line(&place.path), place.revision.short());
    heading(text, format!("Thread {id} on {path}:{} ({revision}{removed})", place.line));
    text.indented(2, FAINT, &format!("│ {quote}"));
    comments.iter().for_each(|comment| write_comment(text, comment));
    text.styled(FAINT, format_args!("  Answer with `proofboard reply {} {id} TEXT`.", task.id)).end();
}

pub fn write_comment(text: &mut Text, comment: &Comment) {
    text.say(format_args!("  {}:", comment.added.by.name)).end().indented(4, Style::new(), &comment.text);
}

fn one_line(name: &str) -> String {
    name.replace('\n', " ")
}
