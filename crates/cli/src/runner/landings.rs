//! Notices from git alone that a Done task's change is on the target: merged, squashed or rebased.

use std::collections::HashMap;

use proofboard_api::{
    Paging, ProblemCode,
    landings::{AddLanding, ListUnlanded, NewLanding, Unlanded},
};
use proofboard_domain::ids::{Revision, TaskId};

use super::tip::Watch;
use crate::{Error, running::interrupts};

/// Work that was Done longer ago than this many others, and never merged, is no longer looked for.
const MOST_PAGES: usize = 10;

/// The delivery and the tip with which each task was last looked at, so that an idle poll asks git nothing.
#[derive(Default)]
pub struct Landings(HashMap<TaskId, (Revision, Revision)>);

impl Landings {
    /// Returns the tasks that it has reported.
    pub fn look(&mut self, watch: &Watch, tip: &Revision) -> Result<Vec<TaskId>, Error> {
        let (mut landed, mut on_target, mut after) = (Vec::new(), vec![tip.clone()], None);
        for _ in 0..MOST_PAGES {
            let page = watch.client.call::<ListUnlanded>(watch.project, &Paging::after(after))?;
            for unlanded in page.items {
                interrupts::check()?;
                let pair = (unlanded.position.head.clone(), tip.clone());
                if self.0.get(&unlanded.task) != Some(&pair) && has_landed(watch, &unlanded, tip, &on_target)? {
                    on_target.push(pair.0.clone());
                    match watch.client.call::<AddLanding>(&unlanded.task, &NewLanding { revision: pair.0.clone() }) {
                        Err(error) if error.is(ProblemCode::Conflict) => {}
                        reported => landed.push(reported?.id),
                    }
                }
                self.0.insert(unlanded.task, pair);
            }
            after = page.next;
            if after.is_none() {
                break;
            }
        }
        Ok(landed)
    }
}

/// `on_target` are the tip and the heads that have just landed, which take along the work that they were built on.
fn has_landed(watch: &Watch, unlanded: &Unlanded, tip: &Revision, on_target: &[Revision]) -> Result<bool, Error> {
    let Unlanded { task, position } = unlanded;
    let (git, head, base) = (&watch.mirror.bare, &position.head, &position.base);
    for later in on_target {
        if git.resolve(later.as_str())?.is_some() && git.is_ancestor(head, later)? {
            return Ok(true);
        }
    }
    if base == tip || git.resolve(base.as_str())?.is_none() {
        return Ok(false);
    }
    watch.mirror.fetch_commit(head)?;
    if git.resolve(head.as_str())?.is_some() {
        return git.has_landed(base, head, tip);
    }
    // After a squash the task's own commits may be in no repository, but the server has its diff.
    let Some(diff) = watch.client.diff_if_kept(task)? else { return Ok(false) };
    Ok(git.has_change(&diff, tip)? && !git.has_change(&diff, base)?)
}
