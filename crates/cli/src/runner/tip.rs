//! Tells the server where the target is.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use proofboard_api::{
    ProblemCode,
    projects::{NewTip, Project, SetTip, ShowProject},
};
use proofboard_domain::ids::ProjectKey;

use crate::{
    Client, Error,
    git::{Mirror, Target},
};

pub struct Watch<'a> {
    pub client: &'a Client,
    pub mirror: &'a Mirror,
    pub project: &'a ProjectKey,
}

impl Watch<'_> {
    /// The tip that is replaced is read before the fetch, so a slow runner cannot set it back.
    pub fn look(&self) -> Result<Target, Error> {
        let project = self.client.call::<ShowProject>(self.project, &())?;
        let target = self.mirror.fetch_target(&project.target)?;
        report(self.client, &project, &target).map(|()| target)
    }

    /// A job can take hours, in which other tasks are approved against the tip. The next poll tells of any failure.
    pub fn during<T>(&self, pause: Duration, job: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    drop(self.look());
                }
            });
            job()
        })
    }
}

/// `project` is as it was before the fetch. If another runner has reported since, that one may know better.
pub fn report(client: &Client, project: &Project, target: &Target) -> Result<(), Error> {
    if project.tip.as_ref() == Some(&target.tip) {
        return Ok(());
    }
    match client.call::<SetTip>(&project.key, &NewTip { tip: target.tip.clone(), replaces: project.tip.clone() }) {
        Err(Error::Refused(problem)) if problem.code == ProblemCode::Conflict => Ok(()),
        reported => reported.map(drop),
    }
}
