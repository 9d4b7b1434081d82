//! `verify ID`: delivers a revision, and has its criteria run and reported.

use std::path::Path;

use proofboard_api::{
    Problem, ProblemCode,
    deliveries::{Deliver, MAX_DIFF_BYTES, MAX_WIDE_DIFF_BYTES, NewDelivery},
    tasks::{Move, MoveTask, Task},
};
use proofboard_domain::{
    facts::{OperationStatus, Position},
    ids::TaskVersion,
    links::LinkKind,
    stage::Stage,
};

use super::{Options, Progress, Verification, report::report};
use crate::{
    Client, Error,
    git::{Repository, Target},
    parts,
};

/// Does what `proofboard verify ID` does in the repository at `repo`, but prints nothing. It runs only the commands of
/// `task.contract`, and the rest of the task must be as the server has it now.
pub fn deliver(client: &Client, repo: &Path, task: &Task, progress: &mut dyn Progress) -> Result<Verification, Error> {
    deliver_from(client, &Repository::around(repo)?, task, &Options::default(), progress)
}

pub(super) fn deliver_from(
    client: &Client,
    checkout: &Repository,
    task: &Task,
    options: &Options,
    progress: &mut dyn Progress,
) -> Result<Verification, Error> {
    let position = position(checkout, task, options.base.as_deref())?;
    let version = enter_build(client, task)?;
    let changes = options.changes(checkout)?;
    let (head, base) = (&position.head, &position.base);
    if head == base && !has_an_effect(task) {
        let (head, target) = (head.short(), &task.project.target);
        let advice = format!(
            "Nothing lies between the base and HEAD ({head}), so there is nothing to deliver. Commit the work on a \
             branch of its own. If it is on {target} already, and REV is the commit before it, run `git switch -c \
             BRANCH` and `git branch -f {target} REV`; or name --base REV, which raises a flag for the reviewer."
        );
        if !changes.is_draft() {
            return Err(Error::refused(ProblemCode::Refused, advice));
        }
        progress.note(&advice);
    }
    if !changes.is_draft() {
        let delivery = upload_delivery(client, checkout, task, &position)?;
        client.patient().call_based_on::<Deliver>(Some(version), &task.id, &delivery)?;
    }
    options.on_bench(checkout, &task.contract, &position, changes, Some(client.token()), |bench| {
        report(client, task, bench, progress)
    })
}

/// Such a task may deliver an empty diff.
pub fn has_an_effect(task: &Task) -> bool {
    task.operations.iter().any(|operation| operation.status == OperationStatus::Confirmed)
        || task.needs.iter().any(|need| need.kind == LinkKind::Part)
}

pub fn position(checkout: &Repository, task: &Task, base: Option<&str>) -> Result<Position, Error> {
    checkout.head()?;
    checkout.position(&target_of(checkout, task)?, base.map(|name| checkout.named_target(name)).transpose()?.as_ref())
}

pub fn target_of(checkout: &Repository, task: &Task) -> Result<Target, Error> {
    let (key, branch) = (&task.project.key, &task.project.target);
    checkout.target(branch)?.ok_or_else(|| {
        Error::Input(format!(
            "The target of {key} is the branch {branch}, which this repository does not have. \
             Fetch it, run this in the project's checkout, or have an admin change the target under Settings, Project."
        ))
    })
}

/// Gives the task's version once it is in a stage that takes a delivery.
fn enter_build(client: &Client, task: &Task) -> Result<TaskVersion, Error> {
    let id = &task.id;
    match task.stage {
        Stage::Goal => {
            let detail =
                format!("{id} is in Goal, so no spec binds yet. A person hands it off at {}/spec", client.link(id));
            Err(Problem { unmet: task.gate.unmet().cloned().collect(), ..Problem::new(ProblemCode::GateShut, detail) }
                .into())
        }
        Stage::Plan => Ok(client
            .call_based_on::<MoveTask>(Some(task.version), id, &Move { to: Stage::Build, reason: None })?
            .version),
        Stage::Build | Stage::Verify | Stage::Review => Ok(task.version),
        Stage::Done => {
            let detail = format!(
                "{id} is Done, and takes no more deliveries. Add a new task, or have a person reopen it with \
                 `proofboard task move {id} build --reason TEXT`."
            );
            Err(Error::refused(ProblemCode::Refused, detail))
        }
    }
}

pub fn upload_delivery(
    client: &Client,
    checkout: &Repository,
    task: &Task,
    position: &Position,
) -> Result<NewDelivery, Error> {
    let diff = checkout.diff(&position.base, &position.head)?;
    if diff.len() as u64 > MAX_DIFF_BYTES {
        return Err(Error::Input(format!(
            "The diff has {} MiB, and the limit is {}. Take generated files out of the commits, or split the task.",
            diff.len().div_ceil(1 << 20),
            MAX_DIFF_BYTES >> 20
        )));
    }
    let wide = String::from_utf8_lossy(&checkout.wide_diff(&position.base, &position.head)?).into_owned();
    let wide_diff = Some(wide).filter(|wide| crate::terminal::json(wide).len() <= MAX_WIDE_DIFF_BYTES);
    let (parts, _) = parts::held(client, checkout, task, &position.head)?;
    Ok(NewDelivery {
        position: position.clone(),
        diff: client.upload(&task.id, &diff)?.digest,
        wide_diff,
        made_at: None,
        parts,
    })
}
