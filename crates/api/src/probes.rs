//! Probes of a task's spec.

use proofboard_domain::{
    contract::Contract,
    facts::Probe,
    ids::{Revision, SpecVersion, TaskId},
    probes::Trial,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::tasks::TaskSummary;

endpoints! {
    /// Asks a runner to probe this version. That runs its commands, so it takes a person's word.
    AskForProbe: POST "/tasks/{task}/specs/{version}/probe-requests" ((TaskId, SpecVersion), ())
        -> TaskSummary, needs Decide;
    /// Records how the criteria took each trial. The server works out the holes.
    AddProbe: POST "/tasks/{task}/specs/{version}/probes" ((TaskId, SpecVersion), NewProbe) -> Probe, needs Report;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewProbe {
    /// What was run, with all that the version inherits from the project.
    pub contract: Contract,
    pub revision: Revision,
    pub trials: Vec<Trial>,
}
