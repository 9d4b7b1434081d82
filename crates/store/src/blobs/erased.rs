//! Blobs that an admin or retention erased from a task. Another task that was sent the very same bytes keeps them.

use proofboard_domain::{
    accounts::Actor,
    erasures::Erasure,
    ids::{Digest, TaskId},
};
use sqlx::AnyConnection;

use crate::{Error, Result, Store, sql::sql};

impl Store {
    pub(crate) async fn require_kept(&self, task: &TaskId, digest: &Digest) -> Result<()> {
        match find(&mut *self.reader().await?, task, digest).await? {
            None => Ok(()),
            Some(Erasure { by, at, reason, .. }) => {
                Err(Error::erased(format!("{} erased this at {at}: {reason}", by.name)))
            }
        }
    }

    /// Also for bytes that were sent again after their erasure, once they have been judged.
    pub(crate) async fn drop_if_erased(&self, task: &TaskId, digest: &Digest) -> Result<()> {
        let is_erased = find(&mut *self.reader().await?, task, digest).await?.is_some();
        if is_erased && self.drop_if_unkept(digest).await? {
            self.drop_derived(digest).await?;
        }
        Ok(())
    }
}

/// Returns whether it is news. An admin's replaces one by retention, which an upload would undo.
pub(crate) async fn insert(db: &mut AnyConnection, task: &TaskId, digest: &Digest, erasure: &Erasure) -> Result<bool> {
    let insert = sql("INSERT INTO erased_blobs (task, digest, reason, account, at)
                      VALUES ($1, $2, $3, $4, $5)
                      ON CONFLICT (task, digest) DO UPDATE SET reason = $3, account = $4, at = $5
                      WHERE erased_blobs.account = $6 AND excluded.account <> $6");
    let insert = insert.bind(task).bind(digest).bind(&erasure.reason).bind(&erasure.by.id).bind(&erasure.at);
    Ok(insert.bind(&Actor::server().id).run(db).await? == 1)
}

pub(crate) async fn find(db: &mut AnyConnection, task: &TaskId, digest: &Digest) -> Result<Option<Erasure>> {
    sql("SELECT * FROM erased_blobs JOIN actors USING (account) WHERE task = $1 AND digest = $2")
        .bind(task)
        .bind(digest)
        .optional(db, |row| {
            Ok(Erasure { blob: Some(digest.clone()), reason: row.get("reason")?, by: row.actor()?, at: row.get("at")? })
        })
        .await
}

/// The tasks that were sent these bytes, and have not erased them.
pub(crate) async fn keepers(db: &mut AnyConnection, digest: &Digest) -> Result<Vec<TaskId>> {
    sql("SELECT task FROM uploads WHERE digest = $1 EXCEPT SELECT task FROM erased_blobs WHERE digest = $1")
        .bind(digest)
        .all(db, |row| row.get("task"))
        .await
}
