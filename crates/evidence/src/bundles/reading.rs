//! What a record comes to, in words that the page and the summary share.

use proofboard_domain::{
    bundles::Record,
    checks::{EvidenceLevel, Verdict},
    contract::Criterion,
    facts::{Check, Flag, Signature, Stamp, Standing, Waiver},
    gates::{Code, NamedState},
    stage::Stage,
    time::Timestamp,
    words,
};

use super::files;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Pass,
    Fail,
    Wait,
}

impl Tone {
    pub fn mark(self) -> &'static str {
        match self {
            Self::Pass => "✓",
            Self::Fail => "✗",
            Self::Wait => "○",
        }
    }
}

/// A criterion, with what decides it.
pub struct Proof<'a> {
    pub criterion: &'a Criterion,
    pub check: Option<&'a Check>,
    pub signature: Option<&'a Signature>,
    pub waived: bool,
}

impl Proof<'_> {
    pub fn state(&self) -> (Tone, &'static str) {
        match (self.check.map(|check| check.judgement.verdict), self.signature) {
            (_, Some(_)) => (Tone::Pass, "signed"),
            _ if self.waived => (Tone::Wait, "waived"),
            (Some(verdict), _) => verdict_state(verdict),
            (None, _) if self.criterion.command.is_none() => (Tone::Wait, "not signed"),
            (None, _) => (Tone::Wait, "not run"),
        }
    }
}

pub fn verdict_state(verdict: Verdict) -> (Tone, &'static str) {
    match verdict {
        Verdict::Pass => (Tone::Pass, "pass"),
        Verdict::Fail => (Tone::Fail, "fail"),
        Verdict::Unknown => (Tone::Wait, "unknown"),
        Verdict::Manual => (Tone::Wait, "manual"),
    }
}

pub fn gate_tone(state: NamedState) -> Tone {
    match state {
        NamedState::Holds => Tone::Pass,
        NamedState::Failed | NamedState::Doubtful => Tone::Fail,
        NamedState::Waived | NamedState::Waiting | NamedState::Unsigned => Tone::Wait,
    }
}

pub fn proofs(record: &Record) -> Vec<Proof<'_>> {
    let deciding: Vec<&Check> = record.checks.iter().filter(|it| record.deciding_checks.contains(&it.id)).collect();
    let is_current = |it: &&Signature| {
        it.spec_version == record.handoff.spec_version && it.revision == record.delivery.position.head
    };
    let proofs = record.contract.criteria.iter().map(|criterion| {
        let check = deciding.iter().copied().find(|check| check.criterion == criterion.number);
        let is_proven =
            check.is_some_and(|it| it.judgement.verdict == Verdict::Pass && it.level >= record.policy.evidence);
        let signature = record.signatures.iter().filter(is_current).find(|it| it.criterion == criterion.number);
        let waived = !is_proven && waivers_in_force(record).any(|waiver| waiver.is_for_criterion(criterion.number));
        Proof { criterion, check, signature, waived }
    });
    proofs.collect()
}

pub fn waivers_in_force(record: &Record) -> impl Iterator<Item = &Waiver> {
    record.waivers.iter().filter(|waiver| is_in_force(record, waiver))
}

pub fn is_in_force(record: &Record, waiver: &Waiver) -> bool {
    waiver.spec_version == record.handoff.spec_version
        && waiver.revision.as_ref().is_none_or(|revision| *revision == record.delivery.position.head)
        && !record.send_backs.iter().any(|back| back.from == Stage::Done && back.added.is_after(&waiver.added))
}

/// `Done`, `Done, with 1 report not green and 2 open risks`, `Not done: in Verify`.
pub fn verdict(record: &Record) -> String {
    let exceptions = [
        (waivers_in_force(record).count(), "waiver"),
        (record.flags.iter().filter(|flag| flag.accepted.is_some()).count(), "accepted flag"),
        (record.flags.iter().filter(|flag| flag.accepted.is_none()).count(), "open flag"),
        (record.risks.iter().filter(|risk| risk.closed.is_none()).count(), "open risk"),
    ];
    let exceptions = exceptions.into_iter().filter(|(number, _)| *number > 0);
    let red = Some(files::red_reports(record).count()).filter(|number| *number > 0);
    let red = red.map(|number| format!("{} not green", words::count(number, "report")));
    let stands =
        record.seal.as_ref().map_or_else(|| format!("Not done: in {}", record.gate.from), |_| "Done".to_owned());
    match words::list(red.into_iter().chain(exceptions.map(|(number, noun)| words::count(number, noun)))).as_str() {
        "" => stands,
        exceptions => format!("{stands}, with {exceptions}"),
    }
}

/// How many criteria passed or were signed, on whose word, and who approved.
pub fn grounds(record: &Record) -> String {
    let proofs = proofs(record);
    let holding = proofs.iter().filter(|proof| proof.state().0 == Tone::Pass).count();
    let level = match proofs.iter().filter_map(|proof| Some(proof.check?.level)).min() {
        Some(EvidenceLevel::Reproduced | EvidenceLevel::ReadBack) => ", reproduced in a clean checkout",
        Some(EvidenceLevel::SelfRun | EvidenceLevel::Attached) => ", self-run by the builder",
        None => "",
    };
    let counting = record.approvals.iter().filter(|it| it.standing.counts() && it.approval.seen.gate == Stage::Done);
    let mut approvers: Vec<_> = counting.map(|it| &it.approval.added.by.name).collect();
    approvers.sort();
    approvers.dedup();
    let approved = match words::list(approvers).as_str() {
        "" => "No approval of this revision counts.".to_owned(),
        names => format!("Approved by {names}."),
    };
    let (all, head) = (words::count(proofs.len(), "criterion"), record.delivery.position.head.short());
    format!("{holding} of {all} passed on {head}{level}. {approved}")
}

pub fn moved_tip(record: &Record) -> Option<String> {
    let tip = record.moved_tip.as_ref()?.short();
    let of_gate = record.gate.requirements.iter().find(|it| it.code == Code::Tip && record.combination.is_some());
    let unchecked = || format!("{} had moved on to {tip}, and the checks ran without that.", record.target);
    Some(of_gate.map_or_else(unchecked, |requirement| requirement.reason.clone()))
}

pub fn standing(standing: Standing) -> String {
    match standing {
        Standing::Current => "counts".to_owned(),
        Standing::CarriedOver => "counts: the diff is the same".to_owned(),
        Standing::Stale(cause) => format!("stale: {cause}"),
        Standing::Withdrawn => "withdrawn".to_owned(),
    }
}

/// `path:line`, as far as it is known.
pub fn place(Flag { sign, .. }: &Flag) -> Option<String> {
    Some(format!("{}{}", sign.path.as_ref()?, sign.line.map(|line| format!(":{line}")).unwrap_or_default()))
}

/// `lead, 2026-03-01 09:30 UTC`.
pub fn stamp(stamp: &Stamp) -> String {
    format!("{}, {}", stamp.by.name, time(stamp.at))
}

pub fn time(time: Timestamp) -> String {
    format!("{:.16} UTC", time.to_string().replace('T', " "))
}

/// Spells out the characters that would hide or reorder the text around them.
pub fn visible(text: &str) -> String {
    let hidden = pattern!(r"[[\p{Cc}\u{202a}-\u{202e}\u{2066}-\u{2069}]--[\t\r\n]]");
    hidden.replace_all(text, |found: &regex::Captures| found[0].escape_unicode().to_string()).into_owned()
}
