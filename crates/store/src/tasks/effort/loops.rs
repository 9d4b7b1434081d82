//! Loops, of which a task has one at a time. One that falls silent is lost, and may come back until another begins.

use proofboard_api::{
    history::Event,
    loops::{LONGEST_SILENCE_SECONDS, NewLoop},
    tasks::TaskSummary,
};
use proofboard_domain::{
    accounts::{Actor, Caller},
    facts::{Facts, Stamp},
    gates::{Code, Gate},
    ids::{LoopId, TaskId},
    loops::{EndCause, Ended, Ending, GOES_ROUND, Loop},
    stage::Stage,
    time::Timestamp,
    words,
};
use sqlx::AnyConnection;

use super::{output, starts};
use crate::{
    Error, Result, Store, Write,
    sql::sql,
    tasks::{Change, moves},
    text,
};

impl Store {
    pub async fn begin_loop(&self, write: &Write, id: &TaskId, new: NewLoop) -> Result<Loop> {
        let (agent, holder) = (text::name("agent's name", &new.agent)?, text::name("holder", &new.holder)?);
        let branch = new.branch.map(|branch| text::name("branch", &branch)).transpose()?;
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Plan..=Stage::Review, "loop")?;
        replace_dead(&mut change, &holder).await?;

        let facts = change.facts_for_a_move().await?;
        let standing = facts.loop_standing();
        starts::require_work(&facts)?;
        if let Some(awaited) = standing.awaits {
            return Err(Error::refused(format!("{id} waits for a person. {awaited}")));
        } else if new.started && standing.due.is_none_or(|due| due > change.tx.now) {
            return Err(Error::conflict(format!("{id} does not wait for a worker.")));
        } else if facts.stage > Stage::Build && standing.rework {
            moves::send_back(&mut change, write, Stage::Build, GOES_ROUND).await?;
        } else if let Some(shut) =
            enter_build(&mut change, &facts).filter(|gate| !gate.lacks_only(&[Code::Plan, Code::Approvals]))
        {
            // The agent can write a plan, which people can then approve. It can do nothing about the rest.
            return Err(moves::shut(id, &shut));
        }

        let (number, spec_version) = (LoopId(facts.effort.loops.len() as i64 + 1), facts.spec.version());
        let begun =
            Loop { id: number, agent, branch, spec_version, stopping: false, added: change.stamp.clone(), ended: None };
        output::forget(&mut change).await?;
        sql("INSERT INTO loops (task, id, agent, branch, spec_version, holder, stopping, appends, account, at, task_version, heard_at)
             VALUES ($1, $2, $3, $4, $5, $6, 0, 0, $7, $8, $9, $8)")
        .bind(id)
        .bind(&begun.id)
        .bind(&begun.agent)
        .bind_optional(begun.branch.as_ref())
        .bind(&spec_version)
        .bind(&holder)
        .bind_stamp(&begun.added)
        .run(&mut change.tx)
        .await?;
        change.record(Event::LoopBegan { agent: begun.agent.clone() });
        change.settle_with(|_| begun).await
    }

    pub async fn end_loop(&self, write: &Write, id: &TaskId, number: LoopId, ending: Ending) -> Result<TaskSummary> {
        let mut change = self.change(write, id).await?;
        let own = own(&mut change.tx, id, number, &write.caller.account).await?;
        if own.ended.is_none_or(|ended| ended.ending.cause == EndCause::Lost) {
            end(&mut change, number, Ending { reason: words::shorten(ending.reason.trim(), 1000), ..ending }).await?;
        }
        change.settle().await
    }

    /// Marks the loops that have fallen silent, so that their cards say so and a worker can take their tasks.
    pub async fn end_silent_loops(&self) -> Result<()> {
        let silent: Vec<(TaskId, Actor)> = sql("SELECT * FROM loops JOIN actors USING (account) WHERE heard_at < $1")
            .bind(&silent_since(crate::now()))
            .all(&mut *self.reader().await?, |row| Ok((row.get("task")?, row.actor()?)))
            .await?;
        for (id, account) in silent {
            let caller = Caller { account, authority: false, scope: None, expires_at: None };
            let mut change = self.change(&caller.into(), &id).await?;
            if let Some(silent) = running(&mut change).await?.filter(|running| running.is_silent) {
                end(&mut change, silent.id, lost()).await?;
            }
            change.settle().await?;
        }
        Ok(())
    }
}

struct Running {
    id: LoopId,
    added: Stamp,
    holder: String,
    is_silent: bool,
}

