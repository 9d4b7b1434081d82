//! Checks. A client sends exit status and output, and the verdict is worked out here.

use std::collections::BTreeSet;

use proofboard_api::{Page, Paging, checks::NewCheck, history::Event, tasks::Failures};
use proofboard_domain::{
    checks::{EvidenceLevel, Judgement, Verdict},
    contract::Criterion,
    facts::{Check, Run},
    flags::Sign,
    ids::{CheckId, Digest, Revision, SpecVersion, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{Change, TaskRow, erasures, flags, handoffs, running};
use crate::{
    Error, Result, Store, Write,
    sql::{Row, sql},
};

const LISTED_FILES: usize = 100;

impl Store {
    pub async fn checks(&self, id: &TaskId, paging: Paging) -> Result<Page<Check>> {
        let db = &mut *self.reader().await?;
        super::find(db, id).await?;
        sql("SELECT * FROM checks JOIN actors USING (account) WHERE task = $1 AND id < $2 ORDER BY id DESC LIMIT $3")
            .bind(id)
            .bind(&paging.after.unwrap_or(i64::MAX))
            .page(db, paging, "id", read)
            .await
    }

    pub async fn check(&self, id: &TaskId, check: CheckId) -> Result<Check> {
        find(&mut *self.reader().await?, id, check).await
    }

    pub async fn add_check(&self, write: &Write, id: &TaskId, mut new: NewCheck) -> Result<Check> {
        // Output is read and judged before the write begins, so that no other write waits on it.
        let criterion = criterion_of(&mut *self.reader().await?, id, &new).await?;
        let command = criterion.command.clone().unwrap_or_default();
        let runs = [&new.run].into_iter().chain(&new.base_run);
        let blobs: BTreeSet<Digest> = runs.flat_map(Run::blobs).cloned().collect();
        for blob in &blobs {
            self.require_uploaded(id, blob).await?;
        }
        let is_maimed = erasures::has_changed(&mut *self.reader().await?, id, &criterion).await?;
        let mut judgement = self.judge(criterion, &new).await?;
        if is_maimed {
            let reason =
                "a secret was erased from this criterion, so it no longer runs what was agreed; propose a new spec";
            (judgement.verdict, judgement.reason) = (Verdict::Unknown, reason.to_owned());
        }

        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Build..=Stage::Review, "check")?;
        require_binding(&mut change.tx, &change.task, new.spec_version).await?;

        new.uncommitted.truncate(LISTED_FILES);
        new.untracked.truncate(LISTED_FILES);
        let next_id = sql("SELECT COALESCE(MAX(id), 0) + 1 AS id FROM checks WHERE task = $1").bind(id);
        let check = Check {
            id: next_id.one(&mut change.tx, |row| row.get("id")).await?,
            criterion: new.criterion,
            command,
            spec_version: new.spec_version,
            head: new.head,
            base: new.base,
            level: EvidenceLevel::of_run_by(write.caller.account.role),
            judgement,
            run: new.run,
            base_run: new.base_run,
            uncommitted: new.uncommitted,
            untracked: new.untracked,
            added: change.stamp.clone(),
        };
        let is_flaky = passes_after_failing(&mut change.tx, id, &check).await?;
        insert(&mut change, &check).await?;
        running::end(&mut change).await?;
        if is_flaky {
            // One on the revision combined with the tip is the delivery's.
            let facts = change.facts().await?;
            let is_combined = facts.combination().is_some_and(|it| it.merge.revision() == Some(&check.head));
            let delivered = facts.delivery.as_ref().filter(|_| is_combined).map(|it| &it.position);
            let (head, base) = delivered.map_or((&check.head, &check.base), |it| (&it.head, &it.base));
            flags::raise(&mut change, head, base, Sign::flaky(check.criterion, &check.head)).await?;
        }
        let check = change.settle_with(|_| check).await?;
        for blob in &blobs {
            self.drop_if_erased(id, blob).await?;
        }
        Ok(check)
    }
}

/// The criterion as it was handed off in the version that the check names.
async fn criterion_of(db: &mut AnyConnection, id: &TaskId, new: &NewCheck) -> Result<Criterion> {
    let NewCheck { criterion: number, spec_version, .. } = new;
    let Some(contract) = handoffs::contract(db, id, *spec_version).await? else {
        super::find(db, id).await?;
        let detail = format!("Spec v{spec_version} of {id} has not been handed off, so no check can count for it.");
        return Err(Error::refused(detail));
    };
    let criterion = contract.runnable().find(|criterion| criterion.number == *number).cloned();
    criterion.ok_or_else(|| Error::invalid(format!("Spec v{spec_version} of {id} has no runnable criterion {number}.")))
}

async fn require_binding(db: &mut AnyConnection, task: &TaskRow, version: SpecVersion) -> Result<()> {
    let binding = handoffs::status(db, task).await?.0.version();
    if binding == version {
        return Ok(());
    }
    let id = &task.id;
    Err(Error::conflict(format!(
        "This ran on spec v{version}, and v{binding} binds now. Run `proofboard verify {id}`."
    )))
}

/// An unknown verdict in between hides nothing: it is the last pass or failure that counts.
async fn passes_after_failing(db: &mut AnyConnection, id: &TaskId, check: &Check) -> Result<bool> {
    if check.judgement.verdict != Verdict::Pass || check.is_draft() {
        return Ok(false);
    }
    let before = sql("SELECT verdict
                      FROM checks
                      WHERE task = $1 AND head = $2 AND base = $3 AND spec_version = $4 AND criterion = $5
                        AND level = $6 AND draft = 0 AND verdict IN ('pass', 'fail')
                      ORDER BY id DESC
                      LIMIT 1")
    .bind(id)
    .bind(&check.head)
    .bind(&check.base)
    .bind(&check.spec_version)
    .bind(&check.criterion)
    .bind(&check.level)
    .optional(db, |row| row.get("verdict"))
    .await?;
    Ok(before == Some(Verdict::Fail))
}

async fn insert(change: &mut Change, check: &Check) -> Result<()> {
    sql("INSERT INTO checks (
             task, id, criterion, command, spec_version, head, base, level, draft, verdict, judgement,
             run, base_run, uncommitted, untracked, account, at, task_version
         )
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18)")
    .bind(&change.task.id)
    .bind(&check.id)
    .bind(&check.criterion)
    .bind(&check.command)
    .bind(&check.spec_version)
    .bind(&check.head)
    .bind(&check.base)
    .bind(&check.level)
    .bind(&check.is_draft())
    .bind(&check.judgement.verdict)
    .bind_json(&check.judgement)
    .bind_json(&check.run)
    .bind_optional_json(check.base_run.as_ref())
    .bind_json(&check.uncommitted)
    .bind_json(&check.untracked)
    .bind_stamp(&check.added)
    .run(&mut change.tx)
    .await?;

    change.record(event(check));
    Ok(())
}

pub(super) fn event(check: &Check) -> Event {
    let Judgement { verdict, reason, .. } = &check.judgement;
    Event::Checked {
        check: check.id,
        criterion: check.criterion,
        head: check.head.clone(),
        verdict: *verdict,
        reason: reason.clone(),
        draft: check.is_draft(),
    }
}

pub(super) async fn find(db: &mut AnyConnection, id: &TaskId, check: CheckId) -> Result<Check> {
    sql("SELECT * FROM checks JOIN actors USING (account) WHERE task = $1 AND id = $2")
        .bind(id)
        .bind(&check)
        .optional(db, read)
        .await?
        .ok_or_else(|| Error::not_found(format!("{id} has no check {check}.")))
}

/// The latest check of each criterion at each level, of those that ran on this very head and base.
pub(super) async fn latest(
    db: &mut AnyConnection,
    id: &TaskId,
    spec_version: SpecVersion,
    head: &Revision,
    base: &Revision,
) -> Result<Vec<Check>> {
    sql("SELECT *
         FROM checks JOIN actors USING (account)
         WHERE task = $1 AND id IN (
             SELECT MAX(id)
             FROM checks
             WHERE task = $1 AND head = $2 AND base = $3 AND spec_version = $4 AND draft = 0
             GROUP BY criterion, level
         )")
    .bind(id)
    .bind(head)
    .bind(base)
    .bind(&spec_version)
    .all(db, read)
    .await
}

/// The latest draft of each criterion, unless a check that counts has come since.
pub(super) async fn latest_drafts(db: &mut AnyConnection, id: &TaskId, version: SpecVersion) -> Result<Vec<Check>> {
    sql("SELECT *
         FROM checks JOIN actors USING (account)
         WHERE task = $1 AND id IN (
             SELECT MAX(id)
             FROM checks
             WHERE task = $1 AND spec_version = $2
               AND id > (SELECT COALESCE(MAX(id), 0) FROM checks WHERE task = $1 AND draft = 0)
             GROUP BY criterion
         )
         ORDER BY criterion")
    .bind(id)
    .bind(&version)
    .all(db, read)
    .await
}

pub(super) async fn all(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Check>> {
    sql("SELECT * FROM checks JOIN actors USING (account) WHERE task = $1 ORDER BY id").bind(id).all(db, read).await
}

/// By command, since a criterion's number can change with the spec.
pub(super) async fn failures(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Failures>> {
    sql("SELECT *
         FROM checks
         JOIN actors USING (account)
         JOIN (
             SELECT MAX(id) AS id, COUNT(*) AS failures
             FROM checks
             WHERE task = $1 AND verdict = 'fail' AND draft = 0
             GROUP BY command
         ) AS failed USING (id)
         WHERE task = $1
         ORDER BY id DESC")
    .bind(id)
    .all(db, |row| Ok(Failures { count: row.get("failures")?, last: read(row)? }))
    .await
}

fn read(row: &Row) -> Result<Check> {
    Ok(Check {
        id: row.get("id")?,
        criterion: row.get("criterion")?,
        command: row.get("command")?,
        spec_version: row.get("spec_version")?,
        head: row.get("head")?,
        base: row.get("base")?,
        level: row.get("level")?,
        judgement: row.json("judgement")?,
        run: row.json("run")?,
        base_run: row.json("base_run")?,
        uncommitted: row.json("uncommitted")?,
        untracked: row.json("untracked")?,
        added: row.stamp()?,
    })
}
