//! Probes. A client sends how the criteria took each trial, and the holes are worked out here.

use proofboard_api::{history::Event, probes::NewProbe, tasks::TaskSummary};
use proofboard_domain::{
    checks::EvidenceLevel,
    contract::Contract,
    facts::Probe,
    ids::{SpecVersion, TaskId},
    jobs::Job,
    probes::{Attempt, Findings, Trial},
    stage::Stage,
    words,
};
use sqlx::AnyConnection;

use super::{handoffs, jobs, specs};
use crate::{Error, Result, Store, Write, sql::sql};

impl Store {
    pub async fn ask_for_probe(&self, write: &Write, id: &TaskId, spec_version: SpecVersion) -> Result<TaskSummary> {
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "probe")?;
        if let Some(hold) = &change.task.hold {
            return Err(Error::refused(format!("{id} is {}, so no runner takes it.", hold.kind)));
        }
        let contract = handoffs::lint(&mut change.tx, id, spec_version).await?.contract;
        if contract.runnable().next().is_none() {
            return Err(Error::refused(format!("Spec v{spec_version} has no criterion to run, so nothing to probe.")));
        }
        jobs::request(&mut change, Job::Probe { spec_version, contract }).await?;
        change.settle().await
    }

    pub async fn add_probe(&self, write: &Write, id: &TaskId, version: SpecVersion, new: NewProbe) -> Result<Probe> {
        let NewProbe { contract, revision, mut trials } = new;
        tidy(&contract, &mut trials)?;
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "probe")?;
        specs::find(&mut change.tx, id, version).await?;
        let probe = Probe {
            spec_version: version,
            findings: Findings::of(&contract, &trials),
            contract,
            revision,
            level: EvidenceLevel::of_run_by(write.caller.account.role),
            trials,
            added: change.stamp.clone(),
        };
        sql("INSERT INTO probes (
                 task, spec_version, contract, revision, level, trials, findings, account, at, task_version
             )
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)")
        .bind(id)
        .bind(&version)
        .bind_json(&probe.contract)
        .bind(&probe.revision)
        .bind(&probe.level)
        .bind_json(&probe.trials)
        .bind_json(&probe.findings)
        .bind_stamp(&probe.added)
        .run(&mut change.tx)
        .await?;
        change.record(Event::Probed { spec_version: version, outcome: probe.findings.state() });
        change.settle_with(|_| probe).await
    }
}

fn tidy(contract: &Contract, trials: &mut [Trial]) -> Result<()> {
    let numbers = || contract.runnable().map(|criterion| criterion.number);
    let is_whole = |trial: &Trial| trial.verdicts.iter().map(|it| it.criterion).eq(numbers());
    if trials.first().is_none_or(|first| first.attempt != Attempt::NoChange) || !trials.iter().all(is_whole) {
        return Err(Error::invalid(
            "A probe starts with the trial `no-change`, and each trial has a verdict for each runnable criterion.",
        ));
    }
    for verdict in trials.iter_mut().flat_map(|trial| &mut trial.verdicts) {
        verdict.reason = words::shorten(&verdict.reason, 300);
    }
    Ok(())
}

/// The last few at each level, oldest first, so that an edit which is undone gets its probe back.
pub(super) async fn latest(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Probe>> {
    sql("SELECT *
         FROM (
             SELECT *, ROW_NUMBER() OVER (PARTITION BY level ORDER BY task_version DESC) AS age
             FROM probes
             WHERE task = $1
         ) AS numbered
         JOIN actors USING (account)
         WHERE age <= 5
         ORDER BY task_version")
    .bind(id)
    .all(db, |row| {
        Ok(Probe {
            spec_version: row.get("spec_version")?,
            contract: row.json("contract")?,
            revision: row.get("revision")?,
            level: row.get("level")?,
            trials: row.json("trials")?,
            findings: row.json("findings")?,
            added: row.stamp()?,
        })
    })
    .await
}
