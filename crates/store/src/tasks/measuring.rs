//! What each write leaves for insights to add up.

use std::collections::BTreeMap;

use proofboard_api::{ProblemCode, history::Event};
use proofboard_domain::{
    facts::{Facts, HoldKind, Stamp},
    gates::{Code, Gate, Requirement},
    ids::TaskId,
    insights::SIZES,
    loops::{EndCause, Outcome},
    queue::WaitKind,
    stage::Stage,
    time::Timestamp,
};
use sqlx::AnyConnection;

use super::{TaskRow, facts, incidents};
use crate::{
    Error, Result, Store,
    insights::{Measure, totals::Addition},
    sql::sql,
    transaction::Tx,
};

/// Far past any real task, and low enough that a sum of wrong figures does not overflow.
const MOST_TOKENS: u64 = 1 << 40;

struct Recorder<'a> {
    tx: &'a mut Tx,
    id: &'a TaskId,
    mark: String,
}

impl Store {
    /// A move that a gate turned down was rolled back, so it is counted in a write of its own.
    pub(super) async fn counting_refusals<T>(&self, id: &TaskId, outcome: Result<T>) -> Result<T> {
        if let Err(Error::Problem(problem)) = &outcome
            && problem.code == ProblemCode::GateShut
        {
            let mut tx = self.begin(None).await?;
            let task = super::lock(&mut tx, id).await?;
            let facts = facts::load(&mut tx, &task).await?;
            // A person's move would have been the handoff.
            refusals(&mut tx, &facts, problem.unmet.iter().filter(|it| it.code != Code::Handoff)).await?;
            tx.commit(()).await?;
        }
        outcome
    }
}

/// `columns` are those in which the card was and is.
pub(super) async fn record(
    tx: &mut Tx,
    facts: &Facts,
    stamp: &Stamp,
    events: &[Event],
    columns: (Option<Stage>, Option<Stage>),
) -> Result<()> {
    let mut recorder = Recorder { tx, id: &facts.id, mark: stamp.task_version.to_string() };
    recorder.moves(events, columns).await?;
    for event in events {
        match event {
            Event::Approved { seen, .. } if seen.gate == Stage::Done => recorder.first_review(facts, true).await?,
            Event::ChangesRequested { .. } if facts.stage == Stage::Review => {
                recorder.first_review(facts, false).await?
            }
            Event::SentBack { from: Stage::Review, reason, .. }
                if incidents::is_rejection(Stage::Review, reason, stamp) =>
            {
                recorder.first_review(facts, false).await?;
            }
            Event::Measured { .. } => recorder.tokens(facts, Stage::Build).await?,
            Event::AgentLogAdded { stage, .. } => recorder.tokens(facts, *stage).await?,
            Event::Held { hold: HoldKind::Blocked, .. } => recorder.add(Measure::Interruption, "Blocked", 1).await?,
            Event::Asked { .. } => recorder.add(Measure::Interruption, "Question", 1).await?,
            // What it waits for has been counted.
            Event::LoopEnded { ending } if ending.cause == EndCause::Waiting => {}
            Event::LoopEnded { ending } if ending.cause.outcome() == Outcome::Blocked => {
                let name = if ending.cause == EndCause::Stopped { "Stopped by hand" } else { ending.cause.title() };
                recorder.add(Measure::Interruption, name, 1).await?;
            }
            _ => {}
        }
    }
    if (Stage::Build..Stage::Done).contains(&facts.stage) {
        let gate = Gate::evaluate(facts);
        let refuses = |requirement: &&Requirement| match requirement.code {
            Code::Hold | Code::Question => false,
            // It stays open while its author reads the mended revision.
            Code::ChangeRequests => incidents::is_turned_down(facts),
            _ => requirement.failed,
        };
        refusals(tx, facts, gate.unmet().filter(refuses)).await?;
    }
    Ok(())
}

pub(super) async fn record_waits(
    tx: &mut Tx,
    id: &TaskId,
    stamp: &Stamp,
    ended: BTreeMap<WaitKind, Timestamp>,
) -> Result<()> {
    let mut recorder = Recorder { tx, id, mark: stamp.task_version.to_string() };
    for (kind, since) in ended {
        recorder.add(Measure::Wait, &kind.to_string(), (stamp.at.0 - since.0).max(0)).await?;
    }
    Ok(())
}

async fn refusals(tx: &mut Tx, facts: &Facts, unmet: impl Iterator<Item = &Requirement>) -> Result<()> {
    let mark = facts.delivery.as_ref().map_or(format!("v{}", facts.spec.version()), |it| it.position.head.to_string());
    let (codes, mut recorder) = (unmet.map(|it| it.code).collect::<Vec<_>>(), Recorder { tx, id: &facts.id, mark });
    for code in codes {
        recorder.add(Measure::Refusal, &code.to_string(), 1).await?;
    }
    Ok(())
}

