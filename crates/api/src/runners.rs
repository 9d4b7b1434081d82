//! What runners do: lease a job, confirm a delivery, and combine one with the tip.

use proofboard_domain::{
    facts::Merge,
    ids::{LeaseId, ProjectKey, Revision, SpecVersion, TaskId},
    jobs::{Job, Lease},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Acknowledged, deliveries::NewDelivery, tasks::TaskSummary};

/// The longest that a lease lasts without being renewed.
pub const MAX_LEASE_SECONDS: u32 = 600;

endpoints! {
    /// Leases the job that has waited longest, if one waits. Writes for it then name the lease in `Proofboard-Lease`.
    TakeJob: POST "/projects/{project}/leases" (ProjectKey, JobWish) -> Taken, needs Run;
    /// Makes a lease last from now. One that has expired, or whose job is no longer wanted, is refused.
    RenewLease: PUT "/tasks/{task}/leases/{lease}" ((TaskId, LeaseId), Renewal) -> Acknowledged, needs Run;
    /// Gives back a job that was not finished. A finished one ends its lease by itself.
    EndLease: DELETE "/tasks/{task}/leases/{lease}" ((TaskId, LeaseId), LeaseEnd) -> Acknowledged, needs Run;
    /// Gives the delivered revision's base and diff as the runner found them. Where they differ, they replace the builder's.
    Confirm: POST "/tasks/{task}/confirmations" (TaskId, NewDelivery) -> TaskSummary, needs Run;
    /// Says what came of merging the delivered revision with the tip. A conflict sends the task back to Build.
    Combine: POST "/tasks/{task}/combinations" (TaskId, NewCombination) -> TaskSummary, needs Run;
    /// Asks a runner to check the delivered revision again, as after a fault of its machine.
    RunAgain: POST "/tasks/{task}/reruns" (TaskId, ()) -> TaskSummary, needs Work;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct JobWish {
    /// How long the lease lasts, from 1 to 600.
    pub seconds: u32,
    /// Tasks that this runner could not do just now.
    #[serde(default)]
    pub skip: Vec<TaskId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Taken {
    /// Null if nothing waits.
    pub leased: Option<LeasedJob>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct LeasedJob {
    pub task: TaskId,
    pub job: Job,
    pub lease: Lease,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
pub struct Renewal {
    pub seconds: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct LeaseEnd {
    /// Why the job could not be done, to be shown on the task.
    pub trouble: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewCombination {
    pub head: Revision,
    pub spec_version: SpecVersion,
    pub tip: Revision,
    pub merge: Merge,
}
