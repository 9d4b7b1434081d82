//! The gates before any code is written: Goal → Plan and Plan → Build.

use super::{Code, Requirement, links};
use crate::{
    checks::EvidenceLevel,
    contract::Contract,
    facts::{Facts, SpecStatus},
    ids::SpecVersion,
    lint::{Report, Severity},
    stage::Stage,
    words,
};

pub(super) fn to_plan(facts: &Facts) -> Vec<Requirement> {
    [Some(spec_ready(facts)), probed(facts, facts.contract()), Some(handoff(facts))].into_iter().flatten().collect()
}

pub(super) fn to_build(facts: &Facts) -> Vec<Requirement> {
    let plan = match facts.plan_steps {
        0 if !facts.policy.needs_plan => Code::Plan.met("This project asks for no plan."),
        0 => Code::Plan.waiting(format!(
            "There is no plan with a step. Write one on the task's page, or run `proofboard task plan {} FILE`.",
            facts.id
        )),
        steps => Code::Plan.met(format!("The plan has {}.", words::count(steps as usize, "step"))),
    };
    [Some(plan), links::dependencies(facts), links::parts(facts)].into_iter().flatten().collect()
}

pub(super) fn room(to: Stage, facts: &Facts) -> Option<Requirement> {
    let (ahead, most) = (facts.tasks_ahead?, *facts.policy.limits.get(&to)?);
    let tasks = words::count(ahead as usize, "task");
    (ahead >= most)
        .then(|| Code::Room.waiting(format!("{to} holds {tasks}, and its limit is {most}. Finish one first.")))
}

fn spec_ready(facts: &Facts) -> Requirement {
    let ready = |level| Code::SpecReady.met(format!("Spec v{} lints ready, at level {level}.", facts.spec.version()));
    match &facts.spec {
        SpecStatus::HandedOff { .. } if facts.waivers_in_force().any(|it| it.is_for(Code::SpecReady, None)) => {
            Code::SpecReady.failed("The spec does not lint ready.")
        }
        SpecStatus::HandedOff { handoff, .. } => ready(handoff.level),
        SpecStatus::Draft { report, .. } if report.ready => ready(report.level),
        SpecStatus::Draft { version, report } => Code::SpecReady.failed(not_ready(*version, report)),
    }
}

/// Names the errors that keep a version from binding.
pub fn not_ready(version: SpecVersion, report: &Report) -> String {
    let errors = report.diagnostics.iter().filter(|found| found.severity == Severity::Error);
    let named: Vec<String> = errors.take(6).map(|error| format!("{} ({})", error.title, error.code)).collect();
    format!("Spec v{version} is not ready: {}.", named.join("; "))
}

/// What a project that asks for a clean probe says to this contract.
pub fn probed(facts: &Facts, contract: &Contract) -> Option<Requirement> {
    let level = facts.policy.needs_probe.then_some(facts.policy.evidence)?;
    let Some(probe) = facts.probe_of(contract).filter(|probe| probe.level >= level) else {
        let how = match level {
            EvidenceLevel::Reproduced | EvidenceLevel::ReadBack => "by a runner. Ask for one in the editor".to_owned(),
            _ => format!("of these criteria. Ask for one in the editor, or run `proofboard probe {}`", facts.id),
        };
        return Some(Code::Probe.waiting(format!("This project asks for a probe {how}.")));
    };
    let (name, findings) = (&probe.added.by.name, &probe.findings);
    Some(match (findings.holes.first(), &findings.inconclusive) {
        (Some(first), _) => Code::Probe.failed(format!("The probe found {}. {}", findings.state(), first.reason)),
        (None, Some(why)) => Code::Probe.failed(format!("The probe shows nothing. {why}")),
        (None, None) => Code::Probe.met(format!("{name} probed it on {}, and found no hole.", probe.revision.short())),
    })
}

fn handoff(facts: &Facts) -> Requirement {
    match facts.spec.handoff() {
        Some(handoff) => Code::Handoff.met(format!("{} handed off v{}.", handoff.added.by.name, handoff.spec_version)),
        None => Code::Handoff.waiting("A person has yet to hand the spec off."),
    }
}
