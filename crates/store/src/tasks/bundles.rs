//! Bundles. Done stores the task's record and puts its hash in the journal; an export signs that record.

use std::{collections::BTreeMap, io};

use futures::{StreamExt, stream};
use proofboard_api::{bundles::Summary, history::Event};
use proofboard_domain::{
    bundles::{Record, Seal},
    erasures::Erasure,
    facts::Facts,
    ids::{BundleNumber, Digest, TaskId},
    stage::Stage,
};
use proofboard_evidence::bundles;
use sqlx::AnyConnection;
use tokio_util::io::{ReaderStream, SyncIoBridge};

use super::{Change, facts, record};
use crate::{
    ByteStream, Error, Result, Store,
    blobs::{digest_of, erased},
    journal,
    sql::{sql, to_json},
};

const PIPE_BYTES: usize = 256 << 10;

impl Store {
    /// `link` is the task's page.
    pub async fn summary(&self, id: &TaskId, link: &str) -> Result<Summary> {
        let db = &mut *self.database.snapshot().await?;
        let task = super::find(db, id).await?;
        let record = if task.stage == Stage::Done {
            sealed(db, id, None).await?
        } else {
            let facts = facts::load(db, &task).await?;
            record::gather(db, &task, &facts).await?
        };
        Ok(Summary { markdown: bundles::summary(&record, link) })
    }

    /// The zip is written as it is read. If that fails, the stream ends in an error and not as a shorter file.
    pub async fn bundle(&self, id: &TaskId, number: Option<BundleNumber>) -> Result<ByteStream> {
        let mut record = sealed(&mut *self.reader().await?, id, number).await?;
        let mut sizes = BTreeMap::new();
        for blob in record.blobs().cloned().collect::<std::collections::BTreeSet<_>>() {
            let erasure = erased::find(&mut *self.reader().await?, id, &blob).await?;
            match erasure {
                Some(erasure) => record.erasures.push(erasure),
                None => drop(sizes.insert(blob.clone(), self.blob_size(&blob).await?)),
            }
        }

        let (store, signer) = (self.clone(), self.signer().await?);
        let (reading, writing) = tokio::io::duplex(PIPE_BYTES);
        let out = io::BufWriter::with_capacity(PIPE_BYTES, SyncIoBridge::new(writing));
        let open = move |blob: &Digest| Ok(store.blob_reader(blob, *sizes.get(blob).ok_or(io::ErrorKind::NotFound)?));
        let written = tokio::task::spawn_blocking(move || bundles::write(&record, &signer, open, out));
        let failure = stream::once(written).filter_map(async |written| {
            let failure = written.map_err(io::Error::other).flatten().err()?;
            tracing::error!("a bundle could not be written: {failure}");
            Some(Err(failure))
        });
        Ok(ReaderStream::with_capacity(reading, PIPE_BYTES).chain(failure).boxed())
    }
}

/// The move to Done goes into the journal first, so that the record can name it as the journal's head.
pub(super) async fn seal(change: &mut Change, facts: &Facts) -> Result<()> {
    change.tx.append_to_journal().await?;
    let (journal_entry, journal_hash) = journal::head(&mut change.tx).await?;
    let number = BundleNumber(seals(&mut change.tx, &facts.id).await?.len() as i64 + 1);
    let seal = Seal { number, at: change.tx.now, journal_entry, journal_hash };
    let record = Record { seal: Some(seal.clone()), ..record::gather(&mut change.tx, &change.task, facts).await? };
    store(change, &seal, &record).await
}

/// Seals again each bundle that `edit` changes, with a note of the erasure. Returns how many those were.
pub(super) async fn reseal(
    change: &mut Change,
    erasure: &Erasure,
    edit: impl Fn(&Record) -> Result<Option<Record>>,
) -> Result<u64> {
    let mut changed = 0;
    for seal in seals(&mut change.tx, &change.task.id).await? {
        if let Some(mut record) = edit(&sealed(&mut change.tx, &change.task.id, Some(seal.number)).await?)? {
            record.erasures.push(erasure.clone());
            store(change, &seal, &record).await?;
            changed += 1;
        }
    }
    Ok(changed)
}

async fn store(change: &mut Change, seal: &Seal, record: &Record) -> Result<()> {
    let json = to_json(record);
    sql("INSERT INTO bundles (task, number, seal, record)
         VALUES ($1, $2, $3, $4)
         ON CONFLICT (task, number) DO UPDATE SET record = excluded.record")
    .bind(&change.task.id)
    .bind(&seal.number)
    .bind_json(seal)
    .bind(&json)
    .run(&mut change.tx)
    .await?;
    change.record(Event::Sealed { bundle: seal.number, record: digest_of(json.as_bytes()) });
    Ok(())
}

pub(super) async fn seals(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Seal>> {
    sql("SELECT seal FROM bundles WHERE task = $1 ORDER BY number").bind(id).all(db, |row| row.json("seal")).await
}

/// A record is given out only as the journal knows it.
pub(super) async fn sealed(db: &mut AnyConnection, id: &TaskId, number: Option<BundleNumber>) -> Result<Record> {
    let stage = super::find(db, id).await?.stage;
    let last = seals(db, id).await?.pop().ok_or_else(|| {
        Error::refused(format!("{id} is in {stage}, and has no bundle yet. It is sealed when the task is Done."))
    })?;
    let number = number.unwrap_or(last.number);
    let json: String = sql("SELECT record FROM bundles WHERE task = $1 AND number = $2")
        .bind(id)
        .bind(&number)
        .optional(db, |row| row.get("record"))
        .await?
        .ok_or_else(|| Error::not_found(format!("{id} has no bundle {number}. Its last is {}.", last.number)))?;

    let journalled = journal::of_kind(db, id, "sealed").await?.into_iter().rev().find_map(|entry| match entry.event {
        Event::Sealed { bundle, record } if bundle == number => Some(record),
        _ => None,
    });
    if journalled != Some(digest_of(json.as_bytes())) {
        return Err(Error::refused(format!(
            "Bundle {number} of {id} is not as it was sealed, so it is not signed. Restore the database from a backup."
        )));
    }
    serde_json::from_str(&json).map_err(Error::internal)
}
