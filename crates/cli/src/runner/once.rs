//! A runner's work on one task, from a checkout that is there already: `verify` with a runner's token.

use std::path::Path;

use proofboard_api::{
    ProblemCode,
    tasks::{ShowTask, Task},
};
use proofboard_domain::{facts::Position, jobs::Job, stage::Stage};

use super::{jobs::Site, tip};
use crate::{
    Client, Error,
    git::{Repository, Target},
    running::Confinement,
    verify::{Progress, Verification, target_of},
};

/// Reproduces the task's delivery from the repository at `repo` or, if it waits for that, combines it with the tip.
/// It runs only the commands of `task.contract`.
pub fn check(client: &Client, repo: &Path, task: &Task, progress: &mut dyn Progress) -> Result<Verification, Error> {
    check_confined(client, &Repository::around(repo)?, task, Confinement::default(), progress)
}

pub(crate) fn check_confined(
    client: &Client,
    repository: &Repository,
    task: &Task,
    confinement: Confinement,
    progress: &mut dyn Progress,
) -> Result<Verification, Error> {
    let (Some(delivery), Some(handoff)) = (&task.delivery, &task.handoff) else {
        let detail = format!("{} has no delivery for a runner to check. Its builder must run `verify` first.", task.id);
        return Err(Error::refused(ProblemCode::Refused, detail));
    };
    if task.stage == Stage::Done {
        progress.note(&format!("{} is Done, so there is nothing to check.", task.id));
        let Position { head, base, .. } = delivery.position.clone();
        return Ok(Verification { passed: true, head: Some(head), base: Some(base), ..Verification::default() });
    }
    let target = &current_target(client, repository, task)?;
    if let Some(remote) = target.remote(&task.project.target) {
        repository.fetch_commit(remote, &delivery.position.head)?;
    }
    // The checkout may be the builder's own, and so may any results that are kept in it.
    let site = Site { client, repository, target, confinement, base_results: None };
    let combine = |task: &Task| task.job.clone().map(|open| open.job).filter(|job| matches!(job, Job::Combine { .. }));
    let reproduce = Job::Reproduce { spec_version: handoff.spec_version, head: delivery.position.head.clone() };
    let verification = site.carry_out(task, &combine(task).unwrap_or(reproduce), progress)?;

    // An approval that carried over leaves only the tip to wait for.
    let now = client.call::<ShowTask>(&task.id, &())?;
    match combine(&now).filter(|_| combine(task).is_none() && now.spec_version == task.spec_version) {
        Some(job) => site.carry_out(&Task { contract: task.contract.clone(), ..now }, &job, progress),
        None => Ok(verification),
    }
}

/// A copy that cannot be fetched into may be old, so its tip is news only if it descends from the known one.
fn current_target(client: &Client, repository: &Repository, task: &Task) -> Result<Target, Error> {
    let is_fresh = repository.refresh(&target_of(repository, task)?, &task.project.target);
    let target = target_of(repository, task)?;
    let known = task.project.tip.as_ref();
    if is_fresh || known.map_or(Ok(true), |known| repository.is_ancestor(known, &target.tip))? {
        tip::report(client, &task.project, &target)?;
    }
    Ok(target)
}
