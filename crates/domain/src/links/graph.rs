//! A task with all that it waits for, and the longest chain through them: the critical path.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{LinkKind, Progress};
use crate::{ids::TaskId, stage::Stage, words};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Graph {
    /// The first is the task that waits for all the others.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = GraphNode)]
pub struct Node {
    pub id: TaskId,
    pub progress: Progress,
    /// Null, like all that follows, for a task of a project that is hidden from the reader.
    pub title: Option<String>,
    pub stage: Option<Stage>,
    pub estimate_seconds: Option<u64>,
    /// Its time in Build and Verify so far.
    pub worked_seconds: Option<u64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = GraphEdge)]
pub struct Edge {
    pub task: TaskId,
    pub needs: TaskId,
    pub kind: LinkKind,
}

/// When each task would run, if each began as soon as all that it waits for had ended.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Schedule {
    pub slots: BTreeMap<TaskId, Slot>,
    /// From the first to begin to the last to end.
    pub critical_path: Vec<TaskId>,
    pub critical_seconds: u64,
    /// One after another.
    pub serial_seconds: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Slot {
    pub start_seconds: u64,
    pub end_seconds: u64,
    /// How many tasks the longest chain before it has.
    pub depth: usize,
}

impl Node {
    /// What it took or, until its work is over, the larger of its estimate and its time so far.
    pub fn seconds(&self) -> Option<u64> {
        match self.progress {
            Progress::Cancelled => Some(0),
            _ if self.is_measured() => self.worked_seconds,
            _ => self.estimate_seconds.max(self.worked_seconds),
        }
    }

    /// `Build`, `Cancelled`.
    pub fn state(&self) -> String {
        match (self.progress, self.stage) {
            (Progress::Cancelled, _) => "Cancelled".to_owned(),
            (Progress::Done, _) => Stage::Done.to_string(),
            (Progress::Open, stage) => stage.map_or("Not Done".to_owned(), |stage| stage.to_string()),
        }
    }

    /// `took 5 min`, `4 min estimated`.
    pub fn time(&self) -> String {
        match self.seconds().map(words::duration) {
            _ if self.progress == Progress::Cancelled => "not counted".to_owned(),
            None => "no estimate".to_owned(),
            Some(time) if self.is_measured() => format!("took {time}"),
            Some(time) if self.seconds() == self.estimate_seconds => format!("{time} estimated"),
            Some(time) => format!("{time} so far"),
        }
    }

    fn is_measured(&self) -> bool {
        self.stage >= Some(Stage::Review)
    }
}

impl Graph {
    pub fn schedule(&self) -> Schedule {
        let mut slots = BTreeMap::new();
        for node in self.in_order() {
            let before: Vec<Slot> = self.needs(&node.id).filter_map(|id| slots.get(id).copied()).collect();
            let start_seconds = before.iter().map(|slot| slot.end_seconds).max().unwrap_or(0);
            let depth = before.iter().map(|slot| slot.depth + 1).max().unwrap_or(0);
            slots.insert(
                node.id.clone(),
                Slot { start_seconds, end_seconds: start_seconds + node.seconds().unwrap_or(0), depth },
            );
        }
        let is_cancelled = |id: &TaskId| self.nodes.iter().any(|it| it.id == *id && it.progress == Progress::Cancelled);
        let last_to_end = |id: &&TaskId| {
            self.needs(id)
                .filter(|id| slots.contains_key(*id) && !is_cancelled(id))
                .max_by_key(|id| (slots[*id].end_seconds, slots[*id].depth))
        };
        let root = self.nodes.first().map(|root| &root.id).filter(|root| slots.contains_key(*root));
        let mut critical_path: Vec<TaskId> = std::iter::successors(root, last_to_end).cloned().collect();
        critical_path.reverse();
        Schedule {
            critical_seconds: root.map_or(0, |root| slots[root].end_seconds),
            serial_seconds: self.nodes.iter().filter_map(Node::seconds).sum(),
            critical_path,
            slots,
        }
    }

