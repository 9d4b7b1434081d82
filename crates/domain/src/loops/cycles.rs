//! One cycle: the agent's turn, and what the criteria measured after it. It shows progress, and counts for no gate.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    budgets::Spent,
    checks::{Measure, Verdict},
    facts::Stamp,
    ids::{Revision, SpecVersion},
    usage::{self, Usage},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Cycle {
    /// How many cycles the task had used once this one was over.
    pub number: u64,
    pub spec_version: SpecVersion,
    #[serde(flatten)]
    pub result: CycleResult,
    pub added: Stamp,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CycleResult {
    /// The checkpoint.
    pub head: Revision,
    /// Null for the measuring with which a loop begins.
    pub turn: Option<Turn>,
    /// One for each runnable criterion. A turn that was cut short has none.
    pub readings: Vec<Reading>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Turn {
    pub end: TurnEnd,
    /// With the checks that followed it.
    pub seconds: u64,
    pub usage: Option<Usage>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum TurnEnd {
    Finished,
    Failed {
        error: String,
    },
    /// It was ended at the cycle's time, or at the task's budget.
    Capped {
        reason: String,
    },
    /// The agent's provider turned it away before it had changed anything. It uses no cycle.
    UsageLimit {
        message: String,
    },
    /// By Stop or Ctrl-C. It uses no cycle.
    Interrupted,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Reading {
    pub criterion: u32,
    pub verdict: Verdict,
    /// What the run showed, in a few words.
    pub shown: String,
    pub reason: String,
    /// How far the measured number is from what is expected. Only whether it shrinks means anything.
    pub gap: Option<Measure>,
    pub tests_passed: Option<u64>,
}

impl CycleResult {
    pub fn uses_a_cycle(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| !matches!(turn.end, TurnEnd::UsageLimit { .. } | TurnEnd::Interrupted))
    }

    pub fn usage(&self) -> Option<&Usage> {
        self.turn.as_ref()?.usage.as_ref()
    }

    pub fn passing(&self) -> usize {
        self.readings.iter().filter(|reading| reading.passes()).count()
    }

    pub fn reading(&self, criterion: u32) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.criterion == criterion)
    }

    /// The criteria that fail here, and passed after an earlier turn. It is a sign of lost context.
    pub fn reopened<'a>(&self, earlier: impl IntoIterator<Item = &'a Self> + Clone) -> Vec<u32> {
        let passed_in =
            |result: &Self, criterion| result.turn.is_some() && result.reading(criterion).is_some_and(Reading::passes);
        let failing = self.readings.iter().filter(|it| it.verdict == Verdict::Fail).map(|it| it.criterion);
        failing.filter(|criterion| earlier.clone().into_iter().any(|result| passed_in(result, *criterion))).collect()
    }
}

impl Reading {
    pub fn passes(&self) -> bool {
        self.verdict == Verdict::Pass
    }
}

impl TurnEnd {
    /// What is worth saying of it.
    pub fn trouble(&self) -> Option<&str> {
        match self {
            Self::Finished => None,
            Self::Failed { error: text } | Self::Capped { reason: text } | Self::UsageLimit { message: text } => {
                Some(text)
            }
            Self::Interrupted => Some("It was interrupted"),
        }
    }
}

impl Spent {
    /// A log counts only for what no cycle has reported of its session.
    pub fn of<'a>(results: &[&'a CycleResult], logs: impl IntoIterator<Item = &'a Usage>) -> Self {
        let metered = || results.iter().filter_map(|result| result.usage());
        let all: Vec<Usage> = metered().cloned().chain(logs.into_iter().map(|log| log.beyond(metered()))).collect();
        Self {
            cycles: results.iter().filter(|result| result.uses_a_cycle()).count() as u64,
            seconds: usage::sum(results.iter().map(|result| Some(result.turn.as_ref()?.seconds))).unwrap_or(0),
            tokens: usage::sum(all.iter().map(Usage::tokens)),
            calls: usage::sum(all.iter().map(|usage| usage.calls)),
        }
    }
}
