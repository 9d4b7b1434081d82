//! What was said to a person.

use proofboard_domain::{
    accounts::Actor,
    ids::{EntryId, TaskId},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Acknowledged, Page, Paging};

endpoints! {
    /// Lists the caller's inbox, the newest first.
    ShowInbox: GET "/inbox" ((), Paging) -> Page<InboxItem>, needs Read;
    /// Marks the caller's items as read.
    MarkRead: PUT "/inbox/read" ((), ReadMark) -> Acknowledged, needs Read;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct InboxItem {
    pub id: EntryId,
    pub task: TaskId,
    pub title: String,
    pub cause: InboxCause,
    /// The start of what was said.
    pub text: String,
    pub by: Actor,
    pub at: Timestamp,
    pub read: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum InboxCause {
    Mention,
    /// In a thread in which the caller wrote.
    Reply,
    /// On a task that the caller owns.
    Comment,
    Assignment,
    Block,
}

impl InboxCause {
    /// What stands between a name and a task.
    pub fn did(self) -> &'static str {
        match self {
            Self::Mention => "mentioned you on",
            Self::Reply => "replied to you on",
            Self::Comment => "commented on",
            Self::Assignment => "gave you",
            Self::Block => "blocked",
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct ReadMark {
    /// The newest item that the caller has seen. Later ones stay unread.
    pub up_to: EntryId,
    /// Only this task's items.
    pub task: Option<TaskId>,
}
