//! A task whose job could not be done is left alone for a while, so that it keeps no other waiting.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use proofboard_domain::ids::TaskId;

/// Short, since the usual cause is a builder who pushes just after delivering.
const FIRST_REST: Duration = Duration::from_secs(5);
const LONGEST_REST: Duration = Duration::from_secs(5 * 60);

#[derive(Default)]
pub struct Backoff(BTreeMap<TaskId, (Instant, Duration)>);

impl Backoff {
    pub fn note(&mut self, task: &TaskId, is_unfinished: bool) {
        let last_rest = self.0.remove(task).map(|(_, rest)| rest);
        if is_unfinished {
            let rest = last_rest.map_or(FIRST_REST, |rest| LONGEST_REST.min(rest * 2));
            self.0.insert(task.clone(), (Instant::now(), rest));
        }
    }

    /// A runner that ends when no work is waiting tries each such task only once.
    pub fn resting(&self, for_good: bool) -> Vec<TaskId> {
        let resting = self.0.iter().filter(|(_, (since, rest))| for_good || since.elapsed() < *rest);
        resting.map(|(task, _)| task.clone()).collect()
    }
}
