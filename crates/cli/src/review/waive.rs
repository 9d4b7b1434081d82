//! `proofboard waive`.

use proofboard_api::{
    reviews::{self, NewWaiver},
    tasks::ShowTask,
};
use proofboard_domain::{
    gates::{Code, Requirement},
    ids::TaskId,
};

use super::{NamedRevision, decided};
use crate::{Answer, Client, Error};

#[derive(Debug, clap::Args)]
pub struct Waive {
    /// The task, such as SHOP-38
    id: TaskId,
    /// Its code, as `task show` gives it: criteria, named-gate, manual-checks, approvals and so on
    #[arg(value_parser = code)]
    requirement: Code,
    /// Which one, where several have that code: a named gate's name, or which approvals
    #[arg(long, value_name = "TEXT")]
    subject: Option<String>,
    /// Waive only this criterion. It can be repeated [default: all that the requirement lacks]
    #[arg(long = "criterion", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    criteria: Vec<u32>,
    /// Waive only the files that a named gate lacks, and any criteria named with --criterion
    #[arg(long)]
    files: bool,
    /// The revision that you read. Needed once there is a delivery
    #[arg(long, value_name = "SHA")]
    revision: Option<NamedRevision>,
    /// Why. It is kept with the task
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

impl Waive {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        let Self { id, requirement, subject, criteria, files, revision, reason } = self;
        // What the others lack is flags or change requests, whose numbers a criterion's could be taken for.
        if !criteria.is_empty() && !requirement.is_about_criteria() {
            return Err(Error::Input(format!("The requirement {requirement} has no criteria. Leave out --criterion.")));
        }
        if files && requirement != Code::NamedGate {
            return Err(Error::Input(format!("--files is for a named gate. Leave it out to waive {requirement}.")));
        }
        let task = client.call::<ShowTask>(&id, &())?;
        if task.delivery.is_some() && revision.is_none() {
            let advice = format!("A waiver is for one revision of {id}. Name the one that you read with --revision.");
            return Err(Error::Input(advice));
        }
        let revision = revision.map(|named| named.delivered(&task, client)).transpose()?;
        let scope = revision.as_ref().map_or(format!("spec v{}", task.spec_version), |it| it.short().to_owned());
        let named: Vec<_> = criteria.into_iter().map(i64::from).chain(files.then_some(Requirement::FILES)).collect();
        let covers = (!named.is_empty()).then_some(named);
        let waiver = NewWaiver { requirement, subject, covers, spec_version: task.spec_version, revision, reason };
        decided(client, &client.call::<reviews::Waive>(&id, &waiver)?, format!("Waived {requirement} for {scope}."))
    }
}

fn code(text: &str) -> Result<Code, &'static str> {
    text.parse().map_err(|_| "`proofboard task show` gives the code of each unmet requirement")
}
