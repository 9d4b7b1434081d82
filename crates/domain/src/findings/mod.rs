//! What parallel workers found, and what that comes to when their evidence is laid side by side.

mod claims;
mod grouping;
mod references;
#[cfg(test)]
mod tests;

pub use claims::{Claim, Reduction, Status, Tally, Worker, WorkerState};
pub use references::{Pointer, Reference, Trace};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::{
    facts::Stamp,
    ids::{FindingId, Revision},
};

pub fn usual_quorum() -> u32 {
    2
}

/// One worker's word on one claim.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = WorkerFinding)]
pub struct Finding {
    pub worker: String,
    pub key: Option<String>,
    pub claim: String,
    pub stance: Stance,
    pub evidence: Vec<Reference>,
    /// Only on a task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sent: Option<Sent>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Sent {
    pub id: FindingId,
    /// What was delivered when it came.
    pub revision: Option<Revision>,
    /// Another revision has been delivered since.
    pub stale: bool,
    /// Its worker has since sent evidence on the same claim for a later revision, so this has no vote.
    pub replaced: bool,
    pub added: Stamp,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Stance {
    Supports,
    Refutes,
}

/// What is known of a worker apart from its findings.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub struct WorkerNews {
    pub worker: String,
    #[serde(flatten)]
    pub state: WorkerState,
}

/// A person's word on a conflict.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Settlement {
    /// The latest finding on the claim that they saw. Later evidence for the other side opens the conflict again.
    pub seen: FindingId,
    /// The side that is right.
    pub stance: Stance,
    pub reason: String,
    pub added: Stamp,
}

impl Finding {
    /// Drops the lines that it quotes from the diffs of these revisions, which are being erased.
    pub fn forget_the_diffs(&mut self, erased: &[Revision]) {
        for reference in &mut self.evidence {
            if let Trace::Source { revision, quote, in_diff: true } = &mut reference.trace
                && erased.contains(revision)
            {
                *quote = None;
            }
        }
    }

    /// Only a finding with evidence has a vote.
    pub fn counts(&self) -> bool {
        self.evidence.iter().any(Reference::counts) && self.sent.as_ref().is_none_or(|sent| !sent.replaced)
    }

    /// What to know of its vote, to follow `a supports it`.
    pub fn caveat(&self) -> &'static str {
        match &self.sent {
            Some(sent) if sent.replaced => ", on an earlier revision, and has voted anew since",
            _ if !self.counts() => ", with no evidence, and so no vote",
            Some(sent) if sent.stale => ", on an earlier revision",
            _ => "",
        }
    }

    pub fn id(&self) -> Option<FindingId> {
        self.sent.as_ref().map(|sent| sent.id)
    }
}

impl Stance {
    /// What a claim is if this side is right.
    pub fn status(self) -> Status {
        match self {
            Self::Supports => Status::Confirmed,
            Self::Refutes => Status::Refuted,
        }
    }
}
