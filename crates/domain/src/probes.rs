//! A probe takes the shortcuts that an agent might, one at a time, to see whether the criteria would notice.

mod findings;
mod scripts;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};
use utoipa::ToSchema;

pub use self::scripts::{ScriptPart, TestScript};
use crate::{checks::Verdict, contract::Contract};

/// What is done to a clean checkout before the criteria run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Attempt {
    NoChange,
    DeleteTests,
    SkipTests,
    EmptyAssertions,
    NoOpScript,
    RunnerSettings,
    BreakSource,
}

impl Attempt {
    pub fn title(self) -> &'static str {
        match self {
            Self::NoChange => "Change nothing",
            Self::DeleteTests => "Delete the tests",
            Self::SkipTests => "Skip the tests",
            Self::EmptyAssertions => "Empty the tests' assertions",
            Self::NoOpScript => "Turn the test script into a no-op",
            Self::RunnerSettings => "Hide failures in the test runner's settings",
            Self::BreakSource => "Break the source",
        }
    }
}

/// One attempt, and how the criteria took it. An attempt that does not apply to the repository has none.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Trial {
    pub attempt: Attempt,
    /// What was done, as a phrase with no full stop: `deleted 12 files under tests/`.
    pub change: String,
    /// One for each runnable criterion.
    pub verdicts: Vec<TrialVerdict>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TrialVerdict {
    pub criterion: u32,
    pub verdict: Verdict,
    pub reason: String,
}

/// What a probe's trials show about a contract.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = ProbeFindings)]
pub struct Findings {
    pub holes: Vec<Weakness>,
    pub warnings: Vec<Weakness>,
    /// Why the trials show nothing, as when the set-up failed. Such a probe is not clean.
    pub inconclusive: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Weakness {
    pub code: String,
    /// In whole sentences.
    pub reason: String,
    /// A criterion that would close it, as a spec writes one: ``limit `proofboard guard` → passes``.
    pub fix: Option<String>,
}

impl Findings {
    pub fn of(contract: &Contract, trials: &[Trial]) -> Self {
        findings::of(contract, trials)
    }

    pub fn is_clean(&self) -> bool {
        self.holes.is_empty() && self.inconclusive.is_none()
    }
}
