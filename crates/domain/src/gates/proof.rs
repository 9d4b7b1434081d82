//! Verify → Review: the delivered revision does what the contract says.

use super::{
    Code, Requirement, conflicts,
    delivery::{confirmed, delivered, new_work, run_verify},
    links, named, operations,
};
use crate::{
    checks::{EvidenceLevel, Verdict},
    contract::{Criterion, RequiredEvidence},
    facts::{Attachment, Check, Facts},
    stage::Stage,
    words,
};

pub(super) fn to_review(facts: &Facts) -> Vec<Requirement> {
    let mut requirements: Vec<_> = links::parts(facts).into_iter().chain([delivered(facts)]).collect();
    if let Some(delivery) = &facts.delivery {
        let revision = delivery.position.head.short();
        requirements.extend(links::combined(facts, revision));
        requirements.push(criteria(facts, revision));
        requirements.extend(confirmed(facts));
        requirements.extend(evidence_files(facts, revision));
        requirements.extend(facts.contract().gates().into_iter().filter_map(|name| named::requirement(facts, name)));
        requirements.extend(operations::requirement(facts));
        requirements.extend(conflicts::requirement(facts));
        requirements.extend(checked_again(facts, |to| to <= Stage::Verify));
    }
    requirements
}

/// Asks for new checks if the task, once it had any, was sent back to one of these stages.
pub(super) fn checked_again(facts: &Facts, stages: impl Fn(Stage) -> bool) -> Option<Requirement> {
    let back = facts.send_backs.iter().rfind(|back| stages(back.to) && back.from > Stage::Build)?;
    let again = facts.contract().runnable().filter(|each| facts.waiver_of(each).is_none()).all(|criterion| {
        facts.deciding_check(criterion).is_some_and(|check| check.added.task_version > back.added.task_version)
    });
    Some(new_work(facts, back, again, "new checks"))
}

fn criteria(facts: &Facts, revision: &str) -> Requirement {
    let unproven: Vec<&Criterion> = facts.contract().runnable().filter(|each| is_owed(facts, each)).collect();
    if unproven.is_empty() {
        return all_proven(facts, revision);
    }
    let numbers = || unproven.iter().map(|criterion| criterion.number);
    let checks: Vec<&Check> = unproven.iter().filter_map(|criterion| facts.deciding_check(criterion)).collect();
    let broken: Vec<&&Check> = checks.iter().filter(|check| check.judgement.verdict != Verdict::Pass).collect();

    let requirement = if let Some((first, others)) = broken.split_first() {
        let outcome = if first.judgement.verdict == Verdict::Fail { "failed" } else { "is unknown" };
        let also = match others {
            [] => String::new(),
            _ => format!(" Not passing either: {}.", name_criteria(others.iter().map(|check| check.criterion))),
        };
        let (number, reason) = (first.criterion, &first.judgement.reason);
        Code::Criteria.failed(format!("Criterion {number} {outcome} on {revision}: {reason}.{also}"))
    } else if checks.len() == unproven.len() {
        let level = facts.policy.evidence;
        Code::Criteria.waiting(format!(
            "This project asks for {level} evidence, and {} passed only for the builder. A runner checks it next.",
            name_criteria(numbers()),
        ))
    } else {
        let version = facts.spec.version();
        Code::Criteria.waiting(format!(
            "No check yet of {} on {revision} and spec v{version}: {}.",
            name_criteria(numbers()),
            run_verify(facts)
        ))
    };
    requirement.lacking(numbers())
}

fn all_proven(facts: &Facts, revision: &str) -> Requirement {
    let (proven, waived): (Vec<&Criterion>, _) = facts.contract().runnable().partition(|each| is_proven(facts, each));
    let level = proven.iter().filter_map(|each| facts.deciding_check(each)).map(|check| check.level).min();
    let on = format!("on {revision} and spec v{} ({})", facts.spec.version(), level.unwrap_or(facts.policy.evidence));
    match (proven.len(), waived.len()) {
        (0, 0) => Code::Criteria.met("The spec has no runnable criterion."),
        (1, 0) => Code::Criteria.met(format!("The criterion passes {on}.")),
        (all, 0) => Code::Criteria.met(format!("All {all} criteria pass {on}.")),
        (passing, others) => {
            let (all, named) = (passing + others, name_criteria(waived.iter().map(|each| each.number)));
            let reason = format!("{passing} of {all} criteria pass {on}. An admin waived {named}.");
            Requirement { waived: true, ..Code::Criteria.met(reason) }
        }
    }
}

/// The `evidence:` lines that belong to no named gate.
fn evidence_files(facts: &Facts, revision: &str) -> Option<Requirement> {
    facts.contract().evidence.iter().find(|evidence| evidence.gate.is_none())?;
    Some(match &missing_files(facts, None)[..] {
        [] => met_by_files(
            Code::EvidenceFiles,
            &format!("The files that the spec names were collected on {revision}."),
            facts,
            None,
        ),
        globs => Code::EvidenceFiles.waiting(format!("No file of {revision} matches {}.", words::list(globs))),
    })
}

/// The globs of a gate that no collected file meets, in backticks.
pub(super) fn missing_files(facts: &Facts, gate: Option<&str>) -> Vec<String> {
    let missing = required(facts, gate).filter(|evidence| collected(facts, evidence).next().is_none());
    missing.map(|evidence| format!("`{}`", evidence.glob)).collect()
}

/// A required file only has to be there, so what speaks against one is pointed out.
pub(super) fn met_by_files(code: Code, reason: &str, facts: &Facts, gate: Option<&str>) -> Requirement {
    let name = |doubt: &str, applies: fn(&Attachment) -> bool| {
        let files = required(facts, gate).flat_map(|evidence| collected(facts, evidence));
        match words::list(files.filter(|file| applies(file)).take(5).map(|file| &file.name)).as_str() {
            "" => String::new(),
            names => format!(" {doubt}: {names}."),
        }
    };
    let red = name("Not green", Attachment::is_red_report);
    let older = name("Not written by the run", |file| file.level == EvidenceLevel::Attached);
    Requirement { doubtful: !red.is_empty(), ..code.met(format!("{reason}{red}{older}")) }
}

fn required<'a>(facts: &'a Facts, gate: Option<&'a str>) -> impl Iterator<Item = &'a RequiredEvidence> {
    facts.contract().evidence.iter().filter(move |evidence| evidence.gate.as_deref() == gate)
}

fn collected<'a>(facts: &'a Facts, evidence: &'a RequiredEvidence) -> impl Iterator<Item = &'a Attachment> {
    facts.attachments.iter().filter(|file| facts.delivery.as_ref().is_some_and(|it| file.meets(&evidence.glob, it)))
}

pub(super) fn is_proven(facts: &Facts, criterion: &Criterion) -> bool {
    facts
        .deciding_check(criterion)
        .is_some_and(|check| check.judgement.verdict == Verdict::Pass && check.level >= facts.policy.evidence)
}

pub(super) fn is_owed(facts: &Facts, criterion: &Criterion) -> bool {
    !is_proven(facts, criterion) && facts.waiver_of(criterion).is_none()
}

/// `criterion 3`, `criteria 1 and 3`.
pub(super) fn name_criteria(numbers: impl IntoIterator<Item = u32>) -> String {
    let numbers: Vec<u32> = numbers.into_iter().collect();
    format!("{} {}", if numbers.len() == 1 { "criterion" } else { "criteria" }, words::list(numbers))
}
