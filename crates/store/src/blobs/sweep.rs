//! Drops the bytes that nothing names: uploads that no fact followed, and what a crash left behind.

use std::time::Duration;

use futures::TryStreamExt;
use object_store::{ObjectMeta, ObjectStoreExt, path::Path};
use proofboard_domain::{
    ids::Digest,
    time::{DAY_MS, Timestamp},
    words,
};
use serde::Serialize;

use super::{BLOBS, INCOMING, derived, erased, path_of};
use crate::{Result, Store, now, sql::sql};

/// How long an upload waits for the fact that names it.
const GRACE_MS: i64 = 7 * DAY_MS;

#[derive(Debug, Default, Serialize)]
pub struct Swept {
    pub files: u64,
    pub bytes: u64,
    /// The files of other databases that have used this blob store. While there is one, nothing is swept.
    pub other_owners: Vec<String>,
}

impl Swept {
    pub fn obstacle(&self) -> Option<String> {
        (!self.other_owners.is_empty()).then(|| {
            let files = words::list(&self.other_owners);
            format!(
                "Nothing was swept, since another database has used this blob store. If none does now, delete {files}."
            )
        })
    }
}

impl Store {
    /// Of all the replicas, one sweeps each day.
    pub async fn sweep_if_due(&self, keep_evidence: Option<Duration>) -> Result<Option<Swept>> {
        let mut tx = self.begin(None).await?;
        let take = sql("UPDATE counters SET value = $1 WHERE name = 'swept_at' AND value <= $2");
        let is_due = take.bind(&tx.now).bind(&(tx.now.0 - DAY_MS)).run(&mut tx).await? == 1;
        if tx.commit(is_due).await? { self.sweep(keep_evidence).await.map(Some) } else { Ok(None) }
    }

    /// With `keep_evidence`, retention is applied too.
    pub async fn sweep(&self, keep_evidence: Option<Duration>) -> Result<Swept> {
        let mut swept = Swept { other_owners: self.require_own_blobs().await?, ..Swept::default() };
        if !swept.other_owners.is_empty() {
            return Ok(swept);
        }
        let overdue = Timestamp(now().0 - GRACE_MS);
        self.drop_unnamed_uploads(overdue).await?;
        if let Some(life) = keep_evidence {
            self.apply_retention(life).await?;
        }
        for folder in [BLOBS, derived::FOLDER, INCOMING] {
            let mut all = self.blobs.list(Some(&Path::from(folder)));
            while let Some(found) = all.try_next().await? {
                let is_old = found.last_modified.timestamp_millis() < overdue.0;
                if self.sweep_file(folder, &found, is_old).await? {
                    swept.files += 1;
                    swept.bytes += found.size;
                }
            }
        }
        Ok(swept)
    }

    async fn sweep_file(&self, folder: &str, ObjectMeta { location, .. }: &ObjectMeta, is_old: bool) -> Result<bool> {
        let mut unkept = None;
        for digest in location.filename().unwrap_or_default().split('-').filter_map(|it| it.parse::<Digest>().ok()) {
            let db = &mut *self.reader().await?;
            let is_known =
                !sql("SELECT task FROM uploads WHERE digest = $1 LIMIT 1").bind(&digest).rows(db).await?.is_empty();
            if (is_old || is_known) && erased::keepers(db, &digest).await?.is_empty() {
                unkept = Some(digest);
            }
        }
        match (folder, unkept) {
            (BLOBS, Some(digest)) => self.drop_if_unkept(&digest).await,
            (derived::FOLDER, Some(_)) => self.delete(location).await.map(|()| true),
            (INCOMING, _) if is_old => self.delete(location).await.map(|()| true),
            _ => Ok(false),
        }
    }

    /// Under the lock with which an upload adds its row. The upload then looks whether its bytes are still there.
    pub(super) async fn drop_if_unkept(&self, digest: &Digest) -> Result<bool> {
        let mut tx = self.begin(None).await?;
        tx.next_number("blobs").await?;
        let is_unkept = erased::keepers(&mut tx, digest).await?.is_empty();
        if is_unkept {
            self.delete(&path_of(digest)).await?;
        }
        tx.commit(is_unkept).await
    }

    pub(super) async fn delete(&self, path: &Path) -> Result<()> {
        match self.blobs.delete(path).await {
            Ok(()) | Err(object_store::Error::NotFound { .. }) => Ok(()),
            Err(other) => Err(other.into()),
        }
    }
}
