//! The review queue: whom each task waits for, written with its card and read for one person.

use std::collections::{BTreeMap, BTreeSet};

use proofboard_api::{Page, Paging, reviews::Waiting};
use proofboard_domain::{
    accounts::Caller,
    facts::Facts,
    ids::{EntryId, ProjectKey, TaskId},
    queue::{self, WaitKind},
    time::Timestamp,
};
use sqlx::AnyConnection;

use super::cards::{self, card_columns, card_joins};
use crate::{Result, Store, sql::sql, transaction::Tx};

/// A wait's place is its kind's rank, shifted past any journal entry, plus the entry at which it began.
const RANK_SHIFT: u32 = 40;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WaitRow {
    kind: WaitKind,
    party: String,
    excepted: String,
}

impl Store {
    /// Each task is there once, by the first of its waits that names the caller.
    pub async fn queue(&self, caller: &Caller, paging: Paging) -> Result<Page<Waiting>> {
        sql(concat!(
            "SELECT ",
            card_columns!(),
            ", place,
                    (SELECT MIN(kind) FROM waits WHERE task = own.task AND place = own.place) AS waits_for,
                    (SELECT MIN(since) FROM waits WHERE task = own.task AND place = own.place) AS waiting_since
             FROM (
                 SELECT task, MIN(place) AS place
                 FROM personal_waits
                 WHERE account = $1 AND $2 IN ('', project)
                 GROUP BY task
             ) AS own
             JOIN cards USING (task) ",
            card_joins!(),
            " WHERE place > $3 ORDER BY place LIMIT $4"
        ))
        .bind_caller(caller)
        .bind(&paging.after.unwrap_or(0))
        .page(&mut *self.reader().await?, paging, "place", |row| {
            let (waits_for, waiting_since) = (row.get("waits_for")?, row.get("waiting_since")?);
            Ok(Waiting { card: cards::read(row)?, waits_for, waiting_since })
        })
        .await
    }

    pub async fn queue_length(&self, caller: &Caller) -> Result<u32> {
        length(&mut *self.reader().await?, caller, None).await
    }
}

pub(super) async fn length(db: &mut AnyConnection, caller: &Caller, project: Option<&ProjectKey>) -> Result<u32> {
    sql("SELECT COUNT(DISTINCT task) AS total
         FROM personal_waits
         WHERE account = $1 AND $2 IN ('', project) AND $3 IN ('', project)")
    .bind_caller(caller)
    .bind_or_empty(project)
    .one(db, |row| row.get("total"))
    .await
}

/// A wait keeps its place for as long as there is one of its kind. Gives those that have ended, and when each began.
pub(super) async fn rewrite(tx: &mut Tx, facts: &Facts, entry: EntryId) -> Result<BTreeMap<WaitKind, Timestamp>> {
    let earlier: Vec<(WaitKind, i64, Timestamp)> =
        sql("DELETE FROM waits WHERE task = $1 RETURNING kind, place, since")
            .bind(&facts.id)
            .all(tx, |row| Ok((row.get("kind")?, row.get("place")?, row.get("since")?)))
            .await?;
    let mut ended: BTreeMap<_, _> = earlier.iter().map(|(kind, _, since)| (*kind, *since)).collect();
    for WaitRow { kind, party, excepted } in wanted(facts) {
        ended.remove(&kind);
        let new = (kind, (kind.rank() << RANK_SHIFT) + entry.0, tx.now);
        let (_, place, since) = earlier.iter().find(|wait| wait.0 == kind).unwrap_or(&new);
        sql("INSERT INTO waits (task, project, kind, party, excepted, place, since) VALUES ($1, $2, $3, $4, $5, $6, $7)")
            .bind(&facts.id)
            .bind(&facts.id.project)
            .bind(&kind)
            .bind(&party)
            .bind(&excepted)
            .bind(place)
            .bind(since)
            .run(tx)
            .await?;
    }
    Ok(ended)
}

pub(super) async fn is_current(db: &mut AnyConnection, facts: &Facts) -> Result<bool> {
    Ok(stored(db, &facts.id).await? == wanted(facts))
}

async fn stored(db: &mut AnyConnection, id: &TaskId) -> Result<BTreeSet<WaitRow>> {
    let rows = sql("SELECT * FROM waits WHERE task = $1").bind(id).all(db, |row| {
        Ok(WaitRow { kind: row.get("kind")?, party: row.get("party")?, excepted: row.get("excepted")? })
    });
    Ok(rows.await?.into_iter().collect())
}

fn wanted(facts: &Facts) -> BTreeSet<WaitRow> {
    let row = |wait: queue::Wait| {
        let excepted = BTreeSet::from_iter(wait.except).iter().map(|account| format!(" {account} ")).collect();
        WaitRow { kind: wait.kind, party: wait.party.key(), excepted }
    };
    queue::waits(facts).into_iter().map(row).collect()
}
