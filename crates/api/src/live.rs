//! Server-sent events: a notice for each journal entry, news of the caller's queue and inbox, and a board as it changes.

use proofboard_domain::ids::{EntryId, ProjectKey, TaskId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Raw,
    boards::{Board, Card, CardQuery},
};

endpoints! {
    /// Streams a `Notice` for each journal entry that the caller may see, as server-sent events. Those named `queue` hold
    /// a `QueueLength`, and those named `inbox` tell of new items. `Last-Event-ID` resumes the stream.
    FollowEvents: GET "/events" ((), FollowQuery) -> Raw, needs Read;
    /// The same, and a project's board as a `BoardUpdate` in events named `board`.
    FollowBoard: GET "/projects/{project}/board/events" (ProjectKey, CardQuery) -> Raw, needs Read;
    /// The same for the board of all the projects that the caller can see.
    FollowAllBoards: GET "/board/events" ((), CardQuery) -> Raw, needs Read;
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, ToSchema)]
pub struct FollowQuery {
    /// The last entry that the caller knows of; the newest, unless given.
    pub after: Option<EntryId>,
}

/// Sent when a stream opens, and whenever it changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct QueueLength {
    /// Tasks in the caller's review queue.
    pub waiting: u32,
}

impl QueueLength {
    pub const EVENT: &str = "queue";
}

/// The event that says that the caller's inbox may have new items. Its data is an empty object.
pub const INBOX_EVENT: &str = "inbox";

/// A stream's first has the whole board.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct BoardUpdate {
    /// It leaves out the cards that are as the update before had them.
    pub board: Board,
    /// For each column, all the cards of its first page.
    pub order: Vec<Vec<TaskId>>,
}

impl BoardUpdate {
    pub const EVENT: &str = "board";

    /// `last` is what the stream's updates have given so far.
    pub fn onto(self, last: Option<&Board>) -> Board {
        let Self { mut board, order } = self;
        let old = last.into_iter().flat_map(|last| &last.columns).flat_map(|column| column.cards.clone());
        let mut cards: Vec<Card> =
            board.columns.iter_mut().flat_map(|column| column.cards.drain(..)).chain(old).collect();
        let mut take = |id: &TaskId| Some(cards.remove(cards.iter().position(|card| card.id == *id)?));
        for (column, ids) in board.columns.iter_mut().zip(order) {
            column.cards = ids.iter().filter_map(&mut take).collect();
        }
        board
    }
}
