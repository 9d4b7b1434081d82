//! A revision offered for a task.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Stamp;
use crate::ids::{Digest, Revision};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Delivery {
    #[serde(flatten)]
    pub position: Position,
    /// The stored diff between base and head.
    pub diff: Digest,
    /// The same for two deliveries that make the same change, as before and after a clean rebase.
    pub fingerprint: Digest,
    pub files: u32,
    pub lines_added: u32,
    pub lines_removed: u32,
    pub added: Stamp,
}

/// A runner worked out a delivery's base and diff from the repository.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Confirmation {
    /// How the builder's differed, if it did. The delivery is then the runner's reading.
    pub difference: Option<String>,
    pub added: Stamp,
}

/// Where a revision stands in its repository, as its builder saw it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Position {
    pub head: Revision,
    /// What the head is compared with.
    pub base: Revision,
    /// The merge-base of the head and the target. A base that differs from it raises `base-chosen`.
    pub merge_base: Revision,
    /// Where the target was.
    pub tip: Revision,
}

impl Position {
    /// The target's tip, if it holds commits that this revision lacks. Either witness is enough to say so.
    pub fn moved_tip<'a>(&'a self, project_tip: Option<&'a Revision>) -> Option<&'a Revision> {
        [project_tip, Some(&self.tip)].into_iter().flatten().find(|tip| ![&self.merge_base, &self.head].contains(tip))
    }
}
