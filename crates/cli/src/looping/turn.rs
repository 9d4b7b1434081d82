//! The agent's part of a cycle: it gets the brief, runs within its caps, and leaves no process behind.

use std::{
    collections::VecDeque,
    env,
    fs::{self, File},
    path::Path,
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use proofboard_domain::{
    budgets::{Budget, Spent},
    checks::Exit,
    loops::{MOST_COMPACTIONS, TurnEnd},
    usage::{Usage, sum},
    words,
};
use proofboard_evidence::{
    agent_logs::{self, Meter},
    logs,
};

use super::{console::Console, options::Agent, seat::Seat};
use crate::{
    Error,
    client::login::TOKEN,
    files,
    git::REPOSITORY_VARIABLES,
    masking::{Secrets, Spool},
    running::{Confinement, interrupts, process, program},
};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
const LAST_LINES: usize = 5;

pub struct Turn<'a> {
    pub agent: &'a Agent,
    pub folder: &'a Path,
    pub seat: &'a Seat<'a>,
    pub variables: Vec<(&'static str, String)>,
    pub secrets: Secrets,
    pub time: Duration,
    pub confinement: Confinement,
    pub allowance: Allowance,
    pub console: &'a Console,
}

/// What was used before this turn, and may be used in all.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub budget: Budget,
    pub spent: Spent,
    pub compactions: u64,
}

/// What came of a turn.
pub struct Played {
    pub end: TurnEnd,
    pub usage: Option<Usage>,
    /// The line in which its provider turned it away, if one of its last does.
    pub turned_away: Option<String>,
}

#[derive(Default)]
struct Heard {
    meter: Meter,
    last_lines: VecDeque<String>,
    over_budget: Option<String>,
}

