//! An approved revision merged with the target's tip, by a runner.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Check, Facts, Stamp};
use crate::{
    contract::Criterion,
    ids::{Digest, Revision, SpecVersion},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Combination {
    /// The delivered revision.
    pub head: Revision,
    pub spec_version: SpecVersion,
    pub tip: Revision,
    pub merge: Merge,
    /// The latest of each criterion on the merged revision.
    pub checks: Vec<Check>,
    pub added: Stamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Merge {
    Clean {
        /// A commit that only the runner had.
        revision: Revision,
        /// The tip or, if the target holds the change already, the tip without it.
        base: Revision,
        /// The effective diff, from that base to that commit.
        diff: Digest,
    },
    /// The target took the change, and later commits have rewritten its lines. So there is nothing of it to check.
    Superseded,
    Conflict {
        files: Vec<String>,
    },
}

impl Merge {
    pub fn revision(&self) -> Option<&Revision> {
        if let Self::Clean { revision, .. } = self { Some(revision) } else { None }
    }

    pub fn diff(&self) -> Option<&Digest> {
        if let Self::Clean { diff, .. } = self { Some(diff) } else { None }
    }
}

impl Combination {
    /// The target held the change already, merged, squashed or rebased.
    pub fn had_landed(&self) -> bool {
        match &self.merge {
            Merge::Clean { base, .. } => *base != self.tip,
            Merge::Superseded => true,
            Merge::Conflict { .. } => false,
        }
    }

    pub fn check_of(&self, criterion: &Criterion) -> Option<&Check> {
        self.checks.iter().find(|check| check.criterion == criterion.number)
    }
}

impl Facts {
    /// The combination that counts. It outlasts later moves of the tip, or a busy target would keep every task open,
    /// but not a wait for another approval.
    pub fn combination(&self) -> Option<&Combination> {
        self.last_combination.as_ref().filter(|Combination { tip, added, .. }| {
            let is_latest_word = self.approvals.iter().all(|approval| added.is_after(&approval.added));
            (is_latest_word || self.project_tip.as_ref() == Some(tip))
                && self.send_backs.iter().all(|back| added.is_after(&back.added))
        })
    }
}
