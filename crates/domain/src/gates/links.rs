//! What a task needs of other tasks. A parent is never done just because its parts are.

use super::{Code, Requirement, delivery::run_verify};
use crate::{
    facts::{Facts, Stamp},
    links::{self, LinkKind, Need, Progress},
};

pub(super) fn dependencies(facts: &Facts) -> Option<Requirement> {
    all_done(facts, LinkKind::Dependency, Code::Dependencies)
}

pub(super) fn parts(facts: &Facts) -> Option<Requirement> {
    all_done(facts, LinkKind::Part, Code::Parts)
}

fn all_done(facts: &Facts, kind: LinkKind, code: Code) -> Option<Requirement> {
    let with = |progress| facts.needs_of(kind).filter(|need| need.progress == progress).collect::<Vec<_>>();
    let named = |needs: &[&Need]| {
        let noun = match (kind, needs.len()) {
            (LinkKind::Part, 1) => "part",
            (LinkKind::Part, _) => "parts",
            (LinkKind::Dependency, 1) => "dependency",
            (LinkKind::Dependency, _) => "dependencies",
        };
        (format!("{noun} {}", links::name(needs.iter().copied())), if needs.len() == 1 { "is" } else { "are" })
    };
    let unlanded: Vec<&Need> = facts.needs_of(kind).filter(|need| facts.waits_to_land(need)).collect();
    match (&with(Progress::Cancelled)[..], &with(Progress::Open)[..], &with(Progress::Done)[..]) {
        ([], [], []) => None,
        ([], [], _) if !unlanded.is_empty() => Some(named(&unlanded))
            .map(|(names, is)| code.waiting(format!("Its {names} {is} Done, and must land first. Merge that work."))),
        ([], [], done) => Some(named(done)).map(|(names, is)| code.met(format!("Its {names} {is} Done."))),
        ([], open, _) => Some(code.waiting(format!("It waits for its {}.", named(open).0))),
        (cancelled, ..) => Some(named(cancelled)).map(|(names, is)| {
            code.failed(format!("Its {names} {is} cancelled. A person can remove the link, or reopen the task."))
        }),
    }
}

/// The delivered revision holds each part's work, and the task's own criteria have run since.
pub(super) fn combined(facts: &Facts, revision: &str) -> Option<Requirement> {
    parts(facts).filter(|parts| parts.met)?;
    let parts = || facts.needs_of(LinkKind::Part);
    let lacking = |requirement: Requirement, parts: &[&Need]| requirement.lacking(parts.iter().map(|it| it.id.number));

    let missing: Vec<&Need> = parts().filter(|part| facts.inclusion_of(part).is_none()).collect();
    if !missing.is_empty() {
        let (id, names) = (&facts.id, links::name(missing.iter().copied()));
        let reason = format!(
            "{revision} is not known to hold the work of {names}. Run `proofboard task combine {id}`, then {}.",
            run_verify(facts)
        );
        return Some(lacking(Code::Combined.failed(reason), &missing));
    }
    let checks = || facts.contract().runnable().filter_map(|criterion| facts.deciding_check(criterion));
    let is_newer = |added: &Stamp| checks().any(|check| !check.added.is_after(added));
    let newer: Vec<&Need> =
        parts().filter(|part| facts.inclusion_of(part).is_some_and(|it| is_newer(&it.added))).collect();
    if !newer.is_empty() {
        let names = links::name(newer.iter().copied());
        let reason = format!("Its criteria have not all run since the work of {names} came in: {}.", run_verify(facts));
        return Some(lacking(Code::Combined.waiting(reason), &newer));
    }
    let (merged, elsewhere): (Vec<&Need>, _) = parts().partition(|part| part.position.is_some());
    let sentences = [
        (!merged.is_empty()).then(|| format!("{revision} has {} merged in.", links::name(merged))),
        (!elsewhere.is_empty()).then(|| format!("It was checked after {} had been Done.", links::name(elsewhere))),
    ];
    Some(Code::Combined.met(sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")))
}