impl Turn<'_> {
    pub fn play(&self, brief: &str) -> Result<Played, Error> {
        let (scratch, log) = (files::scratch()?, Spool::new().map_err(files::no_temporary_file)?);
        let mut command = self.command(brief, scratch.path()).map_err(files::no_temporary_file)?;
        let (has_ended, confinement) =
            (AtomicBool::new(false), Confinement { abandoned: Arc::default(), ..self.confinement.clone() });
        let (outcome, heard) = thread::scope(|scope| {
            let listener = scope.spawn(|| self.listen(&log, &has_ended, &confinement.abandoned));
            let outcome = process::run(&mut command, self.time, &confinement, &log, &self.secrets);
            has_ended.store(true, Ordering::Relaxed);
            (outcome, listener.join().unwrap_or_default())
        });
        self.seat.clear()?;

        let capped = |reason: String| TurnEnd::Capped { reason };
        let last_line = heard.last_lines.back().map(|line| format!(": {line}")).unwrap_or_default();
        let end = match (outcome.map(|outcome| outcome.exit), heard.over_budget) {
            (Ok(Exit::Status { code: 0, .. }), _) => TurnEnd::Finished,
            (Ok(Exit::Status { code, .. }), _) => {
                TurnEnd::Failed { error: format!("The agent exited with {code}{last_line}") }
            }
            (Ok(Exit::TimedOut { .. }), _) => {
                capped(format!("The agent was ended after {}", words::duration(self.time.as_secs().max(1))))
            }
            (Ok(Exit::OutOfMemory { bytes }), _) => {
                TurnEnd::Failed { error: format!("The agent used more than {} of memory", words::size(bytes)) }
            }
            (Ok(Exit::Flooded { bytes }), _) => capped(format!("The agent printed more than {}", words::size(bytes))),
            (Ok(Exit::NotRun { reason }), _) => return Err(Error::Input(format!("The agent did not run: {reason}."))),
            (Err(_), Some(reason)) if interrupts::check().is_ok() => capped(reason),
            (Err(_), _) => TurnEnd::Interrupted,
        };
        let mut last_lines = heard.last_lines.into_iter();
        let turned_away = match end {
            TurnEnd::Failed { .. } => last_lines.rfind(|line| agent_logs::names_a_limit(line)),
            // It may only have been working on rate limits.
            TurnEnd::Finished => last_lines.next_back().filter(|line| agent_logs::is_a_refusal(line)),
            _ => None,
        };
        Ok(Played { end, usage: heard.meter.usage(), turned_away })
    }

    /// A file is its standard input, so a brief of any size arrives whole, and nothing waits for the agent to read it.
    fn command(&self, brief: &str, scratch: &Path) -> std::io::Result<Command> {
        let (mut command, path) = (self.seat.marked(&self.agent.program), scratch.join("brief.md"));
        fs::write(&path, brief)?;
        for name in REPOSITORY_VARIABLES.into_iter().chain([TOKEN]) {
            command.env_remove(name);
        }
        command.args(&self.agent.arguments).current_dir(self.folder).stdin(File::open(&path)?);
        command.env("PATH", program::first_on(&env::var_os("PATH").unwrap_or_default(), scratch)?);
        command.envs(self.variables.iter().cloned()).env("PROOFBOARD_BRIEF", path);
        Ok(command)
    }

    /// Follows the log as it grows, and ends the agent once it is to stop or has spent too much.
    fn listen(&self, log: &Spool, has_ended: &AtomicBool, end_it: &AtomicBool) -> Heard {
        let (mut heard, mut read, mut unfinished) = (Heard::default(), 0, Vec::new());
        loop {
            let is_last = has_ended.load(Ordering::Relaxed);
            let bytes = log.read(read, 1 << 20).unwrap_or_default();
            read += bytes.len() as u64;
            unfinished.extend_from_slice(&bytes);
            let takes_all = (is_last && bytes.is_empty()) || unfinished.len() > agent_logs::LONGEST_LINE;
            let whole =
                if takes_all { unfinished.len() } else { memchr::memrchr(b'\n', &unfinished).map_or(0, |end| end + 1) };
            String::from_utf8_lossy(&unfinished[..whole]).lines().for_each(|line| heard.take(line, self.console));
            unfinished.drain(..whole);

            heard.over_budget = heard.over_budget.or_else(|| self.allowance.exceeded_by(&heard.meter.usage()?));
            if heard.over_budget.is_some() || self.confinement.abandoned.load(Ordering::Relaxed) {
                end_it.store(true, Ordering::Relaxed);
            }
            match (bytes.is_empty(), is_last) {
                (true, true) => return heard,
                (true, false) => thread::sleep(BETWEEN_LOOKS),
                (false, _) => {}
            }
        }
    }
}

impl Heard {
    fn take(&mut self, line: &str, console: &Console) {
        self.meter.take(line);
        let Some(told) = agent_logs::narrate(line) else { return };
        console.agent(&told);
        for line in logs::lines(told.as_bytes()).map(|line| line.text()).filter(|line| !line.trim().is_empty()) {
            self.last_lines.push_back(words::shorten(line.trim(), 300));
            self.last_lines.drain(..self.last_lines.len().saturating_sub(LAST_LINES));
        }
    }
}

impl Allowance {
    fn exceeded_by(&self, usage: &Usage) -> Option<String> {
        let spent = Spent {
            tokens: sum([self.spent.tokens, usage.tokens()]),
            calls: sum([self.spent.calls, usage.calls]),
            ..self.spent
        };
        let over = self.budget.gauges(spent).into_iter().find(|gauge| gauge.most.is_some() && gauge.spent > gauge.most);
        let at_budget = over.map(|gauge| {
            format!("The agent was ended at the budget of {}", gauge.resource.amount(gauge.most.unwrap_or(0)))
        });
        let is_compacted = self.compactions + usage.compactions.unwrap_or(0) >= MOST_COMPACTIONS;
        at_budget.or_else(|| is_compacted.then(|| "The agent was ended at its third compaction".to_owned()))
    }
}
