//! A loop on a task. It goes on while the server is away, on what it last knew, and its results are sent later.

use proofboard_api::{
    accounts::ShowMe,
    deliveries::{Deliver, NewDelivery},
    loops::{AddCycle, BeginLoop, EndLoop, NewCycle, NewLoop},
    notes::{AddNote, ShowBrief},
    questions::Ask,
    tasks::{ShowTask, Task},
};
use proofboard_domain::{
    contract::Contract,
    facts::Position,
    flags::Sign,
    ids::{LoopId, Revision, TaskId},
    loops::{CycleResult, EndCause, Ending},
    notes::Note,
    stage::Stage,
};

use super::{
    Looped,
    branch::Branch,
    console::Console,
    cycles::{Finish, Ledger, Run, Standing},
    heartbeat::Heartbeat,
    options::AgentOptions,
    seat::{self, Seat},
};
use crate::{
    Client, Error,
    client::login::{TOKEN, URL},
    git::Repository,
    memory, parts,
    terminal::WARN,
    verify::{self, Options},
};

pub struct OnTask<'a> {
    pub client: &'a Client,
    pub id: &'a TaskId,
    pub base: Option<&'a str>,
    pub max_cycles: Option<u64>,
    /// It is a worker's, in a worktree that is made for it.
    pub started: bool,
    pub console: Console,
    /// The criteria to run, in place of those that the server gives.
    pub contract: Option<&'a Contract>,
}

struct Remote<'a> {
    on: &'a OnTask<'a>,
    /// As the loop began, with the spec to which it holds.
    first: Task,
    latest: Task,
    number: LoopId,
    heartbeat: Option<Heartbeat>,
    lends_its_token: bool,
    standing: Standing,
}

const PREFIX: &str = "proofboard/";

pub fn branch_of(id: &TaskId) -> String {
    format!("{PREFIX}{id}")
}

impl OnTask<'_> {
    pub fn run(&self, checkout: &Repository, options: &AgentOptions) -> Result<Looped, Error> {
        let (client, id, agent) = (self.client, self.id, options.agent()?);
        let (task, caller) = (client.call::<ShowTask>(id, &())?, client.call::<ShowMe>(&(), &())?.caller);
        verify::target_of(checkout, &task)?;
        if let Some(awaited) = task.loop_standing.awaits.clone().filter(|_| !self.started) {
            return Ok(Looped::not_begun(EndCause::Waiting.because(awaited), &task));
        }
        let seat = Seat::take(checkout, &id.to_string(), self.started)?;
        let (branch, start) = self.branch(checkout, &task)?;
        let new = NewLoop {
            agent: agent.name.clone(),
            branch: Some(branch.clone()),
            holder: seat::holder(checkout)?,
            started: self.started,
        };
        let number = client.call::<BeginLoop>(id, &new)?.id;

        let checks =
            Options { base: self.base.map(str::to_owned), confinement: options.confinement(), ..Options::default() };
        let heartbeat =
            Some(Heartbeat::start(client, (id.clone(), number), &self.console, &checks.confinement.abandoned));
        let (latest, standing) = read(client, id)?;
        let mut ledger = Remote {
            on: self,
            first: latest.clone(),
            latest,
            number,
            heartbeat,
            lends_its_token: !caller.authority,
            standing,
        };
        if caller.authority {
            let fault = "This token can approve, so the agent does not get it, and cannot write notes or ask.";
            self.console.say(WARN, format_args!("{fault} Use an agent's token."));
        }
        let (contract, console, max_cycles) =
            (self.contract.unwrap_or(&ledger.first.contract).clone(), self.console.clone(), self.max_cycles);
        let mut run = Run {
            checkout,
            seat,
            branch: Branch { checkout, name: Some(branch.clone()), remote: options.push.as_deref() },
            contract,
            agent,
            options,
            max_cycles,
            checks,
            console,
            turns: 0,
            has_finished: false,
            is_committed: false,
            flags: Vec::new(),
        };
        let on_branch = start.map_or(Ok(()), |start| checkout.switch(&branch, &start));
        self.console.heading(format_args!("Working on {id} with {}, on the branch {branch}", run.agent.name));

        let outcome =
            on_branch.and_then(|()| self.merge_parts(checkout, &ledger.first)).and_then(|()| run.work(&mut ledger));
        let ending = ledger.end(outcome);
        run.into_answer(ending, &ledger.standing, Some(&ledger.latest))
    }

    /// What does not merge cleanly is for the agent, whose brief names each part's revision.
    fn merge_parts(&self, checkout: &Repository, task: &Task) -> Result<(), Error> {
        if checkout.unfinished()?.is_some() || checkout.changes()?.is_draft() {
            return Ok(());
        }
        let combined = parts::merge(self.client, checkout, task)?;
        combined.merged.iter().for_each(|part| self.console.heading(format_args!("Merged {part}")));
        for part in &combined.not_fetched {
            self.console.say(WARN, format_args!("This repository does not have the work of {part}. Fetch it."));
        }
        if let Some(conflict) = combined.conflict {
            self.console.say(WARN, format_args!("{} conflicts, so the agent has to merge it.", conflict.part));
            checkout.abort_merge()?;
        }
        Ok(())
    }

    /// The branch to work on and, if the checkout must switch to it, where it begins if it is new.
    fn branch(&self, checkout: &Repository, task: &Task) -> Result<(String, Option<Revision>), Error> {
        let (own, current) = (branch_of(self.id), checkout.branch()?);
        let is_a_tasks = |branch: &str| branch.strip_prefix(PREFIX).is_some_and(|id| id.parse::<TaskId>().is_ok());
        Ok(match current {
            _ if self.started => (own, None),
            Some(current) if current == own || self.base.is_some() => (current, None),
            Some(current) if is_a_tasks(&current) => (own, Some(verify::target_of(checkout, task)?.tip)),
            // A checkpoint on the target itself would leave nothing to deliver.
            Some(current) if current != task.project.target => (current, None),
            _ => (own, Some(checkout.head()?)),
        })
    }
}

