//! A record in Markdown, for a pull request.

use std::collections::BTreeSet;

use proofboard_domain::{
    bundles::Record,
    checks::Verdict,
    facts::{Attachment, Flag, Risk, StandingApproval, Waiver},
    findings::Status,
    gates::NamedGate,
    words,
};

use super::{
    files::{self, Collection},
    markdown::{Section, code, fit, text},
    members,
    reading::{self, Proof, Tone},
};
use crate::code::is_own_code;

/// Bytes, so that it holds however a host counts characters. GitHub takes 65,536.
const MAX_BYTES: usize = 60_000;
/// Of the files in one cell of the table.
const MOST_NAMES: usize = 5;

/// Verdict first, in at most 60,000 characters. For a task that is not Done it says what is unmet.
pub fn summary(record: &Record, link: &str) -> String {
    let link = pattern!(r"[\s<>]").replace_all(link, "");
    render(record, &format!("All of it, in full: <{}>", words::shorten(&link, 2000)))
}

pub(super) fn for_bundle(record: &Record) -> String {
    render(record, &format!("All of it, in full, is in {}.", members::PAGE))
}

fn render(record: &Record, pointer: &str) -> String {
    let unmet = record.gate.unmet().map(|requirement| {
        format!("- {} {}", if requirement.failed { Tone::Fail } else { Tone::Wait }.mark(), text(&requirement.reason))
    });
    let open_risks = record.risks.iter().filter(|risk| risk.closed.is_none());
    let (proofs, collections) = (reading::proofs(record), files::collections(record));
    let rows = proofs.iter().map(|proof| criterion(record, proof)).chain(collections.iter().map(collection));
    let sections = [
        Section::new("Reports that are not green", files::red_reports(record).map(|each| red_report(record, each))),
        Section::new(&format!("Unmet, to enter {}", record.gate.to), unmet),
        Section::new("Waivers", record.waivers.iter().map(|each| waiver(record, each))),
        Section::new("Flags", record.flags.iter().map(flag)),
        Section::new("Not verified", open_risks.map(risk).chain(untracked_code(&proofs))),
        Section::new("Closed risks and decisions", record.risks.iter().filter_map(closed_risk)),
        Section::new("Criteria", rows).with_columns(&["Verdict", "Criterion", "On the base", "Now"]),
        Section::new("Findings", findings(record)),
        Section::new(
            "Parts and dependencies",
            record.needs.iter().map(|it| format!("- {}, a {}: {}", it.id, it.kind, it.progress)),
        ),
        Section::new("Named gates", record.named_gates.iter().map(named_gate)),
        Section::new("Approvals", record.approvals.iter().map(approval)),
    ];
    let (head, foot) = (head(record), foot(record, pointer));
    let body = fit(&sections, MAX_BYTES.saturating_sub(head.len() + foot.len()));
    head + &body + &foot
}

/// A test or a source file that was never added can make a check pass that the revision alone would not.
fn untracked_code(proofs: &[Proof]) -> Option<String> {
    let untracked = proofs.iter().filter_map(|proof| proof.check).flat_map(|check| &check.untracked);
    let paths: BTreeSet<&String> = untracked.filter(|path| is_own_code(path)).collect();
    let names = words::list(words::first(paths.iter().map(|path| code(path)), MOST_NAMES));
    (!paths.is_empty()).then(|| format!("- **Untracked code** lay beside the checks, and is not delivered: {names}"))
}

/// What is refuted or unsupported is only counted.
fn findings(Record { findings, .. }: &Record) -> impl Iterator<Item = String> {
    let tally = (!findings.workers.is_empty()).then(|| format!("- In all: {}", findings.tally()));
    let claims = findings.claims.iter().filter(|claim| claim.status <= Status::Confirmed);
    tally.into_iter().chain(claims.map(|claim| format!("- {}", text(claim.to_string()))))
}

fn head(record: &Record) -> String {
    let (delivery, position) = (&record.delivery, &record.delivery.position);
    let moved_tip = reading::moved_tip(record).map(|news| format!(" {}", text(news))).unwrap_or_default();
    format!(
        "## {}\n\n**{}** {}\n\n{}\n\nRevision `{}` on {} at `{}`, spec v{}, built by {}: {}, +{} −{}.{moved_tip}\n",
        reading::verdict(record),
        record.task,
        text(&record.title),
        text(reading::grounds(record)),
        position.head.short(),
        code(&record.target),
        position.base.short(),
        record.handoff.spec_version,
        text(delivery.added.by.name.as_str()),
        words::count(delivery.files as usize, "file"),
        delivery.lines_added,
        delivery.lines_removed,
    )
}

