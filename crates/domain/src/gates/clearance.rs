//! Whether a revision may be merged: the answer of `proofboard gate`, and the status on a git host.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::Gate;
use crate::{
    facts::Facts,
    ids::{Revision, TaskId},
    stage::Stage,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Clearance {
    /// That very revision is Done.
    pub open: bool,
    pub state: ClearanceState,
    /// Within GitHub's 140 characters, and with nobody's text.
    pub reason: String,
}

/// The best comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ClearanceState {
    Success,
    Pending,
    Failure,
}

impl Clearance {
    /// `revision` is a hash in lower case, or the start of one.
    pub fn of(facts: &Facts, revision: &str) -> Self {
        let (id, stage) = (&facts.id, facts.stage);
        let Some(head) = facts.delivery.as_ref().map(|delivery| &delivery.position.head) else {
            return ClearanceState::Pending.since(format!("{id} is in {stage}, and has no delivery."));
        };
        let gate = Gate::evaluate(facts);
        match (gate.unmet().find(|it| it.failed).or(gate.unmet().next()), &facts.hold) {
            _ if !head.as_str().starts_with(revision) => Self::of_another(id, stage, head),
            _ if stage == Stage::Done => ClearanceState::Success.since(format!("{id} is Done at {}.", head.short())),
            (_, Some(hold)) => ClearanceState::Failure.since(format!("{id} is {}.", hold.kind)),
            (Some(unmet), _) => {
                let state = if unmet.failed { ClearanceState::Failure } else { ClearanceState::Pending };
                state.since(format!("{id} is in {stage}. {}.", unmet.code.lack(unmet.failed)))
            }
            (None, _) => ClearanceState::Pending.since(format!("{id} is in {stage}.")),
        }
    }

    /// For any revision but `delivered`.
    pub fn of_another(id: &TaskId, stage: Stage, delivered: &Revision) -> Self {
        let next = if stage == Stage::Done { "Reopen the task, and verify this one" } else { "Verify this one" };
        ClearanceState::Pending
            .since(format!("The delivered revision of {id} is another: {}. {next}.", delivered.short()))
    }

    /// Of the tasks whose delivery is this revision, the worst decides. A cancelled one counts only if all are.
    pub fn of_all(tasks: &[Facts], revision: &Revision) -> Self {
        let is_dropped = |facts: &Facts| {
            facts.stage != Stage::Done && facts.hold.as_ref().is_some_and(|hold| hold.kind.is_off_the_board())
        };
        let each = tasks.iter().map(|facts| (!is_dropped(facts), Self::of(facts, revision.as_str())));
        let worst = each.max_by_key(|(counts, clearance)| (*counts, clearance.state)).map(|(_, clearance)| clearance);
        worst.unwrap_or_else(|| ClearanceState::Pending.since("A later delivery has replaced this one.".to_owned()))
    }
}

impl ClearanceState {
    fn since(self, reason: String) -> Clearance {
        Clearance { open: self == Self::Success, state: self, reason }
    }
}
