//! Versions of a task's goal.md, and a person's word on them.

use proofboard_domain::{
    facts::Stamp,
    ids::{SpecVersion, TaskId},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::tasks::TaskSummary;

endpoints! {
    /// Saves a new version. After handoff it is a proposal, and the old version binds until a person accepts it.
    SaveSpec: POST "/tasks/{task}/specs" (TaskId, NewSpec) -> SavedSpec, needs Work;
    /// Shows one version.
    ShowSpec: GET "/tasks/{task}/specs/{version}" ((TaskId, SpecVersion), ()) -> SpecText, needs Read;
    /// Makes the latest version the contract: the handoff in Goal, and the acceptance of a proposal after that.
    HandOff: POST "/tasks/{task}/specs/{version}/handoff" ((TaskId, SpecVersion), ()) -> TaskSummary, needs Decide;
    /// Turns a proposal down.
    RejectProposal: POST "/tasks/{task}/specs/{version}/rejection" ((TaskId, SpecVersion), Reason)
        -> TaskSummary, needs Decide;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewSpec {
    /// The text of goal.md, up to 1 MiB.
    pub spec: String,
    /// The task's `latest_spec_version` when the edit began. If another has been saved since, this one is refused.
    pub based_on: Option<SpecVersion>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SavedSpec {
    #[serde(flatten)]
    pub task: TaskSummary,
    /// The latest version. Text that changes nothing makes no new one.
    pub spec_version: SpecVersion,
    /// The version waits for a person to accept it.
    pub proposal: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SpecText {
    pub version: SpecVersion,
    pub text: String,
    pub added: Stamp,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Reason {
    pub reason: String,
}
