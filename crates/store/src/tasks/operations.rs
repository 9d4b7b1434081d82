//! Operations, a step at a time. Only one attempt can follow from what anyone has seen, so no effect is begun twice.

use proofboard_api::{history::Event, operations::NewStep};
use proofboard_domain::{
    accounts::Action,
    facts::{Intent, Operation, OperationEntry, OperationStatus, OperationStep},
    ids::{OperationId, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::attachments;
use crate::{Error, Result, Store, Write, sql::sql, text};

impl Store {
    pub async fn add_step(
        &self,
        write: &Write,
        id: &TaskId,
        NewStep { key, step, after }: NewStep,
    ) -> Result<Operation> {
        let key = text::name("key", &key)?;
        check(&key, &step, write)?;
        if step == OperationStep::Approved && after.is_none() {
            return Err(Error::invalid("An approval names what was read. Send the number of steps as `after`."));
        }
        let receipt = match &step {
            OperationStep::Found { receipt } => Some(self.store_text(id, receipt).await?),
            _ => None,
        };
        let mut change = self.change(write, id).await?;
        let mut known = all(&mut change.tx, id).await?;
        let operation = match (known.iter().position(|operation| operation.key == key), &step) {
            (Some(index), _) => known.swap_remove(index),
            (None, OperationStep::Intended(_)) => {
                Operation::new(OperationId(known.len() as i64 + 1), key.clone(), Vec::new())
            }
            (None, _) => return Err(Error::not_found(format!("{id} has no operation “{key}”."))),
        };
        if after.is_some_and(|seen| seen != operation.steps.len()) {
            let status = operation.status;
            return Err(Error::conflict(format!(
                "The operation “{key}” has changed since you looked, and is {status}. Look again."
            )));
        }
        let Some(step) = news(&operation, step)? else { return change.settle_with(|_| operation).await };
        // What has already happened is recorded, whatever has become of the task.
        if matches!(step, OperationStep::Intended(_) | OperationStep::Attempted) {
            change.require_stage(Stage::Plan..=Stage::Review, "operation")?;
        }

        sql("INSERT INTO operation_steps (task, operation, key, step, account, at, task_version)
             VALUES ($1, $2, $3, $4, $5, $6, $7)")
        .bind(id)
        .bind(&operation.id)
        .bind(&key)
        .bind_json(&step)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
        change.record(Event::Operated { key: key.clone(), step: step.clone() });
        if let Some(blob) = receipt {
            attachments::insert_receipt(&mut change, &key, blob).await?;
        }
        let steps = [operation.steps, vec![OperationEntry { step, added: change.stamp.clone() }]].concat();
        change.settle_with(|_| Operation::new(operation.id, key, steps)).await
    }
}

fn check(key: &str, step: &OperationStep, write: &Write) -> Result<()> {
    if key.is_empty() {
        return Err(Error::invalid("An operation needs a key, by which it is known when it is run again."));
    }
    match step {
        OperationStep::Intended(Intent { command, lookup, .. }) => {
            text::remark("command", command).and(text::remark("lookup", lookup))
        }
        OperationStep::Declined { reason } | OperationStep::Settled { reason, .. } => text::remark("reason", reason),
        other => text::optional_remark("output", other.told().1),
    }?;
    if matches!(step, OperationStep::Approved | OperationStep::Declined { .. } | OperationStep::Settled { .. }) {
        write.caller.may(Action::Decide)?;
    }
    Ok(())
}

/// The step as it is to be recorded, or none if it says nothing new.
fn news(operation: &Operation, step: OperationStep) -> Result<Option<OperationStep>> {
    use OperationStatus::{Confirmed, Failed, Ready, Unknown, Waiting};
    use OperationStep::*;
    let Operation { key, status, .. } = operation;
    let fits = match &step {
        Intended(_) | Answered { .. } | Found { .. } | Absent | Unclear { .. } if *status == Confirmed => {
            return Ok(None);
        }
        Intended(new) => {
            // Leaving a flag out must not lower the stakes.
            let stakes = operation.intent().map_or(new.stakes, |old| old.stakes.max(new.stakes));
            let new = Intent { stakes, ..new.clone() };
            return Ok((operation.intent() != Some(&new)).then_some(Intended(new)));
        }
        Approved => matches!(status, Waiting | OperationStatus::Declined),
        Declined { .. } => matches!(status, Waiting | Ready | Failed),
        Attempted => matches!(status, Ready | Failed),
        Settled { happened: true, .. } => *status != Confirmed && operation.was_attempted(),
        Settled { happened: false, .. } => *status == Unknown,
        Answered { .. } | Found { .. } | Absent | Unclear { .. } => operation.was_attempted(),
    };
    let unfit = || {
        Error::refused(format!(
            "The operation “{key}” is {status}, so this cannot follow: {}.",
            step.told().0.to_lowercase()
        ))
    };
    if fits { Ok(Some(step)) } else { Err(unfit()) }
}

pub(super) async fn all(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Operation>> {
    let steps: Vec<(OperationId, String, OperationEntry)> = sql(
        "SELECT * FROM operation_steps JOIN actors USING (account) WHERE task = $1 ORDER BY operation, task_version",
    )
    .bind(id)
    .all(db, |row| {
        Ok((row.get("operation")?, row.get("key")?, OperationEntry { step: row.json("step")?, added: row.stamp()? }))
    })
    .await?;
    let operations = steps.chunk_by(|one, next| one.0 == next.0).map(|steps| {
        let (number, key, _) = &steps[0];
        Operation::new(*number, key.clone(), steps.iter().map(|(.., entry)| entry.clone()).collect())
    });
    Ok(operations.collect())
}
