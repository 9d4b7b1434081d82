//! The revision that a reviewer says they read. Their word goes to that one or to none.

use std::str::FromStr;

use proofboard_api::{Paging, ProblemCode, deliveries::ListDeliveries, tasks::Task};
use proofboard_domain::ids::{Revision, TaskId};

use crate::{Client, Error};

/// A commit's hash, or the start of it.
#[derive(Debug, Clone)]
pub struct NamedRevision(String);

impl FromStr for NamedRevision {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fits = text.len() >= 7 && text.chars().all(|c| c.is_ascii_hexdigit());
        fits.then(|| Self(text.to_ascii_lowercase())).ok_or("write at least 7 digits of the commit's hash")
    }
}

impl NamedRevision {
    /// The delivered revision, if it is this one.
    pub fn delivered(&self, task: &Task, client: &Client) -> Result<Revision, Error> {
        let (id, named) = (&task.id, &self.0);
        let head = &task.delivery.as_ref().ok_or_else(|| no_delivery(task))?.position.head;
        if head.as_str().starts_with(named) {
            return Ok(head.clone());
        }
        let detail =
            format!("The delivered revision of {id} is {head}, not {named}. Read it first: {}", client.link(id));
        Err(Error::refused(ProblemCode::Conflict, detail))
    }

    /// The one that it names of all the revisions that were ever delivered.
    pub fn once_delivered(&self, id: &TaskId, client: &Client) -> Result<Revision, Error> {
        let (named, all) =
            (&self.0, crate::client::every(|after| client.call::<ListDeliveries>(id, &Paging::after(after)))?);
        let mut heads: Vec<Revision> = all.into_iter().map(|entry| entry.delivery.position.head).collect();
        heads.retain(|head| head.as_str().starts_with(named));
        match &heads[..] {
            [head] => Ok(head.clone()),
            [] => {
                Err(Error::Input(format!("No delivery of {id} is {named}. Its history has them: {}", client.link(id))))
            }
            _ => Err(Error::Input(format!("Several deliveries of {id} start with {named}. Give the whole hash."))),
        }
    }
}

pub fn no_delivery(Task { id, stage, .. }: &Task) -> Error {
    let detail = format!("{id} is in {stage}, with no delivery. Run `proofboard verify {id}` first.");
    Error::refused(ProblemCode::Refused, detail)
}
