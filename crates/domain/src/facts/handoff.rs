//! A person's approval of one spec version, and the edits that wait for the next.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Stamp;
use crate::{contract::Contract, ids::SpecVersion, lint::Report, spec::Drift};

#[derive(Debug, Clone)]
pub enum SpecStatus {
    /// What a handoff would bind: the latest version or, for a task that is back in Goal, the one last handed off.
    Draft {
        version: SpecVersion,
        report: Box<Report>,
    },
    HandedOff {
        handoff: Handoff,
        contract: Box<Contract>,
    },
}

impl SpecStatus {
    pub fn handoff(&self) -> Option<&Handoff> {
        match self {
            Self::Draft { .. } => None,
            Self::HandedOff { handoff, .. } => Some(handoff),
        }
    }

    /// The binding version or, before a handoff, the latest.
    pub fn version(&self) -> SpecVersion {
        match self {
            Self::Draft { version, .. } => *version,
            Self::HandedOff { handoff, .. } => handoff.spec_version,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Handoff {
    pub spec_version: SpecVersion,
    /// The lint level that the version had when it was handed off.
    pub level: u8,
    pub added: Stamp,
}

/// An edit made after handoff. It binds nobody until a person accepts it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Proposal {
    pub spec_version: SpecVersion,
    /// How it differs from the version that binds.
    pub drift: Drift,
    pub added: Stamp,
}
