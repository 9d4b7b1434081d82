//! Erasing a secret that leaked into a task.

use proofboard_domain::ids::{AttachmentId, CheckId, Revision, TaskId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

endpoints! {
    /// Erases a check's logs, a file, a diff or a text, for good and in any stage. The verdicts stand, and the journal says so.
    Erase: POST "/tasks/{task}/erasures" (TaskId, NewErasure) -> Erased, needs Administer;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewErasure {
    #[serde(flatten)]
    pub target: ErasureTarget,
    pub reason: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ErasureTarget {
    /// Its logs.
    Check(CheckId),
    Attachment(AttachmentId),
    /// The diff of this delivered revision.
    Diff(Revision),
    /// At least 8 characters, cut out of the task's specs, plans, comments, reasons, history and bundles, and
    /// out of its project's rules, criteria and templates.
    Text(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Erased {
    /// Such as `the log of check 4`.
    pub what: String,
    /// Where the secret may still be, each in a sentence: a log or diff that holds the text, a task with the same bytes.
    pub remains: Vec<String>,
}