fn read(client: &Client, id: &TaskId) -> Result<(Task, Standing), Error> {
    client.send_kept()?;
    let (task, brief) = (client.call::<ShowTask>(id, &())?, client.call::<ShowBrief>(id, &())?);
    let standing = Standing {
        brief,
        results: task.effort.cycles.iter().map(|cycle| cycle.result.clone()).collect(),
        in_round: task.effort.round(task.spec_version).len(),
        logs: task.effort.logs.iter().map(|log| log.usage.clone()).collect(),
        waits: task.loop_standing.awaits.clone().map(|awaited| EndCause::Waiting.because(awaited)),
    };
    Ok((task, standing))
}

impl Remote<'_> {
    fn end(&mut self, outcome: Result<Ending, Error>) -> Result<Ending, Error> {
        let outcome = outcome.or_else(|error| self.stop().filter(|_| matches!(error, Error::Abandoned)).ok_or(error));
        let ending = match &outcome {
            Ok(ending) => ending.clone(),
            Err(Error::Interrupted) => EndCause::Interrupted.because("The loop was interrupted on its machine."),
            Err(fault) => EndCause::Fault.because(fault.to_string()),
        };
        self.on.console.last_words(format_args!("{}. {}", ending.cause.title(), ending.reason));
        self.heartbeat = None;
        self.on.client.post::<EndLoop>(&(self.on.id.clone(), self.number), &ending)?;
        self.standing()?;
        self.on.client.kept_note().iter().for_each(|note| self.on.console.say(WARN, note));
        outcome
    }
}

