//! The few words with which a card says where its task stands.

use super::{Tone, agents};
use crate::{
    checks::{EvidenceLevel, Verdict},
    facts::{Facts, HoldKind, Proposal, SpecStatus, Standing},
    gates::{Code, Gate, Quorum, Requirement},
    lint::Severity,
    spec::DriftKind,
    stage::Stage,
    words,
};

pub(super) struct Headline {
    pub tone: Tone,
    pub status: String,
    pub detail: String,
}

impl Tone {
    pub(super) fn says(self, status: impl Into<String>, detail: impl AsRef<str>) -> Headline {
        Headline { tone: self, status: status.into(), detail: words::shorten(detail.as_ref(), 160) }
    }
}

pub(super) fn of(facts: &Facts, gate: &Gate) -> Headline {
    if let Some(hold) = &facts.hold {
        let tone = if hold.kind == HoldKind::Blocked { Tone::Fail } else { Tone::Idle };
        return tone.says(hold.kind.title(), format!("{}: {}", hold.added.by.name, hold.reason).trim_end_matches(": "));
    }
    if let Some(asking) = agents::asking(facts) {
        return asking;
    }
    let unmet = |code| gate.unmet().find(|requirement| requirement.code == code);
    if let Some(proposal) = &facts.proposal {
        let Proposal { spec_version, drift, added } = proposal;
        let tone = if drift.kind == DriftKind::Weakened { Tone::Fail } else { Tone::Person };
        let first = drift.changes.iter().find(|change| change.kind == drift.kind).map_or("", |change| &change.sentence);
        let detail = format!("v{spec_version}, by {}. {first}", added.by.name);
        return tone.says(format!("Proposal: {}", drift.kind), detail.trim_end());
    }
    if let Some(conflict) = facts.findings.open_conflicts().next() {
        return Tone::Person.says("Findings conflict", &conflict.claim);
    }
    let links = || gate.unmet().filter(|it| matches!(it.code, Code::Dependencies | Code::Parts));
    if let Some(cancelled) = links().find(|link| link.failed) {
        return Tone::Person.says("Waits for a cancelled task", &cancelled.reason);
    } else if let Some(link) = links().next().filter(|_| facts.stage != Stage::Done) {
        return Tone::Idle.says("Waiting for other tasks", &link.reason);
    }
    if let Some(working) = agents::working(facts) {
        return working;
    }
    if let Some(back) = facts.send_backs.last().filter(|back| back.to == facts.stage && unmet(Code::NewWork).is_some())
    {
        return Tone::Wait.says("Sent back", format!("{}: {}", back.added.by.name, back.reason));
    }
    if let Some(trouble) = facts.runner_trouble() {
        return Tone::Fail.says("Not checked by the runner", trouble);
    }
    let awaits_people = gate.lacks_only(&[Code::Approvals, Code::Handoff]) && facts.stage < Stage::Review;
    if let Some(approvals) = unmet(Code::Approvals).filter(|_| awaits_people) {
        return Tone::Person.says(format!("Needs approval to enter {}", gate.to), &approvals.reason);
    }
    match facts.stage {
        Stage::Goal => in_goal(facts, gate),
        Stage::Plan if gate.open && facts.plan_steps == 0 => Tone::Pass.says("Ready to build", "It needs no plan"),
        Stage::Plan if gate.open => Tone::Pass.says("Planned", words::count(facts.plan_steps as usize, "step")),
        Stage::Plan => Tone::Idle.says("Needs a plan", format!("Spec v{} is handed off", facts.spec.version())),
        Stage::Build => match unmet(Code::Delivery).filter(|delivery| delivery.failed) {
            Some(empty) => Tone::Fail.says("Empty delivery", &empty.reason),
            None => Tone::Idle.says("Building", "Nothing is delivered yet"),
        },
        Stage::Verify => in_verify(facts, gate.unmet().next()),
        Stage::Review => in_review(facts, gate),
        Stage::Done => in_done(facts),
    }
}

fn in_goal(facts: &Facts, gate: &Gate) -> Headline {
    let SpecStatus::Draft { report, .. } = &facts.spec else { return Tone::Pass.says("Handed off", "") };
    if let Some(probe) = gate.unmet().find(|it| it.code == Code::Probe).filter(|_| report.ready) {
        let (tone, status) = if probe.failed { (Tone::Fail, "Not ready") } else { (Tone::Idle, "Needs a probe") };
        return tone.says(status, &probe.reason);
    }
    if gate.lacks_only(&[Code::Handoff]) {
        let criteria = words::count(facts.contract().criteria.len(), "criterion");
        return Tone::Pass.says("Ready for handoff", format!("Level {}, {criteria}", report.level));
    }
    let errors = report.diagnostics.iter().filter(|found| found.severity == Severity::Error);
    let titles: Vec<&str> = errors.take(3).map(|error| error.title.as_str()).collect();
    let level = if report.level < 3 { format!(" · level {}", report.level) } else { String::new() };
    Tone::Fail.says(format!("Not ready{level}"), titles.join(". "))
}

