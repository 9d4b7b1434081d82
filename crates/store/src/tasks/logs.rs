//! Reads a check's log for a reviewer, a page of lines at a time.

use proofboard_api::{
    Page,
    checks::{LogQuery, MAX_OUTPUT_BYTES},
};
use proofboard_domain::{
    ids::{CheckId, Digest, TaskId},
    logs::LogLine,
};
use proofboard_evidence::logs;

use super::checks;
use crate::{Error, Result, Store, error::blocking};

const PAGE_LINES: usize = 1000;

impl Store {
    pub async fn log(&self, id: &TaskId, check: CheckId, query: LogQuery) -> Result<Page<LogLine>> {
        let digest = self.log_digest(id, check, query.base).await?;
        let bytes = self.read_blob("log", &digest, MAX_OUTPUT_BYTES).await?;
        let start = query.after.unwrap_or(0).max(0);
        blocking(move || {
            let mut lines = logs::lines(&bytes).skip(start as usize);
            let items = lines.by_ref().take(PAGE_LINES).collect();
            Page { items, next: lines.next().map(|_| start + PAGE_LINES as i64) }
        })
        .await
    }

    pub async fn log_digest(&self, id: &TaskId, check: CheckId, on_base: bool) -> Result<Digest> {
        let found = checks::find(&mut *self.reader().await?, id, check).await?;
        let run = if on_base { found.base_run } else { Some(found.run) };
        run.map(|run| run.log)
            .ok_or_else(|| Error::not_found(format!("Check {check} of {id} did not run on the base.")))
    }
}
