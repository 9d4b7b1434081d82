//! `proofboard hook stop`: keeps Claude Code or Codex at its task while criteria fail. Each try to stop is a cycle.

mod transcript;

use std::{
    env, io,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Instant,
};

use proofboard_api::{
    accounts::ShowMe,
    loops::{AddCycle, BeginLoop, EndLoop, NewCycle, NewLoop},
    tasks::{ShowTask, Task},
};
use proofboard_domain::{
    briefs::fenced,
    ids::TaskId,
    loops::{self, CycleResult, Ending, Reading, Turn, TurnEnd},
    stage::Stage,
    words,
};
use serde::Deserialize;
use serde_json::json;

use self::transcript::Transcript;
use crate::{
    Client, Error,
    git::Repository,
    looping::{
        measuring::{Measured, measure},
        seat,
    },
    memory,
    running::{interrupts, orphans},
    terminal::{BAD, Text},
    verify::{self, Options, Silent},
};

/// The agents take 10,000 characters.
const LONGEST_REASON: usize = 9_000;
/// How many of the briefs that a session read last are considered.
const MOST_TASKS: usize = 5;

#[derive(Debug, clap::Args)]
pub struct Hook {
    /// `stop`. The agent gives the rest as JSON on standard input
    // Checked here and not by clap, whose exit status 2 would keep the agent from ever stopping.
    #[arg(value_name = "EVENT", allow_hyphen_values = true)]
    event: Vec<String>,
}

#[derive(Deserialize)]
struct Session {
    transcript_path: Option<PathBuf>,
    cwd: Option<PathBuf>,
}

impl Hook {
    /// Any fault exits with 1, which lets the agent stop.
    pub(crate) fn run(self) -> ExitCode {
        match self.objection() {
            Ok(None) => {}
            Ok(Some(reason)) => {
                Text::line(json!({ "decision": "block", "reason": words::shorten(&reason, LONGEST_REASON) })).print()
            }
            Err(error) => {
                Text::new().styled(BAD, "error: ").say(error).end().eprint();
                return ExitCode::FAILURE;
            }
        }
        ExitCode::SUCCESS
    }

    fn objection(&self) -> Result<Option<String>, Error> {
        if self.event.iter().filter(|word| *word != "--json").ne(["stop"]) {
            return Err(Error::Input("The only hook is `proofboard hook stop`, which takes no options.".to_owned()));
        }
        let session: Session = serde_json::from_reader(io::stdin().lock())
            .map_err(|error| Error::Input(format!("Standard input is not the JSON of a Stop hook: {error}.")))?;
        let transcript = session.transcript_path.as_deref().map(Transcript::read).unwrap_or_default();
        let ids: Vec<TaskId> = memory::own_task()?.map_or(transcript.tasks().take(MOST_TASKS).collect(), |id| vec![id]);
        // A loop runs the checks itself.
        if ids.is_empty() || env::var_os(orphans::MARK).is_some() {
            return Ok(None);
        }
        let client = Client::configured()?;
        let Some(task) = in_hand(&client, &ids)? else { return Ok(None) };
        let id = task.id.clone();

        interrupts::catch()?;
        let (checkout, began) = (Repository::around(session.cwd.as_deref().unwrap_or(Path::new(".")))?, Instant::now());
        let position = verify::position(&checkout, &task, None)?;
        let measured =
            measure(&checkout, &task.contract, &position, &Options::default(), Some(client.token()), &mut Silent)?;
        let turn =
            Turn { end: TurnEnd::Finished, seconds: began.elapsed().as_secs(), usage: transcript.new_usage(&task) };
        let seconds = turn.seconds.max(turn.usage.as_ref().and_then(|usage| usage.duration_seconds).unwrap_or(0));
        let result = CycleResult {
            head: position.head,
            turn: Some(Turn { seconds, ..turn }),
            readings: measured.readings.clone(),
        };
        // A chat that goes on after the work is done costs no cycle.
        let had_passed = task.effort.measured().is_some_and(|last| last.result.readings.iter().all(Reading::passes));
        if !(had_passed && measured.passes()) && task.budget.used_up(task.effort.spent()).is_none() {
            client.call::<AddCycle>(&id, &NewCycle { of_loop: None, spec_version: task.spec_version, result })?;
        }
        if measured.passes() {
            return Ok(None);
        }

        let task = client.call::<ShowTask>(&id, &())?;
        match loops::reason_to_stop(&task.effort.round(task.spec_version), task.budget, task.effort.spent()) {
            Some(ending) => give_up(&client, &checkout, &id, &ending).map(|()| None),
            None => Ok(Some(reason(&task, &measured))),
        }
    }
}

/// The first that is this agent's to work on. It may have read the briefs of others, too.
fn in_hand(client: &Client, ids: &[TaskId]) -> Result<Option<Task>, Error> {
    let me = client.call::<ShowMe>(&(), &())?.caller.account.id;
    for id in ids {
        let task = client.call::<ShowTask>(id, &())?;
        let standing = &task.loop_standing;
        let is_free = !standing.running && standing.awaits.is_none() && standing.stopped.is_none();
        let is_mine = task.details.agent.as_ref().is_none_or(|agent| agent.id == me);
        if is_free && is_mine && (Stage::Plan..=Stage::Verify).contains(&task.stage) {
            return Ok(Some(task));
        }
    }
    Ok(None)
}

/// It goes on record as a loop's ending, which puts the task into the queue.
fn give_up(client: &Client, checkout: &Repository, id: &TaskId, ending: &Ending) -> Result<(), Error> {
    let new = NewLoop {
        agent: "a stop hook".to_owned(),
        branch: checkout.branch()?,
        holder: seat::holder(checkout)?,
        started: false,
    };
    let begun = client.call::<BeginLoop>(id, &new)?;
    client.post::<EndLoop>(&(id.clone(), begun.id), ending).map(drop)
}

fn reason(task: &Task, measured: &Measured) -> String {
    let failing = measured.readings.iter().filter(|reading| !reading.passes()).map(|reading| {
        let text = task.contract.criterion(reading.criterion).map_or("", |criterion| &criterion.text);
        format!("- Criterion {}, {text}: {}.\n", reading.criterion, reading.reason)
    });
    let outputs = measured
        .outputs
        .iter()
        .map(|(number, end)| format!("\nThe end of criterion {number}'s output:\n{}\n", fenced(end)));
    let [cycles, ..] = task.budget.gauges(task.effort.spent());
    format!(
        "{0} is not done (cycles used: {cycles}). Go on, or run `proofboard ask {0} QUESTION` if only a person can decide.\n{1}{2}",
        task.id,
        failing.collect::<String>(),
        outputs.collect::<String>()
    )
}
