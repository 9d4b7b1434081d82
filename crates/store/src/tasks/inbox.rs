//! Each person's inbox, filled from the events of a write.

use proofboard_api::{
    Page, Paging,
    history::Event,
    inbox::{InboxCause, InboxItem, ReadMark},
};
use proofboard_domain::{
    accounts::Caller,
    facts::{HoldKind, Stamp},
    ids::{AccountId, EntryId},
    mentions::mentioned,
    words,
};

use super::TaskRow;
use crate::{Result, Store, Write, access, sql::sql, transaction::Tx};

impl Store {
    pub async fn inbox(&self, caller: &Caller, paging: Paging) -> Result<Page<InboxItem>> {
        sql(concat!(
            "SELECT *, (SELECT title FROM tasks WHERE tasks.id = task) AS title
             FROM inbox JOIN actors USING (account)
             WHERE recipient = $1 AND id < $3 AND project IN ",
            visible!(),
            " ORDER BY id DESC LIMIT $4"
        ))
        .bind_caller(caller)
        .bind(&paging.after.unwrap_or(i64::MAX))
        .page(&mut *self.reader().await?, paging, "id", |row| {
            Ok(InboxItem {
                id: row.get("id")?,
                task: row.get("task")?,
                title: row.get("title")?,
                cause: row.get("cause")?,
                text: words::shorten(&row.get::<String>("body")?, 300),
                by: row.actor()?,
                at: row.get("at")?,
                read: row.get("is_read")?,
            })
        })
        .await
    }

    pub async fn unread(&self, caller: &Caller) -> Result<u32> {
        sql(concat!(
            "SELECT COUNT(*) AS total FROM inbox WHERE recipient = $1 AND is_read = 0 AND project IN ",
            visible!()
        ))
        .bind_caller(caller)
        .one(&mut *self.reader().await?, |row| row.get("total"))
        .await
    }

    pub async fn has_items_after(&self, recipient: AccountId, entry: EntryId) -> Result<bool> {
        let item = sql("SELECT id FROM inbox WHERE recipient = $1 AND id > $2 LIMIT 1").bind(&recipient).bind(&entry);
        Ok(!item.rows(&mut *self.reader().await?).await?.is_empty())
    }

    pub async fn mark_read(&self, write: &Write, mark: ReadMark) -> Result<()> {
        let mut tx = self.begin(Some(write)).await?;
        sql(concat!(
            "UPDATE inbox SET is_read = 1 WHERE recipient = $1 AND is_read = 0 AND id <= $3 AND $4 IN ('', task) AND project IN ",
            visible!()
        ))
        .bind_caller(&write.caller)
        .bind(&mark.up_to)
        .bind_or_empty(mark.task)
        .run(&mut tx)
        .await?;
        tx.commit(()).await
    }
}

/// One write gives a person one item, for its most personal cause, and gives its own author none.
pub(super) async fn deliver(
    tx: &mut Tx,
    task: &TaskRow,
    stamp: &Stamp,
    events: &[Event],
    entry: EntryId,
) -> Result<()> {
    for event in events {
        let (text, recipients) = recipients(tx, task, event).await?;
        for (recipient, cause) in recipients.into_iter().filter(|(recipient, _)| *recipient != stamp.by.id) {
            sql("INSERT INTO inbox (recipient, id, task, project, cause, body, account, at, is_read)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 0)
                 ON CONFLICT DO NOTHING")
            .bind(&recipient)
            .bind(&entry)
            .bind(&task.id)
            .bind(&task.id.project)
            .bind(&cause)
            .bind_text(text)
            .bind(&stamp.by.id)
            .bind(&stamp.at)
            .run(tx)
            .await?;
        }
    }
    Ok(())
}

async fn recipients<'a>(
    tx: &mut Tx,
    task: &TaskRow,
    event: &'a Event,
) -> Result<(&'a str, Vec<(AccountId, InboxCause)>)> {
    let (text, for_owner): (&str, _) = match event {
        Event::Commented { text, .. } | Event::ChangesRequested { comment: text, .. } => {
            (text, Some(InboxCause::Comment))
        }
        Event::Approved { comment, .. } => (comment, None),
        Event::Held { hold, reason } => (reason, (*hold == HoldKind::Blocked).then_some(InboxCause::Block)),
        Event::Asked { text, .. } => (text, Some(InboxCause::Block)),
        Event::DetailsChanged { before, after } if before.owner != after.owner => ("", Some(InboxCause::Assignment)),
        _ => ("", None),
    };
    let mut recipients = Vec::new();
    if text.contains('@') {
        let members = access::everyone(tx, &task.id.project).await?;
        recipients.extend(mentioned(text, &members).iter().map(|member| (member.id, InboxCause::Mention)));
    }
    if let Event::Commented { thread: Some(thread), .. } = event {
        let writers =
            sql("SELECT DISTINCT account FROM comments WHERE task = $1 AND thread = $2").bind(&task.id).bind(thread);
        recipients.extend(writers.all(tx, |row| Ok((row.get("account")?, InboxCause::Reply))).await?);
    }
    recipients.extend(task.details.owner.as_ref().map(|owner| owner.id).zip(for_owner));
    Ok((text, recipients))
}
