//! The row that a task leaves for lists to read.

use std::collections::BTreeSet;

use proofboard_api::boards::Card;
use proofboard_domain::{
    accounts::Actor,
    cards::Face,
    details::Details,
    facts::Facts,
    ids::{EntryId, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{
    audiences::{Audience, OwnQueue},
    tallies::{self, Tally},
};
use crate::{
    Result,
    sql::{Row, sql},
    tasks::{TaskRow, placements},
    transaction::Tx,
};

/// What `read` needs of `cards` and `card_joins!`.
macro_rules! card_columns {
    () => {
        "cards.task, cards.stage, cards.since, cards.audience, face, height, tasks.number, title, details, version,
         account, account_name, account_role, tip"
    };
}

macro_rules! card_joins {
    () => {
        "JOIN tasks ON tasks.id = cards.task JOIN projects ON projects.key = cards.project JOIN actors USING (account)"
    };
}

pub(super) use card_columns;
pub(super) use card_joins;

/// A card before it is known who looks at it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SharedCard {
    pub card: Card,
    audience: Option<String>,
}

impl SharedCard {
    pub fn seen_with(self, queue: &OwnQueue) -> Card {
        Card { needs_me: self.is_in(queue), ..self.card }
    }

    pub fn is_in(&self, queue: &OwnQueue) -> bool {
        queue.has(self.audience.as_ref())
    }
}

/// Only under the journal's lock.
pub(crate) async fn rewrite(
    tx: &mut Tx,
    task: &TaskRow,
    facts: &Facts,
    audience: Option<&Audience>,
    entry: EntryId,
) -> Result<()> {
    let (face, audience) = (&Face::of(facts), audience.map(|audience| &audience.id));
    let tallied = tallies::of_card(task.column(), &task.details, face, audience);
    let was_tallied = sql("SELECT tallied FROM cards WHERE task = $1").bind(&task.id);
    let was_tallied: BTreeSet<Tally> =
        was_tallied.optional(tx, |row| Ok(row.json("tallied").unwrap_or_default())).await?.unwrap_or_default();
    let change = |tally| (&task.id.project, tally, if tallied.contains(tally) { 1 } else { -1 });
    tallies::add(tx, &Vec::from_iter(tallied.symmetric_difference(&was_tallied).map(change))).await?;

    let [hold, owner, agent, priority] = filter_columns(&task.details, face);
    let position = face.position.as_ref().filter(|_| task.stage != Stage::Done);
    sql("INSERT INTO cards (
             task, project, stage, face, since, height, shelved, hold, owner, agent, priority, stale, head, merge_base,
             stalled, assignee, waits, unlanded, seen_tip, audience, tallied
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21)
         ON CONFLICT (task) DO UPDATE SET
             stage = $3, face = $4, shelved = $7, hold = $8, owner = $9, agent = $10, priority = $11, stale = $12,
             head = $13, merge_base = $14, stalled = $15, assignee = $16, waits = $17, unlanded = $18, seen_tip = $19,
             audience = $20, tallied = $21,
             since  = CASE WHEN cards.stage = $3 THEN cards.since ELSE $5 END,
             height = CASE WHEN cards.stage = $3 THEN cards.height ELSE $6 END")
    .bind(&task.id)
    .bind(&task.id.project)
    .bind(&task.stage)
    .bind_json(face)
    .bind(&tx.now)
    .bind(&placements::top(entry))
    .bind(&task.column().is_none())
    .bind(&hold)
    .bind(&owner)
    .bind(&agent)
    .bind(&priority)
    .bind(&face.stale)
    .bind_optional(position.map(|position| &position.head))
    .bind_optional(position.map(|position| &position.merge_base))
    .bind(&face.stalled)
    .bind(&folded(task.details.agent.as_ref()))
    .bind(&face.waits)
    .bind(&(task.stage == Stage::Done && face.landed == Some(false)))
    .bind_optional(facts.project_tip.as_ref())
    .bind_optional(audience)
    .bind_json(&tallied)
    .run(tx)
    .await
    .map(drop)
}

/// Whether filters find the row of `cards` by what these say.
pub(crate) fn is_filed_under(row: &Row, details: &Details, face: &Face) -> Result<bool> {
    let stored: [String; 4] = [row.get("hold")?, row.get("owner")?, row.get("agent")?, row.get("priority")?];
    Ok(stored == filter_columns(details, face)
        && (row.get("stale")?, row.get("stalled")?) == (face.stale, face.stalled))
}

/// `hold`, `owner`, `agent` and `priority`.
fn filter_columns(details: &Details, face: &Face) -> [String; 4] {
    let hold = face.held_as().map(|kind| kind.to_string()).unwrap_or_default();
    [hold, folded(details.owner.as_ref()), folded(agent_of(details, face)), details.priority.to_string()]
}

/// The one that it was given to, or else whoever delivered it.
pub(super) fn agent_of<'a>(details: &'a Details, face: &'a Face) -> Option<&'a Actor> {
    details.agent.as_ref().or(face.builder.as_ref())
}

fn folded(actor: Option<&Actor>) -> String {
    actor.map(|actor| actor.name.folded()).unwrap_or_default()
}

/// Whether `rewrite` would leave it as it is.
pub(crate) async fn is_current(db: &mut AnyConnection, facts: &Facts) -> Result<bool> {
    let stored = sql("SELECT face, audience FROM cards WHERE task = $1").bind(&facts.id);
    let stored = stored.one(db, |row| Ok((row.json("face")?, row.optional("audience")?))).await?;
    Ok((Face::of(facts), Audience::of(facts).map(|audience| audience.id)) == stored)
}

pub(crate) async fn find(db: &mut AnyConnection, id: &TaskId) -> Result<Option<SharedCard>> {
    sql(concat!("SELECT ", card_columns!(), " FROM cards ", card_joins!(), " WHERE task = $1"))
        .bind(id)
        .optional(db, read)
        .await
}

pub(super) fn read(row: &Row) -> Result<SharedCard> {
    let (face, stage): (Face, Stage) = (row.json("face")?, row.get("stage")?);
    let project_tip = row.optional("tip")?;
    let position = face.position.as_ref().filter(|_| stage != Stage::Done);
    let card = Card {
        id: row.get("task")?,
        title: row.get("title")?,
        stage,
        version: row.get("version")?,
        author: row.actor()?,
        details: row.json("details")?,
        since: row.get("since")?,
        needs_me: false,
        moved_tip: position.and_then(|position| position.moved_tip(project_tip.as_ref())).cloned(),
        face,
    };
    Ok(SharedCard { card, audience: row.optional("audience")? })
}
