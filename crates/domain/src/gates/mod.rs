//! The one place that decides whether a task may move on. It reads stored facts and nothing else.

mod delivery;
mod goal;
mod proof;
mod review;
mod settle;

pub use goal::not_ready;
pub use settle::{Step, next_step};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{facts::Facts, stage::Stage};

/// The requirements between two stages, each met or not.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Gate {
    pub from: Stage,
    pub to: Stage,
    pub open: bool,
    pub requirements: Vec<Requirement>,
}

impl Gate {
    /// The gate out of the task's stage. For a task that is Done, the gate that it passed last.
    pub fn evaluate(facts: &Facts) -> Self {
        Self::out_of(facts.stage, facts)
    }

    fn out_of(stage: Stage, facts: &Facts) -> Self {
        let (from, to, requirements) = match stage {
            Stage::Goal => (Stage::Goal, Stage::Plan, goal::to_plan(facts)),
            Stage::Plan => (Stage::Plan, Stage::Build, goal::to_build(facts)),
            Stage::Build => (Stage::Build, Stage::Verify, delivery::to_verify(facts)),
            Stage::Verify => (Stage::Verify, Stage::Review, proof::to_review(facts)),
            Stage::Review | Stage::Done => (Stage::Review, Stage::Done, review::to_done(facts)),
        };
        Self { from, to, open: requirements.iter().all(|requirement| requirement.met), requirements }
    }

    pub fn unmet(&self) -> impl Iterator<Item = &Requirement> {
        self.requirements.iter().filter(|requirement| !requirement.met)
    }

    /// Goes through the gate, or gives it back shut.
    pub fn pass(self) -> Result<Checkpoint, Self> {
        if self.open { Ok(Checkpoint(self)) } else { Err(self) }
    }
}

/// The record of a move forward. Only an open gate makes one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Checkpoint(Gate);

impl Checkpoint {
    pub fn into_gate(self) -> Gate {
        self.0
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Requirement {
    pub code: Code,
    pub met: bool,
    /// Unmet because something went wrong, rather than because something is yet to come.
    pub failed: bool,
    /// The facts that meet it, or what is missing and what to do.
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[schema(as = RequirementCode)]
pub enum Code {
    SpecReady,
    Handoff,
    Plan,
    Delivery,
    Criteria,
    NamedGate,
    EvidenceFiles,
    NewWork,
    Tip,
    ManualChecks,
    Flags,
    ChangeRequests,
    Approvals,
}

impl Code {
    fn met(self, reason: impl Into<String>) -> Requirement {
        Requirement { code: self, met: true, failed: false, reason: reason.into() }
    }

    fn waiting(self, reason: impl Into<String>) -> Requirement {
        Requirement { code: self, met: false, failed: false, reason: reason.into() }
    }

    fn failed(self, reason: impl Into<String>) -> Requirement {
        Requirement { code: self, met: false, failed: true, reason: reason.into() }
    }
}

/// What a stage's gate asks of any task, in a sentence.
pub fn summary(stage: Stage) -> &'static str {
    match stage {
        Stage::Goal => "To leave Goal, the spec lints ready and a person hands it off.",
        Stage::Plan => "To leave Plan, there is a plan with at least one step.",
        Stage::Build => "To leave Build, a committed revision that changes something is delivered.",
        Stage::Verify => "To leave Verify, every runnable criterion passes on the delivered revision.",
        Stage::Review => {
            "To leave Review, the proof still holds, manual checks are signed, flags are accepted, \
             no change request is open, and a person approves."
        }
        Stage::Done => "A task here has passed every gate. Only a person can reopen it.",
    }
}
