//! What is worked out from blobs, such as a log's index. It is kept beside them, and made again if it is lost.

use bytes::Bytes;
use futures::TryStreamExt;
use object_store::{ObjectStoreExt, path::Path};
use proofboard_domain::ids::Digest;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Result, Store, sql::to_json};

pub(super) const FOLDER: &str = "derived";

impl Store {
    /// `kind` ends in a number, which goes up whenever the same sources would give another result.
    pub(crate) async fn derived<T: Serialize + DeserializeOwned>(
        &self,
        kind: &str,
        sources: &[&Digest],
        make: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let json = self.derived_bytes(kind, sources, async { Ok(to_json(&make.await?).into()) }).await?;
        serde_json::from_slice(&json).map_err(|cause| Error::internal(format!("a kept {kind} is damaged: {cause}")))
    }

    pub(crate) async fn derived_bytes(
        &self,
        kind: &str,
        sources: &[&Digest],
        make: impl Future<Output = Result<Vec<u8>>>,
    ) -> Result<Bytes> {
        let path = derived_path(kind, sources);
        match self.blobs.get(&path).await {
            Ok(found) => Ok(found.bytes().await?),
            Err(object_store::Error::NotFound { .. }) => {
                let made = Bytes::from(make.await?);
                // Evidence stays readable on a full disk.
                if let Err(error) = self.blobs.put(&path, made.clone().into()).await {
                    tracing::warn!("a {kind} was not kept: {error}");
                }
                Ok(made)
            }
            Err(other) => Err(other.into()),
        }
    }

    pub(super) async fn drop_derived(&self, source: &Digest) -> Result<()> {
        let mut all = self.blobs.list(Some(&Path::from(FOLDER)));
        while let Some(found) = all.try_next().await? {
            if found.location.as_ref().contains(source.as_str()) {
                self.delete(&found.location).await?;
            }
        }
        Ok(())
    }
}

fn derived_path(kind: &str, sources: &[&Digest]) -> Path {
    let sources: Vec<&str> = sources.iter().map(|digest| digest.as_str()).collect();
    Path::from(format!("{FOLDER}/{kind}/{}", sources.join("-")))
}
