//! Who can see which project, and in what role. The view `project_roles` decides; this asks it.

use std::collections::BTreeMap;

use proofboard_api::{
    Page, Paging, Within,
    accounts::Account,
    history::{Event, Notice},
    projects::{Member, Membership},
};
use proofboard_domain::{
    accounts::{Action, Actor, Caller, Denied, Role},
    ids::{AccountId, AccountName, ProjectKey},
};
use sqlx::AnyConnection;

use crate::{
    Error, Result, Store, Write, accounts, projects,
    sql::{Row, sql},
    tasks,
    transaction::Tx,
};

/// The projects that the caller can see, for a statement that starts with `bind_caller`.
macro_rules! visible {
    () => {
        "(SELECT project FROM project_roles WHERE account = $1 AND $2 IN ('', project))"
    };
}

/// A caller with their role in each project that they can see.
#[derive(Debug, Clone, PartialEq)]
pub struct Viewer {
    pub caller: Caller,
    pub roles: BTreeMap<ProjectKey, Role>,
}

impl Viewer {
    pub(crate) async fn of(db: &mut AnyConnection, caller: &Caller) -> Result<Self> {
        let roles = sql("SELECT project, role FROM project_roles WHERE account = $1 AND $2 IN ('', project)");
        let roles = roles.bind_caller(caller).all(db, |row| Ok((row.get("project")?, row.get("role")?))).await?;
        Ok(Self { caller: caller.clone(), roles: roles.into_iter().collect() })
    }

    /// An entry that is in no project is for everyone whose token is not limited to one.
    pub fn may_hear(&self, notice: &Notice) -> bool {
        notice.project.as_ref().map_or(self.caller.scope.is_none(), |project| self.roles.contains_key(project))
    }
}

impl Store {
    /// The caller in the role that they have where they are calling, if that allows the action.
    /// A project that is hidden from them gets the very answers of one that does not exist.
    pub async fn admit(&self, caller: Caller, within: Within<'_>, action: Action) -> Result<Caller> {
        let (project, missing) = match within {
            Within::Server => return Ok(caller.may_on_server(action).map(|()| caller)?),
            Within::Project(key) => (key, projects::missing(key)),
            Within::Task(id) => (&id.project, tasks::missing(id)),
        };
        if let Some(scope) = caller.scope.as_ref().filter(|scope| *scope != project) {
            return Err(Denied::Scope(scope.clone()).into());
        }
        let role = role_in(&mut *self.reader().await?, project, caller.account.id).await?;
        let caller = role.map_or(caller.clone(), |role| caller.with_role(role));
        caller.may(action)?;
        role.map(|_| caller).ok_or(missing)
    }

    pub async fn viewer(&self, caller: &Caller) -> Result<Viewer> {
        Viewer::of(&mut *self.reader().await?, caller).await
    }

    pub async fn members(&self, project: &ProjectKey, paging: Paging) -> Result<Page<Member>> {
        sql("SELECT * FROM project_roles WHERE project = $1 AND account > $2 ORDER BY account LIMIT $3")
            .bind(project)
            .bind(&paging.after.unwrap_or(0))
            .page(&mut *self.reader().await?, paging, "account", |row| {
                Ok(Member { account: read(row)?, listed: row.get("listed")? })
            })
            .await
    }

    pub async fn set_member(&self, write: &Write, project: &ProjectKey, id: AccountId, new: Membership) -> Result<()> {
        let mut tx = self.begin(Some(write)).await?;
        projects::lock(&mut tx, project).await?;
        let Account { actor: account, owner, .. } = accounts::find(&mut tx, id).await?;
        let Actor { name, role: own, .. } = &account;
        match new.role {
            Some(_) if *own == Role::Admin => {
                return Err(Error::refused(format!("{name} is an admin of the server, and so of every project.")));
            }
            Some(role) if role != *own && !(role.is_person() && own.is_person()) => {
                return Err(Error::refused(format!(
                    "{name} cannot change from {own} to {role}: only people change roles."
                )));
            }
            role => list(&mut tx, project, &account, role).await?,
        }
        if let Some(owner) = owner.filter(|_| new.role.is_some())
            && role_in(&mut tx, project, owner.id).await?.is_none()
        {
            return Err(Error::refused(format!(
                "Give {} a role here first: they can make tokens for {name}.",
                owner.name
            )));
        }
        changed(&mut tx, &write.caller, project).await?;
        tx.commit(()).await
    }
}

pub(crate) async fn list(tx: &mut Tx, project: &ProjectKey, account: &Actor, role: Option<Role>) -> Result<()> {
    sql("DELETE FROM memberships WHERE project = $1 AND account = $2").bind(project).bind(&account.id).run(tx).await?;
    if let Some(role) = role {
        let insert = sql("INSERT INTO memberships (project, account, role) VALUES ($1, $2, $3)");
        insert.bind(project).bind(&account.id).bind(&role).run(tx).await?;
    }
    tx.record(Some(project), None, Event::MemberChanged { name: account.name.clone(), role });
    Ok(())
}

/// Refuses a change that would lock its own author out. The entry is for no project, so those who lost this one hear it.
pub(crate) async fn changed(tx: &mut Tx, caller: &Caller, project: &ProjectKey) -> Result<()> {
    if role_in(tx, project, caller.account.id).await? != Some(Role::Admin) {
        return Err(Error::refused(format!(
            "That would end your own role as admin of {project}. Ask another admin to do it."
        )));
    }
    tx.record(None, None, Event::AccessChanged);
    Ok(())
}

/// The account with its role in the project.
pub(crate) async fn member(db: &mut AnyConnection, project: &ProjectKey, name: &AccountName) -> Result<Actor> {
    let account = accounts::named(db, name).await?.actor;
    let role = role_in(db, project, account.id).await?;
    let outside = || Error::invalid(format!("{name} is not an active member of the project {project}."));
    Ok(Actor { role: role.ok_or_else(outside)?, ..account })
}

pub(crate) async fn everyone(db: &mut AnyConnection, project: &ProjectKey) -> Result<Vec<Actor>> {
    sql("SELECT * FROM project_roles WHERE project = $1").bind(project).all(db, read).await
}

async fn role_in(db: &mut AnyConnection, project: &ProjectKey, account: AccountId) -> Result<Option<Role>> {
    let role = sql("SELECT role FROM project_roles WHERE project = $1 AND account = $2").bind(project).bind(&account);
    role.optional(db, |row| row.get("role")).await
}

fn read(row: &Row) -> Result<Actor> {
    Ok(Actor { id: row.get("account")?, name: row.get("name")?, role: row.get("role")? })
}
