//! One run of one criterion, and what it proves.

use serde::{Deserialize, Serialize, Serializer};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::accounts::Role;

/// Unknown never counts as pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    Unknown,
    Manual,
}

/// How far evidence can be trusted, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display, EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum EvidenceLevel {
    /// Someone's word.
    Attached,
    /// The builder ran it.
    SelfRun,
    /// A runner ran it in a clean checkout.
    Reproduced,
    /// The outside system confirmed it. It is the level of a receipt, and never of a check.
    ReadBack,
}

impl EvidenceLevel {
    pub fn of_run_by(role: Role) -> Self {
        if role == Role::Runner { Self::Reproduced } else { Self::SelfRun }
    }
}

/// How a command ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Exit {
    /// It ended by itself, under `pipefail`.
    Status {
        code: i32,
        /// The status of each command of its last pipeline, where known.
        #[serde(default)]
        pipeline: Vec<i32>,
    },
    /// It ran past its time limit, and was ended.
    TimedOut { seconds: u64 },
    /// It printed more than this, and was ended.
    Flooded { bytes: u64 },
    /// It used more memory than this, and was ended.
    OutOfMemory { bytes: u64 },
    /// It could not be run in a way that proves anything, as when the set-up failed.
    NotRun { reason: String },
}

/// What a check's output means, given the criterion's expectation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The number that was compared, if the expectation names one.
    pub measured: Option<Measure>,
    /// What the run showed, in a few words: `5 passed`, `empty`, `exit 1`.
    pub shown: String,
    /// The same for the run on the base, where there was one.
    pub shown_on_base: Option<String>,
    /// Why the verdict is what it is, as a phrase with no full stop.
    pub reason: String,
}

/// A measured number. A whole one is written without a fraction.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Deserialize, ToSchema)]
pub struct Measure(pub f64);

impl Serialize for Measure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 { serializer.serialize_i64(whole) } else { serializer.serialize_f64(self.0) }
    }
}
