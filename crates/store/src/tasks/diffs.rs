//! Reads a delivery's diff for a reviewer, a page of files at a time.

use proofboard_api::{
    Page, Paging,
    deliveries::{DiffEntry, MAX_DIFF_BYTES},
};
use proofboard_domain::{
    diffs::FileDiff,
    ids::{Digest, TaskId},
};
use proofboard_evidence::diffs;

use super::deliveries;
use crate::{Error, Result, Store, error::blocking};

/// A file with more than this is folded, so that a lockfile does not hold up the change beside it.
const OPEN_LINES: usize = 600;
const OPEN_BYTES: usize = 64 << 10;

impl Store {
    pub async fn diff(&self, id: &TaskId, paging: Paging) -> Result<Page<DiffEntry>> {
        let (files, _) = self.read_diff(&self.delivered_diff(id).await?).await?;
        let start = paging.after.unwrap_or(0).clamp(0, files.len() as i64) as usize;
        let next = Some(start + paging.size()).filter(|end| *end < files.len()).map(|end| end as i64);
        let items = (0..).zip(files).skip(start).take(paging.size()).map(|(index, file)| entry(index, file)).collect();
        Ok(Page { items, next })
    }

    pub async fn diff_file(&self, id: &TaskId, index: u32) -> Result<FileDiff> {
        let (files, _) = self.read_diff(&self.delivered_diff(id).await?).await?;
        let file = files.into_iter().nth(index as usize);
        file.ok_or_else(|| Error::not_found(format!("The diff of {id} has no file {index}.")))
    }

    pub async fn delivered_diff(&self, id: &TaskId) -> Result<Digest> {
        let db = &mut *self.reader().await?;
        super::find(db, id).await?;
        let delivery = deliveries::latest(db, id).await?;
        delivery.map(|delivery| delivery.diff).ok_or_else(|| Error::not_found(format!("{id} has no delivery yet.")))
    }

    /// The files of a stored diff, and its fingerprint.
    pub(super) async fn read_diff(&self, diff: &Digest) -> Result<(Vec<FileDiff>, Digest)> {
        let bytes = self.read_blob("diff", diff, MAX_DIFF_BYTES).await?;
        blocking(move || match diffs::parse(&bytes) {
            Ok(files) => Ok((files, diffs::fingerprint(&bytes))),
            Err(cause) => Err(Error::invalid(format!("The diff cannot be read: {cause}."))),
        })
        .await?
    }
}

fn entry(index: u32, mut file: FileDiff) -> DiffEntry {
    let lines = || file.hunks.iter().flat_map(|hunk| &hunk.lines);
    let folded = lines().count() > OPEN_LINES || lines().map(|line| line.text.len()).sum::<usize>() > OPEN_BYTES;
    if folded {
        file.hunks.clear();
    }
    DiffEntry { index, folded, file }
}