fn in_verify(facts: &Facts, unmet: Option<&Requirement>) -> Headline {
    let binding = || facts.contract().runnable().filter(|each| facts.waiver_of(each).is_none());
    let checks = || binding().filter_map(|each| Some((each, facts.deciding_check(each)?)));
    let first = |verdict| checks().find(|(_, check)| check.judgement.verdict == verdict);
    if let Some((criterion, check)) = first(Verdict::Fail) {
        let class = criterion.classes.last().map_or("criterion".to_owned(), ToString::to_string);
        let detail = format!("Criterion {}: {}", criterion.number, check.judgement.reason);
        Tone::Fail.says(format!("Failed: {class}"), detail)
    } else if let Some((criterion, check)) = first(Verdict::Unknown) {
        Tone::Wait.says("Verdict unknown", format!("Criterion {}: {}", criterion.number, check.judgement.reason))
    } else if let Some(apart) = unmet.filter(|unmet| unmet.code == Code::Combined && unmet.failed) {
        Tone::Fail.says("Parts not combined", &apart.reason)
    } else if let Some(unknown) = unmet.filter(|unmet| unmet.code == Code::Operations) {
        Tone::Person.says("Operation unknown", &unknown.reason)
    } else {
        let awaits_runner = facts.policy.evidence == EvidenceLevel::Reproduced && facts.wanted_job().is_some();
        let status = if awaits_runner { "Waiting for a runner" } else { "Waiting for proof" };
        Tone::Idle.says(status, unmet.map_or("", |requirement| &requirement.reason))
    }
}

fn in_review(facts: &Facts, gate: &Gate) -> Headline {
    let short = Quorum::unmet(gate, facts).into_iter().next();
    let to_done = facts.approvals.iter().filter(|approval| approval.seen.gate == Stage::Done);
    let stale = to_done.map(|approval| facts.standing(approval)).find_map(|standing| match standing {
        Standing::Stale(cause) => Some(cause),
        Standing::Current | Standing::CarriedOver | Standing::Withdrawn => None,
    });
    let unsigned = facts.contract().manual().filter(|criterion| facts.signature(criterion).is_none()).count();
    let files = facts.delivery.as_ref().map_or(0, |delivery| delivery.files as usize);
    let counts = [(files, "changed file"), (facts.open_risks().count(), "open risk"), (unsigned, "manual check")];
    let size: Vec<String> = counts.iter().filter(|(n, _)| *n > 0).map(|(n, noun)| words::count(*n, noun)).collect();

    if let Some(request) = facts.open_change_requests().last() {
        let detail = format!("{}: {}", request.added.by.name, request.comment);
        if facts.is_with_builder() {
            Tone::Wait.says("Changes requested", detail)
        } else {
            Tone::Person.says("Revised", detail)
        }
    } else if let Some(Quorum { rule, given }) = short {
        match stale {
            Some(cause) => Tone::Wait.says("Approval stale", format!("Since it was given, {cause}")),
            None => Tone::Person.says(format!("Needs approval · {} of {}", given.len(), rule.count), size.join(", ")),
        }
    } else if let Some(tip) = gate.unmet().next().filter(|_| gate.lacks_only(&[Code::Tip])) {
        let (tone, status) =
            if tip.failed { (Tone::Fail, "Fails with the tip") } else { (Tone::Wait, "Waiting for a runner") };
        tone.says(status, &tip.reason)
    } else {
        Tone::Person.says("Approved, not done", gate.unmet().next().map_or("", |requirement| &requirement.reason))
    }
}

fn in_done(facts: &Facts) -> Headline {
    let approvers: Vec<_> = facts.approvers(Stage::Done).map(|person| &person.name).collect();
    let revision = facts.delivery.as_ref().map_or("", |delivery| delivery.position.head.short());
    match approvers[..] {
        [] => Tone::Wait.says("Approval waived", revision),
        _ => Tone::Pass.says("Approved", format!("{revision}, by {}", words::list(approvers))),
    }
}
