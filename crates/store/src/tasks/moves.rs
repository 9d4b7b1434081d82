//! Moves that someone asks for: on through an open gate, or back with a reason.

use proofboard_api::{
    Problem, ProblemCode,
    history::Event,
    tasks::{Move, TaskSummary},
};
use proofboard_domain::{
    accounts::Action,
    facts::SendBack,
    gates::{Code, Gate},
    ids::TaskId,
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{Change, handoffs};
use crate::{Error, Result, Store, Write, sql::sql, text};

impl Store {
    pub async fn move_task(&self, write: &Write, id: &TaskId, wish: Move) -> Result<TaskSummary> {
        self.counting_refusals(id, self.try_to_move(write, id, wish).await).await
    }

    async fn try_to_move(&self, write: &Write, id: &TaskId, Move { to, reason }: Move) -> Result<TaskSummary> {
        let mut change = Change::lock(self.begin(Some(write)).await?, write, id).await?;
        let from = change.task.stage;
        if to != from {
            change.require_version(write.based_on)?;
            if to < from {
                send_back(&mut change, write, to, reason.as_deref().unwrap_or_default()).await?;
            } else {
                go_forward(&mut change, write, to).await?;
            }
        }
        change.settle().await
    }
}

async fn go_forward(change: &mut Change, write: &Write, to: Stage) -> Result<()> {
    let facts = change.facts_for_a_move().await?;
    let (id, gate) = (&facts.id, Gate::evaluate(&facts));
    if to != gate.to {
        let detail = format!("{id} cannot enter {to}: no stage is skipped, and {} comes first.", gate.to);
        return Err(refusal(detail, &gate));
    }
    if gate.lacks_only(&[Code::Handoff]) {
        return match write.caller.may(Action::Decide) {
            Ok(()) => handoffs::hand_off_draft(change, facts.spec.version()).await,
            Err(denied) => Err(refusal(format!("{id} cannot enter {to}: that move is the handoff. {denied}"), &gate)),
        };
    }
    change.advance(gate.pass().map_err(|gate| shut(id, &gate))?);
    Ok(())
}

pub(super) async fn send_back(change: &mut Change, write: &Write, to: Stage, reason: &str) -> Result<()> {
    let from = change.task.stage;
    change.require_stage(Stage::Goal..=Stage::Done, "move")?;
    if from == Stage::Done {
        write.caller.may(Action::Decide)?;
    }
    if reason.trim().is_empty() {
        return Err(Error::refused(format!("Moving {} back from {from} to {to} needs a reason.", change.task.id)));
    }
    let reason = text::remark("reason", reason)?;
    sql("INSERT INTO send_backs (task, from_stage, to_stage, reason, account, at, task_version)
         VALUES ($1, $2, $3, $4, $5, $6, $7)")
    .bind(&change.task.id)
    .bind(&from)
    .bind(&to)
    .bind(&reason)
    .bind_stamp(&change.stamp)
    .run(&mut change.tx)
    .await?;
    change.task.stage = to;
    change.record(Event::SentBack { from, to, reason });
    Ok(())
}

pub(super) fn shut(id: &TaskId, gate: &Gate) -> Error {
    let reasons: Vec<&str> = gate.unmet().map(|requirement| requirement.reason.as_str()).collect();
    refusal(format!("{id} cannot enter {}. {}", gate.to, reasons.join(" ")), gate)
}

fn refusal(detail: String, gate: &Gate) -> Error {
    Problem { unmet: gate.unmet().cloned().collect(), ..Problem::new(ProblemCode::GateShut, detail) }.into()
}

pub(super) async fn send_backs(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<SendBack>> {
    sql("SELECT * FROM send_backs JOIN actors USING (account) WHERE task = $1 ORDER BY task_version")
        .bind(id)
        .all(db, |row| {
            let (from, to) = (row.get("from_stage")?, row.get("to_stage")?);
            Ok(SendBack { from, to, reason: row.get("reason")?, added: row.stamp()? })
        })
        .await
}
