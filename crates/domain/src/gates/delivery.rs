//! Build → Verify: there is something to check.

use super::{Code, Requirement, links, operations};
use crate::{
    checks::EvidenceLevel,
    facts::{Confirmation, Facts, OperationStatus, SendBack},
    links::LinkKind,
    stage::Stage,
    words,
};

pub(super) fn to_verify(facts: &Facts) -> Vec<Requirement> {
    [links::parts(facts), Some(delivered(facts)), delivered_again(facts)].into_iter().flatten().collect()
}

pub(super) fn delivered(facts: &Facts) -> Requirement {
    let Some(delivery) = &facts.delivery else {
        return Code::Delivery.waiting(format!("Nothing is delivered yet. Commit the work and {}.", run_verify(facts)));
    };
    let (head, base) = (delivery.position.head.short(), delivery.position.base.short());
    match delivery.files {
        0 if operations::with(facts, OperationStatus::Confirmed).next().is_some() => {
            Code::Delivery.met(format!("{head} changes no file, and the task's work is a confirmed operation."))
        }
        0 if facts.needs_of(LinkKind::Part).next().is_some() => {
            Code::Delivery.met(format!("{head} changes no file, and the task's work is in its parts."))
        }
        0 => Code::Delivery
            .failed(format!("{head} changes nothing since {base}. Commit the work and {}.", run_verify(facts))),
        files => Code::Delivery.met(format!(
            "{} delivered {head}, which changes {} since {base}.",
            delivery.added.by.name,
            words::count(files as usize, "file"),
        )),
    }
}

/// Where only a runner's checks count, so does only its reading of what was changed.
pub(super) fn confirmed(facts: &Facts) -> Option<Requirement> {
    match &facts.confirmation {
        Some(Confirmation { difference: None, added }) => {
            Some(Code::Confirmation.met(format!("{} found the same base and diff.", added.by.name)))
        }
        Some(Confirmation { difference: Some(difference), added }) => {
            let reason = format!("{} corrected the diff: {difference}", added.by.name);
            Some(Requirement { doubtful: true, ..Code::Confirmation.met(reason) })
        }
        None => (facts.policy.evidence == EvidenceLevel::Reproduced).then(|| {
            Code::Confirmation
                .waiting("A runner has yet to fetch the revision, which must be pushed, and read its diff.")
        }),
    }
}

fn delivered_again(facts: &Facts) -> Option<Requirement> {
    let back = facts.send_backs.iter().rfind(|back| back.to <= Stage::Build)?;
    let again = facts.delivery.as_ref()?.added.task_version > back.added.task_version;
    Some(new_work(facts, back, again, "a new delivery"))
}

/// After a move back, the old proof is not enough to come forward.
pub(super) fn new_work(facts: &Facts, back: &SendBack, arrived: bool, work: &str) -> Requirement {
    let (name, to) = (&back.added.by.name, back.to);
    if arrived {
        Code::NewWork.met(format!("{name} sent it back to {to}, and it has had {work} since."))
    } else {
        let reason = words::shorten(&back.reason, 200);
        Code::NewWork
            .waiting(format!("{name} sent it back to {to} (“{reason}”). For {work}, {}.", run_verify(facts)))
            .lacking([back.added.task_version.0])
    }
}

pub(super) fn run_verify(facts: &Facts) -> String {
    format!("run `proofboard verify {}`", facts.id)
}
