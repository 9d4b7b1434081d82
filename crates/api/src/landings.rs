//! Whether a revision may be merged, and whether it has been.

use proofboard_domain::{
    facts::Position,
    gates::Clearance,
    ids::{ProjectKey, Revision, TaskId},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Page, Paging, specs::Reason, tasks::TaskSummary};

endpoints! {
    /// Says whether that very revision of the task is Done, and so may be merged.
    ShowClearance: GET "/tasks/{task}/clearance" (TaskId, ClearanceQuery) -> Clearance, needs Read;
    /// Records that the delivered revision's change is on the target: merged, squashed or rebased.
    AddLanding: POST "/tasks/{task}/landings" (TaskId, NewLanding) -> TaskSummary, needs SetTip;
    /// Takes back a landing that was recorded by mistake, or that the target has lost.
    WithdrawLanding: POST "/tasks/{task}/landings/withdrawal" (TaskId, Reason) -> TaskSummary, needs Administer;
    /// Lists the Done tasks that are not known to have landed, the latest first.
    ListUnlanded: GET "/projects/{project}/unlanded" (ProjectKey, Paging) -> Page<Unlanded>, needs Read;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct ClearanceQuery {
    /// A commit's hash, or the first 7 or more digits of it.
    pub revision: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewLanding {
    /// The delivered revision.
    pub revision: Revision,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Unlanded {
    pub task: TaskId,
    #[serde(flatten)]
    pub position: Position,
}
