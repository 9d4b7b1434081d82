//! `proofboard loop`: runs an agent in cycles until the criteria pass, or there is a reason to stop.

mod branch;
mod console;
mod cycles;
mod heartbeat;
pub(crate) mod measuring;
mod on_spec;
mod on_task;
mod options;
pub(crate) mod seat;
mod turn;
mod worker;

use std::path::{Path, PathBuf};

pub(crate) use on_task::branch_of;
use proofboard_api::tasks::Task;
use proofboard_domain::{
    budgets::Spent,
    flags::Sign,
    ids::{Revision, TaskId},
    loops::{CycleResult, Ending, Outcome},
    stage::Stage,
    words,
};
use serde::Serialize;
pub use worker::Worker;

use self::{
    console::Console,
    cycles::{Run, Standing},
    on_spec::OnSpec,
    on_task::OnTask,
    options::AgentOptions,
};
use crate::{
    Answer, Client, Error, flags,
    git::Repository,
    running::interrupts,
    terminal::{BAD, FAINT, GOOD, Text, WARN},
};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub struct Loop {
    /// The task to work on. It is delivered once its criteria pass
    #[arg(group = "source")]
    id: Option<TaskId>,
    /// Work to this spec instead, with no server
    #[arg(long, value_name = "FILE", group = "source")]
    spec: Option<PathBuf>,
    /// An exported policy, whose criteria, budget and standing rules the spec inherits
    #[arg(long, value_name = "FILE", conflicts_with = "id")]
    policy: Option<PathBuf>,
    /// Compare with the commit at which HEAD left REV, and stay on this branch even if it is the target
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// The most cycles of this run. It cannot exceed a task's budget [default: the budget's, else 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_cycles: Option<u64>,
    #[command(flatten)]
    agent: AgentOptions,
}

#[derive(Debug, Serialize)]
struct Looped {
    outcome: Outcome,
    /// Those that this loop used.
    cycles: u64,
    #[serde(flatten)]
    ending: Ending,
    head: Option<Revision>,
    /// Over the task's life.
    spent: Spent,
    /// The criteria that fail, and passed in an earlier cycle.
    reopened: Vec<u32>,
    flags: Vec<Sign>,
    /// The measuring at the start and after each turn, over the task's life.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    history: Vec<CycleResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<TaskId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<Stage>,
}

impl Loop {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        let (checkout, base, max_cycles) = (Repository::around(Path::new("."))?, self.base.as_deref(), self.max_cycles);
        let (looped, link) = match (&self.id, &self.spec) {
            (Some(id), _) => {
                let client = &Client::configured()?;
                interrupts::catch()?;
                let on_task = OnTask {
                    client,
                    id,
                    base,
                    max_cycles,
                    started: false,
                    console: Console::default(),
                    contract: None,
                };
                (on_task.run(&checkout, &self.agent), Some(client.link(id)))
            }
            (None, Some(spec)) => {
                (OnSpec { spec, policy: self.policy.as_deref(), base, max_cycles }.run(&checkout, &self.agent), None)
            }
            (None, None) => return Err(Error::Input("Name a task, or a spec with --spec FILE.".to_owned())),
        };
        // Ctrl-C also ends a git that is running, and that is not git's failure.
        interrupts::check()?;
        let looped = looped?;
        Ok(Answer::new(looped.outcome == Outcome::Complete, &looped, looped.text(link)))
    }
}

/// Does what `proofboard loop ID -- COMMAND…` does in the repository at `repo`, but prints nothing. Beside that command
/// it runs only those of `task.contract`.
pub fn run_quietly(client: &Client, repo: &Path, task: &Task, command: Vec<String>) -> Result<Ending, Error> {
    let (id, console, contract) = (&task.id, Console::quiet(), Some(&task.contract));
    let on_task = OnTask { client, id, base: None, max_cycles: None, started: false, console, contract };
    Ok(on_task.run(&Repository::around(repo)?, &AgentOptions::of(command))?.ending)
}

impl Run<'_> {
    fn into_answer(
        self,
        ending: Result<Ending, Error>,
        standing: &Standing,
        task: Option<&Task>,
    ) -> Result<Looped, Error> {
        // The next loop must still know as the agent's what is not committed.
        if self.is_committed && matches!(ending, Ok(_) | Err(Error::Interrupted)) {
            self.seat.leave();
        }
        let ending = ending?;
        Ok(Looped {
            outcome: ending.cause.outcome(),
            cycles: self.turns,
            ending,
            head: Some(self.checkout.head()?),
            spent: standing.brief.spent,
            reopened: standing.brief.reopened.clone(),
            flags: self.flags,
            history: standing.results.clone(),
            id: task.map(|task| task.id.clone()),
            stage: task.map(|task| task.stage),
        })
    }
}

impl Looped {
    fn not_begun(ending: Ending, task: &Task) -> Self {
        Self {
            outcome: ending.cause.outcome(),
            cycles: 0,
            ending,
            head: None,
            spent: task.effort.spent(),
            reopened: Vec::new(),
            flags: Vec::new(),
            history: task.effort.cycles.iter().map(|cycle| cycle.result.clone()).collect(),
            id: Some(task.id.clone()),
            stage: Some(task.stage),
        }
    }

    fn text(&self, link: Option<String>) -> Text {
        let (mut text, style) = (Text::new(), if self.outcome == Outcome::Complete { GOOD } else { BAD });
        text.styled(
            style,
            format_args!("{}, after {}. ", self.ending.cause.title(), words::count(self.cycles as usize, "cycle")),
        );
        text.say(&self.ending.reason).end();
        self.flags.iter().for_each(|flag| flags::write(&mut text, WARN, flag));
        if let Some(((id, stage), link)) = self.id.as_ref().zip(self.stage).zip(link) {
            text.say(format_args!("{id} is in {stage}. ")).styled(FAINT, link).end();
        }
        text
    }
}
