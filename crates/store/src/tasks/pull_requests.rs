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
        let mut change = self.change(write, id).await?;
        link(&mut change, url).await?;
        change.settle().await
    }

    /// Links a task with no open one, if the host has told of one whose head is its delivery, and journals a new head.
    pub async fn match_pull_request(&self, host: &Host, id: &TaskId) -> Result<()> {
        let mut change = self.change(&Write::by_the_server(), id).await?;
        let found = with_delivered_head(&mut change.tx, host, id).await?;
        let is_linked = found.is_some() && link(&mut change, found).await?;
        let has_moved = note_move(&mut change).await?;
        if is_linked || has_moved {
            change.settle().await?;
        }
        Ok(())
    }

    pub async fn pull_request(&self, id: &TaskId) -> Result<Option<PullRequest>> {
        let db = &mut *self.reader().await?;
        let Some(row) =
            sql("SELECT * FROM pull_requests WHERE task = $1 AND url IS NOT NULL").bind(id).rows(db).await?.pop()
        else {
            return Ok(None);
        };
        let (url, comment, digest) = (row.get("url")?, row.optional("comment")?, row.optional("digest")?);
        Ok(Some(PullRequest { url, undelivered_head: undelivered_head(db, id).await?, comment, digest }))
    }

    pub async fn note_comment(&self, id: &TaskId, on: &PullRequest, comment: i64, text: &str) -> Result<()> {
        let mut tx = self.begin(None).await?;
        let update = sql("UPDATE pull_requests SET comment = $1, digest = $2 WHERE task = $3 AND url = $4");
        update.bind(&comment).bind(&digest_of(text.as_bytes())).bind(id).bind(&on.url).run(&mut tx).await?;
        tx.commit(()).await
    }
}

async fn with_delivered_head(db: &mut AnyConnection, host: &Host, id: &TaskId) -> Result<Option<String>> {
    sql("SELECT url
         FROM open_pull_requests
         WHERE destination = $1 AND head = $2 AND NOT EXISTS (
             SELECT 1 FROM pull_requests own
             WHERE task = $3 AND (own.url IS NULL OR own.url IN (SELECT url FROM open_pull_requests WHERE destination = $1))
         )
         ORDER BY url")
    .bind(&host.id)
    .bind_or_empty(landings::delivered(db, id).await?)
    .bind(id)
    .optional(db, |row| row.get("url"))
    .await
}

async fn link(change: &mut Change, new: Option<String>) -> Result<bool> {
    let is_new = url(&mut change.tx, &change.task.id).await? != new;
    if is_new {
        sql("INSERT INTO pull_requests (task, url) VALUES ($1, $2)
             ON CONFLICT (task) DO UPDATE SET url = $2, moved_to = NULL, comment = NULL, digest = NULL")
        .bind(&change.task.id)
        .bind_optional(new.as_ref())
        .run(&mut change.tx)
        .await?;
        change.record(Event::PullRequestLinked { url: new });
    }
    Ok(is_new)
}

/// A head that has been delivered since needs no entry, for the delivery has one.
async fn note_move(change: &mut Change) -> Result<bool> {
    let id = &change.task.id;
    let head = undelivered_head(&mut change.tx, id).await?;
    let told = sql("SELECT moved_to
                    FROM pull_requests
                    WHERE task = $1 AND moved_to IS NOT NULL
                      AND moved_to NOT IN (SELECT head FROM deliveries WHERE task = $1)");
    let is_new = told.bind(id).optional(&mut change.tx, |row| row.get("moved_to")).await? != head;
    if is_new {
        let update = sql("UPDATE pull_requests SET moved_to = $1 WHERE task = $2");
        update.bind_optional(head.as_ref()).bind(id).run(&mut change.tx).await?;
        change.record(Event::PullRequestMoved { head });
    }
    Ok(is_new)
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
