//! The journal's hash chain: how a link is made, and whether the stored ones still fit.

use proofboard_api::history::{Chain, ChainQuery};
use proofboard_domain::{
    accounts::{Caller, Role},
    ids::{AccountId, Digest, EntryId, ProjectKey, TaskId},
    time::Timestamp,
};

use crate::{
    Error, Result, Store,
    blobs::digest_of,
    journal,
    sql::{Row, sql, to_json},
};

const RECENT_ENTRIES: i64 = 2000;

pub(crate) struct Link<'a> {
    pub id: EntryId,
    pub at: Timestamp,
    pub account: Option<AccountId>,
    pub project: Option<&'a ProjectKey>,
    pub task: Option<&'a TaskId>,
    pub kind: &'a str,
    pub event_hash: &'a Digest,
}

impl Link<'_> {
    pub fn hash_after(&self, previous: &Digest) -> Digest {
        let Self { id, at, account, project, task, kind, event_hash } = self;
        digest_of(to_json(&(previous, id, at.0, account, project, task, kind, event_hash)).as_bytes())
    }
}

/// An entry as it is stored, and what it gives when it is hashed again.
struct Stored {
    id: EntryId,
    hash: Digest,
    is_erased: bool,
    fault: Option<&'static str>,
}

impl Store {
    pub async fn check_journal(&self, caller: &Caller, query: ChainQuery) -> Result<Chain> {
        if query.whole && caller.account.role != Role::Admin {
            return Err(Error::forbidden("Only an admin can have every entry checked, since that reads them all."));
        }
        self.check_chain(query.whole).await
    }

    pub async fn has_entry_with(&self, hash: &Digest) -> Result<bool> {
        Ok(!sql("SELECT id FROM journal WHERE hash = $1").bind(hash).rows(&mut *self.reader().await?).await?.is_empty())
    }

    pub(crate) async fn check_chain(&self, whole: bool) -> Result<Chain> {
        let db = &mut *self.database.snapshot().await?;
        let (head, head_hash) = journal::head(db).await?;
        let mut last = EntryId(if whole { 0 } else { (head.0 - RECENT_ENTRIES).max(0) });
        let before =
            sql("SELECT hash FROM journal WHERE id = $1").bind(&last).optional(db, |row| row.get("hash")).await?;
        let mut hash: Digest = before.unwrap_or_else(|| [0; 32].into());
        let mut chain = Chain { intact: true, from: EntryId(last.0 + 1), head, head_hash, erased: 0, fault: None };

        while chain.fault.is_none() {
            let rows = sql("SELECT * FROM journal LEFT JOIN events USING (id) WHERE id > $1 ORDER BY id LIMIT 1000")
                .bind(&last)
                .rows(db)
                .await?;
            if rows.is_empty() {
                chain.fault = ((last, &hash) != (head, &chain.head_hash))
                    .then(|| format!("The journal ends at entry {last}, which is not its recorded head."));
                break;
            }
            for row in rows {
                let entry = read(&row, &hash)?;
                let missing = (entry.id.0 != last.0 + 1).then(|| format!("Entry {} is missing.", last.0 + 1));
                chain.fault = chain.fault.or(missing).or_else(|| Some(format!("Entry {} {}.", entry.id, entry.fault?)));
                chain.erased += u32::from(entry.is_erased);
                (last, hash) = (entry.id, entry.hash);
            }
        }
        Ok(Chain { intact: chain.fault.is_none(), ..chain })
    }
}

fn read(row: &Row, previous: &Digest) -> Result<Stored> {
    let (id, hash, event_hash) = (row.get("id")?, row.get("hash")?, row.get("event_hash")?);
    let (project, task, kind) = (row.optional("project")?, row.optional("task")?, row.get::<String>("kind")?);
    let (at, account) = (row.get("at")?, row.optional("account")?);
    let link =
        Link { id, at, account, project: project.as_ref(), task: task.as_ref(), kind: &kind, event_hash: &event_hash };
    let is_erased = row.optional("erased")?.unwrap_or(false);
    let fault = match row.optional::<String>("event")? {
        _ if link.hash_after(previous) != hash => Some("does not have the hash that was stored for it"),
        None => Some("has lost its text"),
        Some(text) if !is_erased && digest_of(text.as_bytes()) != event_hash => Some("has a text that was changed"),
        Some(_) => None,
    };
    Ok(Stored { id, hash, is_erased, fault })
}
