//! Workers' findings on a task, and people's word on their conflicts.

mod traces;

use proofboard_api::{
    Paging,
    findings::{AddedFindings, Claims, MOST_FINDINGS, NewFindings, NewSettlement},
    history::Event,
    tasks::TaskSummary,
};
use proofboard_domain::{
    findings::{Finding, Reduction, Sent, Settlement, Status, WorkerNews, WorkerState},
    ids::{FindingId, Revision, TaskId},
    stage::Stage,
    words,
};
use sqlx::AnyConnection;

use super::Change;
use crate::{Error, Result, Store, Write, projects, sql::sql, text};

const MOST_WORKERS: usize = 100;

impl Store {
    pub async fn claims(&self, id: &TaskId, paging: Paging) -> Result<Claims> {
        let db = &mut *self.database.snapshot().await?;
        super::find(db, id).await?;
        let quorum = projects::find(db, &id.project).await?.policy.quorum;
        let reduction = reduced(db, id, quorum).await?;
        let (tally, start) = (reduction.tally(), paging.after.unwrap_or(0).max(0) as usize);
        let next = Some(start.saturating_add(paging.size())).filter(|end| *end < reduction.claims.len());
        let claims = reduction.claims.into_iter().skip(start).take(paging.size()).collect();
        Ok(Claims { quorum, tally, workers: reduction.workers, claims, next: next.map(|end| end as i64) })
    }

    pub async fn add_findings(&self, write: &Write, id: &TaskId, new: NewFindings) -> Result<AddedFindings> {
        if let Some((number, fault)) = (1..).zip(&new.findings).find_map(|(number, it)| Some((number, it.fault()?))) {
            return Err(Error::invalid(format!("Finding {number} cannot be taken: {fault}. Nothing was added.")));
        } else if new.findings.len() > MOST_FINDINGS {
            return Err(too_many(id));
        }
        let findings = self.trace(id, new.findings, new.readings, &write.caller.account.name).await?;
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "finding")?;

        let mut known: Vec<Finding> =
            all(&mut change.tx, id).await?.into_iter().map(|finding| Finding { sent: None, ..finding }).collect();
        let before = known.len();
        for finding in &findings {
            if !known.contains(finding) {
                known.push(finding.clone());
                insert(&mut change, FindingId(known.len() as i64), finding).await?;
            }
        }
        let mut workers: Vec<String> = known[before..].iter().map(|finding| finding.worker.clone()).collect();
        let added = workers.len();
        if added > 0 {
            workers.sort();
            workers.dedup();
            change.record(Event::FindingsAdded { findings: added, workers });
        }
        let news = add_news(&mut change, new.workers).await?;
        if known.len() > MOST_FINDINGS {
            return Err(too_many(id));
        } else if Reduction::of(known, &news, &[], 1).workers.len() > MOST_WORKERS {
            return Err(Error::too_large(format!("{id} takes findings from at most {MOST_WORKERS} workers.")));
        }
        change.settle_with(|_| AddedFindings { added, findings }).await
    }

    pub async fn settle_conflict(&self, write: &Write, id: &TaskId, new: NewSettlement) -> Result<TaskSummary> {
        let (NewSettlement { seen, stance, .. }, reason) = (new.clone(), text::remark("reason", &new.reason)?);
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "settlement")?;
        let facts = change.facts().await?;
        if facts.barred().iter().any(|builder| builder.id == change.stamp.by.id) {
            return Err(Error::forbidden(format!(
                "You had a hand in {id}, so this project has someone else settle its conflicts."
            )));
        }
        let claims = facts.findings.claims;
        let claim = claims.into_iter().find(|claim| claim.findings.iter().any(|finding| finding.id() == Some(seen)));
        let claim = claim.ok_or_else(|| Error::not_found(format!("{id} has no finding {seen}.")))?;
        let named = words::shorten(&claim.claim, 120);
        if claim.status != Status::Conflict {
            return Err(Error::refused(format!("“{named}” is {}, and only a conflict is settled.", claim.status)));
        } else if claim.findings.iter().any(|finding| finding.counts() && finding.id() > Some(seen)) {
            return Err(Error::conflict(format!(
                "More evidence on “{named}” has come since you looked. Read it first."
            )));
        }

        sql("INSERT INTO settlements (task, seen, stance, reason, account, at, task_version)
             VALUES ($1, $2, $3, $4, $5, $6, $7)")
        .bind(id)
        .bind(&seen)
        .bind(&stance)
        .bind(&reason)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
        change.record(Event::ConflictSettled { claim: claim.claim, stance, reason });
        change.settle().await
    }
}

