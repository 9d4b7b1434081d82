//! Bytes, stored by their SHA-256. They are durable before any row can name them.

pub(crate) mod backend;
mod derived;
pub(crate) mod erased;
mod owners;
mod reader;
pub(crate) mod sweep;

use std::{fmt::Display, io, ops::Range, sync::Arc};

use bytes::Bytes;
use futures::{Stream, StreamExt, TryStreamExt, stream::BoxStream};
use object_store::{GetOptions, ObjectStore, ObjectStoreExt, buffered::BufWriter, path::Path};
use proofboard_api::checks::{Blob, MAX_BLOB_BYTES};
use proofboard_domain::{
    accounts::Actor,
    ids::{Digest, TaskId},
};
use sha2::{Digest as _, Sha256};
use tokio::io::AsyncWriteExt;

use crate::{Error, Result, Store, accounts::secrets, sql::sql, tasks};

const BLOBS: &str = "sha256";
const INCOMING: &str = "incoming";

/// An upload is held in memory a part at a time. S3 takes no smaller part.
const PART_BYTES: usize = 5 << 20;

const SMALL_BYTES: usize = 256 << 10;

const HOUR_MS: i64 = 60 * 60 * 1000;

pub type ByteStream = BoxStream<'static, io::Result<Bytes>>;

pub struct Download {
    pub size: u64,
    blobs: Arc<dyn ObjectStore>,
    path: Path,
}

impl Download {
    /// With no range, all of it.
    pub async fn bytes(self, range: Option<Range<u64>>) -> Result<ByteStream> {
        let found = self.blobs.get_opts(&self.path, GetOptions::new().with_range(range)).await?;
        Ok(found.into_stream().map_err(io::Error::from).boxed())
    }
}

