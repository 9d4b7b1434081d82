//! What came of merging a delivery with the tip. Its checks are ordinary ones, on the merged revision.

use proofboard_api::{history::Event, runners::NewCombination, tasks::TaskSummary};
use proofboard_domain::{
    accounts::Caller,
    checks::EvidenceLevel,
    facts::{Combination, Merge},
    gates,
    ids::{Digest, ProjectKey, Revision, SpecVersion, TaskId},
    stage::Stage,
    words,
};
use sqlx::AnyConnection;

use super::{checks, jobs, moves};
use crate::{Error, Result, Store, Write, sql::sql};

const NAMED_FILES: usize = 20;

impl Store {
    pub async fn combine(&self, write: &Write, id: &TaskId, new: NewCombination) -> Result<TaskSummary> {
        let NewCombination { head, spec_version, tip, mut merge } = new;
        match &mut merge {
            Merge::Clean { diff, .. } => {
                self.require_uploaded(id, diff).await?;
                self.measure_diff(diff).await?;
                self.drop_if_erased(id, diff).await?;
            }
            Merge::Conflict { files } => {
                *files = words::first(files.iter().map(|file| words::shorten(file, 200)), NAMED_FILES);
            }
            Merge::Superseded => {}
        }
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Review..=Stage::Review, "combination with the tip")?;
        let facts = change.facts().await?;
        if facts.delivery.as_ref().is_none_or(|it| it.position.head != head) || facts.spec.version() != spec_version {
            return Err(Error::conflict(format!("{id} has a newer delivery or spec than the one that was combined.")));
        }
        if let Some(known) = facts.project_tip.as_ref().filter(|known| **known != tip) {
            let (target, known, tip) = (&facts.target, known.short(), tip.short());
            return Err(Error::conflict(format!(
                "{target} is at {known}, and this was combined with {tip}. Fetch it."
            )));
        }
        sql("INSERT INTO combinations (task, head, spec_version, tip, merge, account, at, task_version)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)")
        .bind(id)
        .bind(&head)
        .bind(&spec_version)
        .bind(&tip)
        .bind_json(&merge)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
        jobs::clear_trouble(&mut change).await?;
        change.record(Event::Combined { head, tip: tip.clone(), merge: merge.clone() });

        if let Merge::Conflict { files } = merge {
            let (target, tip) = (&facts.target, tip.short());
            let reason = format!("It conflicts with {target} at {tip} in {}. Merge {target} in.", words::list(files));
            moves::send_back(&mut change, write, Stage::Build, &reason).await?;
        }
        change.settle().await
    }

    /// After a move of the tip, which may have caught up with a task or mended its combination. No other is written to.
    pub(crate) async fn follow_tip(&self, caller: &Caller, project: &ProjectKey, tip: &Revision) -> Result<()> {
        let tasks: Vec<TaskId> = sql("SELECT task
                                      FROM cards
                                      WHERE project = $1 AND stage = 'review' AND shelved = 0
                                        AND ($2 IN (head, merge_base)
                                             OR EXISTS (SELECT 1 FROM combinations WHERE task = cards.task))")
        .bind(project)
        .bind(tip)
        .all(&mut *self.reader().await?, |row| row.get("task"))
        .await?;
        for id in tasks {
            let mut change = self.change(&caller.clone().into(), &id).await?;
            let facts = change.facts().await?;
            if gates::next_step(&facts).is_some() {
                change.record(Event::TipSet { tip: tip.clone() });
            } else if let Some(job) = facts.combination_to_retry() {
                jobs::request(&mut change, job).await?;
            }
            change.settle().await?;
        }
        Ok(())
    }
}

pub(super) async fn latest(
    db: &mut AnyConnection,
    id: &TaskId,
    spec_version: SpecVersion,
    head: &Revision,
) -> Result<Option<Combination>> {
    let found = sql("SELECT *
                     FROM combinations JOIN actors USING (account)
                     WHERE task = $1 AND head = $2 AND spec_version = $3
                     ORDER BY task_version DESC
                     LIMIT 1")
    .bind(id)
    .bind(head)
    .bind(&spec_version)
    .optional(db, |row| {
        let (tip, merge) = (row.get("tip")?, row.json("merge")?);
        Ok(Combination { head: head.clone(), spec_version, tip, merge, checks: Vec::new(), added: row.stamp()? })
    });
    let Some(mut combination) = found.await? else { return Ok(None) };
    if let Merge::Clean { revision, base, .. } = &combination.merge {
        let mut checks = checks::latest(db, id, spec_version, revision, base).await?;
        checks.retain(|check| check.level == EvidenceLevel::Reproduced && check.added.is_after(&combination.added));
        checks.sort_by_key(|check| check.criterion);
        combination.checks = checks;
    }
    Ok(Some(combination))
}

/// Each merged revision, with its effective diff.
pub(super) async fn diffs(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<(Revision, Digest)>> {
    let merges =
        sql("SELECT merge FROM combinations WHERE task = $1").bind(id).all(db, |row| row.json("merge")).await?;
    Ok(merges.iter().filter_map(|merge: &Merge| merge.revision().cloned().zip(merge.diff().cloned())).collect())
}
