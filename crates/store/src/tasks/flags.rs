//! Flags belong to a revision and its base, or to its diff, so delivering it again does not shed them.

use proofboard_api::{history::Event, specs::Reason, tasks::TaskSummary};
use proofboard_domain::{
    facts::{Delivery, Flag, Position},
    flags::Sign,
    ids::{Digest, FlagId, Revision, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::Change;
use crate::{Error, Result, Store, Write, sql::sql, text};

impl Store {
    pub async fn accept_flag(&self, write: &Write, id: &TaskId, flag: FlagId, why: Reason) -> Result<TaskSummary> {
        let reason = text::remark("reason", &why.reason)?;
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Verify..=Stage::Review, "acceptance of a flag")?;
        let found = change.facts().await?.flags.into_iter().find(|each| each.id == flag);
        let found =
            found.ok_or_else(|| Error::not_found(format!("The latest delivery of {id} has no flag {flag}.")))?;

        if found.accepted.is_none() {
            sql("INSERT INTO flag_acceptances (task, flag, reason, account, at, task_version)
                 VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(id)
            .bind(&flag)
            .bind(&reason)
            .bind_stamp(&change.stamp)
            .run(&mut change.tx)
            .await?;
            change.record(Event::FlagAccepted { code: found.sign.code, reason });
        }
        change.settle().await
    }
}

/// What a delivery's position and diff show, unless that is known already.
pub(super) async fn raise_for(change: &mut Change, delivery: &Delivery, target: &str, read: Vec<Sign>) -> Result<()> {
    let Position { head, base, merge_base, .. } = &delivery.position;
    let known = of(&mut change.tx, &change.task.id, delivery).await?;
    let chosen = Sign::base_chosen(base, merge_base, target);
    if let Some(sign) = chosen.filter(|sign| known.iter().all(|flag| flag.sign.code != sign.code)) {
        raise(change, head, base, sign).await?;
    }
    for sign in read.into_iter().filter(|sign| !is_among(sign, &known)) {
        insert(change, head, base, Some(&delivery.fingerprint), sign).await?;
    }
    Ok(())
}

pub(super) async fn raise_once(change: &mut Change, delivery: &Delivery, sign: Sign) -> Result<()> {
    if is_among(&sign, &of(&mut change.tx, &change.task.id, delivery).await?) {
        return Ok(());
    }
    raise(change, &delivery.position.head, &delivery.position.base, sign).await
}

pub(super) async fn raise(change: &mut Change, head: &Revision, base: &Revision, sign: Sign) -> Result<()> {
    insert(change, head, base, None, sign).await
}

/// A rebase may have moved its lines.
fn is_among(sign: &Sign, known: &[Flag]) -> bool {
    known.iter().any(|Flag { sign: it, .. }| (it.code, &it.path, &it.detail) == (sign.code, &sign.path, &sign.detail))
}

async fn insert(
    change: &mut Change,
    head: &Revision,
    base: &Revision,
    diff: Option<&Digest>,
    sign: Sign,
) -> Result<()> {
    sql("INSERT INTO flags (task, id, head, base, fingerprint, sign)
         VALUES ($1, (SELECT COALESCE(MAX(id), 0) + 1 FROM flags WHERE task = $1), $2, $3, $4, $5)")
    .bind(&change.task.id)
    .bind(head)
    .bind(base)
    .bind_optional(diff)
    .bind_json(&sign)
    .run(&mut change.tx)
    .await?;
    change.record(Event::FlagRaised { sign: Sign { hunk: None, ..sign } });
    Ok(())
}

/// Hunks are pieces of diffs, so they go when one of those is erased.
pub(super) async fn forget_hunks(change: &mut Change) -> Result<()> {
    let select = sql("SELECT id, sign FROM flags WHERE task = $1").bind(&change.task.id);
    let flags: Vec<(FlagId, Sign)> = select.all(&mut change.tx, |row| Ok((row.get("id")?, row.json("sign")?))).await?;
    for (id, sign) in flags {
        let update =
            sql("UPDATE flags SET sign = $1 WHERE task = $2 AND id = $3").bind_json(&Sign { hunk: None, ..sign });
        update.bind(&change.task.id).bind(&id).run(&mut change.tx).await?;
    }
    Ok(())
}

pub(super) async fn of(db: &mut AnyConnection, id: &TaskId, delivery: &Delivery) -> Result<Vec<Flag>> {
    sql("SELECT *
         FROM flags
         LEFT JOIN flag_acceptances ON flag_acceptances.task = flags.task AND flag = id
         LEFT JOIN actors USING (account)
         WHERE flags.task = $1 AND ((head = $2 AND base = $3) OR fingerprint = $4)
         ORDER BY id")
    .bind(id)
    .bind(&delivery.position.head)
    .bind(&delivery.position.base)
    .bind(&delivery.fingerprint)
    .all(db, |row| {
        let accepted = row.optional_actor()?.map(|_| row.reasoned()).transpose()?;
        Ok(Flag { id: row.get("id")?, sign: row.json("sign")?, accepted })
    })
    .await
}
