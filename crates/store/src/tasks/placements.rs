//! A card's place in its column, and the room in the next. Heights have gaps, so a move is nearly always one row.

use proofboard_api::{boards::Placement, history::Event};
use proofboard_domain::{
    facts::Facts,
    ids::{EntryId, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::Change;
use crate::{Error, Result, Store, Viewer, Write, lists::cards, sql::sql};

const GAP: i64 = 1 << 20;

impl Store {
    pub async fn place_card(&self, write: &Write, id: &TaskId, Placement { under }: Placement) -> Result<()> {
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Done, "place on the board")?;
        change.record(Event::Placed);
        // Under the journal's lock, no other write gives a card a height.
        let entry = change.tx.append_to_journal().await?.ok_or_else(|| Error::internal("a placement has no entry"))?;
        let height = match under {
            None => top(entry),
            Some(other) => {
                let is_seen = Viewer::of(&mut change.tx, &write.caller).await?.roles.contains_key(&other.project);
                let found = cards::find(&mut change.tx, &other).await?.filter(|_| is_seen && other != *id);
                if found.is_none_or(|found| found.card.stage != change.task.stage) {
                    return Err(Error::conflict(format!(
                        "{other} is not another card in {}. Look again.",
                        change.task.stage
                    )));
                }
                room_under(&mut change, &other).await?
            }
        };
        sql("UPDATE cards SET height = $1 WHERE task = $2").bind(&height).bind(id).run(&mut change.tx).await?;
        change.settle_with(drop).await
    }
}

/// Above every card that was placed before this entry.
pub(crate) fn top(entry: EntryId) -> i64 {
    entry.0 * GAP
}

async fn room_under(change: &mut Change, other: &TaskId) -> Result<i64> {
    let (db, stage) = (&mut change.tx, &change.task.stage);
    let above: i64 =
        sql("SELECT height FROM cards WHERE task = $1").bind(other).one(db, |row| row.get("height")).await?;
    let below =
        sql("SELECT MAX(height) AS height FROM cards WHERE stage = $1 AND height < $2").bind(stage).bind(&above);
    let gap = below.one(db, |row| row.optional::<i64>("height")).await?.map_or(GAP, |below| above - below);
    if gap < 2 {
        let lower = sql("UPDATE cards SET height = height - $1 WHERE stage = $2 AND height < $3");
        lower.bind(&GAP).bind(stage).bind(&above).run(db).await?;
        return Ok(above - GAP / 2);
    }
    Ok(above - gap.min(GAP) / 2)
}

/// Counted from the tasks themselves, since a move never trusts the board's counters.
pub(super) async fn tasks_ahead(db: &mut AnyConnection, facts: &Facts) -> Result<Option<u32>> {
    let next = facts.stage.next();
    if next > Stage::Build || !facts.policy.limits.contains_key(&next) {
        return Ok(None);
    }
    sql("SELECT COUNT(*) AS total
         FROM tasks
         WHERE project = $1 AND stage = $2 AND id NOT IN (SELECT task FROM holds WHERE kind <> 'blocked')")
    .bind(&facts.id.project)
    .bind(&next)
    .optional(db, |row| row.get("total"))
    .await
}
