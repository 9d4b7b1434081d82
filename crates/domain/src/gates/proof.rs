//! Verify → Review: the delivered revision does what the contract says.

use super::{
    Code, Requirement,
    delivery::{delivered, new_work, run_verify},
};
use crate::{
    checks::Verdict,
    contract::{Criterion, RequiredEvidence},
    facts::{Check, Facts},
    stage::Stage,
    words,
};

pub(super) fn to_review(facts: &Facts) -> Vec<Requirement> {
    let mut requirements = vec![delivered(facts)];
    if let Some(delivery) = &facts.delivery {
        let revision = delivery.position.head.short();
        requirements.push(criteria(facts, revision));
        requirements.extend(evidence_files(facts, revision));
        requirements.extend(gate_names(facts).into_iter().map(|name| named_gate(facts, name)));
        requirements.extend(checked_again(facts, |to| to <= Stage::Verify));
    }
    requirements
}

/// Asks for new checks if the task, once it had any, was sent back to one of these stages.
pub(super) fn checked_again(facts: &Facts, stages: impl Fn(Stage) -> bool) -> Option<Requirement> {
    let back = facts.send_backs.iter().rfind(|back| stages(back.to) && back.from > Stage::Build)?;
    let again = facts.contract().runnable().all(|criterion| {
        facts.deciding_check(criterion).is_some_and(|check| check.added.task_version > back.added.task_version)
    });
    Some(new_work(facts, back, again, "new checks"))
}

fn criteria(facts: &Facts, revision: &str) -> Requirement {
    let runnable: Vec<&Criterion> = facts.contract().runnable().collect();
    let unproven: Vec<(u32, Option<&Check>)> = runnable
        .iter()
        .filter(|criterion| !is_proven(facts, criterion))
        .map(|criterion| (criterion.number, facts.deciding_check(criterion)))
        .collect();
    let numbers = || name_criteria(unproven.iter().map(|(number, _)| *number));
    let broken: Vec<&Check> = unproven
        .iter()
        .filter_map(|(_, check)| *check)
        .filter(|check| check.judgement.verdict != Verdict::Pass)
        .collect();

    if runnable.is_empty() {
        Code::Criteria.met("The spec has no runnable criterion.")
    } else if unproven.is_empty() {
        let level = runnable.iter().filter_map(|each| facts.deciding_check(each)).map(|check| check.level).min();
        let all = if runnable.len() == 1 {
            "The criterion passes".to_owned()
        } else {
            format!("All {} criteria pass", runnable.len())
        };
        let level = level.unwrap_or(facts.policy.evidence);
        Code::Criteria.met(format!("{all} on {revision} and spec v{} ({level}).", facts.spec.version()))
    } else if let Some((first, others)) = broken.split_first() {
        let outcome = if first.judgement.verdict == Verdict::Fail { "failed" } else { "is unknown" };
        let also = match others {
            [] => String::new(),
            _ => format!(" Not passing either: {}.", name_criteria(others.iter().map(|check| check.criterion))),
        };
        let (number, reason) = (first.criterion, &first.judgement.reason);
        Code::Criteria.failed(format!("Criterion {number} {outcome} on {revision}: {reason}.{also}"))
    } else if unproven.iter().all(|(_, check)| check.is_some()) {
        let level = facts.policy.evidence;
        Code::Criteria.waiting(format!(
            "This project asks for {level} evidence, and {} passed only for the builder. With a runner's token, {}.",
            numbers(),
            run_verify(facts)
        ))
    } else {
        let version = facts.spec.version();
        Code::Criteria.waiting(format!(
            "No check yet of {} on {revision} and spec v{version}: {}.",
            numbers(),
            run_verify(facts)
        ))
    }
}

/// The `evidence:` lines that belong to no named gate.
fn evidence_files(facts: &Facts, revision: &str) -> Option<Requirement> {
    let required: Vec<_> = facts.contract().evidence.iter().filter(|evidence| evidence.gate.is_none()).collect();
    let missing: Vec<_> = required.iter().filter(|evidence| !is_collected(facts, evidence)).collect();
    let globs = |evidence: &[&&RequiredEvidence]| words::list(evidence.iter().map(|each| format!("`{}`", each.glob)));
    match (&required[..], &missing[..]) {
        ([], _) => None,
        (_, []) => {
            Some(Code::EvidenceFiles.met(format!("The files that the spec names were collected on {revision}.")))
        }
        (_, missing) => Some(Code::EvidenceFiles.waiting(format!("No file of {revision} matches {}.", globs(missing)))),
    }
}

fn gate_names(facts: &Facts) -> Vec<&str> {
    let contract = facts.contract();
    let of_criteria = contract.runnable().map(|criterion| &criterion.gate);
    let mut names = Vec::new();
    for name in of_criteria.chain(contract.evidence.iter().map(|evidence| &evidence.gate)).flatten() {
        if !names.contains(&name.as_str()) {
            names.push(name.as_str());
        }
    }
    names
}

fn named_gate(facts: &Facts, name: &str) -> Requirement {
    let contract = facts.contract();
    let criteria = contract
        .runnable()
        .filter(|criterion| criterion.gate.as_deref() == Some(name) && !is_proven(facts, criterion))
        .map(|criterion| format!("criterion {} to pass", criterion.number));
    let files = contract
        .evidence
        .iter()
        .filter(|evidence| evidence.gate.as_deref() == Some(name) && !is_collected(facts, evidence))
        .map(|evidence| format!("a file that matches `{}`", evidence.glob));
    match words::list(criteria.chain(files)).as_str() {
        "" => Code::NamedGate.met(format!("Gate {name} holds.")),
        needs => Code::NamedGate.waiting(format!("Gate {name} needs {needs}.")),
    }
}

fn is_proven(facts: &Facts, criterion: &Criterion) -> bool {
    facts
        .deciding_check(criterion)
        .is_some_and(|check| check.judgement.verdict == Verdict::Pass && check.level >= facts.policy.evidence)
}

fn is_collected(facts: &Facts, evidence: &RequiredEvidence) -> bool {
    let head = facts.delivery.as_ref().map(|delivery| &delivery.position.head);
    facts.attachments.iter().any(|file| file.glob.as_ref() == Some(&evidence.glob) && file.revision.as_ref() == head)
}

/// `criterion 3`, `criteria 1 and 3`.
pub(super) fn name_criteria(numbers: impl IntoIterator<Item = u32>) -> String {
    let numbers: Vec<u32> = numbers.into_iter().collect();
    format!("{} {}", if numbers.len() == 1 { "criterion" } else { "criteria" }, words::list(numbers))
}
