//! Tasks, and each one's own row. Every kind of fact about a task is a module here.

mod approvals;
mod attachments;
pub(crate) mod audit;
mod briefs;
mod bundles;
mod change;
mod change_requests;
mod checks;
mod combinations;
mod comments;
mod confirmations;
mod deliveries;
mod details;
mod diffs;
mod effort;
mod erasures;
mod facts;
mod findings;
mod flags;
mod forgeries;
mod handoffs;
mod holds;
mod images;
mod imports;
mod inbox;
mod incidents;
mod issues;
mod jobs;
mod judging;
pub(crate) mod landings;
mod lessons;
mod links;
mod live;
mod logs;
mod measuring;
mod moves;
mod notes;
mod operations;
pub(crate) mod placements;
mod plans;
mod probes;
pub(crate) mod pull_requests;
mod questions;
mod record;
mod reports;
pub(crate) mod retention;
mod risks;
mod running;
mod scrubbing;
mod signatures;
mod specs;
pub(crate) mod texts;
mod threads;
mod waivers;
mod whole;

use proofboard_api::{
    history::Event,
    tasks::{NewTask, TaskSummary},
};
use proofboard_domain::{
    accounts::Actor,
    details::Details,
    facts::Hold,
    ids::{ProjectKey, SpecVersion, TaskId, TaskVersion},
    links::Progress,
    spec::Spec,
    stage::Stage,
    time::Timestamp,
};
use sqlx::AnyConnection;

use self::change::Change;
pub(crate) use self::running::drop_silent_checks;
use crate::{Error, Result, Store, Write, projects, sql::sql, text, transaction::Tx};

pub(crate) struct TaskRow {
    pub id: TaskId,
    title: String,
    pub stage: Stage,
    version: TaskVersion,
    author: Actor,
    created_at: Timestamp,
    pub details: Details,
    hold: Option<Hold>,
}

impl Store {
    pub async fn add_task(&self, write: &Write, project: &ProjectKey, new: NewTask) -> Result<TaskSummary> {
        let spec = text::document("spec", &new.spec)?;
        insert(self.begin(Some(write)).await?, write, project, spec).await?.settle().await
    }
}

async fn insert(mut tx: Tx, write: &Write, project: &ProjectKey, spec: &str) -> Result<Change> {
    let title = specs::title_of(&Spec::parse(spec));
    let number = sql("UPDATE projects SET last_task = last_task + 1 WHERE key = $1 RETURNING last_task")
        .bind(project)
        .optional(&mut tx, |row| row.get("last_task"))
        .await?
        .ok_or_else(|| projects::missing(project))?;
    let id = TaskId { project: project.clone(), number };
    let details = details::first(&mut tx, &write.caller.account).await?;
    sql("INSERT INTO tasks (id, project, number, title, stage, details, version, account, created_at)
         VALUES ($1, $2, $3, $4, 'goal', $5, 0, $6, $7)")
    .bind(&id)
    .bind(project)
    .bind(&number)
    .bind(&title)
    .bind_json(&details)
    .bind(&write.caller.account.id)
    .bind(&tx.now)
    .run(&mut tx)
    .await?;

    let mut change = Change::lock(tx, write, &id).await?;
    specs::insert(&mut change, SpecVersion(1), spec, None).await?;
    change.record(Event::TaskAdded);
    Ok(change)
}

async fn lock(tx: &mut Tx, id: &TaskId) -> Result<TaskRow> {
    sql("UPDATE tasks SET version = version WHERE id = $1").bind(id).run(tx).await?;
    find(tx, id).await
}

pub(crate) async fn find(db: &mut AnyConnection, id: &TaskId) -> Result<TaskRow> {
    let hold = holds::find(db, id).await?;
    sql("SELECT * FROM tasks JOIN actors USING (account) WHERE id = $1")
        .bind(id)
        .optional(db, |row| {
            let (title, stage, version) = (row.get("title")?, row.get("stage")?, row.get("version")?);
            Ok(TaskRow {
                id: id.clone(),
                title,
                stage,
                version,
                author: row.actor()?,
                created_at: row.get("created_at")?,
                details: row.json("details")?,
                hold: hold.clone(),
            })
        })
        .await?
        .ok_or_else(|| missing(id))
}

pub(crate) fn missing(id: &TaskId) -> Error {
    Error::not_found(format!("There is no task {id}."))
}

impl TaskRow {
    /// The column in which its card is, if it is on the board.
    pub fn column(&self) -> Option<Stage> {
        self.hold.as_ref().is_none_or(|hold| !hold.kind.is_off_the_board()).then_some(self.stage)
    }

    fn progress(&self) -> Progress {
        Progress::of(self.stage, self.hold.as_ref().map(|hold| hold.kind))
    }

    pub(crate) fn summary(&self) -> TaskSummary {
        TaskSummary { id: self.id.clone(), title: self.title.clone(), stage: self.stage, version: self.version }
    }
}
