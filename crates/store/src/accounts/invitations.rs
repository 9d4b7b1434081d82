//! Links that make an account or set a password. Each works once, and only while its maker is still an admin.

use proofboard_api::{
    Page, Paging,
    accounts::NewAccount,
    history::Event,
    invitations::{Invitation, IssuedInvitation, NewInvitation},
};
use proofboard_domain::{
    accounts::{Actor, Role},
    ids::{AccountId, AccountName, InvitationId},
    time::{DAY_MS, Timestamp},
};
use sqlx::AnyConnection;

use super::{named, passwords, secrets};
use crate::{
    Error, Result, Store, Write, access, projects,
    sql::{Row, sql},
    transaction::Tx,
};

const LIFE_MS: i64 = 7 * DAY_MS;

macro_rules! select_usable {
    ($rest:literal) => {
        sql(concat!(
            "SELECT *, (SELECT name FROM accounts WHERE id = resets) AS resets_name
             FROM invitations
             WHERE expires_at > $1 AND made_by IN (SELECT id FROM accounts WHERE role = 'admin' AND active = 1) AND ",
            $rest
        ))
        .bind(&crate::now())
    };
}

impl Store {
    pub async fn invitations(&self, paging: Paging) -> Result<Page<Invitation>> {
        let select = select_usable!("id > $2 ORDER BY id LIMIT $3").bind(&paging.after.unwrap_or(0));
        select.page(&mut *self.reader().await?, paging, "id", read).await
    }

    /// `origin` is where the server's pages are.
    pub async fn invite(&self, write: &Write, new: NewInvitation, origin: &str) -> Result<IssuedInvitation> {
        if !new.role.is_person() {
            return Err(Error::invalid("An invitation is for a person. Add an agent or a runner, and make its token."));
        }
        let mut tx = self.begin(Some(write)).await?;
        if let Some(project) = &new.project {
            projects::find(&mut tx, project).await?;
        }
        issue(tx, write, new, None, origin).await
    }

    pub async fn reset_password(&self, write: &Write, id: AccountId, origin: &str) -> Result<IssuedInvitation> {
        if id == write.caller.account.id {
            return Err(Error::refused("That would sign you out. Change your own password on your account's page."));
        }
        let mut tx = self.begin(Some(write)).await?;
        let person = super::find(&mut tx, id).await?.actor;
        passwords::replace(&mut tx, &person, None, None).await?;
        issue(tx, write, NewInvitation { role: person.role, project: None }, Some(person), origin).await
    }

    pub async fn revoke_invitation(&self, write: &Write, invitation: InvitationId) -> Result<()> {
        let mut tx = self.begin(Some(write)).await?;
        if sql("DELETE FROM invitations WHERE id = $1").bind(&invitation).run(&mut tx).await? == 0 {
            return Err(Error::not_found(format!("There is no invitation {invitation}. It may have been used.")));
        }
        tx.record(None, None, Event::InvitationRevoked { invitation });
        tx.commit(()).await
    }

    pub async fn invitation(&self, secret: &str) -> Result<Option<Invitation>> {
        find(&mut *self.reader().await?, secret).await
    }

    /// A link that sets a password takes no notice of `name`.
    pub async fn accept_invitation(&self, secret: &str, name: AccountName, password: String) -> Result<AccountId> {
        let spent = || Error::forbidden("This link has been used, has expired, or was withdrawn.");
        let Invitation { id, role, project, resets, .. } = self.invitation(secret).await?.ok_or_else(spent)?;
        let hash = secrets::hash_password(password).await?;

        let mut tx = self.begin(None).await?;
        // Of two requests at once, only one finds anything to delete.
        if sql("DELETE FROM invitations WHERE id = $1").bind(&id).run(&mut tx).await? == 0 {
            return Err(spent());
        }
        if let Some(name) = resets {
            let person = named(&mut tx, &name).await?.actor;
            passwords::replace(&mut tx, &person, Some(hash), None).await?;
            return tx.commit(person.id).await;
        }
        let new =
            NewAccount { name, role: if project.is_some() { Role::Viewer } else { role }, owner: None, password: None };
        let person = super::insert(&mut tx, new, Some(hash)).await?.actor;
        if let Some(project) = project {
            access::list(&mut tx, &project, &person, Some(role)).await?;
        }
        tx.commit(person.id).await
    }
}

async fn issue(
    mut tx: Tx,
    write: &Write,
    new: NewInvitation,
    resets: Option<Actor>,
    origin: &str,
) -> Result<IssuedInvitation> {
    let (id, secret) = (InvitationId(tx.next_number("invitations").await?), secrets::generate("")?);
    let (NewInvitation { role, project }, expires_at) = (new, Timestamp(tx.now.0 + LIFE_MS));
    sql("INSERT INTO invitations (id, secret_hash, role, project, resets, made_by, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7)")
    .bind(&id)
    .bind(&secrets::hash(&secret))
    .bind(&role)
    .bind_optional(project.as_ref())
    .bind_optional(resets.as_ref().map(|person| &person.id))
    .bind(&write.caller.account.id)
    .bind(&expires_at)
    .run(&mut tx)
    .await?;
    let resets = resets.map(|person| person.name);
    tx.record(None, None, Event::InvitationAdded { invitation: id, role, resets: resets.clone() });

    let invitation = Invitation { id, role, project, resets, expires_at };
    let kept = tx.commit(IssuedInvitation { invitation, link: None }).await?;
    Ok(IssuedInvitation { link: Some(format!("{origin}/join?secret={secret}")), ..kept })
}

async fn find(db: &mut AnyConnection, secret: &str) -> Result<Option<Invitation>> {
    select_usable!("secret_hash = $2").bind(&secrets::hash(secret)).optional(db, read).await
}

fn read(row: &Row) -> Result<Invitation> {
    let (project, resets) = (row.optional("project")?, row.optional("resets_name")?);
    Ok(Invitation { id: row.get("id")?, role: row.get("role")?, project, resets, expires_at: row.get("expires_at")? })
}
