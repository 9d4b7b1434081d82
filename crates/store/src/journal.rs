//! The server's one journal: append-only, hash-chained, and the source of history and live events.

use proofboard_api::{
    Page, Paging,
    history::{ActivityQuery, Entry, Event},
};
use proofboard_domain::{
    accounts::{Caller, Role},
    ids::{AccountId, Digest, EntryId, ProjectKey, TaskId},
    time::Timestamp,
};
use sqlx::AnyConnection;
use tokio::sync::watch;

use crate::{
    Result, Store,
    blobs::digest_of,
    chain::Link,
    sql::{Row, likely, sql, to_json},
    tasks,
};

pub(crate) struct Pending {
    pub at: Timestamp,
    pub account: Option<AccountId>,
    pub project: Option<ProjectKey>,
    pub task: Option<TaskId>,
    pub event: Event,
}

impl Store {
    pub async fn history(&self, id: &TaskId, paging: Paging) -> Result<Page<Entry>> {
        let db = &mut *self.reader().await?;
        tasks::find(db, id).await?;
        sql("SELECT *
             FROM journal
             JOIN events USING (id)
             LEFT JOIN actors USING (account)
             WHERE task = $1 AND id < $2 AND kind <> 'placed'
             ORDER BY id DESC
             LIMIT $3")
        .bind(id)
        .bind(&paging.after.unwrap_or(i64::MAX))
        .page(db, paging, "id", read)
        .await
    }

    pub async fn activity(&self, caller: &Caller, query: ActivityQuery) -> Result<Page<Entry>> {
        macro_rules! select {
            ($narrowed:literal) => {
                sql(concat!(
                    "SELECT * FROM journal JOIN events USING (id) LEFT JOIN actors USING (account)
                     WHERE ",
                    likely!("project IN ", visible!(), " OR (project IS NULL AND $3 = 1)"),
                    " AND ",
                    $narrowed,
                    " AND ($6 = '' OR account IN (SELECT id FROM accounts WHERE folded_name = $6))
                      AND $7 IN ('', kind) AND journal.id < $8
                     ORDER BY journal.id DESC LIMIT $9"
                ))
            };
        }
        let statement = match (&query.task, &query.project) {
            (Some(_), _) => select!("$4 IN ('', project) AND task = $5"),
            (None, Some(_)) => select!("project = $4 AND $5 = ''"),
            (None, None) => select!("$4 = '' AND $5 = ''"),
        };
        statement
            .bind_caller(caller)
            .bind(&(caller.account.role == Role::Admin && caller.scope.is_none()))
            .bind_or_empty(query.project)
            .bind_or_empty(query.task)
            .bind_or_empty(query.by.map(|name| name.folded()))
            .bind_or_empty(query.kind)
            .bind(&query.after.unwrap_or(i64::MAX))
            .page(&mut *self.reader().await?, Paging::default(), "id", read)
            .await
    }

    /// Reads the newest entry's id. Watchers learn of it too, which is how they hear of another process's writes.
    pub async fn journal_head(&self) -> Result<EntryId> {
        let (head, _) = head(&mut *self.reader().await?).await?;
        self.announce(head);
        Ok(head)
    }

    pub fn watch_journal(&self) -> watch::Receiver<EntryId> {
        self.journal_head.subscribe()
    }

    pub(crate) fn announce(&self, head: EntryId) {
        self.journal_head.send_if_modified(|known| std::mem::replace(known, head.max(*known)) < head);
    }
}

pub(crate) async fn head(db: &mut AnyConnection) -> Result<(EntryId, Digest)> {
    sql("SELECT id, hash FROM journal_head").one(db, |row| Ok((row.get("id")?, row.get("hash")?))).await
}

/// Gives the head. From here to the commit, every other write that has an entry waits.
pub(crate) async fn lock(db: &mut AnyConnection) -> Result<(EntryId, Digest)> {
    let lock = sql("UPDATE journal_head SET id = id RETURNING id, hash");
    lock.one(db, |row| Ok((row.get("id")?, row.get("hash")?))).await
}

/// Oldest first.
pub(crate) async fn of_task(db: &mut AnyConnection, task: &TaskId) -> Result<Vec<Entry>> {
    sql("SELECT * FROM journal JOIN events USING (id) LEFT JOIN actors USING (account) WHERE task = $1 ORDER BY id")
        .bind(task)
        .all(db, read)
        .await
}

/// A task's entries of one kind, oldest first.
pub(crate) async fn of_kind(db: &mut AnyConnection, task: &TaskId, kind: &str) -> Result<Vec<Entry>> {
    sql("SELECT *
         FROM journal
         JOIN events USING (id)
         LEFT JOIN actors USING (account)
         WHERE task = $1 AND kind = $2
         ORDER BY id")
    .bind(task)
    .bind_text(kind)
    .all(db, read)
    .await
}

fn read(row: &Row) -> Result<Entry> {
    let (project, task) = (row.optional("project")?, row.optional("task")?);
    Ok(Entry {
        id: row.get("id")?,
        at: row.get("at")?,
        by: row.optional_actor()?,
        project,
        task,
        event: row.json("event")?,
    })
}

/// Returns the id of the last entry.
pub(crate) async fn append(db: &mut AnyConnection, entries: Vec<Pending>) -> Result<EntryId> {
    let (mut id, mut hash) = lock(db).await?;
    for Pending { at, account, project, task, event } in entries {
        let (kind, event) = (<&str>::from(&event), to_json(&event));
        let event_hash = digest_of(event.as_bytes());
        id.0 += 1;
        let (project, task) = (project.as_ref(), task.as_ref());
        hash = Link { id, at, account, project, task, kind, event_hash: &event_hash }.hash_after(&hash);

        sql("INSERT INTO journal (id, at, account, project, task, kind, event_hash, hash)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)")
        .bind(&id)
        .bind(&at)
        .bind_optional(account.as_ref())
        .bind_optional(project)
        .bind_optional(task)
        .bind_text(kind)
        .bind(&event_hash)
        .bind(&hash)
        .run(db)
        .await?;
        sql("INSERT INTO events (id, event) VALUES ($1, $2)").bind(&id).bind(&event).run(db).await?;
    }

    sql("UPDATE journal_head SET id = $1, hash = $2").bind(&id).bind(&hash).run(db).await?;
    Ok(id)
}
