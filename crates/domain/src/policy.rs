//! What a project asks of its tasks.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::checks::EvidenceLevel;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Preset {
    #[default]
    Solo,
    Team,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Policy {
    /// The preset that it started from.
    pub preset: Preset,
    /// The least level at which a check counts.
    pub evidence: EvidenceLevel,
    pub approvals: u32,
    /// An approver must neither have built the revision nor own the agent that did.
    pub independent_approver: bool,
    /// Done waits while the tip is past the base.
    pub wait_for_tip: bool,
}

impl From<Preset> for Policy {
    fn from(preset: Preset) -> Self {
        let (evidence, strict) = match preset {
            Preset::Solo => (EvidenceLevel::SelfRun, false),
            Preset::Team => (EvidenceLevel::Reproduced, true),
        };
        Self { preset, evidence, approvals: 1, independent_approver: strict, wait_for_tip: strict }
    }
}