impl Ledger for Remote<'_> {
    fn name(&self) -> String {
        self.on.id.to_string()
    }

    fn token(&self) -> Option<&str> {
        Some(self.on.client.token())
    }

    fn variables(&self) -> Vec<(&'static str, String)> {
        let token = self.lends_its_token.then(|| (TOKEN, self.on.client.token().to_owned()));
        [(URL, self.on.client.url().to_owned()), (memory::TASK, self.name())].into_iter().chain(token).collect()
    }

    fn position(&self, checkout: &Repository) -> Result<Position, Error> {
        verify::position(checkout, &self.first, self.on.base)
    }

    fn standing(&mut self) -> Result<&Standing, Error> {
        match read(self.on.client, self.on.id) {
            Ok(news) => (self.latest, self.standing) = news,
            Err(error) if error.may_pass() && self.on.client.has_kept::<Ask>(self.on.id) => {
                self.standing.waits = Some(EndCause::Waiting.because("The agent has asked a question."));
            }
            Err(error) if error.may_pass() => {}
            Err(error) => return Err(error),
        }
        if self.latest.spec_version != self.first.spec_version {
            let reason = format!("Spec v{} binds now. The next loop works to that.", self.latest.spec_version);
            self.standing.waits = Some(EndCause::SpecChanged.because(reason));
        } else if !(Stage::Plan..=Stage::Review).contains(&self.latest.stage) {
            self.standing.waits = Some(EndCause::Stopped.because(format!("The task is in {} now.", self.latest.stage)));
        }
        Ok(&self.standing)
    }

    fn stop(&self) -> Option<Ending> {
        self.heartbeat.as_ref()?.stop()
    }

    fn record(&mut self, result: CycleResult) -> Result<(), Error> {
        let cycle = NewCycle { of_loop: Some(self.number), spec_version: self.first.spec_version, result };
        self.on.client.post::<AddCycle>(self.on.id, &cycle)?;
        self.standing.add(cycle.result);
        Ok(())
    }

    fn note(&mut self, note: Note) -> Result<(), Error> {
        self.on.client.post::<AddNote>(self.on.id, &note).map(drop)
    }

    fn has_new_work(&self, run: &Run, position: &Position) -> bool {
        let is_another = self.first.delivery.as_ref().is_none_or(|delivery| delivery.position.head != position.head);
        let answers_the_review = !self.first.loop_standing.rework || (run.has_finished && is_another);
        let has_work = position.head != position.base || verify::has_an_effect(&self.latest);
        let has_parts =
            parts::held(self.on.client, run.checkout, &self.latest, &position.head).is_ok_and(|(_, all)| all);
        // The agent gets one turn to write the plan that is missing.
        answers_the_review && has_work && has_parts && (run.turns > 0 || self.latest.stage > Stage::Plan)
    }

    fn finish(&mut self, run: &Run, position: &Position) -> Result<Finish, Error> {
        let (client, task) = (self.on.client, &self.latest);
        if task.stage == Stage::Plan {
            let lacks: Vec<&str> = task.gate.unmet().map(|requirement| requirement.reason.as_str()).collect();
            let reason = format!("Every criterion passes, but the task cannot leave Plan. {}", lacks.join(" "));
            return Ok(Finish::Ended(EndCause::Fault.because(reason), Vec::new()));
        }
        run.console.heading(format_args!("Delivering {}", position.head.short()));
        let delivery = verify::upload_delivery(client, run.checkout, task, position)?;
        client.patient().post::<Deliver>(&task.id, &NewDelivery { made_at: Some(task.version), ..delivery })?;

        // The user's own uncommitted changes are no part of the revision, and would make its checks a draft.
        let clean = run.checkout.changes()?.is_draft();
        let checks = Options { clean, confinement: run.checks.confinement.clone(), ..Options::default() };
        let changes = checks.changes(run.checkout)?;
        let verification =
            checks.on_bench(run.checkout, &run.contract, position, changes, Some(client.token()), |bench| {
                verify::report(client, task, bench, &mut run.console.clone())
            })?;
        if !verification.passed {
            return Ok(Finish::Failed);
        }
        self.standing()?;
        let flags: Vec<Sign> =
            self.latest.flags.iter().filter(|it| it.accepted.is_none()).map(|it| it.sign.clone()).collect();
        let when = if client.kept_note().is_some() { " once the server is back" } else { "" };
        Ok(Finish::Ended(
            EndCause::Complete.because(format!(
                "Every runnable criterion passes on {}, which is delivered{when}.",
                position.head.short()
            )),
            flags,
        ))
    }
}
