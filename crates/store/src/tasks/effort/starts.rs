//! Start and Stop, and the list from which workers take tasks.

use proofboard_api::{
    history::Event,
    loops::{Starts, StartsQuery},
    tasks::TaskSummary,
};
use proofboard_domain::{
    accounts::Caller,
    facts::{Facts, Stamp},
    ids::{ProjectKey, TaskId},
    loops::Ending,
    stage::Stage,
};
use sqlx::AnyConnection;

use super::claims;
use crate::{
    Error, Result, Store, Write,
    sql::{Row, sql},
    transaction::Tx,
};

impl Store {
    pub async fn start_task(&self, write: &Write, id: &TaskId) -> Result<TaskSummary> {
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Plan..=Stage::Review, "agent")?;
        let facts = change.facts().await?;
        require_work(&facts)?;
        if let Some(gauge) = facts.budget().used_up(facts.effort.spent()) {
            return Err(Error::refused(format!("{} Raise it first.", Ending::from(gauge).reason)));
        }
        sql("INSERT INTO starts (task, project, account, at, task_version)
             VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (task) DO UPDATE SET account = $3, at = $4, task_version = $5")
        .bind(id)
        .bind(&id.project)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
        change.record(Event::Started);
        change.settle().await
    }

    pub async fn stop_task(&self, write: &Write, id: &TaskId) -> Result<TaskSummary> {
        let mut change = self.change(write, id).await?;
        let starts = sql("DELETE FROM starts WHERE task = $1").bind(id).run(&mut change.tx).await?;
        // One that is thought lost may come back, and must then stop too.
        let marked = sql("UPDATE loops SET stopping = 1 WHERE task = $1 AND stopping = 0 RETURNING heard_at").bind(id);
        let is_running =
            marked.all(&mut change.tx, |row| row.optional::<i64>("heard_at")).await?.iter().any(Option::is_some);
        if claims::release(&mut change.tx, id).await? || starts > 0 || is_running {
            change.record(Event::Stopped);
        }
        change.settle().await
    }

    /// A task that is given to one agent is offered to no other.
    pub async fn starts(&self, caller: &Caller, project: &ProjectKey, query: StartsQuery) -> Result<Starts> {
        let tasks = sql("SELECT task
                         FROM starts JOIN cards USING (task)
                         WHERE starts.project = $1 AND assignee IN ('', $5) AND (
                             due_at <= $2
                             OR task IN (SELECT task FROM loops WHERE heard_at IS NOT NULL AND holder = $3 AND account = $4)
                         )
                         ORDER BY CASE WHEN due_at IS NULL THEN 0 ELSE 1 END,
                                  CASE priority WHEN 'urgent' THEN 0 WHEN 'high' THEN 1 WHEN 'normal' THEN 2 ELSE 3 END,
                                  due_at
                         LIMIT 100")
        .bind(project)
        .bind(&crate::now())
        .bind_or_empty(query.holder)
        .bind(&caller.account.id)
        .bind(&caller.account.name.folded())
        .all(&mut *self.reader().await?, |row| row.get("task"))
        .await?;
        Ok(Starts { tasks })
    }
}

pub(super) fn require_work(facts: &Facts) -> Result<()> {
    let id = &facts.id;
    if facts.stage == Stage::Review && !facts.loop_standing().rework {
        return Err(Error::refused(format!(
            "{id} is in Review, and nobody has asked for changes. Request some, or move it back."
        )));
    } else if facts.contract().runnable().next().is_none() {
        return Err(Error::refused(format!("{id} has no criterion that can be run, so no loop could end well.")));
    }
    Ok(())
}

pub(in crate::tasks) async fn rewrite(tx: &mut Tx, facts: &Facts) -> Result<()> {
    if facts.effort.start.is_some() {
        let update = sql("UPDATE starts SET due_at = $1 WHERE task = $2");
        update.bind_optional(facts.loop_standing().due.as_ref()).bind(&facts.id).run(tx).await?;
    }
    Ok(())
}

pub(super) async fn find(db: &mut AnyConnection, id: &TaskId) -> Result<Option<Stamp>> {
    sql("SELECT * FROM starts JOIN actors USING (account) WHERE task = $1").bind(id).optional(db, Row::stamp).await
}
