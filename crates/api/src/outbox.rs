//! What is sent to a project's git host and webhooks, and what came of it.

use std::fmt;

use proofboard_domain::{
    ids::{DestinationId, DispatchId, EntryId, ProjectKey, TaskId},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use crate::{Acknowledged, Page, Paging, webhooks::Occasion};

endpoints! {
    /// Lists what waits to be sent, and what was sent or given up in the last 30 days, the newest first.
    ListDispatches: GET "/projects/{project}/outbox" (ProjectKey, Paging) -> Page<Dispatch>, needs Administer;
    /// Sends one again now, with all its tries, even if its destination asked for a pause.
    RetryDispatch: POST "/projects/{project}/outbox/{dispatch}/retries" ((ProjectKey, DispatchId), ()) -> Acknowledged, needs Administer;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Dispatch {
    pub id: DispatchId,
    pub destination: DestinationId,
    /// The destination's host name.
    pub host: String,
    pub errand: Errand,
    pub state: DispatchState,
    pub tries: u32,
    /// What came of the last try.
    pub outcome: Option<String>,
    /// When it was added, or last tried.
    pub at: Timestamp,
    /// When it is tried next.
    pub due_at: Option<Timestamp>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
pub enum DispatchState {
    Waiting,
    Sent,
    Failed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Errand {
    /// Tell a webhook of a journal entry.
    Notify { task: TaskId, occasion: Occasion, entry: EntryId },
    /// Send a webhook a test.
    Test,
    /// Bring the task's commit status and summary comment up to date.
    Status { task: TaskId },
    /// Ask the git host where the target is.
    Tip,
    /// Ask the git host what has become of a pull request.
    PullRequest { number: u32 },
}

impl Dispatch {
    /// Several webhooks may share a host.
    pub fn receiver(&self) -> String {
        match self.errand {
            Errand::Notify { .. } | Errand::Test => format!("webhook {} on {}", self.destination, self.host),
            Errand::Status { .. } | Errand::Tip | Errand::PullRequest { .. } => self.host.clone(),
        }
    }
}

impl fmt::Display for Errand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Notify { task, occasion, .. } => write!(f, "{task}: {occasion}"),
            Self::Test => f.write_str("A test"),
            Self::Status { task } => write!(f, "{task}: status and summary"),
            Self::Tip => f.write_str("The target's tip"),
            Self::PullRequest { number } => write!(f, "Pull request #{number}"),
        }
    }
}
