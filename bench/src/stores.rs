//! The projects of each size. One is built once, moved to PostgreSQL by a backup, and copied for each measurement.

use std::{
    fs,
    io::{BufReader, BufWriter, Seek},
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result};
use proofboard_store::{Location, Store};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;

use crate::{Bench, Database, commands::run, shop::Shop};

/// It goes when this is dropped.
pub struct Copy {
    pub location: Location,
    _folder: TempDir,
}

impl Copy {
    /// The daily sweep is done here, or the server would start with it.
    pub async fn enter(&self) -> Result<Shop> {
        let store = Store::open(&self.location).await?;
        store.sweep_if_due(None).await?;
        Shop::enter(store).await
    }
}

impl Bench {
    pub async fn copy(&self, database: Database, size: u32) -> Result<Copy> {
        let folder = TempDir::new_in(&self.cache)?;
        let (data, mut database_url) = (folder.path().join("data"), None);
        if database == Database::Postgres {
            copy_folder(&self.on_postgres(size).await?, &data)?;
            self.administer("postgres", "DROP DATABASE IF EXISTS measured WITH (FORCE)").await?;
            self.administer("postgres", &format!("CREATE DATABASE measured TEMPLATE tasks_{size} STRATEGY FILE_COPY"))
                .await?;
            database_url = Some(self.url_of("measured")?);
        } else {
            copy_folder(&self.on_sqlite(size).await?, &data)?;
        }
        // Or the disk would still be busy with the copy.
        run(&mut Command::new("sync"))?;
        Ok(Copy { location: Location { data, database_url, blob_url: None }, _folder: folder })
    }

    pub async fn build_projects(&self) -> Result<()> {
        for size in &self.sizes {
            self.on_sqlite(*size).await?;
            if self.postgres.is_some() {
                self.on_postgres(*size).await?;
            }
        }
        Ok(())
    }

    async fn on_sqlite(&self, size: u32) -> Result<PathBuf> {
        let kept = self.cache.join(format!("sqlite-{size}"));
        if !kept.exists() {
            eprintln!("Building a project of {size} tasks");
            let (scratch, began) = (TempDir::new_in(&self.scratch)?, Instant::now());
            let shop = Shop::found(Store::open(&in_folder(scratch.path(), None)).await?).await?;
            shop.fill(size).await?;
            shop.store.sweep_if_due(None).await?;
            shop.store.close().await;
            eprintln!("  built in {:.0?}", began.elapsed());
            copy_folder(scratch.path(), &kept)?;
        }
        Ok(kept)
    }

    /// Gives the folder with its blobs.
    async fn on_postgres(&self, size: u32) -> Result<PathBuf> {
        let (kept, name) = (self.cache.join(format!("postgres-{size}")), format!("tasks_{size}"));
        if kept.exists() && self.administer(&name, "SELECT 1").await.is_ok() {
            return Ok(kept);
        }
        let original = Store::open(&in_folder(&self.on_sqlite(size).await?, None)).await?;
        eprintln!("Moving the project of {size} tasks to PostgreSQL");
        let (scratch, mut backup, began) =
            (TempDir::new_in(&self.scratch)?, tempfile::tempfile_in(&self.scratch)?, Instant::now());
        original.back_up(BufWriter::new(&mut backup)).await?;
        original.close().await;
        backup.rewind()?;
        self.administer("postgres", &format!("DROP DATABASE IF EXISTS {name}")).await?;
        self.administer("postgres", &format!("CREATE DATABASE {name}")).await?;
        Store::restore(&in_folder(scratch.path(), Some(self.url_of(&name)?)), BufReader::new(backup)).await?;
        // Autovacuum would, within minutes.
        self.administer(&name, "VACUUM ANALYZE").await?;
        eprintln!("  moved in {:.0?}", began.elapsed());
        copy_folder(scratch.path(), &kept)?;
        Ok(kept)
    }

    async fn administer(&self, database: &str, statement: &str) -> Result<()> {
        sqlx::any::install_default_drivers();
        let mut connection = AnyConnection::connect(&self.url_of(database)?).await?;
        connection.execute(AssertSqlSafe(statement)).await?;
        Ok(connection.close().await?)
    }

    fn url_of(&self, database: &str) -> Result<String> {
        Ok(format!("{}/{database}", self.postgres.as_ref().context("no PostgreSQL server is named")?))
    }
}

fn in_folder(data: &Path, database_url: Option<String>) -> Location {
    Location { data: data.to_owned(), database_url, blob_url: None }
}

/// It has its name only once it is whole.
fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    let partial = to.with_extension("partial");
    run(Command::new("rm").arg("-rf").args([&partial, to]))?;
    run(Command::new("cp").arg("-R").args([from, &partial]))?;
    Ok(fs::rename(partial, to)?)
}
