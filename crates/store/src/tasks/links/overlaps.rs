//! Deliveries that are made side by side and change the same files. It is a warning, worked out when read.

use std::collections::{BTreeMap, BTreeSet};

use proofboard_domain::{
    diffs::FileDiff,
    facts::Facts,
    ids::TaskId,
    links::{Overlap, Progress},
    stage::Stage,
    words,
};
use sqlx::AnyConnection;

use super::graph;
use crate::{
    Result,
    sql::{Row, sql},
    tasks::change::Change,
};

const MOST_FILES: usize = 1000;
const MOST_OVERLAPS: usize = 20;
/// PostgreSQL indexes no longer text.
const PATH_CHARACTERS: usize = 500;

pub(in crate::tasks) async fn rewrite(change: &mut Change, files: &[FileDiff]) -> Result<()> {
    let (id, db) = (&change.task.id, &mut change.tx);
    sql("DELETE FROM touched_files WHERE task = $1").bind(id).run(db).await?;
    let paths: BTreeSet<&String> = files.iter().flat_map(|file| file.old_path.iter().chain([&file.path])).collect();
    for path in paths.into_iter().take(MOST_FILES) {
        let insert = sql("INSERT INTO touched_files (task, project, path, is_open) VALUES ($1, $2, $3, 1)");
        insert.bind(id).bind(&id.project).bind(&words::shorten(path, PATH_CHARACTERS)).run(db).await?;
    }
    Ok(())
}

pub(in crate::tasks) async fn follow(change: &mut Change) -> Result<()> {
    let update = sql("UPDATE touched_files SET is_open = $1 WHERE task = $2");
    update.bind(&(change.task.progress() == Progress::Open)).bind(&change.task.id).run(&mut change.tx).await.map(drop)
}

/// With the project's other open deliveries, and with its parent's parts even if they are Done.
pub(in crate::tasks) async fn of(db: &mut AnyConnection, facts: &Facts) -> Result<Vec<Overlap>> {
    if facts.delivery.is_none() || facts.stage == Stage::Done {
        return Ok(Vec::new());
    }
    let mut rows = sql("SELECT other.task, other.path, title, stage
                        FROM touched_files own
                        JOIN touched_files other ON other.project = own.project AND other.path = own.path
                        JOIN tasks ON tasks.id = other.task
                        WHERE own.task = $1 AND own.is_open = 1 AND other.is_open = 1
                        LIMIT 2000")
    .bind(&facts.id)
    .rows(db)
    .await?;
    if facts.parent.is_some() {
        rows.extend(with_siblings(db, &facts.id).await?);
    }
    in_parallel(db, &facts.id, &rows).await
}

pub(super) async fn among_parts(db: &mut AnyConnection, part: &TaskId) -> Result<Vec<Overlap>> {
    let rows = with_siblings(db, part).await?;
    in_parallel(db, part, &rows).await
}

async fn with_siblings(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Row>> {
    sql("SELECT other.task, other.path, title, stage
         FROM links
         JOIN tasks ON tasks.id = needs
         JOIN touched_files other ON other.task = needs
         JOIN touched_files own ON own.task = $1 AND own.project = other.project AND own.path = other.path
         WHERE links.task = (SELECT task FROM links WHERE needs = $1 AND kind = 'part') AND kind = 'part'
           AND (other.is_open = 1 OR stage = 'done')
         LIMIT 2000")
    .bind(id)
    .rows(db)
    .await
}

/// Where one task waits for the other, the later builds on the earlier.
async fn in_parallel(db: &mut AnyConnection, id: &TaskId, rows: &[Row]) -> Result<Vec<Overlap>> {
    let mut overlaps: BTreeMap<TaskId, Overlap> = BTreeMap::new();
    for row in rows {
        let new =
            Overlap { with: row.get("task")?, title: row.get("title")?, stage: row.get("stage")?, paths: Vec::new() };
        overlaps.entry(new.with.clone()).or_insert(new).paths.push(row.get("path")?);
    }
    overlaps.remove(id);
    if !overlaps.is_empty() {
        graph::edges_from(db, id).await?.iter().for_each(|edge| drop(overlaps.remove(&edge.needs)));
        graph::waiting_for(db, id).await?.iter().for_each(|task| drop(overlaps.remove(task)));
    }
    let tidy = |overlap: Overlap| Overlap { paths: Vec::from_iter(BTreeSet::from_iter(overlap.paths)), ..overlap };
    Ok(overlaps.into_values().take(MOST_OVERLAPS).map(tidy).collect())
}
