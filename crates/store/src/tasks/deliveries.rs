//! Revisions offered for a task. The latest is the one that the gates look at.

use proofboard_api::{
    Page, Paging,
    deliveries::{DeliveryEntry, NewDelivery},
    history::Event,
    tasks::TaskSummary,
};
use proofboard_domain::{
    accounts::Actor,
    contract::Contract,
    diffs::FileDiff,
    facts::{Delivery, Position, SpecStatus, Stamp},
    flags::Sign,
    ids::{AccountId, Digest, Revision, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{Change, approvals, change_requests, combinations, flags, handoffs, links, threads};
use crate::{
    Error, Result, Store, Write,
    sql::{Row, sql},
};

impl Store {
    pub async fn deliveries(&self, reader: AccountId, id: &TaskId, paging: Paging) -> Result<Page<DeliveryEntry>> {
        let db = &mut *self.reader().await?;
        super::find(db, id).await?;
        let reviewed = reviewed_by(db, id, reader).await?;
        sql("SELECT *
             FROM deliveries JOIN actors USING (account)
             WHERE task = $1 AND task_version < $2
               AND task_version IN (SELECT MAX(task_version) FROM deliveries WHERE task = $1 GROUP BY head)
             ORDER BY task_version DESC
             LIMIT $3")
        .bind(id)
        .bind(&paging.after.unwrap_or(i64::MAX))
        .page(db, paging, "task_version", |row| {
            Ok(DeliveryEntry { reviewed: reviewed.contains(&row.get("head")?), delivery: read(row)? })
        })
        .await
    }

    pub async fn deliver(&self, write: &Write, id: &TaskId, new: NewDelivery) -> Result<TaskSummary> {
        let (made_at, offer) = (new.made_at, self.read_offer(id, new).await?);
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Build..=Stage::Review, "delivery")?;

        let (facts, delivery) = (change.facts().await?, offer.delivery(change.stamp.clone()));
        let is_repeat = facts.delivery.as_ref().is_some_and(|last| {
            (&last.position, &last.diff, last.added.by.id) == (&delivery.position, &delivery.diff, change.stamp.by.id)
                && facts.send_backs.last().is_none_or(|back| !back.added.is_after(&last.added))
        });
        let is_newer = |last: &&Delivery| made_at.is_some_and(|made_at| last.added.task_version > made_at);
        if let Some(newer) = facts.delivery.as_ref().filter(is_newer).filter(|_| !is_repeat) {
            let (late, newer) = (delivery.position.head.short(), newer.position.head.short());
            return Err(Error::conflict(format!("{late} comes too late: {newer} has been delivered for {id} since.")));
        } else if !is_repeat {
            insert(&mut change, &delivery, &offer.files).await?;
            let Position { head, base, .. } = delivery.position.clone();
            change.record(Event::Delivered { head, base, files: delivery.files });
        }
        links::inclusions::record(&mut change, &facts.needs, &offer).await?;
        // A repeat may be read under a newer spec.
        flags::raise_for(&mut change, &delivery, &facts.target, offer.signs).await?;
        change.settle().await
    }

    /// Before the write begins, so that no other write waits on it.
    pub(super) async fn read_offer(&self, id: &TaskId, new: NewDelivery) -> Result<Offer> {
        let NewDelivery { position, diff, wide_diff, parts, .. } = new;
        self.require_uploaded(id, &diff).await?;
        let (files, fingerprint) = self.measure_diff(&diff).await?;
        let contract = match handoffs::last_handoff(&mut *self.reader().await?, id).await? {
            Some(SpecStatus::HandedOff { contract, .. }) => *contract,
            _ => Contract::default(),
        };
        let signs = self.read_for_shortcuts(&diff, wide_diff, contract).await;
        self.drop_if_erased(id, &diff).await?;
        if position.head == position.base && !files.is_empty() {
            return Err(Error::invalid("The head and the base are the same revision, so their diff must be empty."));
        }
        Ok(Offer { position, diff, fingerprint, files, parts, signs: signs? })
    }
}

/// A delivery that has been read, and is not yet stored.
pub(super) struct Offer {
    pub position: Position,
    diff: Digest,
    pub fingerprint: Digest,
    pub files: Vec<FileDiff>,
    /// The heads of the parts that it holds.
    pub parts: Vec<Revision>,
    pub signs: Vec<Sign>,
}

impl Offer {
    pub fn delivery(&self, added: Stamp) -> Delivery {
        Delivery {
            position: self.position.clone(),
            diff: self.diff.clone(),
            fingerprint: self.fingerprint.clone(),
            files: self.files.len() as u32,
            lines_added: self.files.iter().map(|file| file.added).sum(),
            lines_removed: self.files.iter().map(|file| file.removed).sum(),
            added,
        }
    }
}

pub(super) async fn insert(change: &mut Change, delivery: &Delivery, files: &[FileDiff]) -> Result<()> {
    links::overlaps::rewrite(change, files).await?;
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
        .optional(db, read)
        .await
}

/// The last delivery of this revision or, with none named, of any.
pub(super) async fn find(db: &mut AnyConnection, id: &TaskId, head: Option<&Revision>) -> Result<Delivery> {
    super::find(db, id).await?;
    let Some(head) = head else {
        return latest(db, id).await?.ok_or_else(|| Error::not_found(format!("{id} has no delivery yet.")));
    };
    sql("SELECT *
         FROM deliveries JOIN actors USING (account)
         WHERE task = $1 AND head = $2
         ORDER BY task_version DESC
         LIMIT 1")
    .bind(id)
    .bind(head)
    .optional(db, read)
    .await?
    .ok_or_else(|| Error::not_found(format!("{} was never delivered for {id}.", head.short())))
}

/// The diff of a delivered revision, or the effective diff of a merged one.
pub(super) async fn diff_of(db: &mut AnyConnection, id: &TaskId, revision: Option<&Revision>) -> Result<Digest> {
    match combinations::diffs(db, id).await?.into_iter().find(|(merged, _)| Some(merged) == revision) {
        Some((_, diff)) => Ok(diff),
        None => Ok(find(db, id, revision).await?.diff),
    }
}

/// Every delivered or merged revision, with each diff that it has had.
pub(super) async fn diffs(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<(Revision, Digest)>> {
    let delivered = sql("SELECT DISTINCT head, diff FROM deliveries WHERE task = $1").bind(id);
    let delivered = delivered.all(db, |row| Ok((row.get("head")?, row.get("diff")?))).await?;
    Ok([delivered, combinations::diffs(db, id).await?].concat())
}

pub(super) async fn builders(db: &mut AnyConnection, id: &TaskId, delivery: &Delivery) -> Result<Vec<Actor>> {
    sql("SELECT DISTINCT party.*
         FROM deliveries
         JOIN accounts AS builder ON builder.id = deliveries.account
         JOIN actors AS party ON party.account IN (builder.id, builder.owner, deliveries.owner)
         WHERE task = $1 AND (head = $2 OR fingerprint = $3)
         ORDER BY party.account")
    .bind(id)
    .bind(&delivery.position.head)
    .bind(&delivery.fingerprint)
    .all(db, Row::actor)
    .await
}

/// The revisions on which this account approved, asked for changes or commented.
async fn reviewed_by(db: &mut AnyConnection, id: &TaskId, account: AccountId) -> Result<Vec<Revision>> {
    let approvals = approvals::all(db, id).await?.into_iter().filter(|approval| approval.added.by.id == account);
    let requests = change_requests::all(db, id).await?.into_iter().filter(|request| request.added.by.id == account);
    let commented = threads::revisions_commented_by(db, id, account).await?;
    Ok(approvals.filter_map(|it| it.seen.revision).chain(requests.map(|it| it.revision)).chain(commented).collect())
}

fn read(row: &Row) -> Result<Delivery> {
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
}
