//! Change requests, which hold the gate to Done until their author approves or an admin closes them.

use proofboard_api::{history::Event, reviews::NewChangeRequest, specs::Reason, tasks::TaskSummary};
use proofboard_domain::{
    facts::{ChangeRequest, Stamp},
    ids::{ChangeRequestId, TaskId},
    stage::Stage,
    words,
};
use sqlx::AnyConnection;

use super::{Change, deliveries, threads};
use crate::{Error, Result, Store, Write, sql::sql, text};

impl Store {
    pub async fn request_changes(&self, write: &Write, id: &TaskId, new: NewChangeRequest) -> Result<TaskSummary> {
        let mut change = self.change(write, id).await?;
        let (revision, comment) = (new.revision, what_to_change(&mut change, &new.comment).await?);
        change.require_stage(Stage::Build..=Stage::Review, "change request")?;
        if deliveries::latest(&mut change.tx, id).await?.is_none_or(|delivery| delivery.position.head != revision) {
            let seen = revision.short();
            return Err(Error::conflict(format!("{seen} is not the latest delivery of {id}. Read that one first.")));
        }

        sql("INSERT INTO change_requests (task, id, revision, comment, account, at, task_version)
             VALUES ($1, (SELECT COALESCE(MAX(id), 0) + 1 FROM change_requests WHERE task = $1), $2, $3, $4, $5, $6)")
        .bind(id)
        .bind(&revision)
        .bind(&comment)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
        change.record(Event::ChangesRequested { revision, comment });
        change.settle().await
    }

    pub async fn close_change_request(
        &self,
        write: &Write,
        id: &TaskId,
        request: ChangeRequestId,
        why: Reason,
    ) -> Result<TaskSummary> {
        let reason = text::remark("reason", &why.reason)?;
        let mut change = self.change(write, id).await?;
        let found = all(&mut change.tx, id).await?.into_iter().find(|each| each.id == request);
        let found = found.ok_or_else(|| Error::not_found(format!("{id} has no change request {request}.")))?;
        if found.closed.is_none() {
            close(&mut change, request).await?;
            change.record(Event::ChangeRequestClosed { author: found.added.by, reason });
        }
        change.settle().await
    }
}

/// A reviewer who has commented on the lines need not say it again.
async fn what_to_change(change: &mut Change, comment: &str) -> Result<String> {
    if !comment.trim().is_empty() {
        return text::remark("comment", comment);
    }
    let open = threads::open(&mut change.tx, &change.task.id).await?;
    match open.iter().filter(|thread| thread.comments.iter().any(|it| it.added.by.id == change.stamp.by.id)).count() {
        0 => Err(Error::invalid("Say in the comment what to change.")),
        own => Ok(format!("See the {} on the diff.", words::count(own, "open thread"))),
    }
}

pub(super) async fn close(change: &mut Change, request: ChangeRequestId) -> Result<()> {
    sql("INSERT INTO change_request_closures (task, request, account, at, task_version) VALUES ($1, $2, $3, $4, $5)")
        .bind(&change.task.id)
        .bind(&request)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await
        .map(drop)
}

pub(super) async fn all(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<ChangeRequest>> {
    let closures: Vec<(ChangeRequestId, Stamp)> =
        sql("SELECT * FROM change_request_closures JOIN actors USING (account) WHERE task = $1")
            .bind(id)
            .all(db, |row| Ok((row.get("request")?, row.stamp()?)))
            .await?;
    sql("SELECT * FROM change_requests JOIN actors USING (account) WHERE task = $1 ORDER BY id")
        .bind(id)
        .all(db, |row| {
            let id = row.get("id")?;
            let closed = closures.iter().find(|(request, _)| *request == id).map(|(_, stamp)| stamp.clone());
            let (revision, comment) = (row.get("revision")?, row.get("comment")?);
            Ok(ChangeRequest { id, revision, comment, added: row.stamp()?, closed })
        })
        .await
}
