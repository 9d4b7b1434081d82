//! What a task may spend over its whole life, and what it has spent.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::words;

/// What is null is not limited, but for the two that have a default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Budget {
    /// 6 unless given.
    pub cycles: Option<u64>,
    /// The agent's time in one cycle; 20 minutes unless given.
    pub cycle_seconds: Option<u64>,
    /// All cycles together, with their checks.
    pub seconds: Option<u64>,
    /// Output, and input that was not read from the cache.
    pub tokens: Option<u64>,
    /// Calls of the model.
    pub calls: Option<u64>,
}

/// A figure is null if no agent has reported it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Spent {
    pub cycles: u64,
    pub seconds: u64,
    pub tokens: Option<u64>,
    pub calls: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Resource {
    Cycles,
    Time,
    Tokens,
    Calls,
}

/// One resource of a budget, and how much of it is gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gauge {
    pub resource: Resource,
    pub spent: Option<u64>,
    pub most: Option<u64>,
}

impl Budget {
    pub const EXAMPLE: &str = "6 cycles, 20 min per cycle, 2 hours, 2M tokens, 300 model calls";
    const USUAL: Self =
        Self { cycles: Some(6), cycle_seconds: Some(20 * 60), seconds: None, tokens: None, calls: None };

    /// Takes from `other` what it leaves open.
    pub fn or(self, other: Self) -> Self {
        self.zip(other, Option::or)
    }

    pub fn or_usual(self) -> Self {
        self.or(Self::USUAL)
    }

    /// Nothing gets lower, and what had no limit gets none.
    pub fn raised_to(self, other: Self) -> Self {
        self.zip(other, |own, other| own.map(|own| own.max(other.unwrap_or(0))))
    }

    pub fn gauges(self, spent: Spent) -> [Gauge; 4] {
        // Before any work, nothing is unknown.
        let reported =
            |figure: Option<u64>, most: Option<u64>| figure.or(most.filter(|_| spent.cycles == 0).map(|_| 0));
        [
            (Resource::Cycles, Some(spent.cycles), self.cycles),
            (Resource::Time, Some(spent.seconds), self.seconds),
            (Resource::Tokens, reported(spent.tokens, self.tokens), self.tokens),
            (Resource::Calls, reported(spent.calls, self.calls), self.calls),
        ]
        .map(|(resource, spent, most)| Gauge { resource, spent, most })
    }

    pub fn used_up(self, spent: Spent) -> Option<Gauge> {
        self.gauges(spent).into_iter().find(|gauge| gauge.left() == Some(0))
    }

    /// How long the agent may take in the next cycle.
    pub fn seconds_for_a_cycle(self, spent: Spent) -> u64 {
        let left = self.seconds.map_or(u64::MAX, |most| most.saturating_sub(spent.seconds));
        self.cycle_seconds.map_or(left, |most| most.min(left))
    }

    fn zip(self, other: Self, pick: impl Fn(Option<u64>, Option<u64>) -> Option<u64>) -> Self {
        Self {
            cycles: pick(self.cycles, other.cycles),
            cycle_seconds: pick(self.cycle_seconds, other.cycle_seconds),
            seconds: pick(self.seconds, other.seconds),
            tokens: pick(self.tokens, other.tokens),
            calls: pick(self.calls, other.calls),
        }
    }
}

/// As a spec would say it.
impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.cycles.map(|cycles| Resource::Cycles.amount(cycles)),
            self.cycle_seconds.map(|seconds| format!("{} per cycle", words::duration(seconds))),
            self.seconds.map(words::duration),
            self.tokens.map(|tokens| Resource::Tokens.amount(tokens)),
            self.calls.map(|calls| Resource::Calls.amount(calls)),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

impl Resource {
    pub fn title(self) -> &'static str {
        match self {
            Self::Cycles => "Cycles",
            Self::Time => "Time",
            Self::Tokens => "Tokens",
            Self::Calls => "Model calls",
        }
    }

    /// Without its unit, unless it is a time.
    pub fn figure(self, amount: u64) -> String {
        match self {
            Self::Time => words::duration(amount),
            Self::Tokens => words::rounded(amount),
            Self::Cycles | Self::Calls => amount.to_string(),
        }
    }

    pub fn amount(self, amount: u64) -> String {
        match self {
            Self::Cycles => words::count(amount as usize, "cycle"),
            Self::Time => words::duration(amount),
            Self::Tokens => format!("{} tokens", words::rounded(amount)),
            Self::Calls => words::count(amount as usize, "model call"),
        }
    }
}

impl Gauge {
    pub fn left(self) -> Option<u64> {
        Some(self.most?.saturating_sub(self.spent.unwrap_or(0)))
    }
}

/// `2 of 6`, `14 min`, `unknown of 2M`.
impl fmt::Display for Gauge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spent.map_or("unknown".to_owned(), |spent| self.resource.figure(spent)))?;
        self.most.map_or(Ok(()), |most| write!(f, " of {}", self.resource.figure(most)))
    }
}
