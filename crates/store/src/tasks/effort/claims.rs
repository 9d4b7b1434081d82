//! An agent that picks its own work gets a task that nobody else has.

use proofboard_api::{history::Event, loops::Claimed};
use proofboard_domain::ids::{ProjectKey, TaskId};
use sqlx::AnyConnection;

use crate::{Result, Store, Write, projects, sql::sql, tasks::Change};

const LASTS_MS: i64 = 8 * 60 * 60 * 1000;

impl Store {
    pub async fn claim_task(&self, write: &Write, project: &ProjectKey) -> Result<Claimed> {
        let mut tx = self.begin(Some(write)).await?;
        // Claims take turns, so no two read the same task as free.
        projects::lock(&mut tx, project).await?;
        let free: Option<TaskId> = sql("SELECT task
                                        FROM cards
                                        WHERE project = $1 AND stage IN ('plan', 'build') AND hold = '' AND stalled = 0
                                          AND waits = 0 AND assignee IN ('', $2)
                                          AND task NOT IN (SELECT task FROM claims WHERE expires_at > $3)
                                          AND task NOT IN (SELECT task FROM starts WHERE project = $1)
                                          AND task NOT IN (SELECT task FROM loops WHERE heard_at IS NOT NULL)
                                        ORDER BY CASE priority WHEN 'urgent' THEN 0 WHEN 'high' THEN 1 WHEN 'normal' THEN 2 ELSE 3 END,
                                                 stage, since, height
                                        LIMIT 1")
        .bind(project)
        .bind(&write.caller.account.name.folded())
        .bind(&tx.now)
        .optional(&mut tx, |row| row.get("task"))
        .await?;
        let Some(id) = free else { return tx.commit(Claimed { task: None }).await };

        let mut change = Change::lock(tx, write, &id).await?;
        sql("INSERT INTO claims (task, expires_at) VALUES ($1, $2) ON CONFLICT (task) DO UPDATE SET expires_at = $2")
            .bind(&id)
            .bind(&(change.tx.now.0 + LASTS_MS))
            .run(&mut change.tx)
            .await?;
        change.record(Event::Claimed);
        change.settle_with(|task| Claimed { task: Some(task) }).await
    }
}

/// Returns whether it was claimed.
pub(in crate::tasks) async fn release(db: &mut AnyConnection, id: &TaskId) -> Result<bool> {
    Ok(sql("DELETE FROM claims WHERE task = $1").bind(id).run(db).await? > 0)
}
