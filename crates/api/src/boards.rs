//! Cards: the board of a project or of all, and lists of tasks.

use proofboard_domain::{
    accounts::Actor,
    cards::Face,
    details::{Details, Priority},
    facts::HoldKind,
    ids::{AccountName, Label, ProjectKey, Revision, TaskId, TaskVersion},
    stage::Stage,
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Acknowledged, Page, projects::Project};

endpoints! {
    /// Gives the first page of each column.
    ShowBoard: GET "/projects/{project}/board" (ProjectKey, CardQuery) -> Board, needs Read;
    /// The same for all the projects that the caller can see.
    ShowAllBoards: GET "/board" ((), CardQuery) -> Board, needs Read;
    /// Lists a project's tasks: the newest first or, within one stage, in the board's order.
    ListTasks: GET "/projects/{project}/tasks" (ProjectKey, CardQuery) -> Page<Card>, needs Read;
    /// Lists the tasks of all the projects that the caller can see, in the board's order.
    ListAllTasks: GET "/tasks" ((), CardQuery) -> Page<Card>, needs Read;
    /// Moves a card within its column.
    PlaceCard: PUT "/tasks/{task}/place" (TaskId, Placement) -> Acknowledged, needs Work;
}

/// A card must meet every filter that is given.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CardQuery {
    /// It is in the caller's review queue.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_me: bool,
    /// It is behind its target branch, or an approval has gone stale.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stale: bool,
    /// Its loop has stopped short, and nobody has taken the work up since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stalled: bool,
    /// Cancelled and archived tasks are listed only if this asks for them.
    pub hold: Option<HoldKind>,
    pub owner: Option<AccountName>,
    /// Its agent or, if it has none, whoever delivered it.
    pub agent: Option<AccountName>,
    pub label: Option<Label>,
    pub priority: Option<Priority>,
    /// Not for a board.
    pub stage: Option<Stage>,
    /// For a list, the `next` of the page before. For a stream, the last entry that the caller knows of.
    pub after: Option<i64>,
    /// From 1 to 200; 50 unless given.
    pub limit: Option<u32>,
}

impl CardQuery {
    pub fn has_filter(&self) -> bool {
        *self != Self { stage: self.stage, after: self.after, limit: self.limit, ..Self::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Board {
    /// Null for the board of all projects.
    pub project: Option<Project>,
    pub columns: Vec<Column>,
    /// How many cards each of these filters alone would leave.
    pub needs_me: u32,
    pub stale: u32,
    pub stalled: u32,
    pub blocked: u32,
    /// The first 200 that are in use.
    pub labels: Vec<Label>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Column {
    pub stage: Stage,
    /// The cards that meet the filters.
    pub total: u32,
    /// The cards with no filter, which is what a work-in-progress limit counts.
    pub unfiltered: u32,
    /// A card enters at the top, and stays where it is put.
    pub cards: Vec<Card>,
    /// Continues the column in the list of tasks, with this `stage`.
    pub next: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Card {
    pub id: TaskId,
    pub title: String,
    pub stage: Stage,
    pub version: TaskVersion,
    pub author: Actor,
    #[serde(flatten)]
    pub details: Details,
    /// When it entered its stage.
    pub since: Timestamp,
    /// It is in the caller's review queue.
    pub needs_me: bool,
    /// Where the target is, if that is past the delivery's base.
    pub moved_tip: Option<Revision>,
    #[serde(flatten)]
    pub face: Face,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Placement {
    /// The card to put it right under. Null for the top.
    pub under: Option<TaskId>,
}