async fn running(change: &mut Change) -> Result<Option<Running>> {
    let silent_since = silent_since(change.tx.now);
    sql("SELECT * FROM loops JOIN actors USING (account) WHERE task = $1 AND heard_at IS NOT NULL")
        .bind(&change.task.id)
        .optional(&mut change.tx, |row| {
            let is_silent = row.get::<Timestamp>("heard_at")? < silent_since;
            Ok(Running { id: row.get("id")?, added: row.stamp()?, holder: row.get("holder")?, is_silent })
        })
        .await
}

async fn replace_dead(change: &mut Change, holder: &str) -> Result<()> {
    match running(change).await? {
        None => Ok(()),
        Some(old) if old.is_silent || (old.holder == holder && old.added.by.id == change.stamp.by.id) => {
            end(change, old.id, lost()).await
        }
        Some(other) => Err(Error::conflict(format!(
            "{0} already has a loop, which {1} began at {2}. Stop it with `proofboard task stop {0}`. \
             One that has died is given up after {LONGEST_SILENCE_SECONDS} seconds.",
            change.task.id, other.added.by.name, other.added.at
        ))),
    }
}

fn silent_since(now: Timestamp) -> Timestamp {
    Timestamp(now.0 - LONGEST_SILENCE_SECONDS as i64 * 1000)
}

fn lost() -> Ending {
    EndCause::Lost.because("The loop gave no more sign of life. The next one goes on from its last checkpoint.")
}

/// Gives the gate if it is shut.
pub(super) fn enter_build(change: &mut Change, facts: &Facts) -> Option<Gate> {
    let gate = (facts.stage == Stage::Plan).then(|| Gate::evaluate(facts))?;
    gate.pass().map(|checkpoint| change.advance(checkpoint)).err()
}

async fn end(change: &mut Change, number: LoopId, ending: Ending) -> Result<()> {
    let (id, db) = (&change.task.id, &mut change.tx);
    sql("UPDATE loops SET heard_at = NULL WHERE task = $1 AND id = $2").bind(id).bind(&number).run(db).await?;
    sql("INSERT INTO loop_endings (task, id, ending, account, at, task_version)
         VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (task, id) DO UPDATE SET ending = $3, account = $4, at = $5, task_version = $6")
    .bind(id)
    .bind(&number)
    .bind_json(&ending)
    .bind_stamp(&change.stamp)
    .run(db)
    .await?;
    change.record(Event::LoopEnded { ending });
    Ok(())
}

/// Takes a lost loop back, unless another has begun. Gives the reason why it must end, if there is one.
pub(super) async fn revive(change: &mut Change, number: LoopId) -> Result<Option<Ending>> {
    let (id, db) = (&change.task.id, &mut change.tx);
    let own = own(db, id, number, &change.stamp.by).await?;
    if all(db, id).await?.last().is_some_and(|last| last.id != number) {
        return Ok(Some(EndCause::Lost.because("This loop was given up as lost, and another has the task now.")));
    }
    match own.ended {
        Some(Ended { ending, .. }) if ending.cause != EndCause::Lost => return Ok(Some(ending)),
        None => return Ok(None),
        Some(_) => {}
    }
    sql("DELETE FROM loop_endings WHERE task = $1 AND id = $2").bind(id).bind(&number).run(db).await?;
    let heard = sql("UPDATE loops SET heard_at = $1 WHERE task = $2 AND id = $3").bind(&db.now);
    heard.bind(id).bind(&number).run(db).await?;
    change.record(Event::LoopFound);
    Ok(None)
}

async fn own(db: &mut AnyConnection, id: &TaskId, number: LoopId, account: &Actor) -> Result<Loop> {
    let found = all(db, id).await?.into_iter().find(|it| it.id == number && it.added.by.id == account.id);
    found.ok_or_else(|| Error::not_found(format!("{id} has no loop {number} of yours.")))
}

pub(super) async fn all(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Loop>> {
    let mut loops = sql("SELECT * FROM loops JOIN actors USING (account) WHERE task = $1 ORDER BY id")
        .bind(id)
        .all(db, |row| {
            let (id, agent, branch) = (row.get("id")?, row.get("agent")?, row.optional("branch")?);
            let (spec_version, stopping) = (row.get("spec_version")?, row.get("stopping")?);
            Ok(Loop { id, agent, branch, spec_version, stopping, added: row.stamp()?, ended: None })
        })
        .await?;
    if !loops.is_empty() {
        let endings = sql("SELECT * FROM loop_endings JOIN actors USING (account) WHERE task = $1").bind(id);
        for row in endings.rows(db).await? {
            let (number, ended): (LoopId, _) =
                (row.get("id")?, Ended { ending: row.json("ending")?, added: row.stamp()? });
            loops.iter_mut().filter(|it| it.id == number).for_each(|it| it.ended = Some(ended.clone()));
        }
    }
    Ok(loops)
}
