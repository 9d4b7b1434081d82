//! A write locks one task. What it means for a linked task is left with it, and recorded by a write of that task's own.

use proofboard_api::history::Event;
use proofboard_domain::{
    accounts::Caller,
    ids::TaskId,
    links::{LinkKind, Progress},
    time::Timestamp,
};

use crate::{
    Result, Store, Write,
    sql::sql,
    tasks::{self, change::Change},
};

impl Store {
    /// Gates read the other task's own row, so until this has run only a card is behind.
    pub async fn record_link_news(&self) -> Result<()> {
        loop {
            let first = sql("SELECT * FROM link_news JOIN actors USING (account) ORDER BY at LIMIT 1");
            let first = first.optional(&mut *self.reader().await?, |row| Ok((row.get("task")?, row.actor()?))).await?;
            let Some((id, by)): Option<(TaskId, _)> = first else { return Ok(()) };

            let mut change = self.change(&Write::from(Caller::signed_in(by)), &id).await?;
            let mut news: Vec<((Timestamp, i64), Event)> = sql("DELETE FROM link_news WHERE task = $1 RETURNING *")
                .bind(&id)
                .all(&mut change.tx, |row| Ok(((row.get("at")?, row.get("task_version")?), row.json("event")?)))
                .await?;
            news.sort_by_key(|(order, _)| *order);
            news.into_iter().for_each(|(_, event)| change.record(event));
            change.settle_uncommitted().await?.0.commit(()).await?;
        }
    }

    /// After a commit. It goes on if the caller hangs up, and what fails is left for the server's housekeeping.
    pub(in crate::tasks) async fn follow_links(self) {
        if let Ok(Err(error)) = tokio::spawn(async move { self.record_link_news().await }).await {
            tracing::warn!("a linked task was not settled: {error}");
        }
    }
}

pub(in crate::tasks) async fn tell_dependants(change: &mut Change) -> Result<()> {
    let (other, progress) = (change.task.id.clone(), change.task.progress());
    let (news, dependants) =
        (Event::LinkMoved { other: other.clone(), progress }, sql("SELECT * FROM links WHERE needs = $1"));
    let dependants: Vec<(TaskId, LinkKind)> =
        dependants.bind(&other).all(&mut change.tx, |row| Ok((row.get("task")?, row.get("kind")?))).await?;
    for (id, kind) in dependants {
        tell(change, &id, &news).await?;
        if kind == LinkKind::Part {
            tell_ancestors(change, &id, &news).await?;
        }
    }
    Ok(())
}

pub(in crate::tasks) async fn tell_of_landing(change: &mut Change, landed: bool) -> Result<()> {
    if change.task.progress() != Progress::Done {
        return Ok(());
    }
    let other = change.task.id.clone();
    let dependants = sql("SELECT task FROM links WHERE needs = $1 AND kind = 'dependency'").bind(&other);
    for id in dependants.all(&mut change.tx, |row| row.get("task")).await? {
        tell(change, &id, &Event::LinkLanded { other: other.clone(), landed }).await?;
    }
    Ok(())
}

/// Those that rest on this task's being Done, and so wait for its parts themselves.
pub(super) async fn tell_ancestors(change: &mut Change, id: &TaskId, event: &Event) -> Result<()> {
    let mut below = id.clone();
    while let Some(parent) = super::parent(&mut change.tx, &below).await?
        && tasks::find(&mut change.tx, &below).await?.progress() == Progress::Done
    {
        tell(change, &parent, event).await?;
        below = parent;
    }
    Ok(())
}

pub(super) async fn tell(change: &mut Change, id: &TaskId, event: &Event) -> Result<()> {
    change.tx.has_link_news = true;
    sql("INSERT INTO link_news (task, cause, event, account, at, task_version) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT DO NOTHING")
    .bind(id)
    .bind(&change.task.id)
    .bind_json(event)
    .bind_stamp(&change.stamp)
    .run(&mut change.tx)
    .await
    .map(drop)
}
