//! What a session's own log says: which briefs it has read, and what it has used since each.

use std::{fs::File, path::Path};

use indexmap::IndexMap;
use proofboard_api::tasks::Task;
use proofboard_domain::{briefs::HEADING, ids::TaskId, usage::Usage};
use proofboard_evidence::agent_logs::{self, Meter};

use crate::files;

#[derive(Default)]
pub struct Transcript {
    /// With what had been used before each was first read. The last was read last.
    briefs: IndexMap<TaskId, Option<Usage>>,
    used: Option<Usage>,
}

impl Transcript {
    /// A log that cannot be read says nothing.
    pub fn read(path: &Path) -> Self {
        let (mut meter, mut briefs) = (Meter::default(), IndexMap::new());
        let used = |meter: &Meter| {
            let session = meter.usage()?.session.unwrap_or_else(|| files::name_for(&path.to_string_lossy()));
            Some(Usage { session: Some(session), ..meter.usage_at_work()? })
        };
        for line in File::open(path).into_iter().flat_map(agent_logs::lines).map_while(Result::ok).flatten() {
            meter.take(&line);
            if let Some(id) = briefed(&line) {
                let before = briefs.shift_remove(&id).unwrap_or_else(|| used(&meter));
                briefs.insert(id, before);
            }
        }
        Self { briefs, used: used(&meter) }
    }

    /// The latest first.
    pub fn tasks(&self) -> impl Iterator<Item = TaskId> {
        self.briefs.keys().rev().cloned()
    }

    /// Since the task's brief, and since its last cycle.
    pub fn new_usage(&self, task: &Task) -> Option<Usage> {
        let counted = task.effort.cycles.iter().filter_map(|cycle| cycle.result.usage());
        Some(self.used.as_ref()?.beyond(counted.chain(self.briefs.get(&task.id).and_then(Option::as_ref))))
    }
}

fn briefed(line: &str) -> Option<TaskId> {
    let (_, rest) = line.rsplit_once(HEADING)?;
    rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next()?.parse().ok()
}
