//! A task's memory: its state, its notes, and the brief that is made from all that it holds.

use proofboard_domain::{
    briefs::Brief,
    ids::TaskId,
    notes::{Note, Notebook, SavedNote, State},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Page, tasks::TaskSummary};

endpoints! {
    /// Replaces the state.
    SaveState: PUT "/tasks/{task}/state" (TaskId, State) -> TaskSummary, needs Work;
    /// Adds a note. None is ever changed.
    AddNote: POST "/tasks/{task}/notes" (TaskId, Note) -> SavedNote, needs Work;
    /// Lists the notes, the newest first.
    ListNotes: GET "/tasks/{task}/notes" (TaskId, NotesQuery) -> Page<SavedNote>, needs Read;
    /// Gives what an agent needs to take the task up.
    ShowBrief: GET "/tasks/{task}/brief" (TaskId, ()) -> Brief, needs Read;
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, ToSchema)]
pub struct NotesQuery {
    pub notebook: Option<Notebook>,
    /// The `next` of the page before.
    pub after: Option<i64>,
    /// From 1 to 200; 50 unless given.
    pub limit: Option<u32>,
}
