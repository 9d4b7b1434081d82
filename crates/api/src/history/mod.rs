//! What happened: a task's history, and the journal.

mod event;

use proofboard_domain::{
    accounts::Actor,
    ids::{AccountName, Digest, EntryId, ProjectKey, TaskId},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::event::Event;
use crate::{Page, Paging};

endpoints! {
    /// Lists what happened to a task, the newest first.
    ShowHistory: GET "/tasks/{task}/history" (TaskId, Paging) -> Page<Entry>, needs Read;
    /// Lists the journal, the newest first. Entries that belong to no project are for the server's admins.
    ShowActivity: GET "/journal" ((), ActivityQuery) -> Page<Entry>, needs Read;
    /// Works the journal's hash chain out again, and compares it with what is stored.
    CheckJournal: GET "/journal/chain" ((), ChainQuery) -> Chain, needs Read;
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Entry {
    pub id: EntryId,
    pub at: Timestamp,
    /// Null for a command run on the server's machine.
    pub by: Option<Actor>,
    pub project: Option<ProjectKey>,
    pub task: Option<TaskId>,
    pub event: Event,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ActivityQuery {
    pub project: Option<ProjectKey>,
    pub task: Option<TaskId>,
    /// Who did it.
    pub by: Option<AccountName>,
    /// An event's `kind`.
    pub kind: Option<String>,
    /// The `next` of the page before.
    pub after: Option<i64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ChainQuery {
    /// From the first entry, and not only the last 2,000. It is for admins.
    #[serde(default)]
    pub whole: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Chain {
    pub intact: bool,
    /// The first entry that was checked.
    pub from: EntryId,
    pub head: EntryId,
    /// Note it elsewhere: whoever can write to the database could also work out a new chain.
    pub head_hash: Digest,
    /// How many of the entries had a secret cut out of their text.
    pub erased: u32,
    /// The first thing that does not fit.
    pub fault: Option<String>,
}

/// The data of one live event. It says where to look, and holds nobody's text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Notice {
    pub id: EntryId,
    pub kind: String,
    pub project: Option<ProjectKey>,
    pub task: Option<TaskId>,
}

impl Notice {
    /// The project itself, and none of its tasks.
    pub fn is_about(&self, project: &ProjectKey) -> bool {
        self.project.as_ref() == Some(project) && self.task.is_none()
    }

    /// Whether it may change who can see what.
    pub fn may_change_access(&self) -> bool {
        self.task.is_none() && self.kind != "tip-set"
    }
}
