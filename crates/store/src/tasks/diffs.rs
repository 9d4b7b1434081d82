//! Reads a delivery's diff for a reviewer: a list of its files, made once, and then one file's rows at a time.

use bytes::Bytes;
use proofboard_api::{
    Page,
    deliveries::{DIFF_PAGE_ROWS, DiffEntry, DiffQuery, MAX_DIFF_BYTES, Viewed},
};
use proofboard_domain::{
    contract::Contract,
    diffs::{FileDiff, Row},
    flags::Sign,
    ids::{AccountId, Digest, TaskId},
};
use proofboard_evidence::{
    diffs::{self, Entry, Outline, Whitespace},
    shortcuts,
};
use serde::{Deserialize, Serialize};

use super::deliveries;
use crate::{
    Error, Result, Store, Write,
    error::{blocking, heavy},
    sql::sql,
};

const PAGE_FILES: usize = 500;

/// A delivery's own diff, or the one from an earlier delivery to it.
pub(super) struct Source {
    pub diff: Digest,
    pub since: Option<Digest>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Listing {
    pub outline: Outline,
    /// The paths that `since` could not narrow.
    whole: Vec<String>,
}

impl Store {
    pub async fn diff(&self, reader: AccountId, id: &TaskId, query: DiffQuery) -> Result<Page<DiffEntry>> {
        let Listing { outline, whole } = self.listing(&self.source(id, &query).await?, whitespace(&query)).await?;
        let viewed: Vec<Digest> = sql("SELECT fingerprint FROM viewed_files WHERE task = $1 AND account = $2")
            .bind(id)
            .bind(&reader)
            .all(&mut *self.reader().await?, |row| row.get("fingerprint"))
            .await?;
        let entry = |(index, Entry { file, .. })| DiffEntry {
            index,
            viewed: viewed.contains(&file.fingerprint),
            whole: whole.contains(&file.path),
            file,
        };
        let start = query.after.unwrap_or(0) as usize;
        let next = Some(start + PAGE_FILES).filter(|end| *end < outline.files.len()).map(|end| end as i64);
        Ok(Page { items: (0..).zip(outline.files).skip(start).take(PAGE_FILES).map(entry).collect(), next })
    }

    pub async fn diff_rows(&self, id: &TaskId, index: u32, query: DiffQuery) -> Result<Page<Row>> {
        let (source, whitespace) = (self.source(id, &query).await?, whitespace(&query));
        let entry = self.listing(&source, whitespace).await?.outline.files.into_iter().nth(index as usize);
        let entry = entry.ok_or_else(|| Error::not_found(format!("The diff of {id} has no file {index}.")))?;
        let start = query.after.unwrap_or(0);
        let end = start.saturating_add(DIFF_PAGE_ROWS);
        let items = self.with_part(&source, &entry, move |part| diffs::rows(part, whitespace, start..end)).await?;
        Ok(Page { items, next: (end < entry.file.rows).then_some(end.into()) })
    }

    pub async fn mark_viewed(&self, write: &Write, id: &TaskId, mark: Viewed) -> Result<()> {
        let mut tx = self.begin(Some(write)).await?;
        super::find(&mut tx, id).await?;
        let statement = sql(if mark.viewed {
            "INSERT INTO viewed_files (task, account, fingerprint) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM viewed_files WHERE task = $1 AND account = $2 AND fingerprint = $3"
        });
        statement.bind(id).bind(&write.caller.account.id).bind(&mark.fingerprint).run(&mut tx).await?;
        tx.commit(()).await
    }

    pub async fn delivered_diff(&self, id: &TaskId) -> Result<Digest> {
        Ok(deliveries::find(&mut *self.reader().await?, id, None).await?.diff)
    }

