//! Tasks that come from files, and may come from them again.

use proofboard_domain::{
    ids::{ProjectKey, TaskId},
    notes::{Note, State},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Page, tasks::TaskSummary};

endpoints! {
    /// Adds a task or, if this one came before, what is new of it. After a handoff, a new spec is a proposal.
    Import: POST "/projects/{project}/imports" (ProjectKey, NewImport) -> Imported, needs Work;
    /// Lists the tasks that came from one file, the newest first, so that an edited entry can be matched to its task.
    ListImports: GET "/projects/{project}/imports" (ProjectKey, ImportsQuery) -> Page<EarlierImport>, needs Read;
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct NewImport {
    /// The file or folder, as it is shown.
    pub origin: String,
    /// Stands for that file, wherever it is named from.
    pub source: String,
    /// Stands for the task's text, wherever it lies. With none, the spec does.
    pub mark: Option<String>,
    /// The task that this is, though its text has changed.
    pub task: Option<TaskId>,
    /// What the file calls the task, such as `task-2`.
    pub own_id: Option<String>,
    /// The task from which the file was exported.
    pub exported_from: Option<Exporter>,
    pub spec: String,
    /// The spec was put together from a list's fields, so it never replaces that of the task that it was exported from.
    pub derived: bool,
    /// Those fields were changed after the export. What they now say is then kept as a note.
    pub edited: bool,
    pub plan: Option<String>,
    pub state: Option<State>,
    /// Oldest first.
    pub notes: Vec<Note>,
}

/// Another server may have a task of the same id, but not from the same millisecond.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Exporter {
    pub id: TaskId,
    pub created_at: Timestamp,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct ImportsQuery {
    pub source: String,
    /// The `next` of the page before.
    pub after: Option<i64>,
    /// From 1 to 200; 50 unless given.
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct EarlierImport {
    pub task: TaskId,
    pub mark: String,
    pub own_id: Option<String>,
    /// Of its latest spec.
    pub title: Option<String>,
    pub outcome: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Imported {
    #[serde(flatten)]
    pub task: TaskSummary,
    /// The task is new.
    pub added: bool,
    /// What an older task has gained: `spec`, `plan`, `state`, `3 notes`.
    pub gained: Vec<String>,
    /// The other tasks whose files gave them the same id.
    pub clashes: Vec<Clash>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Clash {
    pub own_id: String,
    pub task: TaskId,
    pub origin: String,
}
