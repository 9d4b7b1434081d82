//! Loads a backup into an empty store. The blobs go first, and then all the rows in one transaction.

use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{self, BufRead, BufReader, Read, Seek},
    iter,
};

use bytes::Bytes;
use futures::stream;
use sqlx::{AnyConnection, AssertSqlSafe, migrate::MigrateError};
use zip::ZipArchive;

use super::{Backup, Cell, MANIFEST, Table, member_of};
use crate::{Error, Location, MIGRATIONS, Result, Store, journal, sql::sql};

impl Backup {
    pub fn is_in(file: impl Read + Seek) -> bool {
        open(file).is_ok()
    }
}

impl Store {
    pub async fn restore(location: &Location, file: impl Read + Seek) -> Result<Backup> {
        let (backup, mut zip) = open(file)?;
        if !MIGRATIONS.version_exists(backup.format) {
            return Err(Error::refused("This backup was made by a newer Proofboard. Restore it with that version."));
        }

        let store = Self::connect(location).await.map_err(Error::internal)?;
        let loaded = store.load(&backup, &mut zip).await;
        store.close().await;
        loaded.map(|()| backup)
    }

    /// The tables are loaded in the form that they had, and are then migrated like any others.
    async fn load(&self, backup: &Backup, zip: &mut ZipArchive<impl Read + Seek>) -> Result<()> {
        match MIGRATIONS.run_to(backup.format, &self.database.writers).await {
            Ok(()) | Err(MigrateError::VersionMissing(_)) => {}
            Err(other) => return Err(Error::internal(other)),
        }
        require_empty(&mut *self.reader().await?, backup).await?;
        self.load_blobs(backup, zip).await?;

        let mut tx = self.begin(None).await?;
        sql("UPDATE journal_head SET id = id").run(&mut tx).await?;
        require_empty(&mut tx, backup).await?;
        let names = self.database.tables().all(&mut tx, |row| row.get::<String>("name")).await?;
        for name in names.iter().rev() {
            sqlx::query(AssertSqlSafe(format!("DELETE FROM {name}"))).execute(&mut *tx).await?;
        }
        for name in &names {
            let table = backup.tables.iter().find(|table| table.name == *name);
            let table = table.ok_or_else(|| damaged(format!("it has no table {name}")))?;
            load_table(&mut tx, table, zip.by_name(&member_of(name)).map_err(damaged)?).await?;
        }
        // A copy is a database of its own, even on the original's blob store.
        sql("DELETE FROM blob_owners").run(&mut tx).await?;
        tx.commit(()).await?;
        self.migrate().await.map_err(Error::internal)?;
        self.claim_blobs().await
    }

    async fn load_blobs(&self, backup: &Backup, zip: &mut ZipArchive<impl Read + Seek>) -> Result<()> {
        let mut loaded = 0;
        for index in 0..zip.len() {
            let mut member = zip.by_index(index).map_err(damaged)?;
            let name = member.name().map_err(damaged)?.into_owned();
            let Some(digest) = name.strip_prefix("blobs/") else { continue };
            let pieces = iter::from_fn(|| next_piece(&mut member).transpose());
            match self.keep(stream::iter(pieces)).await {
                Ok(blob) if blob.digest.as_str() == digest => loaded += 1,
                Ok(_) | Err(Error::Problem(_)) => return Err(damaged(format!("{name} does not have its hash"))),
                Err(other) => return Err(other),
            }
        }
        if loaded == backup.blobs { Ok(()) } else { Err(damaged(format!("it has {loaded} of {} blobs", backup.blobs))) }
    }
}

fn open<File: Read + Seek>(file: File) -> Result<(Backup, ZipArchive<File>)> {
    let not_a_backup = |_| Error::invalid("This file is not a Proofboard backup, or it has been cut short.");
    let mut zip = ZipArchive::new(file).map_err(not_a_backup)?;
    let backup = serde_json::from_reader(zip.by_name(MANIFEST).map_err(not_a_backup)?).map_err(damaged)?;
    Ok((backup, zip))
}

fn next_piece(member: &mut impl Read) -> io::Result<Option<Bytes>> {
    let mut piece = Vec::new();
    Ok((member.take(1 << 20).read_to_end(&mut piece)? > 0).then(|| piece.into()))
}

async fn require_empty(db: &mut AnyConnection, backup: &Backup) -> Result<()> {
    if journal::head(db).await?.0.0 > 0 {
        Err(Error::refused(
            "This database is in use, so nothing was restored. Name an empty one with --data or --database-url.",
        ))
    } else if format_of(db).await? != backup.format {
        Err(Error::refused(
            "This backup is of an earlier version, so it needs a database that Proofboard has never opened.",
        ))
    } else {
        Ok(())
    }
}

pub(super) async fn format_of(db: &mut AnyConnection) -> Result<i64> {
    sql("SELECT MAX(version) AS version FROM _sqlx_migrations").one(db, |row| row.get("version")).await
}

async fn load_table(db: &mut AnyConnection, Table { name, rows }: &Table, lines: impl Read) -> Result<()> {
    let mut loaded = 0;
    for line in BufReader::new(lines).lines() {
        let row: BTreeMap<String, Cell> = serde_json::from_str(&line.map_err(damaged)?).map_err(damaged)?;
        if !row.keys().all(|column| column.chars().all(|c| c.is_ascii_lowercase() || c == '_')) {
            return Err(damaged(format!("{name} has a column that Proofboard never wrote")));
        }
        let columns = row.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        let values = (1..=row.len()).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ");
        let insert = sqlx::query(AssertSqlSafe(format!("INSERT INTO {name} ({columns}) VALUES ({values})")));
        let insert = row.into_values().fold(insert, |insert, cell| match cell {
            Cell::Number(number) => insert.bind(number),
            Cell::Text(text) => insert.bind(text),
        });
        loaded += insert.execute(&mut *db).await?.rows_affected();
    }
    if loaded == *rows { Ok(()) } else { Err(damaged(format!("it has {loaded} of the {rows} rows of {name}"))) }
}

fn damaged(cause: impl Display) -> Error {
    Error::invalid(format!("The backup is damaged: {cause}. The database is as it was."))
}
