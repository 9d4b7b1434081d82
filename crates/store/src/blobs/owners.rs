//! Ties a database to its blob store, so that a process that is given the wrong one neither splits nor sweeps evidence.
//!
//! With its first upload a database leaves a file of its own in the store's `owners/` folder.

use object_store::{ObjectStoreExt, path::Path};

use crate::{Error, Result, Store, accounts::secrets, sql::sql};

pub(super) const FOLDER: &str = "owners";

impl Store {
    /// Gives the files of the other databases that have used this blob store. One that has stored nothing yet may use any.
    pub async fn require_own_blobs(&self) -> Result<Vec<String>> {
        let own = sql("SELECT name, place FROM blob_owners WHERE place IS NOT NULL");
        let own: Option<(String, String)> =
            own.optional(&mut *self.reader().await?, |row| Ok((row.get("name")?, row.get("place")?))).await?;
        let listed = self.blobs.list_with_delimiter(Some(&Path::from(FOLDER))).await?.objects;
        let mut files: Vec<String> = listed.into_iter().map(|file| file.location.into()).collect();
        if let Some((name, place)) = own {
            let file = format!("{FOLDER}/{name}");
            let index = files.iter().position(|other| *other == file).ok_or(Error::WrongBlobs { place, file })?;
            files.remove(index);
        }
        Ok(files)
    }

    pub(crate) async fn claim_blobs(&self) -> Result<()> {
        let claim = async || {
            // The name is committed first, so that a try that breaks off leaves no file of an unknown owner.
            let mut tx = self.begin(None).await?;
            let name = sql("INSERT INTO blob_owners (id, name) VALUES (1, $1) ON CONFLICT DO NOTHING");
            name.bind(&secrets::generate("")?).run(&mut tx).await?;
            tx.commit(()).await?;

            let mut tx = self.begin(None).await?;
            let first = sql("UPDATE blob_owners SET place = $1 WHERE place IS NULL RETURNING name");
            if let Some(name) = first.bind_text(&self.place).optional(&mut tx, |row| row.get::<String>("name")).await? {
                let text = "A Proofboard database keeps its blobs here.\n";
                self.blobs.put(&Path::from(format!("{FOLDER}/{name}")), text.into()).await?;
            }
            tx.commit(()).await?;
            self.require_own_blobs().await.map(drop)
        };
        self.is_claimed.get_or_try_init(claim).await.copied()
    }
}
