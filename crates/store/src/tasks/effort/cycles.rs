//! What spends a task's budget: cycles, and the figures of agents' logs.

use proofboard_api::{
    history::Event,
    loops::{NewAgentLog, NewCycle},
};
use proofboard_domain::{
    ids::TaskId,
    loops::{AgentLog, Cycle},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::loops;
use crate::{
    Error, Result, Store, Write,
    sql::{sql, to_json},
    text,
};

/// Every write to the task reads all its cycles.
const MOST_BYTES: usize = 128 << 10;

impl Store {
    /// A loop's cycle is taken however late it comes, since what it spent is spent.
    pub async fn add_cycle(&self, write: &Write, id: &TaskId, new: NewCycle) -> Result<Cycle> {
        let NewCycle { of_loop, spec_version, result } = new;
        if to_json(&result).len() > MOST_BYTES {
            return Err(Error::too_large("A cycle's record has at most 128 KiB. Shorten its readings."));
        }
        let mut change = self.change(write, id).await?;
        match of_loop {
            Some(number) => drop(loops::revive(&mut change, number).await?),
            None => change.require_stage(Stage::Plan..=Stage::Review, "cycle")?,
        }
        let facts = change.facts_for_a_move().await?;
        if of_loop.is_none() && facts.effort.running().is_some() {
            return Err(Error::conflict(format!("{id} has a loop, which counts its cycles.")));
        }
        // The agent may have written the plan in this cycle.
        loops::enter_build(&mut change, &facts);

        let number = facts.effort.spent().cycles + u64::from(result.uses_a_cycle());
        sql("INSERT INTO cycles (task, number, spec_version, result, account, at, task_version)
             VALUES ($1, $2, $3, $4, $5, $6, $7)")
        .bind(id)
        .bind(&number)
        .bind(&spec_version)
        .bind_json(&result)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
        let (cycle, passing) = (result.uses_a_cycle().then_some(number), result.passing());
        change.record(Event::Measured { cycle, passing, criteria: result.readings.len() });
        let cycle = Cycle { number, spec_version, result, added: change.stamp.clone() };
        change.settle_with(|_| cycle).await
    }

    pub async fn add_agent_log(
        &self,
        write: &Write,
        id: &TaskId,
        NewAgentLog { name, usage, stage }: NewAgentLog,
    ) -> Result<()> {
        let name = text::name("log's name", &name)?;
        let session = text::name("session's id", usage.session.as_ref().unwrap_or(&name))?;
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Done, "agent's log")?;
        // A log only grows. Lower figures would give spent budget back, which is for a person to do.
        let is_longer = |known: &AgentLog| known.key() == session && known.usage.tokens() > usage.tokens();
        if logs(&mut change.tx, id).await?.iter().any(is_longer) {
            return Err(Error::refused(format!("{id} already has a longer log of the session in {name}.")));
        }
        sql(
            "INSERT INTO agent_logs (task, session, name, usage, account, at, task_version)
             VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (task, session) DO UPDATE SET name = $3, usage = $4, account = $5, at = $6, task_version = $7",
        )
        .bind(id)
        .bind(&session)
        .bind(&name)
        .bind_json(&usage)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
        let facts = change.facts().await?;
        let loops = facts.effort.loops.iter().map(|it| &it.added);
        let is_builder =
            loops.chain(facts.delivery.iter().map(|it| &it.added)).any(|it| it.by.id == change.stamp.by.id);
        let stage = stage.unwrap_or(if is_builder { Stage::Build } else { facts.stage.min(Stage::Review) });
        change.record(Event::AgentLogAdded { name, stage });
        change.settle_with(drop).await
    }
}

pub(super) async fn all(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Cycle>> {
    sql("SELECT * FROM cycles JOIN actors USING (account) WHERE task = $1 ORDER BY task_version")
        .bind(id)
        .all(db, |row| {
            let (number, spec_version) = (row.get("number")?, row.get("spec_version")?);
            Ok(Cycle { number, spec_version, result: row.json("result")?, added: row.stamp()? })
        })
        .await
}

pub(super) async fn logs(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<AgentLog>> {
    sql("SELECT * FROM agent_logs JOIN actors USING (account) WHERE task = $1 ORDER BY task_version")
        .bind(id)
        .all(db, |row| Ok(AgentLog { name: row.get("name")?, usage: row.json("usage")?, added: row.stamp()? }))
        .await
}
