//! The first account, which only the holder of a one-time link can make.

use proofboard_api::accounts::{Account, NewAccount};
use proofboard_domain::{accounts::Role, ids::AccountName};
use sqlx::AnyConnection;

use super::{has_admin, hash_password_of, insert, secrets};
use crate::{Error, Result, Store, sql::sql};

impl Store {
    /// The secret of a new link, for as long as the server has no admin.
    pub async fn issue_setup_secret(&self) -> Result<Option<String>> {
        let mut tx = self.begin(None).await?;
        if has_admin(&mut tx).await? {
            return Ok(None);
        }
        let secret = secrets::generate("")?;
        sql("INSERT INTO setup_links (secret_hash) VALUES ($1)").bind(&secrets::hash(&secret)).run(&mut tx).await?;
        tx.commit(Some(secret)).await
    }

    pub async fn needs_setup(&self) -> Result<bool> {
        Ok(!has_admin(&mut *self.reader().await?).await?)
    }

    pub async fn is_setup_secret(&self, secret: &str) -> Result<bool> {
        is_valid(&mut *self.reader().await?, secret).await
    }

    pub async fn add_first_account(&self, secret: &str, name: AccountName, password: String) -> Result<Account> {
        let new = NewAccount { name, role: Role::Admin, owner: None, password: Some(password) };
        let password_hash = hash_password_of(&new).await?;

        let mut tx = self.begin(None).await?;
        let valid = is_valid(&mut tx, secret).await?;
        // Of two requests at once, only one finds anything to delete.
        if !valid || sql("DELETE FROM setup_links").run(&mut tx).await? == 0 {
            return Err(Error::forbidden("This link is not the one that the server printed, or it has been used."));
        }
        let account = insert(&mut tx, new, password_hash).await?;
        tx.commit(account).await
    }
}

async fn is_valid(db: &mut AnyConnection, secret: &str) -> Result<bool> {
    let link = sql("SELECT secret_hash FROM setup_links WHERE secret_hash = $1").bind(&secrets::hash(secret));
    Ok(link.optional(db, |_| Ok(())).await?.is_some() && !has_admin(db).await?)
}
