//! Parts and dependencies.

use proofboard_domain::{
    ids::{ProjectKey, TaskId},
    links::{Graph, LinkKind, Overlap, Schedule},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{specs::Reason, tasks::TaskSummary};

endpoints! {
    /// Adds a task in Goal as a part of this one, and gives the part.
    AddPart: POST "/tasks/{task}/parts" (TaskId, NewPart) -> TaskSummary, needs Work;
    /// Makes another task a part or a dependency of this one. A cycle is refused.
    Link: PUT "/tasks/{task}/links/{other}" ((TaskId, TaskId), NewLink) -> TaskSummary, needs Work;
    /// Removes a part or a dependency, so that the task no longer waits for it.
    Unlink: DELETE "/tasks/{task}/links/{other}" ((TaskId, TaskId), Reason) -> TaskSummary, needs Decide;
    /// Shows the task's topmost parent with all that it waits for, and the critical path through them.
    ShowGraph: GET "/tasks/{task}/graph" (TaskId, ()) -> TaskGraph, needs Read;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewPart {
    /// The text of goal.md, up to 1 MiB.
    pub spec: String,
    /// The parent's, unless given.
    pub project: Option<ProjectKey>,
    /// How long it should take to build, such as `20m` or `1h 30m`.
    pub estimate: Option<String>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
pub struct NewLink {
    pub kind: LinkKind,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TaskGraph {
    #[serde(flatten)]
    pub graph: Graph,
    #[serde(flatten)]
    pub schedule: Schedule,
    /// Only the nearest 200 tasks are in it.
    pub cut: bool,
    /// The tasks that depend on the one that was asked for.
    pub dependants: Vec<TaskId>,
    /// Between its parts, each pair once.
    pub overlaps: Vec<PartOverlap>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct PartOverlap {
    pub part: TaskId,
    #[serde(flatten)]
    pub overlap: Overlap,
}
