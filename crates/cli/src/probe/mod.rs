//! `proofboard probe`: takes the shortcuts that an agent might, to see whether a spec's criteria would notice.

mod report;
mod trials;

use std::path::{Path, PathBuf};

use proofboard_api::{
    probes::{AddProbe, AskForProbe, NewProbe},
    specs::ShowSpecSettings,
    tasks::{ShowTask, Task},
};
use proofboard_domain::{
    contract::Contract,
    facts,
    ids::{Revision, SpecVersion, TaskId},
    lint::lint_with,
};

use self::{
    report::{Printer, answer},
    trials::trials,
};
use crate::{
    Answer, Client, Error,
    git::Repository,
    lint,
    running::{Environment, interrupts},
    terminal::Text,
    verify::Progress,
};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub struct Probe {
    /// The task whose latest spec to try. The result is sent to it
    #[arg(group = "source")]
    id: Option<TaskId>,
    /// Try this spec instead, with no server
    #[arg(long, value_name = "FILE", group = "source")]
    spec: Option<PathBuf>,
    /// An exported policy, whose criteria and set-up the spec inherits
    #[arg(long, value_name = "FILE", conflicts_with = "id")]
    policy: Option<PathBuf>,
    /// Ask a runner to probe the task, and do not wait for it. That takes a person's word
    #[arg(long, conflicts_with = "spec")]
    on_runner: bool,
}

impl Probe {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        let answer = match (&self.id, &self.spec) {
            (Some(id), _) => self.task(id, &Client::configured()?),
            (None, Some(spec)) => {
                let contract = lint::contract_of(spec, self.policy.as_deref())?;
                let (repository, head) = here()?;
                trials(&repository, &head, &contract, &Environment::new(&head, &head, None), &mut Printer)
                    .map(|trials| answer(&contract, &trials))
            }
            (None, None) => Err(Error::Input("Name a task, or a spec with --spec FILE.".to_owned())),
        };
        // Ctrl-C also ends a git that is running, and that is not git's failure.
        interrupts::check()?;
        answer
    }

    fn task(&self, id: &TaskId, client: &Client) -> Result<Answer, Error> {
        let mut task = client.call::<ShowTask>(id, &())?;
        if let Some(proposal) = task.proposal.take() {
            let settings = client.call::<ShowSpecSettings>(&id.project, &())?.lint;
            (task.spec_version, task.contract) =
                (proposal.entry.version, lint_with(&proposal.text, &settings).contract);
        }
        if self.on_runner {
            let asked = client.call::<AskForProbe>(&(id.clone(), task.spec_version), &())?;
            let news =
                format!("A runner will probe spec v{}. The result goes to {}/spec", task.spec_version, client.link(id));
            return Ok(Answer::yes(&asked, Text::line(news)));
        }
        if task.contract.runnable().next().is_none() {
            return Ok(answer(&task.contract, &[]));
        }
        let probe = of_head(client, here()?.0.root(), &task, &mut Printer)?;
        Ok(answer(&probe.contract, &probe.trials))
    }
}

fn here() -> Result<(Repository, Revision), Error> {
    let repository = Repository::around(Path::new("."))?;
    let head = repository.head()?;
    if repository.changes()?.is_draft() {
        Printer.note(&format!("The probe works on HEAD ({}), without your uncommitted changes.", head.short()));
    }
    interrupts::catch()?;
    Ok((repository, head))
}

/// Probes `task.contract` on the HEAD of the repository at `repo`, and sends the result.
pub fn of_head(client: &Client, repo: &Path, task: &Task, progress: &mut dyn Progress) -> Result<facts::Probe, Error> {
    let repository = Repository::around(repo)?;
    let (head, spec) = (repository.head()?, (task.id.clone(), task.spec_version));
    let environment = Environment::new(&head, &head, Some(client.token()));
    send(client, &spec, &repository, &head, &task.contract, &environment, progress)
}

pub(crate) fn send(
    client: &Client,
    spec: &(TaskId, SpecVersion),
    repository: &Repository,
    revision: &Revision,
    contract: &Contract,
    environment: &Environment,
    progress: &mut dyn Progress,
) -> Result<facts::Probe, Error> {
    let trials = trials(repository, revision, contract, environment, progress)?;
    client.call::<AddProbe>(spec, &NewProbe { contract: contract.clone(), revision: revision.clone(), trials })
}
