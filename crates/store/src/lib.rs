//! Everything that Proofboard keeps: one set of SQL for SQLite and PostgreSQL, and blobs by their hash.
//!
//! Each change is one method of [`Store`] and one transaction, in a file named for the noun that it adds.

#[macro_use]
mod access;

mod accounts;
mod blobs;
mod chain;
mod dialect;
mod error;
mod insights;
mod journal;
mod policy_files;
mod projects;
mod search;
mod signing_key;
mod spec_settings;
mod sql;
mod tasks;
mod text;
mod transaction;

use std::{fs::DirBuilder, os::unix::fs::DirBuilderExt, path::Path, sync::Arc, time::SystemTime};

pub use accounts::sessions::SignIn;
pub use blobs::{ByteStream, Download};
pub use error::{Error, OpenError, Result};
use object_store::{ObjectStore, local::LocalFileSystem};
use proofboard_domain::{ids::EntryId, time::Timestamp};
use sqlx::{Any, migrate::MigrateError, pool::PoolConnection};
use tokio::sync::watch;
pub use transaction::{IdempotencyKey, Write};

use crate::dialect::Database;

#[derive(Clone)]
pub struct Store {
    database: Database,
    blobs: Arc<dyn ObjectStore>,
    journal_head: watch::Sender<EntryId>,
}

impl Store {
    /// Opens the data folder, making it and migrating it as needed. With no URL, the database is SQLite in that folder.
    pub async fn open(data: &Path, database_url: Option<&str>) -> Result<Self, OpenError> {
        let folder_error = |source| OpenError::Folder { path: data.to_owned(), source };
        let blobs = data.join("blobs");
        DirBuilder::new().recursive(true).mode(0o700).create(&blobs).map_err(folder_error)?;
        let blobs = LocalFileSystem::new_with_prefix(blobs).map_err(|error| folder_error(error.into()))?;

        let database = Database::connect(data, database_url).await?;
        match sqlx::migrate!("../../migrations").run(&database.writers).await {
            Err(MigrateError::VersionMissing(format)) => return Err(OpenError::Newer { format }),
            other => other?,
        }
        database.add_search_index().await?;
        Ok(Self { database, blobs: Arc::new(blobs.with_fsync(true)), journal_head: watch::Sender::new(EntryId(0)) })
    }

    /// Drops the sessions, idempotency keys and running checks that have run out.
    pub async fn tidy(&self) -> Result<()> {
        let mut tx = self.begin(None).await?;
        accounts::sessions::drop_expired(&mut tx).await?;
        transaction::drop_old_keys(&mut tx).await?;
        accounts::throttle::drop_old_tries(&mut tx).await?;
        tasks::drop_silent_checks(&mut tx).await?;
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
