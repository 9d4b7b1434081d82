//! The loop itself: measure once, then brief, turn, checkpoint and measure, until there is a reason to end.

use std::time::{Duration, Instant};

use proofboard_domain::{
    briefs::{Brief, fenced},
    budgets::{Budget, Spent},
    contract::Contract,
    facts::Position,
    flags::Sign,
    ids::Revision,
    loops::{self, CycleResult, EndCause, Ending, TurnEnd},
    notes::{Note, NoteKind},
    usage::Usage,
    words,
};

use super::{
    branch::Branch,
    console::Console,
    measuring::{Measured, measure},
    options::{Agent, AgentOptions},
    seat::Seat,
    turn::{Allowance, Played, Turn},
};
use crate::{Error, git::Repository, masking::Secrets, memory, running::interrupts, terminal::WARN, verify::Options};

/// What a loop works for: a task on a server, or a spec with none.
pub trait Ledger {
    /// For a commit's message.
    fn name(&self) -> String;
    fn token(&self) -> Option<&str>;
    /// What the agent's own `proofboard` commands need.
    fn variables(&self) -> Vec<(&'static str, String)>;
    fn position(&self, checkout: &Repository) -> Result<Position, Error>;
    /// As of now or, if the server is away, as last known with all that was recorded since.
    fn standing(&mut self) -> Result<&Standing, Error>;
    /// Why it is to end in the middle of a cycle.
    fn stop(&self) -> Option<Ending>;
    fn record(&mut self, result: CycleResult) -> Result<(), Error>;
    fn note(&mut self, note: Note) -> Result<(), Error>;
    /// Whether passing criteria would complete the work at this position.
    fn has_new_work(&self, run: &Run, position: &Position) -> bool;
    /// Every criterion has just passed.
    fn finish(&mut self, run: &Run, position: &Position) -> Result<Finish, Error>;
}

pub struct Standing {
    pub brief: Brief,
    /// All of the task's, oldest first.
    pub results: Vec<CycleResult>,
    /// How many of those, counted from the last, are of this round.
    pub in_round: usize,
    pub logs: Vec<Usage>,
    /// Why no further cycle may begin.
    pub waits: Option<Ending>,
}

pub enum Finish {
    Ended(Ending, Vec<Sign>),
    /// It did not pass a second time.
    Failed,
}

pub struct Run<'a> {
    pub checkout: &'a Repository,
    pub seat: Seat<'a>,
    pub branch: Branch<'a>,
    pub contract: Contract,
    pub agent: Agent,
    pub options: &'a AgentOptions,
    pub max_cycles: Option<u64>,
    pub checks: Options,
    pub console: Console,
    /// The cycles that this loop has used.
    pub turns: u64,
    /// The agent ended its last turn itself, and with no error.
    pub has_finished: bool,
    /// The last checkpoint has all of the agent's work.
    pub is_committed: bool,
    pub flags: Vec<Sign>,
}

impl Standing {
    pub fn add(&mut self, result: CycleResult) {
        if !result.readings.is_empty() {
            self.brief.reopened = result.reopened(self.round());
            self.brief.readings = result.readings.clone();
        }
        self.brief.recorded = Some(result.head.clone());
        self.results.push(result);
        self.in_round += 1;
        self.brief.spent = Spent::of(&self.results.iter().collect::<Vec<_>>(), &self.logs);
    }

    fn round(&self) -> Vec<&CycleResult> {
        self.results[self.results.len() - self.in_round..].iter().collect()
    }
}

