//! Projects, and where their target branches are.

use proofboard_api::{
    Page, Paging,
    history::Event,
    projects::{NewProject, NewTip, Project, ProjectChange},
};
use proofboard_domain::{
    accounts::{Action, Caller},
    ids::ProjectKey,
    policy::Policy,
    stage::Stage,
};
use sqlx::AnyConnection;

use crate::{
    Error, Result, Store, Write, access,
    sql::{Row, sql},
    text,
    transaction::Tx,
};

impl Store {
    pub async fn projects(&self, caller: &Caller, paging: Paging) -> Result<Page<Project>> {
        sql(concat!("SELECT * FROM projects WHERE key IN ", visible!(), " AND number > $3 ORDER BY number LIMIT $4"))
            .bind_caller(caller)
            .bind(&paging.after.unwrap_or(0))
            .page(&mut *self.reader().await?, paging, "number", read)
            .await
    }

    pub async fn project(&self, key: &ProjectKey) -> Result<Project> {
        find(&mut *self.reader().await?, key).await
    }

    pub async fn add_project(&self, write: &Write, new: NewProject) -> Result<Project> {
        let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        let name = text::name("project's name", &given(new.name).unwrap_or_else(|| new.key.to_string()))?;
        let target = branch(given(new.target).as_deref().unwrap_or("main"))?;
        let project = Project {
            key: new.key,
            name,
            target,
            tip: None,
            private: new.private,
            policy: new.preset.into(),
            repository: None,
        };

        let mut tx = self.begin(Some(write)).await?;
        let number = tx.next_number("projects").await?;
        let added = sql("INSERT INTO projects (key, number, name, target, private, policy, last_task)
                         VALUES ($1, $2, $3, $4, $5, $6, 0)
                         ON CONFLICT DO NOTHING")
        .bind(&project.key)
        .bind(&number)
        .bind(&project.name)
        .bind(&project.target)
        .bind(&project.private)
        .bind_json(&project.policy)
        .run(&mut tx)
        .await?;
        if added == 0 {
            return Err(Error::conflict(format!("There is already a project {}. Choose another key.", project.key)));
        }
        tx.record(Some(&project.key), None, Event::ProjectAdded { policy: project.policy.clone() });
        tx.commit(project).await
    }

    pub async fn change_project(&self, write: &Write, key: &ProjectKey, change: ProjectChange) -> Result<Project> {
        let mut tx = self.begin(Some(write)).await?;
        let project = apply(&mut tx, &write.caller, key, change).await?;
        let project = tx.commit(project).await?;
        self.apply_settings(&write.caller, key, Stage::Review).await?;
        Ok(project)
    }

    /// One row and one event. Whether a task is behind the tip is worked out when it is read.
    pub async fn set_tip(&self, write: &Write, key: &ProjectKey, new: NewTip) -> Result<Project> {
        let mut tx = self.begin(Some(write)).await?;
        let replaced = sql("UPDATE projects SET tip = $1 WHERE key = $2 AND COALESCE(tip, '') = $3")
            .bind(&new.tip)
            .bind(key)
            .bind_text(new.replaces.as_ref().map_or("", |tip| tip.as_str()))
            .run(&mut tx)
            .await?;
        let project = find(&mut tx, key).await?;
        if replaced == 0 {
            let known = project.tip.map_or("not set".to_owned(), |tip| tip.to_string());
            return Err(Error::conflict(format!("The tip of {key} is {known}. Name that as `replaces`.")));
        }
        tx.record(Some(key), None, Event::TipSet { tip: new.tip.clone() });
        let project = tx.commit(project).await?;
        self.follow_tip(&write.caller, key, &new.tip).await?;
        Ok(project)
    }
}

pub(crate) async fn apply(tx: &mut Tx, caller: &Caller, key: &ProjectKey, change: ProjectChange) -> Result<Project> {
    let old = lock(tx, key).await?;
    if change.replaces.is_some_and(|edited| edited != old.policy) {
        return Err(Error::conflict(
            "Someone else changed this policy while you were editing. Read theirs, then make your change again.",
        ));
    }
    let mut new = Project { private: change.private.unwrap_or(old.private), ..old.clone() };
    if let Some(name) = change.name {
        new.name = text::name("project's name", &text::remark("name for the project", &name)?)?;
    }
    if let Some(target) = change.target {
        new.target = branch(&text::remark("target branch", &target)?)?;
        new.tip.take_if(|_| new.target != old.target);
    }
    if let Some(policy) = change.policy {
        new.policy = checked(tx, key, policy).await?;
    }
    if new != old {
        let Project { name, target, tip, private, policy, .. } = new.clone();
        sql("UPDATE projects SET name = $1, target = $2, tip = $3, private = $4, policy = $5 WHERE key = $6")
            .bind(&name)
            .bind(&target)
            .bind_optional(tip.as_ref())
            .bind(&private)
            .bind_json(&policy)
            .bind(key)
            .run(tx)
            .await?;
        tx.record(Some(key), None, Event::ProjectChanged { name, target, private, policy });
    }
    if new.private != old.private {
        access::changed(tx, caller, key).await?;
    }
    Ok(new)
}

pub(crate) async fn lock(tx: &mut Tx, key: &ProjectKey) -> Result<Project> {
    sql("UPDATE projects SET last_task = last_task WHERE key = $1").bind(key).run(tx).await?;
    find(tx, key).await
}

pub(crate) async fn find(db: &mut AnyConnection, key: &ProjectKey) -> Result<Project> {
    sql("SELECT * FROM projects WHERE key = $1").bind(key).optional(db, read).await?.ok_or_else(|| missing(key))
}

pub(crate) fn missing(key: &ProjectKey) -> Error {
    Error::not_found(format!(
        "There is no project {key}. An admin can add it with `proofboard project add {key}`, or add you to it."
    ))
}

fn read(row: &Row) -> Result<Project> {
    Ok(Project {
        key: row.get("key")?,
        name: row.get("name")?,
        target: row.get("target")?,
        tip: row.optional("tip")?,
        private: row.get("private")?,
        policy: row.json("policy")?,
        repository: row.optional("repository")?,
    })
}

/// The policy with each name as its account spells it, if tasks can get through it.
async fn checked(db: &mut AnyConnection, key: &ProjectKey, mut policy: Policy) -> Result<Policy> {
    for rule in &mut policy.approvals {
        for name in &mut rule.people {
            let person = access::member(db, key, name).await?;
            if !Action::Review.roles().contains(&person.role) {
                let detail = format!("{name} has the role {}, and only admins and reviewers can approve.", person.role);
                return Err(Error::invalid(detail));
            }
            *name = person.name;
        }
        rule.people.sort();
        rule.people.dedup();
        let named_gate = rule.named_gate.as_deref().map(|name| text::name("gate's name", name)).transpose()?;
        rule.named_gate = named_gate.filter(|name| !name.is_empty());
    }
    policy.fault().map_or(Ok(policy), |fault| Err(Error::invalid(fault)))
}

/// Builders hand this name to git, so it must not read as an option or as a revision expression.
fn branch(name: &str) -> Result<String> {
    let name = text::name("target branch", name)?;
    let odd = |c: char| c.is_whitespace() || c.is_control() || "~^:?*[\\".contains(c);
    if name.starts_with('-') || name.contains(odd) || name.contains("..") || name.contains("@{") {
        return Err(Error::invalid(format!("{name:?} is not a name that git allows for a branch.")));
    }
    Ok(name)
}
