//! Checks: the runs of a task's criteria, finished or under way.

use proofboard_domain::{
    accounts::Actor,
    facts::{Check, Run},
    ids::{CheckId, Digest, Revision, RunningId, SpecVersion, TaskId},
    logs::LogLine,
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Acknowledged, Page, Paging, Raw};

/// The largest upload, in bytes.
pub const MAX_BLOB_BYTES: u64 = 1 << 30;

/// The most live output that one call may add, in bytes.
pub const MAX_LIVE_BYTES: usize = 256 << 10;

endpoints! {
    /// Stores the body, up to 1 GiB, so that a delivery, a check or an attachment can name it by its digest.
    Upload: POST "/tasks/{task}/blobs" (TaskId, Raw) -> Blob, needs Report;
    /// Records a run of one criterion. The server works out the verdict.
    AddCheck: POST "/tasks/{task}/checks" (TaskId, NewCheck) -> Check, needs Report;
    /// Lists every check of a task, the newest first.
    ListChecks: GET "/tasks/{task}/checks" (TaskId, Paging) -> Page<Check>, needs Read;
    /// Shows one check.
    ShowCheck: GET "/tasks/{task}/checks/{check}" ((TaskId, CheckId), ()) -> Check, needs Read;
    /// Says that a criterion is running, so that its output can be followed. It proves nothing, and ends with the check.
    StartCheck: POST "/tasks/{task}/running" (TaskId, NewRunningCheck) -> RunningCheck, needs Report;
    /// Adds whole lines to a running check's output. One that is not heard of for 30 seconds has ended.
    AppendOutput: POST "/tasks/{task}/running/{running}/output" ((TaskId, RunningId), NewOutput) -> Acknowledged, needs Report;
    /// Gives the newest lines of a running check.
    FollowOutput: GET "/tasks/{task}/running/{running}/output" ((TaskId, RunningId), FollowOutputQuery)
        -> LiveOutput, needs Read;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Blob {
    pub digest: Digest,
    pub size: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewCheck {
    /// The criterion's number in the contract.
    pub criterion: u32,
    /// Must be the binding version.
    pub spec_version: SpecVersion,
    pub head: Revision,
    pub base: Revision,
    pub run: Run,
    /// The same command on the base, to compare with.
    pub base_run: Option<Run>,
    /// Tracked files with uncommitted changes, which make the check a draft. The first 100 are kept.
    #[serde(default)]
    pub uncommitted: Vec<String>,
    /// The first 100 are kept.
    #[serde(default)]
    pub untracked: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewRunningCheck {
    pub criterion: u32,
    pub head: Revision,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RunningCheck {
    pub id: RunningId,
    pub criterion: u32,
    pub head: Revision,
    pub by: Actor,
    pub since: Timestamp,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewOutput {
    /// Up to 256 KiB, as printed. Empty text only says that the command is still running.
    pub text: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct FollowOutputQuery {
    /// The `next` of the answer before.
    pub after: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct LiveOutput {
    /// At most the last 1,000. The whole log comes with the check.
    pub lines: Vec<LogLine>,
    /// Null once it has ended.
    pub next: Option<i64>,
}