fn foot(record: &Record, pointer: &str) -> String {
    let failed = record.checks.iter().filter(|check| check.judgement.verdict != Verdict::Pass).count();
    let checks = format!("{} in all, of which {failed} did not pass.", words::count(record.checks.len(), "check"));
    let seal = record.seal.as_ref().map(|seal| {
        format!(
            " Sealed as bundle {} on {}, at journal entry {}.",
            seal.number,
            reading::time(seal.at),
            seal.journal_entry
        )
    });
    format!("\n---\n\n{checks}{} {pointer}\n", seal.unwrap_or_default())
}

fn red_report(record: &Record, report: &Attachment) -> String {
    format!("- {} {}: {}", Tone::Fail.mark(), code(&report.name), text(files::fault(record, report)))
}

fn waiver(record: &Record, waiver: &Waiver) -> String {
    let state = if reading::is_in_force(record, waiver) { "Waived" } else { "Lapsed; was waived" };
    let by = text(waiver.added.by.name.as_str());
    format!(
        "- **{state}** by {by} for {}: {} Reason: {}",
        text(waiver.name()),
        text(&waiver.unmet),
        text(&waiver.reason)
    )
}

fn flag(flag: &Flag) -> String {
    let place = reading::place(flag).map(|place| format!(" in {}", code(&place))).unwrap_or_default();
    let outcome = flag.accepted.as_ref().map_or("**Not accepted.**".to_owned(), |accepted| {
        format!("Accepted by {}: {}", text(accepted.added.by.name.as_str()), text(&accepted.reason))
    });
    format!("- **{}**{place}: {} {outcome}", flag.sign.code.title(), text(&flag.sign.detail))
}

fn risk(risk: &Risk) -> String {
    format!("- **{}:** {}", risk.kind.title(), text(&risk.text))
}

fn closed_risk(closed: &Risk) -> Option<String> {
    let closure = closed.closed.as_ref()?;
    let by = text(closure.added.by.name.as_str());
    Some(format!("{} **Closed** by {by}: {}", risk(closed), text(&closure.reason)))
}

fn criterion(record: &Record, proof: &Proof) -> String {
    let (Proof { criterion, check, signature, .. }, (tone, state)) = (proof, proof.state());
    let wording = match (&criterion.command, criterion.expectation.as_str()) {
        (None, _) => text(&criterion.text),
        (Some(command), "") => code(command),
        (Some(command), expectation) => format!("{} → {}", code(command), text(expectation)),
    };
    let before = check.and_then(|check| check.judgement.shown_on_base.as_ref()).map(text).unwrap_or_default();
    let signed = signature.map(|signature| text(format!("by {}", signature.added.by.name)));
    let now = check.map(|check| text(&check.judgement.shown)).or(signed);
    let red: Vec<_> = files::red_reports_for(record, criterion.number).collect();
    let verb = if red.len() == 1 { "is" } else { "are" };
    let red = (!red.is_empty()).then(|| format!("{} {} {verb} not green", Tone::Fail.mark(), names(&red)));
    let now = now.into_iter().chain(red).collect::<Vec<_>>().join("; ");
    let origin = if criterion.inherited { " (inherited)" } else { "" };
    format!("| {} {state} | {}. {wording}{origin} | {before} | {now} |", tone.mark(), criterion.number)
}

fn collection(collection: &Collection) -> String {
    let ((tone, state), glob) = (collection.state(), code(&collection.evidence.glob));
    format!("| {} {state} | Files that match {glob} |  | {} |", tone.mark(), names(&collection.files))
}

fn names(files: &[&Attachment]) -> String {
    words::list(words::first(files.iter().map(|file| code(&file.name)), MOST_NAMES))
}

fn named_gate(NamedGate { name, state }: &NamedGate) -> String {
    format!("- {} {}: {state}", reading::gate_tone(*state).mark(), text(name))
}

fn approval(StandingApproval { approval, standing }: &StandingApproval) -> String {
    let mark = if standing.counts() { Tone::Pass } else { Tone::Wait }.mark();
    let comment = if approval.comment.is_empty() { String::new() } else { format!(": {}", text(&approval.comment)) };
    format!(
        "- {mark} {} approved {} to enter {} ({}){comment}",
        text(approval.added.by.name.as_str()),
        approval.seen.name(),
        approval.seen.gate,
        reading::standing(*standing),
    )
}
