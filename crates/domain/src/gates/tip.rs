//! Review → Done, when the target has moved past the base.

use super::{Code, Requirement, delivery::run_verify};
use crate::{
    checks::Verdict,
    facts::{Combination, Facts, Merge},
    words,
};

pub(super) fn requirement(facts: &Facts) -> Requirement {
    let target = &facts.target;
    let Some(tip) = facts.moved_tip().map(|tip| tip.short()) else {
        return Code::Tip.met(format!("The revision is up to date with {target}."));
    };
    match facts.combination() {
        _ if !facts.policy.wait_for_tip => Code::Tip
            .met(format!("{target} has moved on to {tip}, and the checks ran without that. An approval records it.")),
        Some(combination) => combined(facts, combination),
        None => Code::Tip.waiting(format!(
            "{target} has moved on to {tip}. A runner checks the revision combined with that, as the last step."
        )),
    }
}

fn combined(facts: &Facts, combination: &Combination) -> Requirement {
    let (runner, id, name) = (&combination.added.by.name, &facts.id, &facts.target);
    let target = format!("{name} at {}", combination.tip.short());
    let binding = || facts.contract().runnable().filter(|each| facts.waiver_of(each).is_none());
    let mut checks = binding().filter_map(|each| combination.check_of(each));
    match (&combination.merge, checks.find(|check| check.judgement.verdict != Verdict::Pass)) {
        (Merge::Superseded, _) => Code::Tip.met(format!(
            "{runner} found that {target} took this change, and has rewritten its lines since. Nothing was run there."
        )),
        (Merge::Conflict { files }, _) => Code::Tip.failed(format!(
            "It conflicts with {target} in {}. Merge {name} in and {}.",
            words::list(files),
            run_verify(facts)
        )),
        (Merge::Clean { .. }, Some(check)) => {
            let outcome = if check.judgement.verdict == Verdict::Fail { "fails" } else { "is unknown" };
            let fault = format!("criterion {} {outcome}: {}", check.criterion, check.judgement.reason);
            let again = format!("It runs again when {name} moves, or on `proofboard task rerun {id}`.");
            Code::Tip.failed(match combination.had_landed() {
                true => format!("{target} holds this change already, and there {fault}. Mend {name}. {again}"),
                false => format!("Combined with {target}, {fault}. Merge {name} in, mend that and deliver. {again}"),
            })
        }
        (Merge::Clean { .. }, None) if binding().any(|each| combination.check_of(each).is_none()) => {
            Code::Tip.waiting(format!("The run of it combined with {target} is not finished."))
        }
        (Merge::Clean { .. }, None) if combination.had_landed() => {
            Code::Tip.met(format!("{runner} found that {target} holds this change, and the criteria pass there."))
        }
        (Merge::Clean { .. }, None) => {
            Code::Tip.met(format!("{runner} combined it with {target}, and the criteria pass on that too."))
        }
    }
}
