//! Everything that Proofboard keeps: one set of SQL for SQLite and PostgreSQL, and blobs by their hash.
//!
//! Each change is one method of [`Store`] and one transaction, in a file named for the noun that it adds.

#[macro_use]
mod access;

mod accounts;
mod backups;
mod blobs;
mod chain;
mod dialect;
mod error;
mod health;
mod insights;
mod journal;
mod lists;
mod live;
mod outbox;
mod policy_files;
mod projects;
mod search;
mod signing_key;
mod spec_settings;
mod sql;
mod sqlite;
mod tasks;
mod text;
mod transaction;
mod writing;

use std::{fs::DirBuilder, os::unix::fs::DirBuilderExt, path::PathBuf, sync::Arc, time::SystemTime};

pub use access::Viewer;
pub use accounts::sessions::SignIn;
pub use backups::Backup;
pub use blobs::{ByteStream, Download, sweep::Swept};
pub use error::{Error, OpenError, Outage, Result};
pub use health::Levels;
pub use lists::{
    audiences::OwnQueue,
    boards::{BoardView, SharedBoard},
};
pub use live::Moment;
use object_store::ObjectStore;
pub use outbox::{Destination, Host, Outcome, Settings, TURN, Turn};
use proofboard_domain::{ids::EntryId, time::Timestamp};
use sqlx::{
    Any,
    migrate::{MigrateError, Migrator},
    pool::PoolConnection,
};
pub use tasks::{audit::Audit, pull_requests::PullRequest};
use tokio::sync::{OnceCell, watch};
pub use transaction::{IdempotencyKey, Write};

use crate::dialect::Database;

static MIGRATIONS: Migrator = sqlx::migrate!("../../migrations");

/// Where a store is. The data folder holds the database and the blobs, unless a URL names another place for them.
#[derive(Clone)]
pub struct Location {
    pub data: PathBuf,
    pub database_url: Option<String>,
    pub blob_url: Option<String>,
}

#[derive(Clone)]
pub struct Store {
    database: Database,
    blobs: Arc<dyn ObjectStore>,
    /// Where the blobs are, in words.
    place: Arc<str>,
    is_claimed: Arc<OnceCell<()>>,
    journal_head: watch::Sender<EntryId>,
}

impl Location {
    pub fn place_of_blobs(&self) -> String {
        self.blob_url.clone().unwrap_or_else(|| self.data.display().to_string())
    }
}

impl Store {
    /// Makes and migrates it as needed. Any number of processes may do that at once.
    pub async fn open(location: &Location) -> Result<Self, OpenError> {
        let store = Self::connect(location).await?;
        store.migrate().await?;
        Ok(store)
    }

    /// Makes nothing. There is none where no server has been.
    pub async fn open_existing(location: &Location) -> Result<Option<Self>, OpenError> {
        if location.database_url.is_none() && !location.data.join(dialect::SQLITE_FILE).exists() {
            return Ok(None);
        }
        let store = Self::connect(location).await?;
        if !store.database.has_tables().await? {
            return Ok(None);
        }
        store.migrate().await?;
        Ok(Some(store))
    }

    async fn connect(location @ Location { data, database_url, blob_url }: &Location) -> Result<Self, OpenError> {
        if database_url.is_none() || blob_url.is_none() {
            let made = DirBuilder::new().recursive(true).mode(0o700).create(data);
            made.map_err(|source| OpenError::Folder { path: data.clone(), source })?;
        }
        let blobs = blobs::backend::open(data, blob_url.as_deref()).await?;
        let database = Database::connect(data, database_url.as_deref()).await?;
        let (place, is_claimed) = (location.place_of_blobs().into(), Arc::default());
        Ok(Self { database, blobs, place, is_claimed, journal_head: watch::Sender::new(EntryId(0)) })
    }

    async fn migrate(&self) -> Result<(), OpenError> {
        match MIGRATIONS.run(&self.database.writers).await {
            Err(MigrateError::VersionMissing(format)) => return Err(OpenError::Newer { format }),
            other => other?,
        }
        Ok(self.database.add_search_index().await?)
    }

    /// Drops the sessions, idempotency keys, running checks and dispatches that have run out.
    pub async fn tidy(&self) -> Result<()> {
        let mut tx = self.begin(None).await?;
        accounts::sessions::drop_expired(&mut tx).await?;
        transaction::drop_old_keys(&mut tx).await?;
        accounts::throttle::drop_old_tries(&mut tx).await?;
        tasks::drop_silent_checks(&mut tx).await?;
        outbox::drop_old(&mut tx).await?;
        tx.commit(()).await
    }

    /// Waits for work in progress, and folds SQLite's write-ahead log into its database file.
    pub async fn close(&self) {
        self.database.readers.close().await;
        self.database.writers.close().await;
    }

    async fn reader(&self) -> Result<PoolConnection<Any>> {
        Ok(self.database.readers.acquire().await?)
    }
}

pub fn now() -> Timestamp {
    SystemTime::now().into()
}
