//! Writes a backup. The tables are read in one snapshot, and a blob is durable before any row names it.

use std::{
    collections::BTreeMap,
    io::{self, Seek, Write},
};

use futures::TryStreamExt;
use proofboard_domain::ids::Digest;
use sqlx::{AnyConnection, AssertSqlSafe, Column, Row, any::AnyRow};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{Backup, Cell, MANIFEST, Table, member_of};
use crate::{
    Result, Store,
    blobs::erased,
    journal, now,
    sql::{sql, to_json},
    tasks::retention,
};

impl Store {
    pub async fn back_up(&self, file: impl Write + Seek) -> Result<Backup> {
        let mut zip = ZipWriter::new(file);
        let packed = SimpleFileOptions::default().large_file(true).compression_method(CompressionMethod::Deflated);
        let db = &mut *self.database.snapshot().await?;
        let (made_at, (entries, _)) = (now(), journal::head(db).await?);
        let format = super::restoring::format_of(db).await?;
        let mut backup = Backup { format, made_at, entries, tables: Vec::new(), blobs: 0, problems: Vec::new() };

        for name in self.database.tables().all(db, |row| row.get::<String>("name")).await? {
            zip.start_file(member_of(&name), packed).map_err(io::Error::from)?;
            backup.tables.push(Table { rows: write_table(db, &name, &mut zip).await?, name });
        }
        let kept = sql(
            "SELECT DISTINCT digest FROM (SELECT task, digest FROM uploads EXCEPT SELECT task, digest FROM erased_blobs) kept",
        );
        for digest in kept.all(db, |row| row.get::<Digest>("digest")).await? {
            zip.start_file(format!("blobs/{digest}"), packed.compression_level(Some(1))).map_err(io::Error::from)?;
            let Some(fault) = self.scan_blob(&digest, |piece| zip.write_all(piece)).await? else {
                backup.blobs += 1;
                continue;
            };
            zip.abort_file().map_err(io::Error::from)?;
            for id in erased::keepers(db, &digest).await? {
                if retention::named(db, &id).await?.contains(&digest) {
                    backup.problems.push(format!("The blob {digest} of {id} {fault}, and is not in the backup."));
                }
            }
        }
        zip.start_file(MANIFEST, packed).map_err(io::Error::from)?;
        zip.write_all(to_json(&backup).as_bytes())?;
        zip.finish().map_err(io::Error::from)?.flush()?;
        Ok(backup)
    }
}

async fn write_table(db: &mut AnyConnection, name: &str, out: &mut impl Write) -> Result<u64> {
    let (mut rows, mut count) = (sqlx::query(AssertSqlSafe(format!("SELECT * FROM {name}"))).fetch(db), 0);
    while let Some(row) = rows.try_next().await? {
        out.write_all(format!("{}\n", to_json(&cells(&row)?)).as_bytes())?;
        count += 1;
    }
    Ok(count)
}

fn cells(row: &AnyRow) -> Result<BTreeMap<&str, Cell>> {
    let mut cells = BTreeMap::new();
    for (index, column) in row.columns().iter().enumerate() {
        let cell = match row.try_get::<Option<i64>, _>(index) {
            Ok(number) => number.map(Cell::Number),
            Err(_) => Some(Cell::Text(row.try_get(index)?)),
        };
        cells.extend(cell.map(|cell| (column.name(), cell)));
    }
    Ok(cells)
}