    pub fn summary(&self, schedule: &Schedule) -> String {
        let path: Vec<String> = schedule.critical_path.iter().map(ToString::to_string).collect();
        let (critical, serial) = (words::duration(schedule.critical_seconds), words::duration(schedule.serial_seconds));
        let unknown = match self.nodes.iter().filter(|node| node.seconds().is_none()).count() {
            0 => String::new(),
            _ if schedule.critical_seconds == 0 => {
                return "No task has an estimate, so there is no critical path yet.".to_owned();
            }
            some => format!(" That leaves out {} with no estimate.", words::count(some, "task")),
        };
        format!("Critical path: {}, {critical}. One after another they would take {serial}.{unknown}", path.join(" → "))
    }

    /// Without those that a longer chain implies.
    pub fn direct_edges(&self) -> Vec<&Edge> {
        let mut before: BTreeMap<&TaskId, BTreeSet<&TaskId>> = BTreeMap::new();
        for node in self.in_order() {
            let all = self.needs(&node.id).flat_map(|id| before.get(id).into_iter().flatten().copied().chain([id]));
            before.insert(&node.id, all.collect());
        }
        let is_implied = |edge: &Edge| {
            self.needs(&edge.task).any(|other| before.get(other).is_some_and(|all| all.contains(&edge.needs)))
        };
        self.edges.iter().filter(|edge| !is_implied(edge)).collect()
    }

    pub fn needs<'a>(&'a self, task: &TaskId) -> impl Iterator<Item = &'a TaskId> + use<'a> {
        let task = task.clone();
        self.edges.iter().filter(move |edge| edge.task == task).map(|edge| &edge.needs)
    }

    /// Each after all that it waits for.
    fn in_order(&self) -> Vec<&Node> {
        let (mut ordered, mut left): (Vec<&Node>, Vec<&Node>) = (Vec::new(), self.nodes.iter().collect());
        loop {
            let waiting: BTreeSet<&TaskId> = left.iter().map(|node| &node.id).collect();
            let free: Vec<&Node> =
                left.extract_if(.., |node| self.needs(&node.id).all(|id| !waiting.contains(id))).collect();
            if free.is_empty() {
                return ordered;
            }
            ordered.extend(free);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(number: u32) -> TaskId {
        format!("SHOP-{number}").parse().unwrap()
    }

    /// Tasks from 1 on with these estimates in minutes, and which waits for which.
    fn graph(minutes: &[u64], edges: &[(u32, u32)]) -> Graph {
        let node = |(number, minutes): (u32, &u64)| Node {
            id: id(number),
            progress: Progress::Open,
            title: None,
            stage: Some(Stage::Plan),
            estimate_seconds: Some(minutes * 60),
            worked_seconds: None,
        };
        let edge = |&(task, needs): &(u32, u32)| Edge { task: id(task), needs: id(needs), kind: LinkKind::Part };
        Graph { nodes: (1..).zip(minutes).map(node).collect(), edges: edges.iter().map(edge).collect() }
    }

    #[test]
    fn parts_of_4_and_6_minutes_in_parallel_and_then_2_make_8() {
        let schedule = graph(&[2, 4, 6], &[(1, 2), (1, 3)]).schedule();

        assert_eq!((schedule.critical_seconds, schedule.serial_seconds), (8 * 60, 12 * 60));
        assert_eq!(schedule.critical_path, [id(3), id(1)]);
    }

    #[test]
    fn a_chain_of_short_parts_can_outlast_a_long_one_and_implies_its_shortcut() {
        let graph = graph(&[2, 4, 6, 3], &[(1, 2), (1, 3), (1, 4), (4, 2)]);

        assert_eq!(graph.schedule().critical_path, [id(2), id(4), id(1)]);
        assert_eq!(graph.schedule().slots[&id(1)], Slot { start_seconds: 7 * 60, end_seconds: 9 * 60, depth: 2 });
        assert_eq!(graph.direct_edges(), [&graph.edges[1], &graph.edges[2], &graph.edges[3]]);
    }

    #[test]
    fn a_measured_time_replaces_an_estimate_once_it_is_longer_or_the_work_is_over() {
        let node = |stage, worked| Node {
            stage: Some(stage),
            worked_seconds: Some(worked),
            ..graph(&[1], &[]).nodes.remove(0)
        };
        let nodes = [node(Stage::Build, 10), node(Stage::Build, 90), node(Stage::Review, 10)];

        assert_eq!(nodes.map(|node| node.seconds()), [Some(60), Some(90), Some(10)]);
    }
}
