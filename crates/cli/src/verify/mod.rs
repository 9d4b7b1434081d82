//! `proofboard verify`: runs a contract's criteria where the code is.

mod attachments;
mod base_results;
mod bench;
mod delivery;
mod evidence;
mod live;
mod local;
mod on_base;
mod options;
mod overlay;
mod printer;
mod progress;
mod report;
mod verification;

use std::path::{Path, PathBuf};

use proofboard_api::{
    Problem,
    accounts::ShowMe,
    tasks::{ShowTask, Task},
};
use proofboard_domain::{accounts::Role, ids::TaskId, stage::Stage};
use serde::Serialize;

pub(crate) use self::{
    base_results::BaseResults,
    bench::{Bench, Judge, Runs, Sites},
    delivery::{has_an_effect, position, target_of, upload_delivery},
    local::within,
    options::Options,
    printer::{Printer, write_verdict},
    report::report,
};
pub use self::{
    delivery::deliver,
    progress::{Progress, Silent, Step},
    verification::{Checked, Verification},
};
use crate::{
    Answer, Client, Error,
    git::Repository,
    looping::measuring::Measured,
    runner,
    running::{self, interrupts},
    tasks,
    terminal::Text,
};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub struct Verify {
    /// The task whose binding spec to run. HEAD is delivered, and the checks are sent
    #[arg(group = "source")]
    id: Option<TaskId>,
    /// Run this spec instead, with no server
    #[arg(long, value_name = "FILE", group = "source")]
    spec: Option<PathBuf>,
    /// An exported policy, whose criteria, set-up and protected paths the spec inherits
    #[arg(long, value_name = "FILE", conflicts_with = "id")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// The answer for a task: the run, and where it left the task.
#[derive(Serialize)]
struct OfTask<'a> {
    #[serde(flatten)]
    verification: &'a Verification,
    id: &'a TaskId,
    stage: Stage,
    gate: &'a proofboard_domain::gates::Gate,
    url: String,
}

/// A refusal keeps the fields that scripts read from any answer of `verify`.
#[derive(Serialize)]
struct Refusal<'a> {
    #[serde(flatten)]
    verification: Verification,
    #[serde(flatten)]
    problem: &'a Problem,
}

impl Verify {
    pub(crate) fn run(self, json: bool) -> Result<Answer, Error> {
        let mut printer = Printer::new(json);
        running::try_wrapper(&self.options.confinement)?;
        let answer = match (&self.id, &self.spec) {
            (Some(id), _) => interrupts::catch().and_then(|()| self.task(id, &mut printer)),
            (None, Some(spec)) => local::verify(spec, self.policy.as_deref(), &self.options, &mut printer)
                .map(|verification| Answer::new(verification.passed, &verification, verification.summary())),
            (None, None) => Err(Error::Input("Name a task, or a spec with --spec FILE.".to_owned())),
        };
        // Ctrl-C also ends a git that is running, and that is not git's failure.
        interrupts::check()?;
        answer.or_else(|error| match error.as_no().filter(|_| json) {
            Some(problem) => {
                Ok(Answer::new(false, &Refusal { verification: Verification::default(), problem }, Text::new()))
            }
            None => Err(error),
        })
    }

    /// What `verify ID` does, for a caller that prints nothing.
    pub(crate) fn quietly(id: TaskId, progress: &mut dyn Progress) -> Result<Answer, Error> {
        Self { id: None, spec: None, policy: None, options: Options::default() }.task(&id, progress)
    }

    fn task(&self, id: &TaskId, progress: &mut dyn Progress) -> Result<Answer, Error> {
        let client = Client::configured()?;
        let repository = Repository::around(Path::new("."))?;
        let role = client.call::<ShowMe>(&(), &())?.caller.account.role;
        let task = client.call::<ShowTask>(id, &())?;
        let mut verification = match (role, &self.options.base) {
            (Role::Runner, Some(_)) => {
                return Err(Error::Input("A runner works out the base itself. Leave out --base.".to_owned()));
            }
            (Role::Runner, None) => {
                runner::hide_token(&client)?;
                let confinement = self.options.confinement.clone().for_runner();
                runner::check_confined(&client, &repository, &task, confinement, progress)?
            }
            _ if task.loop_standing.running => return self.in_a_loop(&client, &repository, &task, progress),
            _ => delivery::deliver_from(&client, &repository, &task, &self.options, progress)?,
        };

        client.require_all_sent()?;
        let task = client.call::<ShowTask>(id, &())?;
        // The task's standing lists its flags.
        let mut text = verification.summary();
        if !verification.draft {
            verification.flags =
                task.flags.iter().filter(|flag| flag.accepted.is_none()).map(|flag| flag.sign.clone()).collect();
        }
        tasks::write_standing(&mut text, &task, &client);
        let json =
            OfTask { verification: &verification, id, stage: task.stage, gate: &task.gate, url: client.link(id) };
        Ok(Answer::new(verification.passed, &json, text))
    }

    /// The card stays in Build until the loop delivers, so this only measures.
    fn in_a_loop(
        &self,
        client: &Client,
        repository: &Repository,
        task: &Task,
        progress: &mut dyn Progress,
    ) -> Result<Answer, Error> {
        let (id, position) = (&task.id, position(repository, task, self.options.base.as_deref())?);
        let changes = self.options.changes(repository)?;
        let measured =
            self.options.on_bench(repository, &task.contract, &position, changes, Some(client.token()), |bench| {
                bench.run(progress, &mut Measured::default())
            })?;
        let mut text = Verification { draft: false, ..measured.clone() }.summary();
        text.say(format_args!("Nothing was sent: {id} has a loop, which commits and delivers the work itself.")).end();
        let verification = &Verification { draft: true, ..measured };
        let json = OfTask { verification, id, stage: task.stage, gate: &task.gate, url: client.link(id) };
        Ok(Answer::new(verification.passed, &json, text))
    }
}