impl Store {
    /// A `size` that the client has announced is refused before any of the body is read.
    pub async fn upload(
        &self,
        task: &TaskId,
        size: Option<u64>,
        body: impl Stream<Item = Result<Bytes, impl Display>> + Unpin,
    ) -> Result<Blob> {
        tasks::find(&mut *self.reader().await?, task).await?;
        size.map_or(Ok(()), require_within_limit)?;
        let blob = self.keep(body).await?;
        self.claim_blobs().await?;

        let mut tx = self.begin(None).await?;
        tx.next_number("blobs").await?;
        let note = sql("INSERT INTO uploads (task, digest, at, status) VALUES ($1, $2, $3, 'new')
                        ON CONFLICT (digest, task) DO UPDATE SET at = $3, status = 'new'");
        note.bind(task).bind(&blob.digest).bind(&tx.now).run(&mut tx).await?;
        // What retention dropped may come back. What an admin erased may not.
        let undo = sql("DELETE FROM erased_blobs WHERE task = $1 AND digest = $2 AND account = $3");
        undo.bind(task).bind(&blob.digest).bind(&Actor::server().id).run(&mut tx).await?;
        tx.commit(()).await?;

        // A sweep may have taken the same bytes just before the row was there.
        self.blobs.head(&path_of(&blob.digest)).await?;
        Ok(blob)
    }

    pub(crate) async fn keep(&self, body: impl Stream<Item = Result<Bytes, impl Display>> + Unpin) -> Result<Blob> {
        let (mut body, mut start) = (body.map_err(cut_off), Vec::new());
        while start.len() <= SMALL_BYTES {
            let Some(chunk) = body.try_next().await? else {
                // Its name is known before it is written, which spares the disk a rename.
                let blob = Blob { digest: digest_of(&start), size: start.len() as u64 };
                self.blobs.put(&path_of(&blob.digest), start.into()).await?;
                return Ok(blob);
            };
            start.extend(chunk);
        }
        let body = futures::stream::iter([Ok(start.into())]).chain(body);
        let incoming = Path::from(format!("{INCOMING}/{}", secrets::generate("")?));
        let mut writer =
            BufWriter::with_capacity(self.blobs.clone(), incoming.clone(), PART_BYTES).with_max_concurrency(2);
        let blob = match receive(body, &mut writer).await {
            Ok(blob) => blob,
            Err(error) => return writer.abort().await.map_err(Error::from).and(Err(error)),
        };
        writer.shutdown().await?;
        self.blobs.rename(&incoming, &path_of(&blob.digest)).await?;
        Ok(blob)
    }

    pub(crate) async fn store_text(&self, task: &TaskId, text: &str) -> Result<Blob> {
        self.upload(task, None, futures::stream::iter([io::Result::Ok(Bytes::from(text.to_owned()))])).await
    }

    /// For a digest that a client names.
    pub(crate) async fn require_uploaded(&self, task: &TaskId, digest: &Digest) -> Result<()> {
        let upload = sql("SELECT at FROM uploads WHERE task = $1 AND digest = $2").bind(task).bind(digest);
        let sent_at = upload.optional(&mut *self.reader().await?, |row| row.get::<i64>("at")).await?;
        if sent_at.is_some_and(|at| crate::now().0 - at < HOUR_MS) {
            return Ok(());
        }
        tasks::find(&mut *self.reader().await?, task).await?;
        // An old one is kept from the sweep until its fact is written.
        let mut tx = self.begin(None).await?;
        let renew = sql("UPDATE uploads SET at = $3 WHERE task = $1 AND digest = $2").bind(task).bind(digest);
        if renew.bind(&tx.now).run(&mut tx).await? == 0 {
            return Err(not_stored(digest));
        }
        tx.commit(()).await
    }

    /// Opens a blob that has not been erased.
    pub async fn download(&self, task: &TaskId, digest: &Digest) -> Result<Download> {
        self.require_kept(task, digest).await?;
        Ok(Download { size: self.blob_size(digest).await?, blobs: self.blobs.clone(), path: path_of(digest) })
    }

    /// Reads a whole blob into memory, if it is within `limit`.
    pub(crate) async fn read_blob(&self, what: &str, digest: &Digest, limit: u64) -> Result<Bytes> {
        let size = self.blob_size(digest).await?;
        if size > limit {
            return Err(Error::too_large(format!("The {what} is {size} bytes, and the limit is {} MiB.", limit >> 20)));
        }
        Ok(self.blobs.get(&path_of(digest)).await?.bytes().await?)
    }

    /// Gives each piece of a blob to `take`, and says what is wrong with it, if anything.
    pub(crate) async fn scan_blob(
        &self,
        digest: &Digest,
        mut take: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<Option<&'static str>> {
        let mut pieces = match self.blobs.get(&path_of(digest)).await {
            Err(object_store::Error::NotFound { .. }) => return Ok(Some("is missing")),
            found => found?.into_stream(),
        };
        let mut hasher = Sha256::new();
        while let Some(piece) = pieces.try_next().await? {
            hasher.update(&piece);
            take(&piece)?;
        }
        Ok((Digest::from(<[u8; 32]>::from(hasher.finalize())) != *digest).then_some("does not have its hash"))
    }

    pub(crate) async fn read_blob_range(&self, digest: &Digest, range: Range<u64>) -> Result<Bytes> {
        Ok(self.blobs.get_range(&path_of(digest), range).await?)
    }

    pub(crate) async fn blob_size(&self, digest: &Digest) -> Result<u64> {
        match self.blobs.head(&path_of(digest)).await {
            Ok(found) => Ok(found.size),
            Err(object_store::Error::NotFound { .. }) => {
                let keepers = erased::keepers(&mut *self.reader().await?, digest).await?;
                let lost = |id| Error::internal(format!("the blob {digest} of {id} is missing; run `admin check`"));
                Err(keepers.first().map_or_else(|| not_stored(digest), lost))
            }
            Err(other) => Err(other.into()),
        }
    }
}

async fn receive(mut body: impl Stream<Item = Result<Bytes>> + Unpin, writer: &mut BufWriter) -> Result<Blob> {
    let (mut hasher, mut size) = (Sha256::new(), 0);
    while let Some(chunk) = body.try_next().await? {
        size += chunk.len() as u64;
        require_within_limit(size)?;
        hasher.update(&chunk);
        writer.put(chunk).await?;
    }
    Ok(Blob { digest: <[u8; 32]>::from(hasher.finalize()).into(), size })
}

fn cut_off(cause: impl Display) -> Error {
    Error::invalid(format!("The upload was cut off: {cause}. Send it again."))
}

fn require_within_limit(size: u64) -> Result<()> {
    if size > MAX_BLOB_BYTES { Err(Error::too_large("The file is over the limit of 1 GiB.")) } else { Ok(()) }
}

fn not_stored(digest: &Digest) -> Error {
    Error::invalid(format!("Nothing is stored with the digest {digest} for this task. Upload it first."))
}

fn path_of(digest: &Digest) -> Path {
    Path::from(format!("{BLOBS}/{}/{digest}", &digest.as_str()[..2]))
}

pub(crate) fn digest_of(bytes: &[u8]) -> Digest {
    <[u8; 32]>::from(Sha256::digest(bytes)).into()
}
