//! The rows and counters that lists read: the board, a project's tasks and the review queue.

use proofboard_api::{
    Page, Paging,
    projects::{Board, BoardQuery, Column},
    tasks::{Card, TaskQuery},
};
use proofboard_domain::{cards::Face, ids::ProjectKey, stage::Stage};
use sqlx::AnyConnection;

use super::TaskRow;
use crate::{
    Error, Result, Store, projects,
    sql::{Row, sql},
    transaction::Tx,
};

macro_rules! select_cards {
    ($rest:literal) => {
        sql(concat!(
            "SELECT cards.*, tasks.number, title, version, account, account_name, account_role, tip
             FROM cards
             JOIN tasks ON tasks.id = cards.task
             JOIN projects ON projects.key = cards.project
             JOIN actors USING (account) ",
            $rest
        ))
    };
}

impl Store {
    pub async fn board(&self, key: &ProjectKey, query: BoardQuery) -> Result<Board> {
        let db = &mut *self.database.snapshot().await?;
        let project = projects::find(db, key).await?;
        let mut totals: Vec<(Stage, u32)> = sql("SELECT stage, total FROM stage_counts WHERE project = $1")
            .bind(key)
            .all(db, |row| Ok((row.get("stage")?, row.get("total")?)))
            .await?;
        totals.sort();

        let mut columns = Vec::new();
        for (stage, total) in totals {
            let page = column(db, key, stage, Paging { after: None, limit: query.limit }).await?;
            columns.push(Column { stage, total, cards: page.items, next: page.next });
        }
        Ok(Board { project, columns })
    }

    pub async fn tasks(&self, key: &ProjectKey, query: TaskQuery) -> Result<Page<Card>> {
        let db = &mut *self.reader().await?;
        projects::find(db, key).await?;
        let paging = Paging { after: query.after, limit: query.limit };
        match query.stage {
            Some(stage) => column(db, key, stage, paging).await,
            None => {
                select_cards!("WHERE tasks.project = $1 AND tasks.number < $2 ORDER BY tasks.number DESC LIMIT $3")
                    .bind(key)
                    .bind(&paging.after.unwrap_or(i64::MAX))
                    .page(db, paging, "number", read)
                    .await
            }
        }
    }

    pub async fn queue(&self, paging: Paging) -> Result<Page<Card>> {
        select_cards!("WHERE queued > $1 ORDER BY queued LIMIT $2")
            .bind(&paging.after.unwrap_or(0))
            .page(&mut *self.reader().await?, paging, "queued", read)
            .await
    }

    pub async fn queue_length(&self) -> Result<u32> {
        sql("SELECT COUNT(*) AS total FROM cards WHERE queued IS NOT NULL")
            .one(&mut *self.reader().await?, |row| row.get("total"))
            .await
    }
}

async fn column(db: &mut AnyConnection, key: &ProjectKey, stage: Stage, paging: Paging) -> Result<Page<Card>> {
    select_cards!("WHERE cards.project = $1 AND cards.stage = $2 AND entered < $3 ORDER BY entered DESC LIMIT $4")
        .bind(key)
        .bind(&stage)
        .bind(&paging.after.unwrap_or(i64::MAX))
        .page(db, paging, "entered", read)
        .await
}

/// The journal goes first: its entry orders the card, and its lock keeps two tasks from crossing on the counters.
pub(super) async fn rewrite(tx: &mut Tx, task: &TaskRow, was_in: Option<Stage>, face: &Face) -> Result<()> {
    let entry = tx.append_to_journal().await?.ok_or_else(|| Error::internal("a card changed with no journal entry"))?;
    sql("INSERT INTO cards (task, project, stage, face, since, entered, queued)
         VALUES ($1, $2, $3, $4, $5, $6, $7)
         ON CONFLICT (task) DO UPDATE SET
             stage   = excluded.stage,
             face    = excluded.face,
             since   = CASE WHEN cards.stage = excluded.stage THEN cards.since ELSE excluded.since END,
             entered = CASE WHEN cards.stage = excluded.stage THEN cards.entered ELSE excluded.entered END,
             queued  = CASE WHEN excluded.queued IS NOT NULL THEN COALESCE(cards.queued, excluded.queued) END")
    .bind(&task.id)
    .bind(&task.id.project)
    .bind(&task.stage)
    .bind_json(face)
    .bind(&tx.now)
    .bind(&entry)
    .bind_optional((face.awaits_review || face.awaits_decision).then_some(&entry))
    .run(tx)
    .await?;

    if was_in != Some(task.stage) {
        sql("UPDATE stage_counts
             SET total = total + CASE WHEN stage = $2 THEN 1 ELSE -1 END
             WHERE project = $1 AND stage IN ($2, $3)")
        .bind(&task.id.project)
        .bind(&task.stage)
        .bind_optional(was_in.as_ref())
        .run(tx)
        .await?;
    }
    Ok(())
}

/// A draft's card shows how it lints, which the project's settings decide. Its stage cannot change by that.
pub(crate) async fn relint_drafts(db: &mut AnyConnection, project: &ProjectKey) -> Result<()> {
    let drafts = sql("UPDATE tasks SET version = version WHERE project = $1 AND stage = 'goal' RETURNING id");
    for id in drafts.bind(project).all(db, |row| row.get("id")).await? {
        let task = super::find(db, &id).await?;
        let face = Face::of(&super::facts::load(db, &task).await?);
        sql("UPDATE cards SET face = $1 WHERE task = $2").bind_json(&face).bind(&id).run(db).await?;
    }
    Ok(())
}

fn read(row: &Row) -> Result<Card> {
    let (face, stage): (Face, Stage) = (row.json("face")?, row.get("stage")?);
    let project_tip = row.optional("tip")?;
    let position = face.position.as_ref().filter(|_| stage != Stage::Done);
    Ok(Card {
        id: row.get("task")?,
        title: row.get("title")?,
        stage,
        version: row.get("version")?,
        author: row.actor()?,
        since: row.get("since")?,
        moved_tip: position.and_then(|position| position.moved_tip(project_tip.as_ref())).cloned(),
        face,
    })
}
