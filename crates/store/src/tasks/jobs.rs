//! The job that each task has for a runner, and its lease. `settle` rewrites the job, which ends the lease.

use proofboard_api::{
    history::Event,
    runners::{JobWish, LeaseEnd, LeasedJob, MAX_LEASE_SECONDS, Renewal, Taken},
    tasks::TaskSummary,
};
use proofboard_domain::{
    facts::Facts,
    ids::{EntryId, LeaseId, ProjectKey, TaskId},
    jobs::{Job, Lease, OpenJob, Request},
    stage::Stage,
    time::Timestamp,
    words,
};
use sqlx::AnyConnection;

use super::Change;
use crate::{Error, Result, Store, Write, sql::sql, transaction::Tx};

/// A runner's last poll is written no more often than this.
const POLL_MS: i64 = 60_000;
/// How many of the oldest jobs are tried, in case other runners are after them too.
const CANDIDATES: usize = 20;

impl Store {
    pub async fn take_job(&self, write: &Write, project: &ProjectKey, wish: JobWish) -> Result<Taken> {
        let length = length_ms(wish.seconds)?;
        self.note_poll(project).await?;
        let waiting: Vec<TaskId> =
            sql("SELECT task FROM jobs WHERE project = $1 AND expires_at <= $2 ORDER BY place LIMIT $3")
                .bind(project)
                .bind(&crate::now())
                .bind(&((wish.skip.len() + CANDIDATES) as u64))
                .all(&mut *self.reader().await?, |row| row.get("task"))
                .await?;
        for task in waiting.into_iter().filter(|task| !wish.skip.contains(task)) {
            let mut change = self.change(write, &task).await?;
            let Some(OpenJob { job, lease: None, trouble }) = find(&mut change.tx, &task).await? else { continue };
            let lease = Lease {
                id: LeaseId(change.tx.next_number("leases").await?),
                runner: change.stamp.by.clone(),
                expires_at: Timestamp(change.tx.now.0 + length),
            };
            let update = sql("UPDATE jobs SET lease = $1, account = $2, expires_at = $3 WHERE task = $4");
            update
                .bind(&lease.id)
                .bind(&lease.runner.id)
                .bind(&lease.expires_at)
                .bind(&task)
                .run(&mut change.tx)
                .await?;
            // A job that cannot be done is tried again and again, which is no news.
            if trouble.is_none() {
                change.record(Event::JobTaken { purpose: job.purpose() });
            }
            return change.settle_with(|_| Taken { leased: Some(LeasedJob { task, job, lease }) }).await;
        }
        Ok(Taken { leased: None })
    }

    pub async fn renew_lease(&self, write: &Write, id: &TaskId, lease: LeaseId, renewal: Renewal) -> Result<()> {
        let length = length_ms(renewal.seconds)?;
        let mut change = self.change(&Write { lease: Some(lease), key: None, ..write.clone() }, id).await?;
        let renew = sql("UPDATE jobs SET expires_at = $1 WHERE task = $2").bind(&(change.tx.now.0 + length));
        renew.bind(id).run(&mut change.tx).await?;
        change.settle_with(drop).await
    }

    pub async fn end_lease(&self, write: &Write, id: &TaskId, lease: LeaseId, end: LeaseEnd) -> Result<()> {
        let mut change = self.change(&Write { lease: Some(lease), ..write.clone() }, id).await?;
        let trouble = end.trouble.map(|trouble| words::shorten(trouble.trim(), 1000));
        let known = find(&mut change.tx, id).await?.and_then(|open| open.trouble);
        let release = sql("UPDATE jobs SET expires_at = 0, trouble = $1 WHERE task = $2");
        release.bind_optional(trouble.as_ref()).bind(id).run(&mut change.tx).await?;
        if trouble.is_none() || trouble != known {
            change.record(Event::JobLeft { trouble });
        }
        change.settle_with(drop).await
    }

