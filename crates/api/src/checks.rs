//! Evidence: checks, their logs, and attached files.

use proofboard_domain::{
    facts::{Attachment, Check, Run},
    ids::{AttachmentId, CheckId, Digest, Revision, SpecVersion, TaskId},
    logs::LogLine,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Page, Paging, Raw};

/// The largest upload, in bytes.
pub const MAX_BLOB_BYTES: u64 = 1 << 30;

/// The largest output of one run, in bytes. A client keeps the two ends of a longer one.
pub const MAX_OUTPUT_BYTES: u64 = 16 << 20;

endpoints! {
    /// Stores the body, up to 1 GiB, so that a delivery, a check or an attachment can name it by its digest.
    Upload: POST "/tasks/{task}/blobs" (TaskId, Raw) -> Blob, needs Report;
    /// Records a run of one criterion. The server works out the verdict.
    AddCheck: POST "/tasks/{task}/checks" (TaskId, NewCheck) -> Check, needs Report;
    /// Lists every check of a task, the newest first.
    ListChecks: GET "/tasks/{task}/checks" (TaskId, Paging) -> Page<Check>, needs Read;
    /// Gives a check's log as a terminal would show it, 1,000 lines at a time.
    ReadLog: GET "/tasks/{task}/checks/{check}/log" ((TaskId, CheckId), LogQuery) -> Page<LogLine>, needs Read;
    /// Downloads a check's log as it was printed.
    DownloadLog: GET "/tasks/{task}/checks/{check}/output" ((TaskId, CheckId), OutputQuery) -> Raw, needs Read;
    /// Attaches an uploaded file.
    Attach: POST "/tasks/{task}/attachments" (TaskId, NewAttachment) -> Attachment, needs Report;
    /// Downloads an attached file. Only PNG, JPEG, GIF and WebP images are shown in the browser.
    DownloadAttachment: GET "/tasks/{task}/attachments/{attachment}" ((TaskId, AttachmentId), ()) -> Raw, needs Read;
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
    /// The same command on the base, for an expectation that compares with it.
    pub base_run: Option<Run>,
    /// Tracked files with uncommitted changes, which make the check a draft. The first 100 are kept.
    #[serde(default)]
    pub uncommitted: Vec<String>,
    /// The first 100 are kept.
    #[serde(default)]
    pub untracked: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct LogQuery {
    /// The `next` of the page before.
    pub after: Option<i64>,
    /// Reads the run on the base instead.
    #[serde(default)]
    pub base: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct OutputQuery {
    /// Reads the run on the base instead.
    #[serde(default)]
    pub base: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewAttachment {
    pub name: String,
    pub digest: Digest,
    /// The revision that it shows; the delivered one, unless given.
    pub revision: Option<Revision>,
    /// The contract's `evidence:` glob that it was collected for.
    pub glob: Option<String>,
}