    /// The files of an uploaded diff, and its fingerprint.
    pub(super) async fn measure_diff(&self, diff: &Digest) -> Result<(Vec<FileDiff>, Digest)> {
        let listing = self.listing(&Source { diff: diff.clone(), since: None }, Whitespace::Shown).await?;
        let bytes = self.read_blob("diff", diff, MAX_DIFF_BYTES).await?;
        let files = listing.outline.files.into_iter().map(|entry| entry.file).collect();
        Ok((files, blocking(move || diffs::fingerprint(&bytes)).await?))
    }

    pub(super) async fn read_for_shortcuts(
        &self,
        diff: &Digest,
        wide: Option<String>,
        contract: Contract,
    ) -> Result<Vec<Sign>> {
        heavy(async {
            let diff = self.read_blob("diff", diff, MAX_DIFF_BYTES).await?;
            blocking(move || match wide.as_ref().map(String::as_bytes) {
                Some(wide) if !shortcuts::agrees(wide, &diff) => {
                    Err(Error::invalid("`wide_diff` does not make the same change as `diff`. Make both again."))
                }
                wide => shortcuts::read(wide.unwrap_or(&diff), &contract).map_err(unreadable),
            })
            .await?
        })
        .await
    }

    pub(super) async fn source(&self, id: &TaskId, query: &DiffQuery) -> Result<Source> {
        let diff = deliveries::diff_of(&mut *self.reader().await?, id, query.revision.as_ref()).await?;
        let since = match &query.since {
            Some(since) => Some(deliveries::find(&mut *self.reader().await?, id, Some(since)).await?.diff),
            None => None,
        };
        for digest in [&diff].into_iter().chain(&since) {
            self.require_kept(id, digest).await?;
        }
        Ok(Source { diff, since })
    }

    pub(super) async fn listing(&self, source: &Source, whitespace: Whitespace) -> Result<Listing> {
        let kind = if whitespace == Whitespace::Shown { "diff-files-1" } else { "diff-files-no-whitespace-1" };
        let sources: Vec<&Digest> = [&source.diff].into_iter().chain(&source.since).collect();
        let list = heavy(async {
            let (bytes, whole) = match &source.since {
                None => (self.read_blob("diff", &source.diff, MAX_DIFF_BYTES).await?, Vec::new()),
                Some(since) => self.between(since, &source.diff).await.map(|it| (it.diff.into(), it.whole))?,
            };
            Ok(Listing {
                outline: blocking(move || diffs::outline(&bytes, whitespace)).await?.map_err(unreadable)?,
                whole,
            })
        });
        self.derived(kind, &sources, list).await
    }

    /// Reads from the part of the diff that is about one file.
    pub(super) async fn with_part<T: Send + 'static>(
        &self,
        source: &Source,
        entry: &Entry,
        read: impl FnOnce(&[u8]) -> Result<T, diffs::Error> + Send + 'static,
    ) -> Result<T> {
        heavy(async {
            let part = self.part(source, entry).await?;
            blocking(move || read(&part)).await?.map_err(unreadable)
        })
        .await
    }

    async fn part(&self, Source { diff, since }: &Source, entry: &Entry) -> Result<Bytes> {
        let Some(since) = since else { return self.read_blob_range(diff, entry.bytes.clone()).await };
        let make = async { Ok(self.between(since, diff).await?.diff) };
        let between = self.derived_bytes("diff-between-1", &[since, diff], make).await?;
        Ok(between.slice(entry.bytes.start as usize..entry.bytes.end as usize))
    }

    async fn between(&self, earlier: &Digest, later: &Digest) -> Result<diffs::Between> {
        let earlier = self.read_blob("diff", earlier, MAX_DIFF_BYTES).await?;
        let later = self.read_blob("diff", later, MAX_DIFF_BYTES).await?;
        blocking(move || diffs::between(&earlier, &later)).await?.map_err(unreadable)
    }
}

fn whitespace(query: &DiffQuery) -> Whitespace {
    if query.ignore_whitespace { Whitespace::Ignored } else { Whitespace::Shown }
}

fn unreadable(cause: diffs::Error) -> Error {
    Error::invalid(format!("The diff is refused: {cause}."))
}