impl Recorder<'_> {
    /// A stage that a task only passes through within one write has no stay.
    async fn moves(&mut self, events: &[Event], (was_in, is_in): (Option<Stage>, Option<Stage>)) -> Result<()> {
        if was_in == is_in {
            return Ok(());
        }
        if let Some(stage) = was_in {
            if !events.iter().any(|event| matches!(event, Event::Held { .. })) && stage != Stage::Done {
                let stayed = self.tx.now.0 - arrival(self.tx, self.id).await?.0;
                self.add(Measure::Stay, &stage.slug(), stayed.max(0)).await?;
            }
            self.add(Measure::Flow, &stage.slug(), -1).await?;
        }
        match is_in {
            Some(stage) => self.add(Measure::Flow, &stage.slug(), 1).await,
            None => Ok(()),
        }
    }

    /// The first revision that is reviewed counts as approved unless any reviewer turns it down.
    async fn first_review(&mut self, facts: &Facts, is_approved: bool) -> Result<()> {
        let Some((handoff, delivery)) = facts.spec.handoff().zip(facts.delivery.as_ref()) else { return Ok(()) };
        let (id, mark) = (self.id, delivery.position.head.to_string());
        let earlier =
            sql("SELECT mark FROM measures WHERE task = $1 AND measure = $2").bind(id).bind(&Measure::ReviewByLevel);
        if !earlier.rows(self.tx).await?.is_empty() {
            return if is_approved { Ok(()) } else { self.take_back_approval(&mark).await };
        }
        let lines = delivery.lines_added + delivery.lines_removed;
        let size = SIZES.iter().rposition(|(least, _)| lines >= *least).unwrap_or(0);
        let mut recorder = Recorder { tx: self.tx, id, mark };
        recorder.add(Measure::ReviewByLevel, &handoff.level.to_string(), is_approved.into()).await?;
        recorder.add(Measure::ReviewBySize, &size.to_string(), is_approved.into()).await?;
        recorder.add(Measure::ReviewByAgent, delivery.added.by.name.as_str(), is_approved.into()).await
    }

    async fn take_back_approval(&mut self, head: &str) -> Result<()> {
        let update = sql("UPDATE measures SET amount = 0
                          WHERE task = $1 AND mark = $2 AND measure LIKE 'review-%' AND amount = 1
                          RETURNING project, measure, name, at");
        let corrections = update.bind(self.id).bind_text(head).all(self.tx, |row| {
            let (project, measure) = (row.get("project")?, row.get("measure")?);
            Ok(Addition { project, measure, name: row.get("name")?, at: row.get("at")?, count: 0, amount: -1 })
        });
        let corrections = corrections.await?;
        self.tx.additions.extend(corrections);
        Ok(())
    }

    /// A log may repeat what cycles have reported, so only the growth of the task's total counts.
    async fn tokens(&mut self, facts: &Facts, stage: Stage) -> Result<()> {
        let Some(total) = facts.effort.spent().tokens else { return Ok(()) };
        let counted = sql("SELECT total FROM spendings WHERE task = $1").bind(self.id);
        let counted: i64 = counted.optional(self.tx, |row| row.get("total")).await?.unwrap_or(0);
        let more @ 1.. = total.min(MOST_TOKENS) as i64 - counted else { return Ok(()) };
        sql("INSERT INTO spendings AS old (task, project, total, verification, at)
             VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (task) DO UPDATE SET total = old.total + $3, verification = old.verification + $4, at = $5")
        .bind(self.id)
        .bind(&self.id.project)
        .bind(&more)
        .bind(&if matches!(stage, Stage::Verify | Stage::Review) { more } else { 0 })
        .bind(&self.tx.now)
        .run(self.tx)
        .await?;
        self.add(Measure::Tokens, &stage.slug(), more).await
    }

    async fn add(&mut self, measure: Measure, name: &str, amount: i64) -> Result<()> {
        let (project, at) = (self.id.project.clone(), self.tx.now);
        let insert = sql("INSERT INTO measures (task, measure, name, mark, project, amount, at)
                          VALUES ($1, $2, $3, $4, $5, $6, $7)
                          ON CONFLICT DO NOTHING");
        let insert = insert.bind(self.id).bind(&measure).bind_text(name).bind(&self.mark);
        if insert.bind(&project).bind(&amount).bind(&at).run(self.tx).await? == 1 {
            self.tx.additions.push(Addition { project, measure, name: name.to_owned(), at, count: 1, amount });
        }
        Ok(())
    }
}

/// The task's time in Build and Verify, up to now.
pub(super) async fn worked_seconds(db: &mut AnyConnection, task: &TaskRow) -> Result<u64> {
    let ended: i64 = sql("SELECT CAST(COALESCE(SUM(amount), 0) AS BIGINT) AS total
                          FROM measures
                          WHERE task = $1 AND measure = $2 AND name IN ('build', 'verify')")
    .bind(&task.id)
    .bind(&Measure::Stay)
    .one(db, |row| row.get("total"))
    .await?;
    let is_at_work = matches!(task.column(), Some(Stage::Build | Stage::Verify));
    let current = if is_at_work { crate::now().0 - arrival(db, &task.id).await?.0 } else { 0 };
    Ok(((ended + current).max(0) as u64).div_ceil(1000))
}

/// When its card came into the column in which it is.
async fn arrival(db: &mut AnyConnection, id: &TaskId) -> Result<Timestamp> {
    let last = sql("SELECT MAX(at) AS at FROM measures WHERE task = $1 AND measure = $2").bind(id).bind(&Measure::Flow);
    last.one(db, |row| row.get("at")).await
}
