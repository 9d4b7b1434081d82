//! Merges the work of a task's parts, and tells whose work a revision holds.

use std::path::Path;

use proofboard_api::tasks::Task;
use proofboard_domain::{
    facts::Position,
    ids::{Revision, TaskId},
    links::{LinkKind, Need},
};
use serde::Serialize;

use crate::{
    Client, Error,
    git::{Merged, Repository},
    looping, verify,
};

#[derive(Debug, Default, Serialize)]
pub struct Combined {
    pub merged: Vec<TaskId>,
    /// Those whose revision this repository does not have.
    pub not_fetched: Vec<TaskId>,
    /// The part at which it stopped. That merge is left in the checkout, for someone to finish.
    pub conflict: Option<Conflict>,
}

#[derive(Debug, Serialize)]
pub struct Conflict {
    pub part: TaskId,
    pub files: Vec<String>,
}

/// Does what `proofboard task combine ID` does in the repository at `repo`. From the target it moves to a branch first.
pub fn combine(client: &Client, repo: &Path, task: &Task) -> Result<Combined, Error> {
    let checkout = Repository::around(repo)?;
    if let Some(what) = checkout.unfinished()? {
        return Err(Error::Input(format!("The checkout is in the middle of {what}. Finish or abort that first.")));
    }
    verify::target_of(&checkout, task)?;
    let head = checkout.head()?;
    if checkout.branch()?.as_ref() == Some(&task.project.target)
        && !lacking(client, &checkout, &task.needs, &head)?.is_empty()
    {
        checkout.switch(&looping::branch_of(&task.id), &head)?;
    }
    merge(client, &checkout, task)
}

/// Its parts, and those of its dependencies that the target does not have yet.
pub(crate) fn merge(client: &Client, checkout: &Repository, task: &Task) -> Result<Combined, Error> {
    let mut combined = Combined::default();
    // One at a time, since a part brings its own parts along.
    for need in task.needs.chunks(1) {
        let Some((id, position)) = lacking(client, checkout, need, &checkout.head()?)?.pop() else { continue };
        if checkout.resolve(position.head.as_str())?.is_none() {
            combined.not_fetched.push(id.clone());
            continue;
        }
        match checkout.merge_as_user(&position.head, &format!("Merge {id} into {}", task.id))? {
            Merged::Clean(_) => combined.merged.push(id.clone()),
            Merged::Conflict(files) => {
                return Ok(Combined { conflict: Some(Conflict { part: id.clone(), files }), ..combined });
            }
        }
    }
    Ok(combined)
}

/// The heads of the parts whose work is in the revision, and whether that is all of them.
pub(crate) fn held(
    client: &Client,
    checkout: &Repository,
    task: &Task,
    head: &Revision,
) -> Result<(Vec<Revision>, bool), Error> {
    let parts: Vec<Need> = task.needs.iter().filter(|need| need.kind == LinkKind::Part).cloned().collect();
    let lacking = lacking(client, checkout, &parts, head)?;
    let held = mergeable(&parts).filter(|part| !lacking.contains(part)).map(|(_, position)| position.head.clone());
    Ok((held.collect(), lacking.is_empty()))
}

fn lacking<'a>(
    client: &Client,
    checkout: &Repository,
    needs: &'a [Need],
    head: &Revision,
) -> Result<Vec<(&'a TaskId, &'a Position)>, Error> {
    let mut lacking = Vec::new();
    for (id, position) in mergeable(needs) {
        if !(is_in_history(checkout, position, head)? || is_in_files(client, checkout, id, head)?) {
            lacking.push((id, position));
        }
    }
    Ok(lacking)
}

fn is_in_history(checkout: &Repository, part: &Position, head: &Revision) -> Result<bool, Error> {
    let is_known = checkout.resolve(part.head.as_str())?.is_some() && checkout.resolve(part.base.as_str())?.is_some();
    Ok(is_known && (checkout.is_ancestor(&part.head, head)? || checkout.has_landed(&part.base, &part.head, head)?))
}

/// After a squash the part's own commits may be in no repository, but the server has its diff.
fn is_in_files(client: &Client, checkout: &Repository, part: &TaskId, head: &Revision) -> Result<bool, Error> {
    client.diff_if_kept(part)?.map_or(Ok(false), |diff| checkout.has_change(&diff, head))
}

fn mergeable(needs: &[Need]) -> impl Iterator<Item = (&TaskId, &Position)> {
    needs.iter().filter_map(|need| Some((&need.id, need.position.as_ref()?)))
}
