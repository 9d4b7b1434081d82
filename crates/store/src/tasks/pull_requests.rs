//! A task's pull request, and the comment there that holds its summary.

use proofboard_api::{history::Event, tasks::TaskSummary};
use proofboard_domain::ids::{Digest, Revision, TaskId};
use sqlx::AnyConnection;

use super::{Change, landings};
use crate::{Host, Result, Store, Write, blobs::digest_of, sql::sql};

pub struct PullRequest {
    pub url: String,
    pub undelivered_head: Option<Revision>,
    /// The host's id of the summary comment.
    pub comment: Option<i64>,
    digest: Option<Digest>,
}

impl PullRequest {
    pub fn says(&self, text: &str) -> bool {
        self.digest == Some(digest_of(text.as_bytes()))
    }
}

impl Store {
    pub async fn link_pull_request(&self, write: &Write, id: &TaskId, url: Option<String>) -> Result<TaskSummary> {
        link(self.change(write, id).await?, url).await
    }

    /// A task with no open one is linked first, if the host has told of one whose head is its delivery.
    pub async fn pull_request(&self, host: &Host, id: &TaskId) -> Result<Option<PullRequest>> {
        let mut change = self.change(&Write::by_the_server(), id).await?;
        let head = landings::delivered(&mut change.tx, id).await?;
        let wanted = sql("SELECT url
                          FROM open_pull_requests
                          WHERE destination = $1 AND head = $2 AND NOT EXISTS (
                              SELECT 1 FROM pull_requests own
                              WHERE task = $3
                                AND (own.url IS NULL OR own.url IN (SELECT url FROM open_pull_requests WHERE destination = $1))
                          )
                          ORDER BY url");
        match wanted.bind(&host.id).bind_or_empty(head).bind(id).optional(&mut change.tx, |row| row.get("url")).await? {
            Some(url) => drop(link(change, Some(url)).await?),
            None => drop(change),
        }
        let db = &mut *self.reader().await?;
        let undelivered_head = undelivered_head(db, id).await?;
        sql("SELECT * FROM pull_requests WHERE task = $1 AND url IS NOT NULL")
            .bind(id)
            .optional(db, |row| {
                Ok(PullRequest {
                    url: row.get("url")?,
                    undelivered_head: undelivered_head.clone(),
                    comment: row.optional("comment")?,
                    digest: row.optional("digest")?,
                })
            })
            .await
    }

    pub async fn note_comment(&self, id: &TaskId, on: &PullRequest, comment: i64, text: &str) -> Result<()> {
        let mut tx = self.begin(None).await?;
        let update = sql("UPDATE pull_requests SET comment = $1, digest = $2 WHERE task = $3 AND url = $4");
        update.bind(&comment).bind(&digest_of(text.as_bytes())).bind(id).bind(&on.url).run(&mut tx).await?;
        tx.commit(()).await
    }
}

async fn link(mut change: Change, new: Option<String>) -> Result<TaskSummary> {
    if url(&mut change.tx, &change.task.id).await? != new {
        sql("INSERT INTO pull_requests (task, url) VALUES ($1, $2)
             ON CONFLICT (task) DO UPDATE SET url = $2, comment = NULL, digest = NULL")
        .bind(&change.task.id)
        .bind_optional(new.as_ref())
        .run(&mut change.tx)
        .await?;
        change.record(Event::PullRequestLinked { url: new });
    }
    change.settle().await
}

pub(super) async fn url(db: &mut AnyConnection, id: &TaskId) -> Result<Option<String>> {
    let linked = sql("SELECT url FROM pull_requests WHERE task = $1 AND url IS NOT NULL");
    linked.bind(id).optional(db, |row| row.get("url")).await
}

/// The head of the task's open pull request, if the task has never delivered that.
pub(crate) async fn undelivered_head(db: &mut AnyConnection, id: &TaskId) -> Result<Option<Revision>> {
    sql("SELECT head
         FROM pull_requests JOIN open_pull_requests USING (url) JOIN destinations ON destinations.id = destination
         WHERE task = $1 AND project = $2 AND head NOT IN (SELECT head FROM deliveries WHERE task = $1)")
    .bind(id)
    .bind(&id.project)
    .optional(db, |row| row.get("head"))
    .await
}
