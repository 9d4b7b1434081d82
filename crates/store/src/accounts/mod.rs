//! People, agents and runners.

mod first;
mod invitations;
mod passwords;
pub(crate) mod secrets;
pub(crate) mod sessions;
pub(crate) mod throttle;
mod tokens;

use proofboard_api::{
    Page, Paging,
    accounts::{Account, AccountChange, NewAccount},
    history::Event,
};
use proofboard_domain::{
    accounts::{Actor, Caller, Denied, Role},
    ids::{AccountId, AccountName},
};
use sqlx::AnyConnection;

use crate::{
    Error, Result, Store, Write,
    sql::{Row, sql},
    transaction::Tx,
};

impl Store {
    pub async fn accounts(&self, caller: Option<&Caller>, paging: Paging) -> Result<Page<Account>> {
        if let Some(project) = caller.and_then(|caller| caller.scope.clone()) {
            return Err(Denied::Scope(project).into());
        }
        sql("SELECT * FROM accounts LEFT JOIN actors ON account = owner WHERE id > $1 AND id > 0 ORDER BY id LIMIT $2")
            .bind(&paging.after.unwrap_or(0))
            .page(&mut *self.reader().await?, paging, "id", read)
            .await
    }

    pub async fn account(&self, name: &AccountName) -> Result<Account> {
        named(&mut *self.reader().await?, name).await
    }

    pub async fn add_account(&self, write: Option<&Write>, new: NewAccount) -> Result<Account> {
        let password_hash = hash_password_of(&new).await?;
        let mut tx = self.begin(write).await?;
        let account = insert(&mut tx, new, password_hash).await?;
        tx.commit(account).await
    }

    pub async fn change_account(&self, write: &Write, id: AccountId, change: AccountChange) -> Result<Account> {
        let mut tx = self.begin(Some(write)).await?;
        // Under the accounts' lock, two admins cannot each remove the other.
        sql("UPDATE counters SET value = value WHERE name = 'accounts'").run(&mut tx).await?;
        let mut account = find(&mut tx, id).await?;

        let Actor { name, role, .. } = &account.actor;
        let new_role = change.role.unwrap_or(*role);
        if *role != new_role && !(role.is_person() && new_role.is_person()) {
            return Err(Error::refused(format!(
                "{name} cannot change from {role} to {new_role}: only people change roles. Add a new account instead."
            )));
        }
        (account.actor.role, account.active) = (new_role, change.active.unwrap_or(account.active));
        if let Some(name) = change.owner.as_deref().map(str::trim) {
            let name = (!name.is_empty()).then(|| name.parse::<AccountName>()).transpose();
            let name = name.map_err(|fault| Error::invalid(fault.to_string()))?;
            account.owner = owner_for(&mut tx, new_role, name.as_ref()).await?;
        }
        let owner = account.owner.as_ref().map(|owner| owner.id);
        let update = sql("UPDATE accounts SET role = $1, owner = $2, active = $3 WHERE id = $4");
        update.bind(&new_role).bind_optional(owner.as_ref()).bind(&account.active).bind(&id).run(&mut tx).await?;
        if !account.active {
            sessions::end_all(&mut tx, id, None).await?;
        }
        if !has_admin(&mut tx).await? {
            return Err(Error::refused("That would leave no admin. Make someone else an admin first."));
        }
        tx.record(
            None,
            None,
            Event::AccountChanged {
                account: id,
                name: account.actor.name.clone(),
                role: new_role,
                owner,
                active: account.active,
            },
        );
        tx.commit(account).await
    }
}

async fn hash_password_of(new: &NewAccount) -> Result<Option<String>> {
    match &new.password {
        None => Ok(None),
        Some(password) if new.role.is_person() => secrets::hash_password(password.clone()).await.map(Some),
        Some(_) => Err(Error::invalid("Agents and runners have no password. They use tokens.")),
    }
}

async fn insert(tx: &mut Tx, new: NewAccount, password_hash: Option<String>) -> Result<Account> {
    let NewAccount { name, role, owner, .. } = new;
    let id = AccountId(tx.next_number("accounts").await?);
    let owner = owner_for(tx, role, owner.as_ref()).await?;
    let owner_id = owner.as_ref().map(|owner| owner.id);
    let added = sql("INSERT INTO accounts (id, name, folded_name, role, owner, password_hash, created_at)
                     VALUES ($1, $2, $3, $4, $5, $6, $7)
                     ON CONFLICT DO NOTHING")
    .bind(&id)
    .bind(&name)
    .bind(&name.folded())
    .bind(&role)
    .bind_optional(owner_id.as_ref())
    .bind_optional(password_hash.as_ref())
    .bind(&tx.now)
    .run(tx)
    .await?;
    if added == 0 {
        return Err(Error::conflict(format!("There is already an account named {name}. Choose another name.")));
    }
    tx.record(None, None, Event::AccountAdded { account: id, name: name.clone(), role, owner: owner_id });
    Ok(Account { actor: Actor { id, name, role }, owner, active: true, created_at: tx.now })
}

async fn owner_for(db: &mut AnyConnection, role: Role, owner: Option<&AccountName>) -> Result<Option<Actor>> {
    let Some(owner) = owner else { return Ok(None) };
    if role != Role::Agent {
        return Err(Error::invalid("Only an agent has an owner."));
    }
    match named(db, owner).await?.actor {
        person if person.role.is_person() => Ok(Some(person)),
        other => Err(Error::invalid(format!("An owner is a person, and {} has the role {}.", other.name, other.role))),
    }
}

pub(crate) async fn find(db: &mut AnyConnection, id: AccountId) -> Result<Account> {
    sql("SELECT * FROM accounts LEFT JOIN actors ON account = owner WHERE id = $1 AND id > 0")
        .bind(&id)
        .optional(db, read)
        .await?
        .ok_or_else(|| Error::not_found(format!("There is no account {id}.")))
}

pub(crate) async fn named(db: &mut AnyConnection, name: &AccountName) -> Result<Account> {
    sql("SELECT * FROM accounts LEFT JOIN actors ON account = owner WHERE folded_name = $1")
        .bind(&name.folded())
        .optional(db, read)
        .await?
        .ok_or_else(|| Error::not_found(format!("There is no account named {name}.")))
}

async fn has_admin(db: &mut AnyConnection) -> Result<bool> {
    Ok(sql("SELECT id FROM accounts WHERE role = 'admin' AND active = 1 LIMIT 1")
        .optional(db, |_| Ok(()))
        .await?
        .is_some())
}

fn read(row: &Row) -> Result<Account> {
    Ok(Account {
        actor: Actor { id: row.get("id")?, name: row.get("name")?, role: row.get("role")? },
        owner: row.optional_actor()?,
        active: row.get("active")?,
        created_at: row.get("created_at")?,
    })
}
