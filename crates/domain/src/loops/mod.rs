//! An agent's work on a task: its loops and their cycles, its budget, and whether it is to go on.

mod cycles;
mod endings;
mod standing;
mod stopping;

pub use cycles::{Cycle, CycleResult, Reading, Turn, TurnEnd};
pub use endings::{EndCause, Ending, Outcome};
use serde::{Deserialize, Serialize};
pub use standing::LoopStanding;
pub use stopping::{MOST_COMPACTIONS, compactions, reason_to_stop};
use utoipa::ToSchema;

use crate::{
    budgets::{Budget, Spent},
    facts::Stamp,
    ids::{LoopId, SpecVersion},
    usage::Usage,
};

/// The reason with which a loop takes a delivered task back to Build.
pub const GOES_ROUND: &str = "A loop is working on it again.";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Effort {
    /// A person's wish that a worker take the task. It stands until Stop.
    pub start: Option<Stamp>,
    /// Oldest first. Only the last can be running.
    pub loops: Vec<Loop>,
    /// Oldest first.
    pub cycles: Vec<Cycle>,
    pub raise: Option<Raise>,
    /// The figures of the agents' logs that were attached.
    pub logs: Vec<AgentLog>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Loop {
    pub id: LoopId,
    /// The preset, or the program's name.
    pub agent: String,
    pub branch: Option<String>,
    pub spec_version: SpecVersion,
    /// Someone has pressed Stop.
    pub stopping: bool,
    pub added: Stamp,
    pub ended: Option<Ended>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Ended {
    #[serde(flatten)]
    pub ending: Ending,
    pub added: Stamp,
}

/// The budget as a person last raised it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Raise {
    pub budget: Budget,
    pub added: Stamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct AgentLog {
    pub name: String,
    pub usage: Usage,
    pub added: Stamp,
}

impl AgentLog {
    /// A later log with the same key replaces it.
    pub fn key(&self) -> &str {
        self.usage.session.as_ref().unwrap_or(&self.name)
    }
}

impl Effort {
    pub fn running(&self) -> Option<&Loop> {
        self.loops.last().filter(|last| last.ended.is_none())
    }

    pub fn ended(&self) -> Option<&Ended> {
        self.loops.last()?.ended.as_ref()
    }

    pub fn spent(&self) -> Spent {
        let results: Vec<&CycleResult> = self.cycles.iter().map(|cycle| &cycle.result).collect();
        Spent::of(&results, self.logs.iter().map(|log| &log.usage))
    }

    /// The cycles under this version of the spec since the work last came to an end of its own.
    pub fn round(&self, spec_version: SpecVersion) -> Vec<&CycleResult> {
        let end = self.loops.iter().filter_map(|it| it.ended.as_ref()).rfind(|end| !end.ending.cause.is_a_break());
        let is_in = |cycle: &&Cycle| {
            cycle.spec_version == spec_version && end.is_none_or(|end| cycle.added.is_after(&end.added))
        };
        self.cycles.iter().filter(is_in).map(|cycle| &cycle.result).collect()
    }

    /// The latest that has readings.
    pub fn measured(&self) -> Option<&Cycle> {
        self.cycles.iter().rfind(|cycle| !cycle.result.readings.is_empty())
    }

    pub fn reopened_in(&self, cycle: &Cycle) -> Vec<u32> {
        let is_earlier =
            |other: &&Cycle| other.spec_version == cycle.spec_version && cycle.added.is_after(&other.added);
        cycle.result.reopened(self.cycles.iter().filter(is_earlier).map(|other| &other.result))
    }
}
