//! Follows links from task to task.

use proofboard_api::links::{PartOverlap, TaskGraph};
use proofboard_domain::{
    accounts::Caller,
    ids::{ProjectKey, TaskId},
    links::{Edge, Graph, LinkKind, Node},
    stage::Stage,
};
use sqlx::AnyConnection;

use super::overlaps;
use crate::{
    Result, Store,
    sql::sql,
    tasks::{self, measuring},
};

const MOST_NODES: usize = 200;

impl Store {
    /// Of a project that is hidden from the caller, it shows only what the visible tasks wait for themselves.
    pub async fn graph(&self, caller: &Caller, id: &TaskId) -> Result<TaskGraph> {
        let roles = self.viewer(caller).await?.roles;
        let is_visible = |project: &ProjectKey| roles.contains_key(project);
        let db = &mut *self.database.snapshot().await?;
        let mut root = id.clone();
        while let Some(parent) = super::parent(db, &root).await?.filter(|parent| is_visible(&parent.project)) {
            root = parent;
        }

        let mut edges = edges_from(db, &root).await?;
        edges.retain(|edge| is_visible(&edge.task.project));
        let (mut ids, mut nodes) = (vec![root], Vec::new());
        while let Some(next) = ids.get(nodes.len()).filter(|_| nodes.len() < MOST_NODES).cloned() {
            nodes.push(node(db, &next, is_visible(&next.project)).await?);
            let new = edges.iter().filter(|edge| edge.task == next && !ids.contains(&edge.needs));
            ids.extend(new.map(|edge| edge.needs.clone()).collect::<Vec<_>>());
        }
        let cut = !ids.split_off(nodes.len()).is_empty();
        edges.retain(|edge| ids.contains(&edge.task) && ids.contains(&edge.needs));

        let mut overlaps = Vec::new();
        let is_part = |edge: &&Edge| edge.kind == LinkKind::Part && is_visible(&edge.needs.project);
        for part in edges.iter().filter(is_part).map(|edge| &edge.needs) {
            let later = overlaps::among_parts(db, part).await?.into_iter().filter(|overlap| overlap.with > *part);
            overlaps.extend(later.map(|overlap| PartOverlap { part: part.clone(), overlap }));
        }
        let dependants = sql("SELECT task FROM links WHERE needs = $1 AND kind = 'dependency' ORDER BY at LIMIT 200");
        let mut dependants: Vec<TaskId> = dependants.bind(id).all(db, |row| row.get("task")).await?;
        dependants.retain(|task| is_visible(&task.project));

        let graph = Graph { nodes, edges };
        Ok(TaskGraph { schedule: graph.schedule(), graph, cut, dependants, overlaps })
    }
}

async fn node(db: &mut AnyConnection, id: &TaskId, is_visible: bool) -> Result<Node> {
    let task = tasks::find(db, id).await?;
    let hidden = Node {
        id: id.clone(),
        progress: task.progress(),
        title: None,
        stage: None,
        estimate_seconds: None,
        worked_seconds: None,
    };
    if !is_visible {
        return Ok(hidden);
    }
    let worked = if task.stage >= Stage::Build { Some(measuring::worked_seconds(db, &task).await?) } else { None };
    Ok(Node {
        title: Some(task.title),
        stage: Some(task.stage),
        estimate_seconds: task.details.estimate_seconds,
        worked_seconds: worked,
        ..hidden
    })
}

/// The links of the task, and of all that it waits for.
pub(super) async fn edges_from(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Edge>> {
    sql("WITH RECURSIVE reached (task) AS (
             SELECT CAST($1 AS TEXT) UNION SELECT needs FROM links JOIN reached USING (task)
         )
         SELECT task, needs, kind FROM links JOIN reached USING (task) ORDER BY at, task_version")
    .bind(id)
    .all(db, |row| Ok(Edge { task: row.get("task")?, needs: row.get("needs")?, kind: row.get("kind")? }))
    .await
}

/// The task, and all that wait for it.
pub(super) async fn waiting_for(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<TaskId>> {
    sql("WITH RECURSIVE waiting (needs) AS (
             SELECT CAST($1 AS TEXT) UNION SELECT task FROM links JOIN waiting USING (needs)
         )
         SELECT needs FROM waiting")
    .bind(id)
    .all(db, |row| row.get("needs"))
    .await
}