    pub async fn run_again(&self, write: &Write, id: &TaskId) -> Result<TaskSummary> {
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Verify..=Stage::Review, "run by a runner")?;
        let job = change.facts().await?.job_to_repeat();
        request(&mut change, job.ok_or_else(|| Error::refused(format!("{id} has no delivery to run.")))?).await?;
        change.settle().await
    }

    async fn note_poll(&self, project: &ProjectKey) -> Result<()> {
        let last = last_poll(&mut *self.reader().await?, project).await?;
        if last.is_some_and(|last| crate::now().0 - last.0 < POLL_MS) {
            return Ok(());
        }
        let mut tx = self.begin(None).await?;
        sql("UPDATE projects SET polled_at = $1 WHERE key = $2").bind(&tx.now).bind(project).run(&mut tx).await?;
        tx.commit(()).await
    }
}

fn length_ms(seconds: u32) -> Result<i64> {
    let unfit = || Error::invalid(format!("A lease lasts from 1 to {MAX_LEASE_SECONDS} seconds."));
    (1..=MAX_LEASE_SECONDS).contains(&seconds).then_some(i64::from(seconds) * 1000).ok_or_else(unfit)
}

pub(super) async fn require_lease(change: &mut Change, lease: LeaseId) -> Result<()> {
    let held = find(&mut change.tx, &change.task.id).await?.and_then(|open| open.lease);
    if held.is_some_and(|held| held.id == lease && held.runner.id == change.stamp.by.id) {
        return Ok(());
    }
    Err(Error::conflict(format!(
        "Lease {lease} on {} has expired, or its job is no longer wanted. Nothing more is taken under it.",
        change.task.id
    )))
}

pub(super) async fn request(change: &mut Change, job: Job) -> Result<()> {
    // A run that is under way began before the request, so it cannot fulfil it.
    sql("DELETE FROM jobs WHERE task = $1 AND job = $2")
        .bind(&change.task.id)
        .bind_json(&job)
        .run(&mut change.tx)
        .await?;
    sql("INSERT INTO job_requests (task, job, account, at, task_version) VALUES ($1, $2, $3, $4, $5)")
        .bind(&change.task.id)
        .bind_json(&job)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
    change.record(Event::JobRequested { purpose: job.purpose() });
    Ok(())
}

pub(super) async fn requests(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Request>> {
    sql("SELECT * FROM job_requests JOIN actors USING (account) WHERE task = $1 ORDER BY task_version")
        .bind(id)
        .all(db, |row| Ok(Request { job: row.json("job")?, added: row.stamp()? }))
        .await
}

/// The same job keeps its place and its lease.
pub(super) async fn rewrite(tx: &mut Tx, facts: &Facts, entry: EntryId) -> Result<()> {
    if is_current(facts) {
        return Ok(());
    }
    sql("DELETE FROM jobs WHERE task = $1").bind(&facts.id).run(tx).await?;
    if let Some(job) = facts.wanted_job() {
        let insert = sql("INSERT INTO jobs (task, project, job, place, expires_at) VALUES ($1, $2, $3, $4, 0)");
        insert.bind(&facts.id).bind(&facts.id.project).bind_json(&job).bind(&entry).run(tx).await?;
    }
    Ok(())
}

pub(super) fn is_current(facts: &Facts) -> bool {
    facts.job.as_ref().map(|open| &open.job) == facts.wanted_job().as_ref()
}

/// A runner has got past whatever stopped the last one.
pub(super) async fn clear_trouble(change: &mut Change) -> Result<()> {
    sql("UPDATE jobs SET trouble = NULL WHERE task = $1").bind(&change.task.id).run(&mut change.tx).await.map(drop)
}

pub(super) async fn find(db: &mut AnyConnection, id: &TaskId) -> Result<Option<OpenJob>> {
    sql("SELECT * FROM jobs LEFT JOIN actors USING (account) WHERE task = $1")
        .bind(id)
        .optional(db, |row| {
            let expires_at: Timestamp = row.get("expires_at")?;
            let lease = match expires_at > crate::now() {
                true => Some(Lease { id: row.get("lease")?, runner: row.actor()?, expires_at }),
                false => None,
            };
            Ok(OpenJob { job: row.json("job")?, lease, trouble: row.optional("trouble")? })
        })
        .await
}

pub(super) async fn last_poll(db: &mut AnyConnection, project: &ProjectKey) -> Result<Option<Timestamp>> {
    sql("SELECT polled_at FROM projects WHERE key = $1").bind(project).one(db, |row| row.optional("polled_at")).await
}
