//! The review queue, and what a reviewer can say.

use proofboard_domain::{
    facts::Seen,
    gates::Code,
    ids::{ApprovalId, ChangeRequestId, FlagId, Revision, SpecVersion, TaskId},
    queue::WaitKind,
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Page, Paging, boards::Card, specs::Reason, tasks::TaskSummary};

endpoints! {
    /// Lists what waits for the caller, in every project: by what it blocks, then the longest wait first.
    ShowQueue: GET "/queue" ((), Paging) -> Page<Waiting>, needs Read;
    /// Approves what the caller saw. If that has changed, the approval is refused.
    Approve: POST "/tasks/{task}/approvals" (TaskId, NewApproval) -> TaskSummary, needs Review;
    /// Takes back the caller's own approval.
    WithdrawApproval: POST "/tasks/{task}/approvals/{approval}/withdrawal" ((TaskId, ApprovalId), Reason)
        -> TaskSummary, needs Review;
    /// Makes an exception to one unmet requirement of the task's gate, for this revision.
    Waive: POST "/tasks/{task}/waivers" (TaskId, NewWaiver) -> TaskSummary, needs Administer;
    /// Holds the gate to Done until the caller approves, or an admin closes the request.
    RequestChanges: POST "/tasks/{task}/change-requests" (TaskId, NewChangeRequest) -> TaskSummary, needs Review;
    /// Closes someone's change request.
    CloseChangeRequest: POST "/tasks/{task}/change-requests/{request}/closure" ((TaskId, ChangeRequestId), Reason)
        -> TaskSummary, needs Administer;
    /// Accepts a flag.
    AcceptFlag: POST "/tasks/{task}/flags/{flag}/acceptance" ((TaskId, FlagId), Reason) -> TaskSummary, needs Review;
    /// Signs a manual check for the delivered revision.
    SignCheck: POST "/tasks/{task}/signatures" (TaskId, NewSignature) -> TaskSummary, needs Review;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewApproval {
    /// The task's `seen`, as it was shown to the approver.
    pub seen: Seen,
    #[serde(default)]
    pub comment: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Waiting {
    #[serde(flatten)]
    pub card: Card,
    pub waits_for: WaitKind,
    pub waiting_since: Timestamp,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewWaiver {
    pub requirement: Code,
    /// Needed where several requirements have that code.
    pub subject: Option<String>,
    /// Those of the requirement's `lacks` to waive; all of them, unless given.
    pub covers: Option<Vec<i64>>,
    /// The spec version and the delivered revision that the admin saw.
    pub spec_version: SpecVersion,
    pub revision: Option<Revision>,
    pub reason: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewChangeRequest {
    /// The revision that was read.
    pub revision: Revision,
    /// It may be empty if the caller has written in an open thread.
    pub comment: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewSignature {
    pub criterion: u32,
    pub spec_version: SpecVersion,
    pub revision: Revision,
}
