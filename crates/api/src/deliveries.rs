//! Revisions offered for a task, and their diffs.

use proofboard_domain::{
    diffs::FileDiff,
    facts::Position,
    ids::{Digest, TaskId},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Page, Paging, Raw, tasks::TaskSummary};

/// The largest diff that a delivery may have, in bytes.
pub const MAX_DIFF_BYTES: u64 = 64 << 20;

endpoints! {
    /// Offers a revision. The task must be in Build, Verify or Review.
    Deliver: POST "/tasks/{task}/deliveries" (TaskId, NewDelivery) -> TaskSummary, needs Work;
    /// Lists the files of the latest delivery's diff. Long ones come folded.
    ListDiff: GET "/tasks/{task}/diff" (TaskId, Paging) -> Page<DiffEntry>, needs Read;
    /// Gives one file of the latest delivery's diff, whole.
    ShowDiffFile: GET "/tasks/{task}/diff/{index}" ((TaskId, u32), ()) -> FileDiff, needs Read;
    /// Downloads the latest delivery's diff as git wrote it.
    DownloadDiff: GET "/tasks/{task}/patch" (TaskId, ()) -> Raw, needs Read;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewDelivery {
    #[serde(flatten)]
    pub position: Position,
    /// An uploaded `git diff` from the base to the head, up to 64 MiB.
    pub diff: Digest,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct DiffEntry {
    pub index: u32,
    /// The file's hunks are left out here, and can be had by its index.
    pub folded: bool,
    pub file: FileDiff,
}
