//! The tail of what a loop's agent prints. Sending it is also how a loop shows that it is alive, and learns of Stop.

use proofboard_api::{
    checks::{FollowOutputQuery, LiveOutput, NewOutput},
    loops::Pulse,
};
use proofboard_domain::{
    ids::{LoopId, TaskId},
    loops::EndCause,
};

use super::loops;
use crate::{
    Result, Store, Write,
    sql::sql,
    tasks::{self, Change, live},
};

impl Store {
    /// Unless the loop was thought lost, it has no journal entry. It keeps no idempotency key.
    pub async fn report_loop(&self, write: &Write, id: &TaskId, number: LoopId, new: NewOutput) -> Result<Pulse> {
        live::check_size(&new)?;
        let mut change = self.change(&Write { key: None, ..write.clone() }, id).await?;
        if let Some(ending) = loops::revive(&mut change, number).await? {
            return change.settle_with(|_| Pulse { stop: Some(ending) }).await;
        }
        let db = &mut change.tx;
        let (appends, stopping): (i64, bool) = sql("UPDATE loops SET heard_at = $1, appends = appends + $2
                                                    WHERE task = $3 AND id = $4
                                                    RETURNING appends, stopping")
        .bind(&db.now)
        .bind(&!new.text.is_empty())
        .bind(id)
        .bind(&number)
        .one(db, |row| Ok((row.get("appends")?, row.get("stopping")?)))
        .await?;
        if !new.text.is_empty() {
            let insert = sql("INSERT INTO loop_output (task, id, number, body) VALUES ($1, $2, $3, $4)");
            insert.bind(id).bind(&number).bind(&appends).bind(&new.text).run(db).await?;
            let trim = sql("DELETE FROM loop_output WHERE task = $1 AND id = $2 AND number <= $3");
            trim.bind(id).bind(&number).bind(&(appends - live::KEPT_APPENDS)).run(db).await?;
        }
        let stop = match &change.task.hold {
            _ if stopping => Some(EndCause::Stopped.because("Someone pressed Stop.")),
            Some(hold) if hold.kind.is_off_the_board() => Some(EndCause::Stopped.because(hold.to_string())),
            _ => None,
        };
        change.settle_with(|_| Pulse { stop }).await
    }

    pub async fn follow_loop(&self, id: &TaskId, number: LoopId, query: FollowOutputQuery) -> Result<LiveOutput> {
        let db = &mut *self.database.snapshot().await?;
        tasks::find(db, id).await?;
        let running = sql("SELECT id FROM loops WHERE task = $1 AND id = $2 AND heard_at IS NOT NULL");
        let is_running = running.bind(id).bind(&number).optional(db, |_| Ok(())).await?.is_some();
        live::tail(db, live::newest!("loop_output", "id").bind(id).bind(&number), query, is_running).await
    }
}

pub(in crate::tasks) async fn forget(change: &mut Change) -> Result<()> {
    sql("DELETE FROM loop_output WHERE task = $1").bind(&change.task.id).run(&mut change.tx).await.map(drop)
}
