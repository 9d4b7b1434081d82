//! Verify → Review: nothing was tried outside of which nobody knows the result.

use super::{Code, Requirement};
use crate::{
    facts::{Facts, Operation, OperationStatus},
    words,
};

pub(super) fn requirement(facts: &Facts) -> Option<Requirement> {
    let unknown: Vec<&Operation> = with(facts, OperationStatus::Unknown).collect();
    if unknown.is_empty() {
        let (confirmed, all) = (with(facts, OperationStatus::Confirmed).count(), facts.operations.len());
        let met = Code::Operations.met(format!("No operation is unknown, and {confirmed} of {all} are confirmed."));
        return (all > 0).then_some(Requirement { doubtful: confirmed < all, ..met });
    }
    let keys = words::list(unknown.iter().map(|operation| format!("“{}”", operation.key)));
    let reason =
        format!("It is unknown whether {keys} happened. Run it again to look it up, or have a person settle it.");
    Some(Code::Operations.failed(reason).lacking(unknown.iter().map(|operation| operation.id.0)))
}

pub(super) fn with(facts: &Facts, status: OperationStatus) -> impl Iterator<Item = &Operation> {
    facts.operations.iter().filter(move |operation| operation.status == status)
}
