//! A task's owner, agent, labels, priority and estimate.

use proofboard_api::{history::Event, tasks::DetailsChange};
use proofboard_domain::{
    accounts::{Actor, Role},
    details::{Details, MOST_LABELS},
    ids::{AccountName, Label, TaskId},
};
use sqlx::AnyConnection;

use super::{Change, effort};
use crate::{Error, Result, Store, Write, access, accounts, sql::sql, text};

impl Store {
    pub async fn change_details(&self, write: &Write, id: &TaskId, new: DetailsChange) -> Result<Details> {
        let mut change = self.change(write, id).await?;
        let (db, before) = (&mut change.tx, change.task.details.clone());
        let mut after = Details { priority: new.priority.unwrap_or(before.priority), ..before.clone() };
        if let Some(name) = new.owner {
            after.owner = choose(db, id, &name, "An owner is a person", Role::is_person).await?;
        }
        if let Some(name) = new.agent {
            after.agent = choose(db, id, &name, "This takes an agent", |role| role == Role::Agent).await?;
        }
        if let Some(estimate) = new.estimate {
            after.estimate_seconds = text::estimate(&estimate)?;
        }
        after.labels.retain(|label| !new.remove_labels.contains(label));
        after.labels.extend(new.add_labels);
        after.labels.sort();
        after.labels.dedup();
        if after.labels.len() > MOST_LABELS {
            return Err(Error::invalid(format!("A task has at most {MOST_LABELS} labels.")));
        }

        if after != before {
            sql("UPDATE tasks SET details = $1 WHERE id = $2").bind_json(&after).bind(id).run(db).await?;
            index_labels(db, id, &after.labels).await?;
            if after.agent != before.agent {
                effort::release(db, id).await?;
            }
            change.task.details = after.clone();
            change.record(Event::DetailsChanged { before, after: after.clone() });
        }
        change.settle_with(|_| after).await
    }
}

/// Writes the rows by which a filter finds the task.
pub(super) async fn index_labels(db: &mut AnyConnection, id: &TaskId, labels: &[Label]) -> Result<()> {
    sql("DELETE FROM labels WHERE task = $1").bind(id).run(db).await?;
    for label in labels {
        sql("INSERT INTO labels (task, label) VALUES ($1, $2)").bind(id).bind(label).run(db).await?;
    }
    Ok(())
}

/// In the order of [`Details::labels`].
pub(super) async fn indexed_labels(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Label>> {
    let labels = sql("SELECT label FROM labels WHERE task = $1").bind(id);
    let mut labels: Vec<Label> = labels.all(db, |row| row.get("label")).await?;
    labels.sort();
    Ok(labels)
}

/// For a task that is being added.
pub(super) async fn set_estimate(change: &mut Change, seconds: Option<u64>) -> Result<()> {
    change.task.details.estimate_seconds = seconds;
    let update = sql("UPDATE tasks SET details = $1 WHERE id = $2").bind_json(&change.task.details);
    update.bind(&change.task.id).run(&mut change.tx).await.map(drop)
}

/// A new task belongs to the person who wrote it, or to the owner of the agent that did.
pub(super) async fn first(db: &mut AnyConnection, author: &Actor) -> Result<Details> {
    let owner = if author.role.is_person() { Some(author.clone()) } else { accounts::find(db, author.id).await?.owner };
    Ok(Details { owner, ..Details::default() })
}

async fn choose(
    db: &mut AnyConnection,
    id: &TaskId,
    name: &str,
    rule: &str,
    fits: fn(Role) -> bool,
) -> Result<Option<Actor>> {
    if name.trim().is_empty() {
        return Ok(None);
    }
    let name: AccountName = name.parse().map_err(|cause| Error::invalid(format!("{cause}.")))?;
    match access::member(db, &id.project, &name).await? {
        account if fits(account.role) => Ok(Some(account)),
        other => Err(Error::invalid(format!("{rule}, and {} has the role {}.", other.name, other.role))),
    }
}
