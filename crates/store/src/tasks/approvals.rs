//! Approvals. Each names what the approver saw, and is refused if that is no longer what is on offer.

use proofboard_api::{history::Event, reviews::NewApproval, tasks::TaskSummary};
use proofboard_domain::{
    accounts::Caller,
    facts::{Approval, Facts},
    ids::TaskId,
    stage::Stage,
};
use sqlx::AnyConnection;

use super::change_requests;
use crate::{Error, Result, Store, Write, sql::sql, text};

impl Store {
    pub async fn approve(&self, write: &Write, id: &TaskId, new: NewApproval) -> Result<TaskSummary> {
        let (mut seen, comment) = (new.seen, text::optional_remark("comment", &new.comment)?);
        let mut change = self.change(write, id).await?;
        let facts = change.facts().await?;
        if let Some(now) = facts.seen() {
            if let Some(difference) = seen.change_since(&now) {
                let detail = format!("{id} has changed since you looked: {difference}. Look again, then approve.");
                return Err(Error::conflict(detail));
            }
            // Evidence is numbered in order, so an id past the newest is one that nobody can have seen.
            seen.flags = now.flags;
            seen.checks.retain(|check| Some(check) <= now.checks.iter().max());
            seen.attachments.retain(|file| Some(file) <= now.attachments.iter().max());
        }
        change.require_stage(Stage::Review..=Stage::Review, "approval")?;
        require_independence(&facts, &write.caller)?;

        sql("INSERT INTO approvals (task, id, seen, comment, account, at, task_version)
             VALUES ($1, (SELECT COALESCE(MAX(id), 0) + 1 FROM approvals WHERE task = $1), $2, $3, $4, $5, $6)")
        .bind(id)
        .bind_json(&seen)
        .bind(&comment)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
        for request in facts.open_change_requests().filter(|request| request.added.by.id == write.caller.account.id) {
            change_requests::close(&mut change, request.id).await?;
        }
        let (revision, spec_version, moved_tip) = (seen.revision, seen.spec_version, seen.moved_tip);
        change.record(Event::Approved { revision, spec_version, moved_tip, comment });
        change.settle().await
    }
}

pub(super) fn require_independence(facts: &Facts, caller: &Caller) -> Result<()> {
    if facts.may_approve(caller.account.id) {
        return Ok(());
    }
    Err(Error::forbidden(format!(
        "This project asks for a reviewer who neither built the revision nor owns the agent that did. \
         Ask someone else to review {}.",
        facts.id
    )))
}

/// Each person's latest.
pub(super) async fn latest(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Approval>> {
    sql("SELECT *
         FROM approvals JOIN actors USING (account)
         WHERE task = $1 AND id IN (SELECT MAX(id) FROM approvals WHERE task = $1 GROUP BY account)
         ORDER BY id")
    .bind(id)
    .all(db, |row| {
        Ok(Approval { id: row.get("id")?, seen: row.json("seen")?, comment: row.get("comment")?, added: row.stamp()? })
    })
    .await
}
