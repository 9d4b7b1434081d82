//! Why a loop ended.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use crate::{
    budgets::{Gauge, Resource},
    cards::Tone,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Ending {
    pub cause: EndCause,
    /// In whole sentences.
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schema(as = LoopOutcome)]
pub enum Outcome {
    Complete,
    Stalled,
    Limit,
    Blocked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum EndCause {
    Complete,
    NoProgress,
    SameError,
    Cycles,
    Time,
    Tokens,
    Calls,
    Compactions,
    /// The task waits for a person: it has an open question or operation, or was blocked.
    Waiting,
    /// The agent's provider turned it away.
    UsageLimit,
    /// A person accepted another version of the spec.
    SpecChanged,
    /// Someone pressed Stop.
    Stopped,
    /// By a signal.
    Interrupted,
    /// The server heard no more of it.
    Lost,
    /// It could not go on, as when the agent is not installed.
    Fault,
}

impl EndCause {
    pub fn because(self, reason: impl Into<String>) -> Ending {
        Ending { cause: self, reason: reason.into() }
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Self::Complete => Outcome::Complete,
            Self::NoProgress | Self::SameError => Outcome::Stalled,
            Self::Cycles | Self::Time | Self::Tokens | Self::Calls | Self::Compactions => Outcome::Limit,
            _ => Outcome::Blocked,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Complete => "Complete",
            Self::NoProgress | Self::SameError => "Stalled",
            Self::Cycles => "Out of cycles",
            Self::Time => "Out of time",
            Self::Tokens => "Out of tokens",
            Self::Calls => "Out of model calls",
            Self::Compactions => "Needs a fresh start",
            Self::Waiting => "Waited for a person",
            Self::UsageLimit => "Paused: usage limit",
            Self::SpecChanged => "Spec changed",
            Self::Stopped => "Stopped",
            Self::Interrupted => "Interrupted",
            Self::Lost => "Loop lost",
            Self::Fault => "Could not go on",
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Complete => Tone::Pass,
            Self::NoProgress | Self::SameError | Self::Fault => Tone::Fail,
            Self::Waiting | Self::SpecChanged | Self::Stopped | Self::Interrupted => Tone::Idle,
            _ => Tone::Wait,
        }
    }

    pub fn is_budget(self) -> bool {
        self.outcome() == Outcome::Limit && self != Self::Compactions
    }

    /// The work was only broken off, so the next loop takes up its count of idle cycles and compactions.
    pub fn is_a_break(self) -> bool {
        matches!(self, Self::UsageLimit | Self::Interrupted | Self::Lost | Self::Fault) || self.is_budget()
    }
}

impl From<Gauge> for Ending {
    fn from(gauge: Gauge) -> Self {
        let cause = match gauge.resource {
            Resource::Cycles => EndCause::Cycles,
            Resource::Time => EndCause::Time,
            Resource::Tokens => EndCause::Tokens,
            Resource::Calls => EndCause::Calls,
        };
        cause.because(format!("The budget of {} is used up.", gauge.resource.amount(gauge.most.unwrap_or(0))))
    }
}
