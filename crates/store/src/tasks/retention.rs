//! Which blobs a task needs, and which it lets go of once it has been closed for long enough.

use std::{collections::BTreeSet, time::Duration};

use proofboard_api::history::Event;
use proofboard_domain::{
    accounts::Actor,
    erasures::Erasure,
    facts::Check,
    ids::{Digest, TaskId},
    links::Progress,
    time::Timestamp,
    words,
};
use sqlx::AnyConnection;

use super::{attachments, bundles, checks, deliveries};
use crate::{Error, Result, Store, Write, blobs::erased, now, sql::sql};

impl Store {
    pub(crate) async fn drop_unnamed_uploads(&self, overdue: Timestamp) -> Result<()> {
        let tasks = sql("SELECT DISTINCT task FROM uploads WHERE status = 'new'");
        let tasks: Vec<TaskId> = tasks.all(&mut *self.reader().await?, |row| row.get("task")).await?;
        for id in tasks {
            let mut change = self.change(&Write::by_the_server(), &id).await?;
            change.tx.next_number("blobs").await?;
            for digest in named(&mut change.tx, &id).await? {
                let mark =
                    sql("UPDATE uploads SET status = 'named' WHERE task = $1 AND digest = $2 AND status = 'new'");
                mark.bind(&id).bind(&digest).run(&mut change.tx).await?;
            }
            let unnamed = sql("DELETE FROM uploads WHERE task = $1 AND status = 'new' AND at < $2");
            unnamed.bind(&id).bind(&overdue).run(&mut change.tx).await?;
            change.settle().await?;
        }
        Ok(())
    }

    /// Erases the logs, files and diffs that no bundle holds, of tasks that are Done or cancelled and have lain still.
    pub(crate) async fn apply_retention(&self, life: Duration) -> Result<()> {
        let before = now().0.saturating_sub(life.as_millis().try_into().unwrap_or(i64::MAX));
        let tasks = sql("SELECT task FROM cards
                         WHERE (stage = 'done' OR hold = 'cancelled')
                           AND task IN (SELECT task FROM uploads WHERE status = 'named')
                           AND NOT EXISTS (SELECT 1 FROM journal WHERE journal.task = cards.task AND at > $1)");
        let tasks: Vec<TaskId> = tasks.bind(&before).all(&mut *self.reader().await?, |row| row.get("task")).await?;
        let reason = format!("What no bundle holds is kept for {}.", humantime::format_duration(life));
        let erasure = Erasure { blob: None, reason, by: Actor::server(), at: now() };
        for id in tasks {
            match self.let_go(&id, &erasure).await {
                Err(Error::Problem(damage)) => tracing::warn!("retention leaves {id} alone: {damage}"),
                other => other?,
            }
        }
        Ok(())
    }

    async fn let_go(&self, id: &TaskId, erasure: &Erasure) -> Result<()> {
        let mut change = self.change(&Write::by_the_server(), id).await?;
        if change.task.progress() == Progress::Open {
            return Ok(());
        }
        let db = &mut *change.tx;
        let mut kept = BTreeSet::from_iter(deliveries::latest(db, id).await?.map(|delivery| delivery.diff));
        for seal in bundles::seals(db, id).await? {
            let record = bundles::sealed(db, id, Some(seal.number)).await?;
            kept.extend(record.blobs().cloned().chain(outputs(&record.checks)));
        }
        let weighed =
            sql("UPDATE uploads SET status = 'weighed' WHERE task = $1 AND status = 'named' RETURNING digest");
        let mut dropped = 0;
        for digest in weighed.bind(id).all(db, |row| row.get("digest")).await? {
            dropped += usize::from(!kept.contains(&digest) && erased::insert(db, id, &digest, erasure).await?);
        }
        if dropped > 0 {
            let what = format!("{} of old evidence", words::count(dropped, "file"));
            change.record(Event::Erased { what, reason: erasure.reason.clone() });
        }
        change.settle().await.map(drop)
    }
}

/// Every blob that a fact of the task points to. A fact that gains one must be added here, or the sweep takes it.
pub(crate) async fn named(db: &mut AnyConnection, id: &TaskId) -> Result<BTreeSet<Digest>> {
    let mut named = BTreeSet::from_iter(outputs(&checks::all(db, id).await?));
    named.extend(deliveries::diffs(db, id).await?.into_iter().map(|(_, diff)| diff));
    named.extend(attachments::all(db, id).await?.into_iter().map(|file| file.digest));
    Ok(named)
}

fn outputs(checks: &[Check]) -> impl Iterator<Item = Digest> {
    checks.iter().flat_map(Check::blobs).cloned()
}
