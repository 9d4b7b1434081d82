//! Checks under way, and the tail of their output. An append costs the same however many came before it.

use proofboard_api::{
    checks::{FollowOutputQuery, LiveOutput, NewOutput, NewRunningCheck, RunningCheck},
    history::Event,
};
use proofboard_domain::{
    ids::{RunningId, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{Change, live};
use crate::{Error, Result, Store, Write, sql::sql, transaction::Tx};

const SILENCE_MS: i64 = 30_000;

impl Store {
    pub async fn start_check(&self, write: &Write, id: &TaskId, new: NewRunningCheck) -> Result<RunningCheck> {
        let NewRunningCheck { criterion, head } = new;
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Build..=Stage::Review, "check")?;
        if change.facts().await?.contract().runnable().all(|each| each.number != criterion) {
            return Err(Error::invalid(format!("{id} has no runnable criterion {criterion}.")));
        }
        end(&mut change).await?;

        let stamp = change.stamp.clone();
        let check =
            RunningCheck { id: RunningId(stamp.task_version.0), criterion, head, by: stamp.by, since: stamp.at };
        sql("INSERT INTO running_checks (task, id, criterion, head, account, since, heard_at, appends)
             VALUES ($1, $2, $3, $4, $5, $6, $6, 0)")
        .bind(id)
        .bind(&check.id)
        .bind(&criterion)
        .bind(&check.head)
        .bind(&check.by.id)
        .bind(&check.since)
        .run(&mut change.tx)
        .await?;
        change.record(Event::CheckStarted { criterion, head: check.head.clone() });
        change.settle_with(|_| check).await
    }

    /// It has no journal entry, and keeps no idempotency key: a line that shows twice for a moment harms nothing.
    pub async fn append_output(&self, write: &Write, id: &TaskId, running: RunningId, new: NewOutput) -> Result<()> {
        live::check_size(&new)?;
        let mut tx = self.begin(None).await?;
        let number: i64 = sql("UPDATE running_checks SET heard_at = $1, appends = appends + $2
                               WHERE task = $3 AND id = $4 AND account = $5
                               RETURNING appends")
        .bind(&tx.now)
        .bind(&!new.text.is_empty())
        .bind(id)
        .bind(&running)
        .bind(&write.caller.account.id)
        .optional(&mut tx, |row| row.get("appends"))
        .await?
        .ok_or_else(|| Error::not_found(format!("{id} has no running check {running} of yours. It may have ended.")))?;
        if !new.text.is_empty() {
            let insert = sql("INSERT INTO running_output (task, running, number, body) VALUES ($1, $2, $3, $4)");
            insert.bind(id).bind(&running).bind(&number).bind(&new.text).run(&mut tx).await?;
            let trim = sql("DELETE FROM running_output WHERE task = $1 AND running = $2 AND number <= $3");
            trim.bind(id).bind(&running).bind(&(number - live::KEPT_APPENDS)).run(&mut tx).await?;
        }
        tx.commit(()).await
    }

    pub async fn follow_output(&self, id: &TaskId, running: RunningId, query: FollowOutputQuery) -> Result<LiveOutput> {
        let db = &mut *self.database.snapshot().await?;
        super::find(db, id).await?;
        let is_running = of(db, id).await?.iter().any(|check| check.id == running);
        live::tail(db, live::newest!("running_output", "running").bind(id).bind(&running), query, is_running).await
    }
}

pub(super) async fn of(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<RunningCheck>> {
    sql("SELECT * FROM running_checks JOIN actors USING (account) WHERE task = $1 AND heard_at > $2 ORDER BY id")
        .bind(id)
        .bind(&(crate::now().0 - SILENCE_MS))
        .all(db, |row| {
            let (id, criterion, head) = (row.get("id")?, row.get("criterion")?, row.get("head")?);
            Ok(RunningCheck { id, criterion, head, by: row.actor()?, since: row.get("since")? })
        })
        .await
}

/// An account runs one criterion of a task at a time.
pub(super) async fn end(change: &mut Change) -> Result<()> {
    let end = sql("DELETE FROM running_checks WHERE task = $1 AND account = $2");
    end.bind(&change.task.id).bind(&change.stamp.by.id).run(&mut change.tx).await.map(drop)
}

pub(super) async fn forget_output(change: &mut Change) -> Result<()> {
    sql("DELETE FROM running_output WHERE task = $1").bind(&change.task.id).run(&mut change.tx).await.map(drop)
}

pub(crate) async fn drop_silent_checks(tx: &mut Tx) -> Result<()> {
    sql("DELETE FROM running_checks WHERE heard_at < $1").bind(&(tx.now.0 - 10 * SILENCE_MS)).run(tx).await.map(drop)
}
