//! The review queue, and what a reviewer can say.

use proofboard_domain::{
    facts::{Approval, Seen, Standing},
    ids::{ChangeRequestId, FlagId, Revision, SpecVersion, TaskId},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Page, Paging,
    specs::Reason,
    tasks::{Card, TaskSummary},
};

endpoints! {
    /// Lists the deliveries and spec proposals that wait for a person, the longest wait first.
    ShowQueue: GET "/queue" ((), Paging) -> Page<Card>, needs Read;
    /// Approves what the caller saw. If that has changed, the approval is refused.
    Approve: POST "/tasks/{task}/approvals" (TaskId, NewApproval) -> TaskSummary, needs Review;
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
pub struct StandingApproval {
    #[serde(flatten)]
    pub approval: Approval,
    pub standing: Standing,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewChangeRequest {
    /// The revision that was read.
    pub revision: Revision,
    pub comment: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewSignature {
    pub criterion: u32,
    pub spec_version: SpecVersion,
    pub revision: Revision,
}
