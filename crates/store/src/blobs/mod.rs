//! Bytes, stored by their SHA-256. They are durable before any row can name them.

mod derived;
pub(crate) mod erased;
mod reader;

use std::{fmt::Display, io, ops::Range, sync::Arc};

use bytes::Bytes;
use futures::{Stream, StreamExt, TryStreamExt, stream::BoxStream};
use object_store::{GetOptions, ObjectStore, ObjectStoreExt, buffered::BufWriter, path::Path};
use proofboard_api::checks::{Blob, MAX_BLOB_BYTES};
use proofboard_domain::ids::{Digest, TaskId};
use sha2::{Digest as _, Sha256};
use tokio::io::AsyncWriteExt;

use crate::{Error, Result, Store, accounts::secrets, sql::sql, tasks};

/// An upload is held in memory a part at a time. S3 takes no smaller part.
const PART_BYTES: usize = 5 << 20;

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
    pub async fn upload(
        &self,
        task: &TaskId,
        body: impl Stream<Item = Result<Bytes, impl Display>> + Unpin,
    ) -> Result<Blob> {
        tasks::find(&mut *self.reader().await?, task).await?;

        let incoming = Path::from(format!("incoming/{}", secrets::generate("")?));
        let mut writer =
            BufWriter::with_capacity(self.blobs.clone(), incoming.clone(), PART_BYTES).with_max_concurrency(2);
        let blob = match receive(body, &mut writer).await {
            Ok(blob) => blob,
            Err(error) => return writer.abort().await.map_err(Error::from).and(Err(error)),
        };
        writer.shutdown().await.map_err(Error::internal)?;
        self.blobs.rename(&incoming, &path_of(&blob.digest)).await?;

        let mut tx = self.begin(None).await?;
        let note = sql("INSERT INTO uploads (task, digest) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        note.bind(task).bind(&blob.digest).run(&mut tx).await?;
        tx.commit(blob).await
    }

    pub(crate) async fn store_text(&self, task: &TaskId, text: &str) -> Result<Blob> {
        self.upload(task, futures::stream::iter([io::Result::Ok(Bytes::from(text.to_owned()))])).await
    }

    /// For a digest that a client names.
    pub(crate) async fn require_uploaded(&self, task: &TaskId, digest: &Digest) -> Result<()> {
        let db = &mut *self.reader().await?;
        tasks::find(db, task).await?;
        let upload = sql("SELECT task FROM uploads WHERE task = $1 AND digest = $2").bind(task).bind(digest);
        upload.optional(db, |_| Ok(())).await?.ok_or_else(|| not_stored(digest))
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

    pub(crate) async fn read_blob_range(&self, digest: &Digest, range: Range<u64>) -> Result<Bytes> {
        Ok(self.blobs.get_range(&path_of(digest), range).await?)
    }

    pub(crate) async fn blob_size(&self, digest: &Digest) -> Result<u64> {
        match self.blobs.head(&path_of(digest)).await {
            Ok(found) => Ok(found.size),
            Err(object_store::Error::NotFound { .. }) => Err(not_stored(digest)),
            Err(other) => Err(other.into()),
        }
    }
}

async fn receive(
    mut body: impl Stream<Item = Result<Bytes, impl Display>> + Unpin,
    writer: &mut BufWriter,
) -> Result<Blob> {
    let (mut hasher, mut size) = (Sha256::new(), 0);
    let cut_off = |cause| Error::invalid(format!("The upload was cut off: {cause}. Send it again."));
    while let Some(chunk) = body.next().await.transpose().map_err(cut_off)? {
        size += chunk.len() as u64;
        if size > MAX_BLOB_BYTES {
            return Err(Error::too_large("The file is over the limit of 1 GiB."));
        }
        hasher.update(&chunk);
        writer.put(chunk).await?;
    }
    Ok(Blob { digest: <[u8; 32]>::from(hasher.finalize()).into(), size })
}

fn not_stored(digest: &Digest) -> Error {
    Error::invalid(format!("Nothing is stored with the digest {digest} for this task. Upload it first."))
}

fn path_of(digest: &Digest) -> Path {
    Path::from(format!("sha256/{}/{digest}", &digest.as_str()[..2]))
}

pub(crate) fn digest_of(bytes: &[u8]) -> Digest {
    <[u8; 32]>::from(Sha256::digest(bytes)).into()
}
