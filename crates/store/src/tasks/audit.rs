//! `admin check`: compares what is stored with the journal, the facts and the hashes. It can run beside a server.

use std::collections::{BTreeMap, BTreeSet};

use proofboard_api::history::Event;
use proofboard_domain::{
    cards::Face,
    gates::{self, Step},
    ids::{Digest, EntryId, ProjectKey, TaskId},
    stage::Stage,
};
use serde::Serialize;
use sqlx::AnyConnection;

use super::{TaskRow, details, facts, forgeries, retention};
use crate::{
    Result, Store, Write,
    blobs::erased,
    journal,
    lists::{audiences::Audience, cards, tallies},
    sql::sql,
};

#[derive(Debug, Serialize)]
pub struct Audit {
    pub intact: bool,
    pub entries: EntryId,
    /// Whoever notes this elsewhere can later show that the journal up to here was not rewritten.
    pub journal_hash: Digest,
    pub tasks: usize,
    pub blobs: usize,
    pub problems: Vec<String>,
    /// What was written anew, such as "the card of SHOP-2".
    pub mended: Vec<String>,
}

enum TaskAudit {
    Problems(Vec<String>),
    Mended,
}

impl Store {
    /// With `mend`, cards and counts that differ from the facts are written anew first.
    pub async fn audit(&self, mend: bool) -> Result<Audit> {
        let tasks = sql("SELECT id AS task FROM tasks UNION SELECT task FROM journal WHERE kind = 'task-added'");
        let tasks = BTreeSet::from_iter(tasks.all(&mut *self.reader().await?, |row| row.get("task")).await?);
        let (mut problems, mut mended, mut blobs) = (Vec::new(), Vec::new(), BTreeMap::new());
        for id in &tasks {
            match self.audit_task(id, mend, &mut blobs).await {
                Ok(TaskAudit::Problems(found)) => problems.extend(found),
                Ok(TaskAudit::Mended) => mended.push(format!("the card of {id}")),
                Err(error) if error.outage().is_some() => return Err(error),
                Err(error) => problems.push(format!("{id} cannot be read: {error}")),
            }
        }
        if mend {
            mended.extend(self.mend_counts().await?.iter().map(|project| format!("the counts of {project}")));
        }
        problems.extend(self.audit_counts().await?);
        for (digest, id) in &blobs {
            if let Some(fault) = self.scan_blob(digest, |_| Ok(())).await?
                && erased::find(&mut *self.reader().await?, id, digest).await?.is_none()
            {
                problems.push(format!("The blob {digest} of {id} {fault}."));
            }
        }
        // Last, so that the head takes in the entries of the mending.
        let chain = self.check_chain(true).await?;
        let problems: Vec<_> = chain.fault.into_iter().chain(problems).collect();
        let (intact, entries, journal_hash) = (problems.is_empty(), chain.head, chain.head_hash);
        Ok(Audit { intact, entries, journal_hash, tasks: tasks.len(), blobs: blobs.len(), problems, mended })
    }

    async fn audit_task(&self, id: &TaskId, mend: bool, blobs: &mut BTreeMap<Digest, TaskId>) -> Result<TaskAudit> {
        let mut db = self.database.snapshot().await?;
        let task = super::find(&mut db, id).await?;
        let mut problems = forgeries::find(&mut db, &task).await?;
        for digest in retention::named(&mut db, id).await? {
            if erased::find(&mut db, id, &digest).await?.is_none() {
                if !erased::keepers(&mut db, &digest).await?.contains(id) {
                    problems
                        .push(format!("{id} has lost the record of its blob {digest}, so no backup would hold that."));
                }
                blobs.entry(digest).or_insert_with(|| id.clone());
            }
        }
        let is_true = is_card_true(&mut db, &task).await?;
        drop(db);
        if is_true {
            return Ok(TaskAudit::Problems(problems));
        }
        if !mend || !problems.is_empty() {
            problems.push(format!("The card of {id} differs from its facts. `admin check --mend` writes it anew."));
            return Ok(TaskAudit::Problems(problems));
        }
        // Settling would carry the task forward on facts that are in doubt.
        let mut change = self.change(&Write::by_the_server(), id).await?;
        if let Some(Step::Advance(_)) = gates::next_step(&change.facts().await?) {
            problems.push(format!(
                "The facts of {id} would move it on, which no write has done, so its card is left. \
                 If the server died while it applied a policy, save that policy again."
            ));
            return Ok(TaskAudit::Problems(problems));
        }
        details::index_labels(&mut change.tx, id, &change.task.details.labels).await?;
        change.record(Event::CardMended);
        change.settle().await?;
        Ok(TaskAudit::Mended)
    }

    /// Returns the projects whose counts were wrong.
    async fn mend_counts(&self) -> Result<BTreeSet<ProjectKey>> {
        let mut tx = self.begin(None).await?;
        journal::lock(&mut tx).await?;
        let errors = tallies::errors(&mut tx).await?;
        let lacking: Vec<_> = errors.iter().map(|((project, tally), lack)| (project, tally, *lack)).collect();
        tallies::add(&mut tx, &lacking).await?;
        let projects = BTreeSet::from_iter(errors.into_keys().map(|(project, _)| project));
        for project in &projects {
            tx.record(Some(project), None, Event::CardMended);
        }
        tx.commit(()).await?;
        Ok(projects)
    }

    async fn audit_counts(&self) -> Result<Vec<String>> {
        let errors = tallies::errors(&mut *self.database.snapshot().await?).await?;
        let projects = BTreeSet::from_iter(errors.into_keys().map(|(project, _)| project));
        let wrong =
            |project| format!("The counts of {project} differ from its cards. `admin check --mend` counts again.");
        Ok(projects.into_iter().map(wrong).collect())
    }
}

async fn is_card_true(db: &mut AnyConnection, task: &TaskRow) -> Result<bool> {
    let card = sql("SELECT *, (SELECT COUNT(*) FROM link_news WHERE task = $1) AS news FROM cards WHERE task = $1");
    let Some(card) = card.bind(&task.id).rows(db).await?.pop() else { return Ok(false) };
    let Ok(stored) = card.json::<Face>("face") else { return Ok(false) };
    let mut facts = facts::load(db, task).await?;
    let (face, audience) = (Face::of(&facts), Audience::of(&facts).map(|audience| audience.id));
    facts.project_tip = card.optional("seen_tip")?;
    let stored_audience = card.optional::<String>("audience")?;
    let is_stored =
        |face, audience| Face { builder: stored.builder.clone(), ..face } == stored && audience == stored_audience;

    // A closed task keeps the words of the policy under which it closed, and news of a linked task is on its way.
    let is_settled = task.column().is_some_and(|stage| stage != Stage::Done) && card.get::<i64>("news")? == 0;
    let tallied = tallies::of_card(task.column(), &task.details, &stored, stored_audience.as_ref());
    let lasting = |face: &Face| (face.position.clone(), face.files, face.landed, face.hold, face.waivers);
    Ok((card.get("stage")?, card.get("shelved")?) == (task.stage, task.column().is_none())
        && card.json("tallied").ok() == Some(tallied)
        && cards::is_filed_under(&card, &task.details, &stored)?
        && details::indexed_labels(db, &task.id).await? == task.details.labels
        && lasting(&stored) == lasting(&face)
        && (!is_settled
            || is_stored(face, audience)
            || is_stored(Face::of(&facts), Audience::of(&facts).map(|it| it.id))))
}
