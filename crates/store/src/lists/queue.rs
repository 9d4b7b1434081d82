//! The review queue: whom each task waits for, written with its card and read for one person.

use std::collections::{BTreeMap, BTreeSet};

use proofboard_api::{Page, Paging, reviews::Waiting};
use proofboard_domain::{
    accounts::Caller,
    ids::{EntryId, TaskId},
    queue::WaitKind,
    time::Timestamp,
};

use super::{
    audiences::{Audience, OwnQueue},
    cards::{self, card_columns, card_joins},
};
use crate::{
    Result, Store, Viewer,
    sql::{is_among, likely, sql},
    transaction::Tx,
};

/// A wait's place is its kind's rank, shifted past any journal entry, plus the entry at which it began.
const RANK_SHIFT: u32 = 40;

impl Store {
    /// Each task is there once, by the first of its waits that names the caller.
    pub async fn queue(&self, caller: &Caller, paging: Paging) -> Result<Page<Waiting>> {
        let db = &mut *self.database.snapshot().await?;
        let viewer = Viewer::of(db, caller).await?;
        let own = OwnQueue::of(db, &viewer).await?;
        let Some(first) = own.audiences().map(|(_, kind)| kind).min() else { return Ok(Page::default()) };
        sql(concat!(
            "SELECT ",
            card_columns!(),
            ", place, kind, waiting_since
             FROM (
                 SELECT task, place, kind, since AS waiting_since FROM waits WHERE place > $2 AND ",
            likely!(is_among!("audience || kind", "$1")),
            " ORDER BY place LIMIT $3
             ) AS own
             JOIN cards USING (task) ",
            card_joins!(),
            " ORDER BY place"
        ))
        .bind_words(own.audiences().map(|(id, kind)| format!("{id}{kind}")))
        .bind(&paging.after.unwrap_or(0).max(first.rank() << RANK_SHIFT))
        .page(db, paging, "place", |row| {
            let (waits_for, waiting_since) = (row.get("kind")?, row.get("waiting_since")?);
            Ok(Waiting { card: cards::read(row)?.seen_with(&own), waits_for, waiting_since })
        })
        .await
    }

    pub async fn queue_length(&self, viewer: &Viewer) -> Result<u32> {
        Ok(OwnQueue::of(&mut *self.reader().await?, viewer).await?.length(None))
    }
}

/// A wait keeps its place for as long as there is one of its kind. Gives those that have ended, and when each began.
pub(crate) async fn rewrite(
    tx: &mut Tx,
    id: &TaskId,
    audience: Option<&Audience>,
    entry: EntryId,
) -> Result<BTreeMap<WaitKind, Timestamp>> {
    let mut earlier: BTreeMap<WaitKind, (i64, Timestamp)> =
        sql("DELETE FROM waits WHERE task = $1 RETURNING kind, place, since")
            .bind(id)
            .all(tx, |row| Ok((row.get("kind")?, (row.get("place")?, row.get("since")?))))
            .await?
            .into_iter()
            .collect();
    if let Some(audience) = audience {
        audience.keep(tx).await?;
        for kind in BTreeSet::from_iter(audience.waits.iter().map(|wait| wait.kind)) {
            let (place, since) = earlier.remove(&kind).unwrap_or(((kind.rank() << RANK_SHIFT) + entry.0, tx.now));
            let insert = sql("INSERT INTO waits (task, kind, audience, place, since) VALUES ($1, $2, $3, $4, $5)");
            insert.bind(id).bind(&kind).bind(&audience.id).bind(&place).bind(&since).run(tx).await?;
        }
    }
    Ok(earlier.into_iter().map(|(kind, (_, since))| (kind, since)).collect())
}
