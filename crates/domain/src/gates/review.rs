//! Review → Done: the proof still holds, and people have had their say.

use super::{
    Code, Requirement,
    proof::{checked_again, name_criteria, to_review},
    tip,
};
use crate::{facts::Facts, stage::Stage, words};

pub(super) fn to_done(facts: &Facts) -> Vec<Requirement> {
    let mut requirements = to_review(facts);
    requirements.extend(checked_again(facts, |to| to == Stage::Review));
    requirements.push(tip::requirement(facts));
    requirements.extend(manual_checks(facts));
    requirements.extend([flags(facts), change_requests(facts)]);
    requirements
}

fn manual_checks(facts: &Facts) -> Option<Requirement> {
    let manual: Vec<_> = facts.contract().manual().collect();
    let unsigned: Vec<u32> =
        manual.iter().filter(|each| facts.signature(each).is_none()).map(|each| each.number).collect();
    let mut signers: Vec<_> = manual.iter().filter_map(|each| Some(&facts.signature(each)?.added.by.name)).collect();
    signers.sort();
    signers.dedup();
    match (manual.len(), unsigned.len()) {
        (0, _) => None,
        (all, 0) => Some(Code::ManualChecks.met(format!(
            "{} signed {}.",
            words::list(signers),
            words::count(all, "manual check")
        ))),
        _ => Some(
            Code::ManualChecks
                .waiting(format!("A reviewer has yet to sign {}.", name_criteria(unsigned.iter().copied())))
                .lacking(unsigned),
        ),
    }
}

fn flags(facts: &Facts) -> Requirement {
    let mut open: Vec<_> = facts.open_flags().map(|flag| flag.sign.code).collect();
    let accepted = facts.flags.iter().filter_map(|flag| {
        flag.accepted
            .as_ref()
            .map(|accepted| format!("{} accepted the flag {}", accepted.added.by.name, flag.sign.code))
    });
    if !open.is_empty() {
        let flags = words::count(open.len(), "open flag");
        open.sort_by_key(|code| *code as u8);
        open.dedup();
        Code::Flags
            .failed(format!("{flags}: {}. Accept with a reason, or send the work back.", words::list(open)))
            .lacking(facts.open_flags().map(|flag| flag.id.0))
    } else if facts.flags.is_empty() {
        Code::Flags.met("No flag was raised.")
    } else {
        Code::Flags.met(format!("{}.", words::list(accepted)))
    }
}

fn change_requests(facts: &Facts) -> Requirement {
    let mut authors: Vec<_> = facts.open_change_requests().map(|request| &request.added.by.name).collect();
    authors.sort();
    authors.dedup();
    match authors[..] {
        [] => Code::ChangeRequests.met("No change request is open."),
        _ => Code::ChangeRequests
            .failed(format!("{} requested changes. Their approval, or an admin, closes that.", words::list(authors)))
            .lacking(facts.open_change_requests().map(|request| request.id.0)),
    }
}