fn too_many(id: &TaskId) -> Error {
    Error::too_large(format!("{id} takes at most {MOST_FINDINGS} findings. Nothing was added. Split the task."))
}

async fn insert(change: &mut Change, number: FindingId, finding: &Finding) -> Result<()> {
    sql("INSERT INTO findings (task, id, finding, revision, account, at, task_version)
         VALUES ($1, $2, $3, (SELECT head FROM deliveries WHERE task = $1 ORDER BY task_version DESC LIMIT 1), $4, $5, $6)")
        .bind(&change.task.id)
        .bind(&number)
        .bind_json(finding)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await
        .map(drop)
}

/// Gives all that the task then has.
async fn add_news(change: &mut Change, new: Vec<WorkerNews>) -> Result<Vec<WorkerNews>> {
    let before = news(&mut change.tx, &change.task.id).await?;
    let mut known = before.clone();
    for WorkerNews { worker, state } in new {
        let state = match state {
            WorkerState::Failed { reason } => {
                WorkerState::Failed { reason: words::shorten(&text::remark("reason", &reason)?, 500) }
            }
            other => other,
        };
        let news = WorkerNews { worker: text::name("worker's name", &worker)?, state };
        if news.worker.is_empty() {
            return Err(Error::invalid("A worker has no name. Give it one."));
        } else if known.len() >= 10 * MOST_WORKERS {
            return Err(Error::too_large(format!("{} takes no more news of workers.", change.task.id)));
        } else if known.iter().rfind(|it| it.worker == news.worker) != Some(&news) {
            // A worker that was started again and has finished is no longer one that failed.
            let is_retry = news.state == WorkerState::Reported;
            known.retain(|it| *it != news && !(is_retry && it.worker.to_lowercase() == news.worker.to_lowercase()));
            known.push(news.clone());
            change.record(Event::WorkerNoted { news });
        }
    }
    if known != before {
        sql("INSERT INTO workers (task, news) VALUES ($1, $2) ON CONFLICT (task) DO UPDATE SET news = $2")
            .bind(&change.task.id)
            .bind_json(&known)
            .run(&mut change.tx)
            .await?;
    }
    Ok(known)
}

pub(super) async fn reduced(db: &mut AnyConnection, id: &TaskId, quorum: u32) -> Result<Reduction> {
    let (findings, mut settlements) = (all(db, id).await?, Vec::new());
    if !findings.is_empty() {
        settlements =
            sql("SELECT * FROM settlements JOIN actors USING (account) WHERE task = $1 ORDER BY task_version")
                .bind(id)
                .all(db, |row| {
                    let (seen, stance) = (row.get("seen")?, row.get("stance")?);
                    Ok(Settlement { seen, stance, reason: row.get("reason")?, added: row.stamp()? })
                })
                .await?;
    }
    Ok(Reduction::of(findings, &news(db, id).await?, &settlements, quorum))
}

async fn all(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Finding>> {
    sql("SELECT *, (SELECT head FROM deliveries WHERE task = $1 ORDER BY task_version DESC LIMIT 1) AS head
         FROM findings JOIN actors USING (account)
         WHERE task = $1
         ORDER BY id")
    .bind(id)
    .all(db, |row| {
        let revision = row.optional("revision")?;
        let stale = revision != row.optional("head")?;
        let sent = Sent { id: row.get("id")?, revision, stale, replaced: false, added: row.stamp()? };
        Ok(Finding { sent: Some(sent), ..row.json("finding")? })
    })
    .await
}

async fn news(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<WorkerNews>> {
    Ok(sql("SELECT news FROM workers WHERE task = $1")
        .bind(id)
        .optional(db, |row| row.json("news"))
        .await?
        .unwrap_or_default())
}

pub(super) async fn forget_quotes(change: &mut Change, erased: &[Revision]) -> Result<()> {
    let select = sql("SELECT id, finding FROM findings WHERE task = $1").bind(&change.task.id);
    let findings: Vec<(FindingId, Finding)> =
        select.all(&mut change.tx, |row| Ok((row.get("id")?, row.json("finding")?))).await?;
    for (id, stored) in findings {
        let mut finding = stored.clone();
        finding.forget_the_diffs(erased);
        if finding == stored {
            continue;
        }
        let update = sql("UPDATE findings SET finding = $1 WHERE task = $2 AND id = $3").bind_json(&finding);
        update.bind(&change.task.id).bind(&id).run(&mut change.tx).await?;
    }
    Ok(())
}
