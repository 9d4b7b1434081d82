//! What a card says about why its task is where it is. Lists show it; no decision reads it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    accounts::Actor,
    checks::{EvidenceLevel, Verdict},
    facts::{Approval, Facts, HoldKind, Position, ProbeState, Proposal, SpecStatus, Standing},
    gates::{Code, Gate, NamedGate, Quorum, Requirement},
    lint::Severity,
    spec::DriftKind,
    stage::Stage,
    words,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Face {
    pub tone: Tone,
    /// Two or three words.
    pub status: String,
    pub detail: String,
    /// One for each runnable criterion; null where there is no check that counts.
    pub verdicts: Vec<Option<Verdict>>,
    pub builder: Option<Actor>,
    pub position: Option<Position>,
    pub files: u32,
    pub lines_added: u32,
    pub lines_removed: u32,
    pub open_flags: u32,
    pub open_risks: u32,
    /// Reports of the delivered revision that are not green.
    pub red_reports: u32,
    /// How many waivers it has ever had.
    pub waivers: u32,
    pub gates: Vec<NamedGate>,
    /// Of the criteria as they are now.
    pub probe: Option<ProbeState>,
    pub hold: Option<HoldKind>,
    /// An approval that it still needs has gone stale, or it is behind the target as its builder saw it.
    pub stale: bool,
    /// Why it cannot be moved on by hand. Null if it can, which in Goal is the handoff.
    pub shut: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Idle,
    Pass,
    Fail,
    Wait,
    /// It needs a person.
    Person,
}

struct Headline {
    tone: Tone,
    status: String,
    detail: String,
}

impl Tone {
    fn says(self, status: impl Into<String>, detail: impl AsRef<str>) -> Headline {
        Headline { tone: self, status: status.into(), detail: words::shorten(detail.as_ref(), 160) }
    }
}

impl Face {
    pub fn of(facts: &Facts) -> Self {
        let gate = Gate::evaluate(facts);
        let Headline { tone, status, detail } = headline(facts, &gate);
        let is_open = facts.stage != Stage::Done;
        let shut = gate.unmet().find(|requirement| is_open && requirement.code != Code::Handoff);
        let is_behind = facts.delivery.as_ref().is_some_and(|delivery| delivery.position.moved_tip(None).is_some());
        let is_stale = |approval: &Approval| {
            approval.seen.gate >= gate.to && matches!(facts.standing(approval), Standing::Stale(_))
        };
        let verdict = |criterion| facts.deciding_check(criterion).map(|check| check.judgement.verdict);
        let delivery = facts.delivery.as_ref();
        Self {
            tone,
            status,
            detail,
            verdicts: facts.contract().runnable().map(verdict).collect(),
            builder: delivery.map(|delivery| delivery.added.by.clone()),
            position: delivery.map(|delivery| delivery.position.clone()),
            files: delivery.map_or(0, |delivery| delivery.files),
            lines_added: delivery.map_or(0, |delivery| delivery.lines_added),
            lines_removed: delivery.map_or(0, |delivery| delivery.lines_removed),
            open_flags: facts.open_flags().count() as u32,
            open_risks: facts.open_risks().count() as u32,
            red_reports: facts
                .attachments
                .iter()
                .filter(|it| it.is_red_report() && delivery.is_some_and(|now| !it.on_base && !it.is_stale(now)))
                .count() as u32,
            waivers: facts.waivers.len() as u32,
            gates: NamedGate::all(facts),
            probe: facts.probe_of(facts.contract()).map(|probe| probe.findings.state()),
            hold: facts.hold.as_ref().map(|hold| hold.kind),
            stale: is_open && (is_behind || facts.approvals.iter().any(is_stale)),
            shut: shut.map(|requirement| words::shorten(&requirement.reason, 160)),
        }
    }
}

fn headline(facts: &Facts, gate: &Gate) -> Headline {
    if let Some(hold) = &facts.hold {
        let tone = if hold.kind == HoldKind::Blocked { Tone::Fail } else { Tone::Idle };
        return tone.says(hold.kind.title(), format!("{}: {}", hold.added.by.name, hold.reason).trim_end_matches(": "));
    }
    let unmet = |code| gate.unmet().find(|requirement| requirement.code == code);
    if let Some(proposal) = &facts.proposal {
        let Proposal { spec_version, drift, added } = proposal;
        let tone = if drift.kind == DriftKind::Weakened { Tone::Fail } else { Tone::Person };
        let first = drift.changes.iter().find(|change| change.kind == drift.kind).map_or("", |change| &change.sentence);
        let detail = format!("v{spec_version}, by {}. {first}", added.by.name);
        return tone.says(format!("Proposal: {}", drift.kind), detail.trim_end());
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
