//! Parts and dependencies: adding and removing them, and how they stand.

mod graph;
pub(super) mod inclusions;
pub(super) mod news;
pub(super) mod overlaps;

use proofboard_api::{
    Within,
    history::Event,
    links::{NewLink, NewPart},
    specs::Reason,
    tasks::TaskSummary,
};
use proofboard_domain::{
    accounts::Action,
    facts::{Delivery, Stamp},
    ids::{ProjectKey, TaskId},
    links::{LinkKind, Need, Progress},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::{Change, deliveries, details, landings};
use crate::{Error, Result, Store, Write, projects, sql::sql, text, transaction::Tx};

/// Every write to a task reads all of its links.
const MOST_LINKS: usize = 100;

impl Store {
    pub async fn add_part(&self, write: &Write, id: &TaskId, new: NewPart) -> Result<TaskSummary> {
        let (spec, estimate) = (text::document("spec", &new.spec)?, text::estimate(&new.estimate.unwrap_or_default())?);
        let project = new.project.unwrap_or(id.project.clone());
        self.admit(write.caller.clone(), Within::Project(&project), Action::Work).await?;
        let mut tx = self.begin(Some(write)).await?;
        projects::lock(&mut tx, &project).await?;
        let (change, part) = split(Change::lock(tx, write, id).await?, write, &project, spec, estimate).await?;
        change.require_version(write.based_on)?;
        change.settle_with(|_| part).await
    }

    pub async fn link(
        &self,
        write: &Write,
        id: &TaskId,
        other: &TaskId,
        NewLink { kind }: NewLink,
    ) -> Result<TaskSummary> {
        let action = if kind == LinkKind::Part { Action::Work } else { Action::Read };
        self.admit(write.caller.clone(), Within::Task(other), action).await?;
        let mut tx = self.begin(Some(write)).await?;
        tx.next_number("links").await?;
        // Locked, the other cannot move between being read here and seeing that it has a link.
        let Change { tx, task: needed, .. } = Change::lock(tx, write, other).await?;
        let mut change = Change::lock(tx, write, id).await?;
        change.require_version(write.based_on)?;

        match own(&mut change.tx, id).await?.iter().find(|need| need.id == *other) {
            Some(known) if known.kind == kind => return change.settle().await,
            Some(known) => {
                return Err(Error::refused(format!("{other} is a {} of {id} already. Remove that first.", known.kind)));
            }
            None if needed.progress() == Progress::Cancelled => {
                return Err(Error::refused(format!("{other} is off the board, so {id} would wait for ever.")));
            }
            None => refuse_a_cycle(&mut change.tx, id, other).await?,
        }
        let last = if kind == LinkKind::Part { Stage::Review } else { Stage::Plan };
        change.require_stage(Stage::Goal..=last, &kind.to_string())?;
        if kind == LinkKind::Part {
            if let Some(parent) = parent(&mut change.tx, other).await? {
                return Err(Error::refused(format!("{other} is a part of {parent} already. Make it a dependency.")));
            }
            news::tell(&mut change, other, &Event::ParentChanged { parent: Some(id.clone()) }).await?;
        }
        insert(&mut change.tx, (id, other), kind, &change.stamp).await?;
        change.record(Event::Linked { link: kind, other: other.clone() });
        change.settle().await
    }

    pub async fn unlink(&self, write: &Write, id: &TaskId, other: &TaskId, why: Reason) -> Result<TaskSummary> {
        let reason = text::remark("reason", &why.reason)?;
        let mut change = self.change(write, id).await?;
        // A Done task's part may be reopened and then cancelled, which holds the tasks above it.
        if !own(&mut change.tx, id).await?.iter().any(|need| need.id == *other && need.progress == Progress::Cancelled)
        {
            change.require_stage(Stage::Goal..=Stage::Review, "change of its links")?;
        }
        let delete = sql("DELETE FROM links WHERE task = $1 AND needs = $2 RETURNING kind").bind(id).bind(other);
        let link = delete.optional(&mut change.tx, |row| row.get("kind")).await?;
        let link = link.ok_or_else(|| Error::not_found(format!("{other} is no part or dependency of {id}.")))?;
        if link == LinkKind::Part {
            news::tell(&mut change, other, &Event::ParentChanged { parent: None }).await?;
            let news = Event::Unlinked { link, other: other.clone(), reason: String::new() };
            news::tell_ancestors(&mut change, id, &news).await?;
        }
        change.record(Event::Unlinked { link, other: other.clone(), reason });
        change.settle().await
    }
}

/// Adds a part within the parent's write, which has recorded nothing yet, and began with the lock of the part's project.
pub(super) async fn split(
    parent: Change,
    write: &Write,
    project: &ProjectKey,
    spec: &str,
    estimate: Option<u64>,
) -> Result<(Change, TaskSummary)> {
    parent.require_stage(Stage::Goal..=Stage::Review, "part")?;
    let (id, stamp) = (parent.task.id, parent.stamp);
    let mut part = super::insert(parent.tx, write, project, spec).await?;
    details::set_estimate(&mut part, estimate).await?;
    insert(&mut part.tx, (&id, &part.task.id), LinkKind::Part, &stamp).await?;
    part.record(Event::ParentChanged { parent: Some(id.clone()) });
    let (tx, part) = part.settle_uncommitted().await?;

    let mut parent = Change::lock(tx, write, &id).await?;
    parent.record(Event::Linked { link: LinkKind::Part, other: part.id.clone() });
    Ok((parent, part))
}

async fn insert(tx: &mut Tx, (id, other): (&TaskId, &TaskId), kind: LinkKind, stamp: &Stamp) -> Result<()> {
    if own(tx, id).await?.len() >= MOST_LINKS {
        return Err(Error::too_large(format!("{id} has {MOST_LINKS} parts and dependencies. Split one of its parts.")));
    }
    sql("INSERT INTO links (task, needs, kind, account, at, task_version) VALUES ($1, $2, $3, $4, $5, $6)")
        .bind(id)
        .bind(other)
        .bind(&kind)
        .bind_stamp(stamp)
        .run(tx)
        .await
        .map(drop)
}

/// Names the way round.
async fn refuse_a_cycle(tx: &mut Tx, id: &TaskId, other: &TaskId) -> Result<()> {
    if id == other {
        return Err(Error::refused(format!("{id} cannot wait for itself.")));
    }
    let edges = graph::edges_from(tx, other).await?;
    let mut way = vec![id];
    while let Some(edge) = edges.iter().find(|edge| Some(&&edge.needs) == way.last()) {
        way.push(&edge.task);
    }
    if way.len() == 1 {
        return Ok(());
    }
    let way: Vec<String> = [id].into_iter().chain(way.into_iter().rev()).map(ToString::to_string).collect();
    Err(Error::refused(format!("That would make a cycle, in which each waits for the next: {}.", way.join(" → "))))
}

pub(super) async fn parent(db: &mut AnyConnection, id: &TaskId) -> Result<Option<TaskId>> {
    sql("SELECT task FROM links WHERE needs = $1 AND kind = 'part'").bind(id).optional(db, |row| row.get("task")).await
}

/// Its own links, and then the parts of its Done parts that their proof does not stand for.
pub(super) async fn needs(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Need>> {
    let is_done_part = |need: &&Need| need.kind == LinkKind::Part && need.progress == Progress::Done;
    let mut needs = own(db, id).await?;
    let mut done: Vec<TaskId> = needs.iter().filter(is_done_part).map(|part| part.id.clone()).collect();
    while let Some(parent) = done.pop() {
        for part in own(db, &parent).await?.into_iter().filter(|need| need.kind == LinkKind::Part) {
            done.extend(Some(&part).filter(is_done_part).map(|part| part.id.clone()));
            let could_not_merge = part.id.project == id.project && parent.project != id.project;
            if could_not_merge || !inclusions::covers(db, &parent, &part).await? {
                needs.push(Need { through: Some(parent.clone()), ..part });
            }
        }
    }
    for need in needs.iter_mut().filter(|it| it.progress == Progress::Done) {
        let Some(Delivery { position, files, .. }) = deliveries::latest(db, &need.id).await? else { continue };
        need.unlanded = files > 0 && landings::of(db, &need.id, &position.head).await?.is_none();
        need.position = Some(position).filter(|_| need.id.project == id.project);
    }
    Ok(needs)
}

/// From the other tasks' own rows, and not from their cards.
async fn own(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Need>> {
    sql("SELECT needs, links.kind, stage, holds.kind AS hold,
                (SELECT MAX(number) FROM bundles WHERE bundles.task = needs AND stage = 'done') AS bundle
         FROM links JOIN tasks ON tasks.id = needs LEFT JOIN holds ON holds.task = needs
         WHERE links.task = $1
         ORDER BY links.task_version")
    .bind(id)
    .all(db, |row| {
        let (kind, progress) = (row.get("kind")?, Progress::of(row.get("stage")?, row.optional("hold")?));
        Ok(Need {
            id: row.get("needs")?,
            kind,
            progress,
            bundle: row.optional("bundle")?,
            unlanded: false,
            position: None,
            through: None,
        })
    })
    .await
}
