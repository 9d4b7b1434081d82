//! One write: its idempotency key first, then its rows, and its journal entries last.

use std::ops::{Deref, DerefMut};

use proofboard_api::history::Event;
use proofboard_domain::{
    accounts::{Actor, Caller},
    ids::{AccountId, Digest, EntryId, LeaseId, ProjectKey, TaskId, TaskVersion},
    time::{DAY_MS, Timestamp},
};
use serde::Serialize;
use sqlx::AnyConnection;

use crate::{
    Error, Result, Store,
    blobs::digest_of,
    insights::totals::{self, Addition},
    journal::{self, Pending},
    sql::sql,
    writing::Writing,
};

const KEY_LIFE_MS: i64 = 7 * DAY_MS;

/// Who asks for a change, and on what terms.
#[derive(Debug, Clone)]
pub struct Write {
    pub caller: Caller,
    pub key: Option<IdempotencyKey>,
    /// The version of the task that the caller last saw.
    pub based_on: Option<TaskVersion>,
    /// The lease under which a runner writes.
    pub lease: Option<LeaseId>,
}

impl From<Caller> for Write {
    fn from(caller: Caller) -> Self {
        Self { caller, key: None, based_on: None, lease: None }
    }
}

impl Write {
    pub(crate) fn by_the_server() -> Self {
        Caller::signed_in(Actor::server()).into()
    }
}

#[derive(Debug, Clone)]
pub struct IdempotencyKey {
    key: Digest,
    request_hash: Digest,
}

impl IdempotencyKey {
    /// `request` is whatever tells this request from another that reuses the key by mistake.
    /// It may hold a password, so its hash is salted with the key, of which only a hash is kept too.
    pub fn new(key: &str, request: &[u8]) -> Self {
        Self { key: digest_of(key.as_bytes()), request_hash: digest_of(&[key.as_bytes(), b"\n", request].concat()) }
    }
}

pub(crate) struct Tx {
    inner: Writing,
    pub store: Store,
    account: Option<AccountId>,
    key: Option<IdempotencyKey>,
    pending: Vec<Pending>,
    journal_head: Option<EntryId>,
    /// The task that the answer is about, from which a secret may have to be erased.
    pub task: Option<TaskId>,
    /// It has left something for a linked task to record.
    pub has_link_news: bool,
    /// What it adds to the totals of insights. Every task shares those rows, so they are written last.
    pub additions: Vec<Addition>,
    pub now: Timestamp,
}

impl Store {
    /// With no `write`, the change comes from the server's own machine.
    pub(crate) async fn begin(&self, write: Option<&Write>) -> Result<Tx> {
        let mut tx = Tx {
            inner: self.database.begin_write().await?,
            store: self.clone(),
            account: write.map(|write| write.caller.account.id),
            key: write.and_then(|write| write.key.clone()),
            pending: Vec::new(),
            journal_head: None,
            task: None,
            has_link_news: false,
            additions: Vec::new(),
            now: crate::now(),
        };
        match tx.claim_key().await {
            // The first answer may be of a write in this very group, and is not given before that is durable.
            Err(repeated @ Error::Repeated { .. }) => tx.inner.commit().await.and(Err(repeated)),
            claimed => claimed.map(|()| tx),
        }
    }
}

impl Tx {
    pub fn record(&mut self, project: Option<&ProjectKey>, task: Option<&TaskId>, event: Event) {
        let (at, account) = (self.now, self.account);
        self.pending.push(Pending { at, account, project: project.cloned(), task: task.cloned(), event });
    }

    /// Appends what was recorded. From here to the commit, every other write waits.
    pub async fn append_to_journal(&mut self) -> Result<Option<EntryId>> {
        if !self.pending.is_empty() {
            self.journal_head = Some(journal::append(&mut self.inner, std::mem::take(&mut self.pending)).await?);
        }
        Ok(self.journal_head)
    }

    /// Takes the next number of a server-wide counter, which stays locked until the commit.
    pub async fn next_number(&mut self, counter: &str) -> Result<i64> {
        sql("UPDATE counters SET value = value + 1 WHERE name = $1 RETURNING value")
            .bind_text(counter)
            .one(self, |row| row.get("value"))
            .await
    }

    /// Commits, and keeps the answer for a repeat of the idempotency key.
    pub async fn commit<T: Serialize>(mut self, answer: T) -> Result<T> {
        if let (Some(account), Some(IdempotencyKey { key, .. })) = (self.account, self.key.take()) {
            let keep = sql("UPDATE idempotency_keys SET answer = $1, task = $2 WHERE account = $3 AND key = $4");
            keep.bind_json(&answer).bind_optional(self.task.as_ref()).bind(&account).bind(&key).run(&mut self).await?;
        }
        let journal_head = self.append_to_journal().await?;
        if journal_head.is_none() && !self.additions.is_empty() {
            journal::lock(&mut self.inner).await?;
        }
        totals::add(&mut self.inner, &self.additions).await?;
        self.inner.commit().await?;
        if let Some(head) = journal_head {
            self.store.announce(head);
        }
        Ok(answer)
    }

    /// A second request with the key waits here for the first, and then gets its answer.
    async fn claim_key(&mut self) -> Result<()> {
        let (Some(account), Some(IdempotencyKey { key, request_hash })) = (self.account, self.key.clone()) else {
            return Ok(());
        };
        let claim = sql("INSERT INTO idempotency_keys (account, key, request_hash, at)
                         VALUES ($1, $2, $3, $4)
                         ON CONFLICT DO NOTHING");
        if claim.bind(&account).bind(&key).bind(&request_hash).bind(&self.now).run(self).await? == 1 {
            return Ok(());
        }
        let (first_hash, answer) = sql("SELECT * FROM idempotency_keys WHERE account = $1 AND key = $2")
            .bind(&account)
            .bind(&key)
            .one(self, |row| Ok((row.get::<Digest>("request_hash")?, row.get("answer")?)))
            .await?;
        Err(if first_hash == request_hash {
            Error::Repeated { answer }
        } else {
            Error::conflict("This Idempotency-Key was used for a different request. Send a new key with each change.")
        })
    }
}

pub(crate) async fn drop_old_keys(tx: &mut Tx) -> Result<()> {
    sql("DELETE FROM idempotency_keys WHERE at < $1").bind(&(tx.now.0 - KEY_LIFE_MS)).run(tx).await.map(drop)
}

impl Deref for Tx {
    type Target = AnyConnection;

    fn deref(&self) -> &AnyConnection {
        &self.inner
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut AnyConnection {
        &mut self.inner
    }
}
