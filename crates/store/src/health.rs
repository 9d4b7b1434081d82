//! What an operator's monitoring asks of the store.

use proofboard_domain::{ids::EntryId, stage::Stage};

use crate::{Result, Store, journal, lists::tallies, now, sql::sql};

/// Of the whole store, so every replica gives the same.
pub struct Levels {
    pub tasks: Vec<(Stage, i64)>,
    pub journal_head: EntryId,
    pub waiting_jobs: i64,
    pub waiting_dispatches: i64,
    pub failed_dispatches: i64,
}

impl Store {
    /// Whether the database and the blob store both answer, and belong together.
    pub async fn probe(&self) -> Result<()> {
        self.require_own_blobs().await.map(drop)
    }

    pub async fn levels(&self) -> Result<Levels> {
        let db = &mut *self.reader().await?;
        let projects = sql("SELECT key FROM projects").all(db, |row| row.get("key")).await?;
        let columns = tallies::totals(db, &projects).await?.columns;
        let tasks =
            Stage::ALL.iter().map(|stage| (*stage, columns.get(stage).map_or(0, |total| i64::from(*total)))).collect();
        let (journal_head, _) = journal::head(db).await?;
        let counts = sql("SELECT (SELECT COUNT(*) FROM jobs WHERE COALESCE(expires_at, 0) <= $1) AS jobs,
                                 (SELECT COUNT(*) FROM outbox WHERE due_at IS NOT NULL) AS waiting,
                                 (SELECT COUNT(*) FROM outbox WHERE due_at IS NULL AND is_sent = 0) AS failed");
        let (waiting_jobs, waiting_dispatches, failed_dispatches) =
            counts.bind(&now()).one(db, |row| Ok((row.get("jobs")?, row.get("waiting")?, row.get("failed")?))).await?;
        Ok(Levels { tasks, journal_head, waiting_jobs, waiting_dispatches, failed_dispatches })
    }
}
