//! The row and the counters that a task leaves for lists to read.

use proofboard_api::boards::Card;
use proofboard_domain::{
    accounts::{Actor, Caller},
    cards::Face,
    facts::{Facts, HoldKind},
    ids::{EntryId, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{TaskRow, placements};
use crate::{
    Result,
    sql::{Row, sql},
    transaction::Tx,
};

/// What `read` needs of `cards` and `card_joins!`, in a statement that starts with `bind_caller`.
macro_rules! card_columns {
    () => {
        "cards.*, tasks.number, title, details, version, account, account_name, account_role, tip,
         (SELECT COUNT(*) FROM personal_waits mine WHERE mine.task = cards.task AND mine.account = $1) AS my_waits"
    };
}

macro_rules! card_joins {
    () => {
        "JOIN tasks ON tasks.id = cards.task JOIN projects ON projects.key = cards.project JOIN actors USING (account)"
    };
}

pub(super) use card_columns;
pub(super) use card_joins;

pub(super) async fn rewrite(
    tx: &mut Tx,
    task: &TaskRow,
    was_in: Option<Stage>,
    facts: &Facts,
    entry: EntryId,
) -> Result<()> {
    let face = &Face::of(facts);
    let name = |actor: Option<&Actor>| actor.map(|actor| actor.name.folded());
    let position = face.position.as_ref().filter(|_| task.stage != Stage::Done);
    sql("INSERT INTO cards (
             task, project, stage, face, since, height, shelved, hold, owner, agent, priority, stale, head, merge_base,
             stalled, assignee, waits, unlanded, seen_tip
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19)
         ON CONFLICT (task) DO UPDATE SET
             stage = $3, face = $4, shelved = $7, hold = $8, owner = $9, agent = $10, priority = $11, stale = $12,
             head = $13, merge_base = $14, stalled = $15, assignee = $16, waits = $17, unlanded = $18, seen_tip = $19,
             since  = CASE WHEN cards.stage = $3 THEN cards.since ELSE $5 END,
             height = CASE WHEN cards.stage = $3 THEN cards.height ELSE $6 END")
    .bind(&task.id)
    .bind(&task.id.project)
    .bind(&task.stage)
    .bind_json(face)
    .bind(&tx.now)
    .bind(&placements::top(entry))
    .bind(&task.column().is_none())
    .bind_or_empty(face.hold.or(face.asks.then_some(HoldKind::Blocked)))
    .bind_or_empty(name(task.details.owner.as_ref()))
    .bind_or_empty(name(task.details.agent.as_ref().or(face.builder.as_ref())))
    .bind(&task.details.priority.to_string())
    .bind(&face.stale)
    .bind_optional(position.map(|position| &position.head))
    .bind_optional(position.map(|position| &position.merge_base))
    .bind(&face.stalled)
    .bind_or_empty(name(task.details.agent.as_ref()))
    .bind(&face.waits)
    .bind(&(task.stage == Stage::Done && face.landed == Some(false)))
    .bind_optional(facts.project_tip.as_ref())
    .run(tx)
    .await?;

    if was_in != task.column() {
        sql("UPDATE stage_counts
             SET total = total + CASE WHEN stage = $2 THEN 1 ELSE -1 END
             WHERE project = $1 AND stage IN ($2, $3)")
        .bind(&task.id.project)
        .bind_optional(task.column().as_ref())
        .bind_optional(was_in.as_ref())
        .run(tx)
        .await?;
    }
    Ok(())
}

pub(super) async fn face(db: &mut AnyConnection, id: &TaskId) -> Result<Face> {
    sql("SELECT face FROM cards WHERE task = $1").bind(id).one(db, |row| row.json("face")).await
}

/// The card, if the caller can see it.
pub(crate) async fn find(db: &mut AnyConnection, caller: &Caller, id: &TaskId) -> Result<Option<Card>> {
    sql(concat!(
        "SELECT ",
        card_columns!(),
        " FROM cards ",
        card_joins!(),
        " WHERE task = $3 AND cards.project IN ",
        visible!()
    ))
    .bind_caller(caller)
    .bind(id)
    .optional(db, read)
    .await
}

pub(super) fn read(row: &Row) -> Result<Card> {
    let (face, stage): (Face, Stage) = (row.json("face")?, row.get("stage")?);
    let project_tip = row.optional("tip")?;
    let position = face.position.as_ref().filter(|_| stage != Stage::Done);
    Ok(Card {
        id: row.get("task")?,
        title: row.get("title")?,
        stage,
        version: row.get("version")?,
        author: row.actor()?,
        details: row.json("details")?,
        since: row.get("since")?,
        needs_me: row.get::<i64>("my_waits")? > 0,
        moved_tip: position.and_then(|position| position.moved_tip(project_tip.as_ref())).cloned(),
        face,
    })
}
