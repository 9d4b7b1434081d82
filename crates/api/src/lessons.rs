//! Lessons from a task's incidents.

use proofboard_domain::{
    ids::{IncidentId, ProjectKey, TaskId},
    lessons::{Cause, Incident, IncidentKind, Remedy},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Page, Paging};

endpoints! {
    /// Lists the incidents that nobody has sorted yet, the newest first.
    ListUnsorted: GET "/projects/{project}/unsorted-incidents" (ProjectKey, Paging) -> Page<Unsorted>, needs Read;
    /// Sorts an incident and, with a remedy, makes that change. One to the project's settings takes an admin.
    AddLesson: POST "/tasks/{task}/incidents/{incident}/lessons" ((TaskId, IncidentId), NewLesson) -> Incident, needs Decide;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewLesson {
    pub cause: Cause,
    pub remedy: Option<Remedy>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = UnsortedIncident)]
pub struct Unsorted {
    pub task: TaskId,
    pub title: String,
    pub id: IncidentId,
    pub kind: IncidentKind,
    /// Its first 300 characters.
    pub text: String,
    pub at: Timestamp,
}
