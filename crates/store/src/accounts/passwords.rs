//! Changing a password. Whoever was signed in with the old one is signed out.

use proofboard_api::{accounts::PasswordChange, history::Event};
use proofboard_domain::{accounts::Actor, ids::AccountName};

use super::{named, secrets, sessions, sessions::SignIn, throttle};
use crate::{Error, Result, Store, Write, sql::sql, transaction::Tx};

impl Store {
    /// `session` is the caller's own, which goes on.
    pub async fn change_password(&self, write: &Write, change: PasswordChange, session: Option<&str>) -> Result<()> {
        // A repeat gets its first answer here, where its old password would now be wrong.
        drop(self.begin(Some(write)).await?);
        let (person, hash) = (&write.caller.account, secrets::hash_password(change.new).await?);
        match self.sign_in(person.name.as_str(), change.current).await? {
            SignIn::As(_) => {}
            SignIn::Wrong => return Err(Error::invalid("That is not your current password.")),
            SignIn::Throttled => {
                return Err(Error::throttled("There were too many wrong passwords. Wait, then try again."));
            }
        }
        let mut tx = self.begin(Some(write)).await?;
        replace(&mut tx, person, Some(hash), session).await?;
        tx.commit(()).await
    }

    /// From the server's own machine.
    pub async fn set_password(&self, name: &AccountName, password: String) -> Result<Actor> {
        let hash = secrets::hash_password(password).await?;
        let mut tx = self.begin(None).await?;
        let person = named(&mut tx, name).await?.actor;
        replace(&mut tx, &person, Some(hash), None).await?;
        tx.commit(person).await
    }
}

/// With no hash, the person cannot sign in until they have a new password.
pub(super) async fn replace(
    tx: &mut Tx,
    person: &Actor,
    hash: Option<String>,
    kept_session: Option<&str>,
) -> Result<()> {
    if !person.role.is_person() {
        return Err(Error::invalid("Agents and runners have no password. They use tokens."));
    }
    sql("UPDATE accounts SET password_hash = $1 WHERE id = $2")
        .bind_optional(hash.as_ref())
        .bind(&person.id)
        .run(tx)
        .await?;
    sql("DELETE FROM invitations WHERE resets = $1").bind(&person.id).run(tx).await?;
    sessions::end_all(tx, person.id, kept_session).await?;
    throttle::forgive(tx, &person.name.folded()).await?;
    tx.record(None, None, Event::PasswordChanged { name: person.name.clone() });
    Ok(())
}
