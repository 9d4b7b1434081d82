//! Bytes, stored by their SHA-256. They are durable before any row can name them.

use std::fmt::Display;

use bytes::Bytes;
use futures::{Stream, StreamExt, stream::BoxStream};
use object_store::{GetResult, ObjectStoreExt, buffered::BufWriter, path::Path};
use proofboard_api::checks::{Blob, MAX_BLOB_BYTES};
use proofboard_domain::ids::{Digest, TaskId};
use sha2::{Digest as _, Sha256};
use tokio::io::AsyncWriteExt;

use crate::{Error, Result, Store, accounts::secrets, tasks};

pub struct Download {
    pub size: u64,
    pub bytes: BoxStream<'static, object_store::Result<Bytes>>,
}

impl Store {
    pub async fn upload(
        &self,
        task: &TaskId,
        body: impl Stream<Item = Result<Bytes, impl Display>> + Unpin,
    ) -> Result<Blob> {
        tasks::find(&mut *self.reader().await?, task).await?;

        let incoming = Path::from(format!("incoming/{}", secrets::generate("")?));
        let mut writer = BufWriter::new(self.blobs.clone(), incoming.clone());
        let blob = match receive(body, &mut writer).await {
            Ok(blob) => blob,
            Err(error) => return writer.abort().await.map_err(Error::from).and(Err(error)),
        };
        writer.shutdown().await.map_err(Error::internal)?;
        self.blobs.rename(&incoming, &path_of(&blob.digest)).await?;
        Ok(blob)
    }

    pub async fn download(&self, digest: &Digest) -> Result<Download> {
        let found = self.find_blob(digest).await?;
        Ok(Download { size: found.meta.size, bytes: found.into_stream() })
    }

    /// Reads a whole blob into memory, if it is within `limit`.
    pub(crate) async fn read_blob(&self, what: &str, digest: &Digest, limit: u64) -> Result<Bytes> {
        let found = self.find_blob(digest).await?;
        if found.meta.size > limit {
            let (size, limit) = (found.meta.size, limit >> 20);
            return Err(Error::too_large(format!("The {what} is {size} bytes, and the limit is {limit} MiB.")));
        }
        Ok(found.bytes().await?)
    }

    async fn find_blob(&self, digest: &Digest) -> Result<GetResult> {
        self.blobs.get(&path_of(digest)).await.map_err(|error| match error {
            object_store::Error::NotFound { .. } => {
                Error::invalid(format!("Nothing is stored with the digest {digest}. Upload it first."))
            }
            other => other.into(),
        })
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

fn path_of(digest: &Digest) -> Path {
    Path::from(format!("sha256/{}/{digest}", &digest.as_str()[..2]))
}

pub(crate) fn digest_of(bytes: &[u8]) -> Digest {
    <[u8; 32]>::from(Sha256::digest(bytes)).into()
}
