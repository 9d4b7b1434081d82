//! Loads a backup into an empty store. The blobs go first, and then all the rows in one transaction.

use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{self, BufRead, BufReader, Read, Seek},
    iter, mem,
};

use bytes::Bytes;
use futures::stream;
use sqlx::{AnyConnection, AssertSqlSafe, migrate::MigrateError};
use zip::ZipArchive;

use super::{Backup, Cell, MANIFEST, Table, member_of};
use crate::{Error, Location, MIGRATIONS, Result, Store, journal, sql::sql};

const ROWS_AT_ONCE: u64 = 50;
const BYTES_AT_ONCE: usize = 4 << 20;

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
        journal::lock(&mut tx).await?;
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
    // A row lacks the columns that are null, and only those with the same columns can share a statement.
    let (mut loaded, mut held, mut batches) = (0, 0, BTreeMap::<Vec<String>, Vec<Cell>>::new());
    let mut lines = BufReader::new(lines).lines().peekable();
    while let Some(line) = lines.next().transpose().map_err(damaged)? {
        let row: BTreeMap<String, Cell> = serde_json::from_str(&line).map_err(damaged)?;
        if row.is_empty() || !row.keys().all(|column| column.chars().all(|c| c.is_ascii_lowercase() || c == '_')) {
            return Err(damaged(format!("{name} has a column that Proofboard never wrote")));
        }
        let (columns, cells): (Vec<_>, Vec<_>) = row.into_iter().unzip();
        batches.entry(columns).or_default().extend(cells);
        (loaded, held) = (loaded + 1, held + line.len());
        if loaded % ROWS_AT_ONCE == 0 || held > BYTES_AT_ONCE || lines.peek().is_none() {
            for (columns, cells) in mem::take(&mut batches) {
                insert(db, name, &columns, cells).await?;
            }
            held = 0;
        }
    }
    if loaded == *rows { Ok(()) } else { Err(damaged(format!("it has {loaded} of the {rows} rows of {name}"))) }
}

async fn insert(db: &mut AnyConnection, table: &str, columns: &[String], cells: Vec<Cell>) -> Result<()> {
    let places: Vec<String> = (1..=cells.len()).map(|number| format!("${number}")).collect();
    let rows: Vec<String> = places.chunks(columns.len()).map(|row| format!("({})", row.join(", "))).collect();
    let insert = format!("INSERT INTO {table} ({}) VALUES {}", columns.join(", "), rows.join(", "));
    let insert = cells.into_iter().fold(sqlx::query(AssertSqlSafe(insert)), |insert, cell| match cell {
        Cell::Number(number) => insert.bind(number),
        Cell::Text(text) => insert.bind(text),
    });
    Ok(insert.execute(db).await.map(drop)?)
}

fn damaged(cause: impl Display) -> Error {
    Error::invalid(format!("The backup is damaged: {cause}. The database is as it was."))
}
