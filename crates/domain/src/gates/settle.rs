//! The moves that a task makes by itself after a write.

use super::{Checkpoint, Code, Gate};
use crate::{facts::Facts, stage::Stage};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Advance(Checkpoint),
    /// Back from Review to Verify, with the gate that no longer holds.
    Lapse(Gate),
}

/// The next move that the facts call for. Applying it until there is none settles the task.
pub fn next_step(facts: &Facts) -> Option<Step> {
    let advance = || Gate::evaluate(facts).pass().ok().map(Step::Advance);
    let has_lapsed = |gate: &Gate| !gate.lacks_only(&[Code::Hold, Code::Question]);
    match facts.stage {
        Stage::Goal | Stage::Plan | Stage::Done => None,
        Stage::Build | Stage::Verify => advance(),
        Stage::Review => {
            Gate::out_of(Stage::Verify, facts).pass().err().filter(has_lapsed).map(Step::Lapse).or_else(advance)
        }
    }
}
