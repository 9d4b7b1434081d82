//! Revisions offered for a task. The latest is the one that the gates look at.

use proofboard_api::{deliveries::NewDelivery, history::Event, tasks::TaskSummary};
use proofboard_domain::{
    facts::{Delivery, Position},
    flags::Sign,
    ids::{AccountId, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{Change, flags};
use crate::{Error, Result, Store, Write, sql::sql};

impl Store {
    pub async fn deliver(&self, write: &Write, id: &TaskId, new: NewDelivery) -> Result<TaskSummary> {
        let NewDelivery { position, diff } = new;
        let (files, fingerprint) = self.read_diff(&diff).await?;
        if position.head == position.base && !files.is_empty() {
            return Err(Error::invalid("The head and the base are the same revision, so their diff must be empty."));
        }
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Build..=Stage::Review, "delivery")?;

        let facts = change.facts().await?;
        let is_repeat = facts.delivery.as_ref().is_some_and(|last| {
            let sent_back =
                facts.send_backs.last().is_some_and(|back| back.added.task_version > last.added.task_version);
            last.position == position && last.diff == diff && last.added.by.id == change.stamp.by.id && !sent_back
        });
        if is_repeat {
            return change.settle().await;
        }

        let delivery = Delivery {
            position,
            diff,
            fingerprint,
            files: files.len() as u32,
            lines_added: files.iter().map(|file| file.added).sum(),
            lines_removed: files.iter().map(|file| file.removed).sum(),
            added: change.stamp.clone(),
        };
        insert(&mut change, &delivery).await?;

        let Position { head, base, merge_base, .. } = &delivery.position;
        change.record(Event::Delivered { head: head.clone(), base: base.clone(), files: delivery.files });
        if let Some(sign) = Sign::base_chosen(base, merge_base, &facts.target) {
            let known = flags::of(&mut change.tx, id, head, base).await?;
            if !known.iter().any(|flag| flag.sign.code == sign.code) {
                flags::raise(&mut change, head, base, sign).await?;
            }
        }
        change.settle().await
    }
}

async fn insert(change: &mut Change, delivery: &Delivery) -> Result<()> {
    let Position { head, base, merge_base, tip } = &delivery.position;
    sql("INSERT INTO deliveries (
             task, head, base, merge_base, tip, diff, fingerprint, files, lines_added, lines_removed,
             account, at, task_version, owner
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, (SELECT owner FROM accounts WHERE id = $11))")
    .bind(&change.task.id)
    .bind(head)
    .bind(base)
    .bind(merge_base)
    .bind(tip)
    .bind(&delivery.diff)
    .bind(&delivery.fingerprint)
    .bind(&delivery.files)
    .bind(&delivery.lines_added)
    .bind(&delivery.lines_removed)
    .bind_stamp(&delivery.added)
    .run(&mut change.tx)
    .await
    .map(drop)
}

pub(super) async fn latest(db: &mut AnyConnection, id: &TaskId) -> Result<Option<Delivery>> {
    sql("SELECT * FROM deliveries JOIN actors USING (account) WHERE task = $1 ORDER BY task_version DESC LIMIT 1")
        .bind(id)
        .optional(db, |row| {
            Ok(Delivery {
                position: Position {
                    head: row.get("head")?,
                    base: row.get("base")?,
                    merge_base: row.get("merge_base")?,
                    tip: row.get("tip")?,
                },
                diff: row.get("diff")?,
                fingerprint: row.get("fingerprint")?,
                files: row.get("files")?,
                lines_added: row.get("lines_added")?,
                lines_removed: row.get("lines_removed")?,
                added: row.stamp()?,
            })
        })
        .await
}

pub(super) async fn builders(db: &mut AnyConnection, id: &TaskId, delivery: &Delivery) -> Result<Vec<AccountId>> {
    let parties = sql("SELECT DISTINCT account, owner, account_owner
                       FROM deliveries JOIN actors USING (account)
                       WHERE task = $1 AND (head = $2 OR fingerprint = $3)")
    .bind(id)
    .bind(&delivery.position.head)
    .bind(&delivery.fingerprint)
    .all(db, |row| Ok([row.optional("account")?, row.optional("owner")?, row.optional("account_owner")?]))
    .await?;
    Ok(parties.into_iter().flatten().flatten().collect())
}
