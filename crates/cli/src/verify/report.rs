//! Sends the server what each criterion printed and, before the last check, the evidence files. The server judges.

use proofboard_api::{
    checks::{AddCheck, NewCheck, NewRunningCheck},
    tasks::Task,
};
use proofboard_domain::{checks::Judgement, contract::Criterion, facts::Run};

use super::{
    Progress, Verification,
    attachments::{Collector, is_refused_as_done},
    bench::{Bench, Judge, Runs, Sites},
    live::Live,
};
use crate::{Client, Error, masking::Spool, running::Outcome};

/// The server keeps no more names than this.
const MAX_PATHS: usize = 100;

pub fn report(client: &Client, task: &Task, bench: &Bench, progress: &mut dyn Progress) -> Result<Verification, Error> {
    let verification = bench.run(progress, &mut Server { client, task, bench, live: None })?;
    Ok(Verification { passed: verification.passed && !verification.draft, ..verification })
}

struct Server<'a> {
    client: &'a Client,
    task: &'a Task,
    bench: &'a Bench<'a>,
    live: Option<Live>,
}

impl Judge for Server<'_> {
    fn command_starts(&mut self, criterion: &Criterion, log: &Spool) {
        let check = NewRunningCheck { criterion: criterion.number, head: self.bench.head.clone() };
        self.live = Some(Live::start(self.client, &self.task.id, check, log));
    }

    fn command_ended(&mut self) {
        self.live.iter().for_each(Live::command_ended);
    }

    fn collect(&mut self, sites: &Sites, progress: &mut dyn Progress) -> Result<Vec<String>, Error> {
        if self.bench.changes.is_draft() {
            return Ok(Vec::new());
        }
        Collector { client: self.client, task: &self.task.id, bench: self.bench, progress }.attach(sites)
    }

    fn judge(&mut self, criterion: &Criterion, runs: &Runs, progress: &mut dyn Progress) -> Result<Judgement, Error> {
        let id = &self.task.id;
        match self.send(criterion, runs) {
            // When a revision is run again, an earlier check or a file may be all that the task lacked.
            Err(error) if is_refused_as_done(&error, self.client, id) => {
                let number = criterion.number;
                progress.note(&format!("{id} is already Done, so this check of criterion {number} was not kept."));
                Ok(runs.judge(criterion))
            }
            sent => sent,
        }
    }
}

impl Server<'_> {
    fn send(&mut self, criterion: &Criterion, runs: &Runs) -> Result<Judgement, Error> {
        let first = |paths: &[String]| paths.iter().take(MAX_PATHS).cloned().collect();
        let check = NewCheck {
            criterion: criterion.number,
            spec_version: self.task.spec_version,
            head: self.bench.head.clone(),
            base: self.bench.base.clone(),
            run: self.store(&runs.head)?,
            base_run: runs.base.as_ref().map(|outcome| self.store(outcome)).transpose()?,
            uncommitted: first(&self.bench.changes.uncommitted),
            untracked: first(&self.bench.changes.untracked),
        };
        // Or a late call could show the check as running after it has ended.
        self.live = None;
        let judged = self.client.patient().post::<AddCheck>(&self.task.id, &check)?;
        Ok(judged.map_or_else(|| runs.judge(criterion), |check| check.judgement))
    }

    fn store(&self, Outcome { exit, printed, duration }: &Outcome) -> Result<Run, Error> {
        let (client, id) = (self.client, &self.task.id);
        let log =
            printed.log.as_ref().map_or_else(|| client.upload(id, &[]), |log| client.upload_file(id, log.file()))?;
        let is_all_stdout = printed.stdout == printed.log_ends.bytes;
        let stdout = if is_all_stdout { log.digest.clone() } else { client.upload(id, &printed.stdout)?.digest };
        Ok(Run { exit: exit.clone(), stdout, log: log.digest, duration_ms: duration.as_millis() as u64 })
    }
}