impl Run<'_> {
    pub fn work(&mut self, ledger: &mut dyn Ledger) -> Result<Ending, Error> {
        self.console.heading("Measuring the start");
        let mut measured = match self.checkpoint(&format!("{}: what an interrupted cycle left", ledger.name())) {
            Ok(()) => self.measure(ledger)?,
            Err(trouble) => {
                self.console.say(WARN, trouble);
                Measured::default()
            }
        };
        ledger.record(CycleResult { head: self.checkout.head()?, turn: None, readings: measured.readings.clone() })?;
        loop {
            if let Some(ending) = self.ending(ledger, &measured)? {
                return Ok(ending);
            }
            match self.cycle(ledger, &measured)? {
                Ok(next) => measured = next,
                Err(ending) => return Ok(ending),
            }
        }
    }

    fn ending(&mut self, ledger: &mut dyn Ledger, measured: &Measured) -> Result<Option<Ending>, Error> {
        if let Some(ending) = ledger.stop().or(ledger.standing()?.waits.clone()) {
            return Ok(Some(ending));
        }
        let position = ledger.position(self.checkout)?;
        if self.is_committed
            && measured.passes()
            && ledger.has_new_work(self, &position)
            && let Finish::Ended(ending, flags) = ledger.finish(self, &position)?
        {
            self.flags = flags;
            return Ok(Some(ending));
        }
        let standing = ledger.standing()?;
        let own_limit = || {
            let most = self.max_cycles.filter(|most| self.turns >= *most)?;
            Some(EndCause::Cycles.because(format!("This loop was given {}.", words::count(most as usize, "cycle"))))
        };
        let ending =
            loops::reason_to_stop(&standing.round(), standing.brief.budget, standing.brief.spent).or_else(own_limit);
        let is_compacted = loops::compactions(&standing.round()) >= loops::MOST_COMPACTIONS;
        if is_compacted && ending.as_ref().is_some_and(|ending| !ending.cause.is_a_break()) {
            let note = last_note(&standing.brief, &position.head);
            ledger.note(note)?;
        }
        Ok(ending)
    }

    /// A cycle that is cut short gives the loop's ending instead.
    fn cycle(&mut self, ledger: &mut dyn Ledger, last: &Measured) -> Result<Result<Measured, Ending>, Error> {
        let (began, before) = (Instant::now(), self.checkout.head()?);
        let (number, Played { end, usage, turned_away }) = self.play(ledger, last)?;
        let message = format!("{}: cycle {number}", ledger.name());
        let end = match (self.checkpoint(&message), turned_away) {
            (Err(error), _) if end != TurnEnd::Interrupted => TurnEnd::Failed { error },
            (_, Some(message)) if self.checkout.head()? == before => TurnEnd::UsageLimit { message },
            _ => end,
        };
        self.has_finished = end == TurnEnd::Finished;
        end.trouble().iter().for_each(|trouble| self.console.say(WARN, trouble));

        let measured =
            match &end {
                TurnEnd::UsageLimit { message } => Ok(Err(EndCause::UsageLimit
                    .because(format!("The agent was turned away, and no cycle was used: “{message}”")))),
                TurnEnd::Interrupted => Err(interrupts::check().err().unwrap_or(Error::Abandoned)),
                _ if self.is_committed => self.measure(ledger).map(Ok),
                _ => Ok(Ok(Measured::default())),
            };
        // Only now is it known which of the files that the agent changed the criteria do not write themselves.
        if self.is_committed && self.seat.has_work()? {
            self.checkpoint(&message).unwrap_or_else(|trouble| self.console.say(WARN, trouble));
        }
        let readings = measured.iter().flatten().flat_map(|measured| measured.readings.clone()).collect();
        let turn = loops::Turn { end, seconds: began.elapsed().as_secs_f64().round() as u64, usage };
        let result = CycleResult { head: self.checkout.head()?, turn: Some(turn), readings };
        self.turns += u64::from(result.uses_a_cycle());
        ledger.record(result)?;
        for criterion in ledger.standing().map(|standing| standing.brief.reopened.clone()).unwrap_or_default() {
            self.console.say(WARN, format_args!("Criterion {criterion} is reopened: it passed in an earlier cycle."));
        }
        measured
    }

    fn play(&self, ledger: &mut dyn Ledger, last: &Measured) -> Result<(u64, Played), Error> {
        let (mut variables, secrets) = (ledger.variables(), Secrets::here(ledger.token()));
        let standing = ledger.standing()?;
        let (budget, spent) = (standing.brief.budget, standing.brief.spent);
        let number = spent.cycles + 1;
        let allowed = Duration::from_secs(budget.seconds_for_a_cycle(spent));
        variables.push(("PROOFBOARD_CYCLE", number.to_string()));
        self.console.heading(format_args!("Cycle {number} of {}", budget.cycles.unwrap_or(number)));
        let turn = Turn {
            agent: &self.agent,
            folder: self.checkout.root(),
            seat: &self.seat,
            variables,
            secrets,
            time: self.options.cycle_timeout.map_or(allowed, |most| most.min(allowed)),
            confinement: self.checks.confinement.clone(),
            allowance: Allowance {
                budget: Budget { cycles: None, seconds: None, ..budget },
                spent,
                compactions: loops::compactions(&standing.round()),
            },
            console: &self.console,
        };
        Ok((number, turn.play(&self.prompt(&standing.brief, last)?)?))
    }

    fn prompt(&self, brief: &Brief, last: &Measured) -> Result<String, Error> {
        let outputs = last
            .outputs
            .iter()
            .map(|(number, end)| format!("\n## The end of criterion {number}'s output\n\n{}\n", fenced(end)));
        let operations = if brief.id.is_some() { include_str!("instructions-for-a-task.md") } else { "" };
        let (text, instructions) =
            (memory::with_checkout(brief, Some(self.checkout))?, include_str!("instructions.md"));
        Ok(format!("{text}{}\n{instructions}{operations}", outputs.collect::<String>()))
    }

    fn measure(&mut self, ledger: &dyn Ledger) -> Result<Measured, Error> {
        let (position, console) = (ledger.position(self.checkout)?, &mut self.console.clone());
        self.seat.watching(|| measure(self.checkout, &self.contract, &position, &self.checks, ledger.token(), console))
    }

    fn checkpoint(&mut self, message: &str) -> Result<(), String> {
        let outcome = self.branch.checkpoint(&self.seat, message, &self.console);
        self.is_committed = outcome.is_ok();
        outcome
    }
}

fn last_note(brief: &Brief, head: &Revision) -> Note {
    let open = brief.readings.iter().filter(|reading| !reading.passes());
    let open: String =
        open.map(|reading| format!(" Criterion {} does not pass: {}.", reading.criterion, reading.reason)).collect();
    let next = brief.state.as_ref().filter(|state| !state.next.is_empty());
    let next = next.map(|state| format!(" The next safe action was: {}", state.next)).unwrap_or_default();
    NoteKind::Progress
        .says(format!("Stopped after the third compaction. The work is committed as {}.{open}{next}", head.short()))
}
