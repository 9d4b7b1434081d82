//! `proofboard approve`.

use std::collections::BTreeSet;

use proofboard_api::{
    Problem, ProblemCode,
    reviews::{self, NewApproval},
    tasks::{ShowTask, Task},
};
use proofboard_domain::{
    facts::{Risk, Seen},
    ids::{PlanVersion, RiskId, SpecVersion, TaskId},
    stage::Stage,
    words,
};
use serde::Serialize;

use super::{NamedRevision, decided, named::no_delivery};
use crate::{Answer, Client, Error, tasks, terminal::Text};

#[derive(Debug, clap::Args)]
pub struct Approve {
    /// The task, such as SHOP-38
    id: TaskId,
    #[command(flatten)]
    read: Read,
    /// Kept with the approval
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
    /// The numbers of all the open risks, which you have read. Without it, they are printed and nothing is approved
    #[arg(long, value_name = "N,N…", value_delimiter = ',')]
    accept_risks: Vec<RiskId>,
}

#[derive(Serialize)]
struct Unaccepted<'a> {
    #[serde(flatten)]
    problem: Problem,
    risks: Vec<&'a Risk>,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
struct Read {
    /// The revision that you read: its hash, or the first 7 or more digits of it
    #[arg(long, value_name = "SHA")]
    revision: Option<NamedRevision>,
    /// At the gate to Plan, the version of the spec that you read
    #[arg(long, value_name = "VERSION")]
    spec: Option<SpecVersion>,
    /// At the gate to Build, the version of the plan that you read
    #[arg(long, value_name = "VERSION")]
    plan: Option<PlanVersion>,
}

impl Approve {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        let task = client.call::<ShowTask>(&self.id, &())?;
        let seen = task.seen.clone().ok_or_else(|| nothing_to_approve(&task))?;
        self.read.must_be(&seen, &task, client)?;
        let (open, accepted) = (BTreeSet::from_iter(&seen.risks), BTreeSet::from_iter(&self.accept_risks));
        if !open.is_empty() && open != accepted {
            return Ok(show_risks(&task, &seen));
        }
        let news = format!("Approved {}.", seen.name());
        let approval = NewApproval { seen, comment: self.comment.unwrap_or_default() };
        decided(client, &client.call::<reviews::Approve>(&self.id, &approval)?, news)
    }
}

impl Read {
    fn must_be(&self, seen: &Seen, task: &Task, client: &Client) -> Result<(), Error> {
        let option = match (&seen.revision, &self.revision, seen.plan_version) {
            (Some(_), Some(named), _) => return named.delivered(task, client).map(drop),
            (None, _, Some(plan)) if self.plan == Some(plan) => return Ok(()),
            (None, _, None) if self.spec == Some(seen.spec_version) => return Ok(()),
            (Some(_), None, _) => "--revision",
            (None, _, Some(_)) => "--plan",
            (None, _, None) => "--spec",
        };
        let (id, gate, name, link) = (&task.id, seen.gate, seen.name(), client.link(&task.id));
        let detail =
            format!("To enter {gate}, {id} offers {name} for approval. Read it, and name it with {option}: {link}");
        Err(Error::refused(ProblemCode::Conflict, detail))
    }
}

/// An approval records the open risks as seen, so they must have been.
fn show_risks(task: &Task, seen: &Seen) -> Answer {
    let risks: Vec<_> = task.risks.iter().filter(|risk| seen.risks.contains(&risk.id)).collect();
    let numbers = seen.risks.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
    let (id, open) = (&task.id, words::count(seen.risks.len(), "open risk"));
    let detail = format!("Not approved: {id} has {open}. Read each, then add --accept-risks {numbers}.");
    let mut text = Text::line(&detail);
    risks.iter().for_each(|risk| tasks::write_risk(&mut text, risk));
    Answer::new(false, &Unaccepted { problem: Problem::new(ProblemCode::Refused, detail), risks }, text)
}

fn nothing_to_approve(task: &Task) -> Error {
    let Task { id, stage, spec_version, .. } = task;
    let next = match stage {
        Stage::Goal => format!("A person hands it off with `proofboard accept {id} --spec {spec_version}`."),
        Stage::Plan => format!("Run `proofboard verify {id}` to deliver a revision."),
        _ => return no_delivery(task),
    };
    Error::refused(ProblemCode::Refused, format!("{id} is in {stage}, whose gate asks for no approval. {next}"))
}
