//! Revisions offered for a task, and their diffs.

use proofboard_domain::{
    diffs::{FileDiff, Row},
    facts::{Delivery, Position},
    ids::{Digest, Revision, TaskId, TaskVersion},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Acknowledged, Page, Paging, Raw, tasks::TaskSummary};

/// The largest diff that a delivery may have, in bytes.
pub const MAX_DIFF_BYTES: u64 = 64 << 20;

/// The most of a request that its `wide_diff` may take up, in bytes of JSON.
pub const MAX_WIDE_DIFF_BYTES: usize = 7 << 20;

endpoints! {
    /// Offers a revision. The task must be in Build, Verify or Review.
    Deliver: POST "/tasks/{task}/deliveries" (TaskId, NewDelivery) -> TaskSummary, needs Work;
    /// Lists the revisions that were offered, each once, the newest first.
    ListDeliveries: GET "/tasks/{task}/deliveries" (TaskId, Paging) -> Page<DeliveryEntry>, needs Read;
    /// Lists the files of a diff, 500 at a time.
    ListDiff: GET "/tasks/{task}/diff" (TaskId, DiffQuery) -> Page<DiffEntry>, needs Read;
    /// Gives the rows of one file of a diff, highlighted, 200 at a time.
    ReadDiff: GET "/tasks/{task}/diff/{index}" ((TaskId, u32), DiffQuery) -> Page<Row>, needs Read;
    /// Downloads the latest delivery's diff as git wrote it.
    DownloadDiff: GET "/tasks/{task}/diff/raw" (TaskId, ()) -> Raw, needs Read;
    /// Marks a file as viewed by the caller, for as long as its change stays the same, or takes the mark away.
    MarkViewed: PUT "/tasks/{task}/viewed" (TaskId, Viewed) -> Acknowledged, needs Read;
}

/// The rows of a page of `ReadDiff`.
pub const DIFF_PAGE_ROWS: u32 = 200;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewDelivery {
    #[serde(flatten)]
    pub position: Position,
    /// An uploaded `git diff` from the base to the head, up to 64 MiB.
    pub diff: Digest,
    /// The same diff with source files whole, as by `--unified=100000`. It is read for flags, and not kept. Without it,
    /// only what `diff` shows is read.
    pub wide_diff: Option<String>,
    /// For one that may arrive late: it is refused if another has been delivered since this version of the task.
    pub made_at: Option<TaskVersion>,
    /// The heads of those of the task's parts whose work the revision holds.
    #[serde(default)]
    pub parts: Vec<Revision>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DeliveryEntry {
    #[serde(flatten)]
    pub delivery: Delivery,
    /// The caller approved it, asked for changes to it, or commented on it.
    pub reviewed: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DiffQuery {
    /// A delivered revision, or a combination's merged one for its effective diff. The latest delivery, unless given.
    pub revision: Option<Revision>,
    /// Shows only what changed since this earlier delivery.
    pub since: Option<Revision>,
    #[serde(default)]
    pub ignore_whitespace: bool,
    /// The `next` of the page before: how many files, or rows, to skip.
    pub after: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DiffEntry {
    pub index: u32,
    #[serde(flatten)]
    pub file: FileDiff,
    /// By the caller.
    pub viewed: bool,
    /// With `since`: the base moved under this file too, so its whole change is shown.
    pub whole: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Viewed {
    /// The file's, from its entry.
    pub fingerprint: Digest,
    pub viewed: bool,
}
