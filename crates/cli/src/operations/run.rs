//! `proofboard op run`. Each step is on the server before the next begins, so a crash anywhere leaves the truth or "unknown".

use std::{
    env,
    io::{self, IsTerminal},
    os::unix::ffi::OsStrExt,
    process::{Command, Stdio},
    time::Duration,
};

use proofboard_api::{
    ProblemCode,
    operations::{AddOperationStep, NewStep},
    tasks::ShowTask,
};
use proofboard_domain::{
    checks::Exit,
    facts::{Intent, Operation, OperationEntry, OperationStatus, OperationStep, Stakes},
};
use proofboard_evidence::logs;
use serde_json::json;

use super::Named;
use crate::{
    Answer, Client, Error, files,
    masking::{Secrets, Spool},
    running::{self, Confinement, Outcome, interrupts, process},
    terminal::{self, BAD, FAINT, GOOD, Text},
};

const LOOKUP_TIME: Duration = Duration::from_secs(2 * 60);
const BETWEEN_POLLS: Duration = Duration::from_secs(2);
const KEPT_BYTES: usize = 16_000;

#[derive(Debug, clap::Args)]
pub struct Run {
    #[command(flatten)]
    named: Named,
    /// A shell command that exits 0 and prints the receipt if the effect happened, and exits 1 if it did not
    #[arg(long, value_name = "COMMAND")]
    lookup: String,
    /// It costs money, so it waits for a person's approval
    #[arg(long)]
    costly: bool,
    /// It cannot be undone, so it waits for a person's approval
    #[arg(long)]
    irreversible: bool,
    /// Wait here for that approval, rather than end with the status `waiting`
    #[arg(long)]
    wait: bool,
    /// End the command after this long. Its effect is then unknown, until a lookup finds it
    #[arg(long, value_name = "TIME", default_value = "30m", value_parser = running::some_time)]
    timeout: Duration,
    /// The program, and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<std::ffi::OsString>,
}

struct Attempt<'a> {
    run: &'a Run,
    client: &'a Client,
    secrets: Secrets,
    operation: Operation,
}

impl Run {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        let Named { id, key } = &self.named;
        // A lookup cannot tell an effect that has not happened from one that is under way.
        // The name is the same however the server is addressed, and whatever the home folder.
        let name = format!("{id} {} {}", client.call::<ShowTask>(id, &())?.created_at, key.trim());
        let lock = env::temp_dir().join(format!("proofboard-operation-{}", files::name_for(&name)));
        let busy = || {
            Error::refused(
                ProblemCode::Conflict,
                format!("The operation “{key}” is running on this machine. Wait for it."),
            )
        };
        let _lock = files::try_lock(&lock)?.ok_or_else(busy)?;
        interrupts::catch()?;

        let secrets = Secrets::here(Some(client.token()));
        let intent = NewStep { key: key.clone(), step: OperationStep::Intended(self.intent(&secrets)), after: None };
        client.send_kept()?;
        let mut attempt =
            Attempt { run: &self, client, secrets, operation: client.call::<AddOperationStep>(id, &intent)? };
        let has_run = attempt.see_through()?;
        client.kept_note().iter().for_each(terminal::note);
        Ok(attempt.answer(has_run))
    }

    fn intent(&self, secrets: &Secrets) -> Intent {
        let words =
            self.command.iter().map(|word| shlex::bytes::try_quote(word.as_bytes()).unwrap_or_default().into_owned());
        let command = String::from_utf8_lossy(&words.collect::<Vec<_>>().join(&b' ')).into_owned();
        let stakes =
            [(self.irreversible, Stakes::Irreversible), (self.costly, Stakes::Costly)].into_iter().find(|it| it.0);
        Intent {
            command: secrets.mask(&command),
            lookup: secrets.mask(&self.lookup),
            stakes: stakes.map(|it| it.1).unwrap_or_default(),
        }
    }
}

impl Attempt<'_> {
    /// Returns whether the command was run.
    fn see_through(&mut self) -> Result<bool, Error> {
        use OperationStatus::*;
        if self.operation.status != Confirmed && self.operation.was_attempted() {
            // A person's word that it did not happen stands unless a lookup finds it.
            let is_settled = self.operation.status != Unknown && self.was_settled_by_a_person();
            match self.look_up()? {
                OperationStep::Unclear { .. } if is_settled => {}
                unclear @ OperationStep::Unclear { .. } => return self.record(unclear).map(|()| false),
                answer => self.record(answer)?,
            }
        }
        while self.run.wait && self.operation.status == Waiting {
            interrupts::sleep(BETWEEN_POLLS)?;
            let latest = match self.client.call::<ShowTask>(&self.run.named.id, &()) {
                Err(error) if error.is_final_no() => return Err(error),
                task => task.into_iter().flat_map(|task| task.operations).find(|it| it.id == self.operation.id),
            };
            self.operation = latest.unwrap_or_else(|| self.operation.clone());
        }
        if !matches!(self.operation.status, Ready | Failed) {
            return Ok(false);
        } else if !self.is_as_intended() {
            let taken = "Another run has given this key another command meanwhile, so nothing was run.";
            return Err(Error::refused(ProblemCode::Conflict, taken.to_owned()));
        }

        // This one is never kept for later: with no record of the attempt, the command must not start.
        self.client.send_kept()?;
        let attempt = self.step(OperationStep::Attempted, Some(self.operation.steps.len()));
        self.operation = self.client.call::<AddOperationStep>(&self.run.named.id, &attempt)?;
        let has_answered = self.execute()?;
        match self.look_up()? {
            // What was cut off may yet arrive, so only a later lookup is believed.
            OperationStep::Absent if !has_answered => {}
            answer => self.record(answer)?,
        }
        Ok(true)
    }

    fn is_as_intended(&self) -> bool {
        self.operation.intent().is_some_and(|intent| intent.does_the_same(&self.run.intent(&self.secrets)))
    }

    fn was_settled_by_a_person(&self) -> bool {
        let mut since_the_attempt =
            self.operation.steps.iter().rev().take_while(|it| it.step != OperationStep::Attempted);
        since_the_attempt.any(|entry| matches!(entry.step, OperationStep::Settled { .. }))
    }

    /// Returns whether the command ended by itself.
    fn execute(&mut self) -> Result<bool, Error> {
        let mut command = Command::new(&self.run.command[0]);
        // In a process group of its own, a command that read the terminal would be stopped.
        let input = if io::stdin().is_terminal() { Stdio::null() } else { Stdio::inherit() };
        let outcome = self.watch(command.args(&self.run.command[1..]).stdin(input), self.run.timeout)?;
        let output = end_of(&outcome.printed.log_ends.bytes);
        Text::new().indented(0, FAINT, &output).eprint();
        let answer = match outcome.exit {
            Exit::Status { code: code @ ..=128, .. } => OperationStep::Answered { code, output },
            Exit::NotRun { reason } => OperationStep::Answered { code: 127, output: reason },
            _ => return Ok(false),
        };
        self.record(answer).map(|()| true)
    }

    fn look_up(&self) -> Result<OperationStep, Error> {
        let outcome =
            self.watch(Command::new("bash").args(["-c", &self.run.lookup]).stdin(Stdio::null()), LOOKUP_TIME)?;
        let unclear = |why: String| OperationStep::Unclear { why: why.trim().to_owned() };
        Ok(match outcome.exit {
            Exit::Status { code: 0, .. } => OperationStep::Found { receipt: end_of(&outcome.printed.stdout) },
            Exit::Status { code: 1, .. } => OperationStep::Absent,
            Exit::Status { code, .. } => {
                unclear(format!("It exited with {code}. {}", end_of(&outcome.printed.log_ends.bytes)))
            }
            Exit::NotRun { reason } => unclear(reason),
            _ => unclear("It was ended before it had answered.".to_owned()),
        })
    }

    fn watch(&self, command: &mut Command, time: Duration) -> Result<Outcome, Error> {
        let log = Spool::new().map_err(files::no_temporary_file)?;
        let command = command.env("PROOFBOARD_KEY", &self.operation.key);
        process::run(command, time, &Confinement::default(), &log, &self.secrets)
    }

    /// If the server is away, the step is kept, and counts here.
    fn record(&mut self, step: OperationStep) -> Result<(), Error> {
        let Operation { id, key, mut steps, .. } = self.operation.clone();
        let sent = self.client.post::<AddOperationStep>(&self.run.named.id, &self.step(step.clone(), None))?;
        steps.extend(steps.last().map(|last| OperationEntry { step, added: last.added.clone() }));
        self.operation = sent.unwrap_or_else(|| Operation::new(id, key, steps));
        Ok(())
    }

    fn step(&self, step: OperationStep, after: Option<usize>) -> NewStep {
        NewStep { key: self.operation.key.clone(), step, after }
    }

    fn answer(&self, has_run: bool) -> Answer {
        let Operation { key, status, steps, .. } = &self.operation;
        let receipt = steps.iter().find_map(|entry| match &entry.step {
            OperationStep::Found { receipt } => Some(receipt),
            _ => None,
        });
        let is_confirmed = *status == OperationStatus::Confirmed;
        let advice = match status {
            OperationStatus::Confirmed if has_run => "",
            OperationStatus::Confirmed if !self.is_as_intended() => {
                " It had already happened, by another command, so nothing was run. Another effect needs another key."
            }
            OperationStatus::Confirmed => " It had already happened, so nothing was run.",
            OperationStatus::Unknown => {
                " That holds the gate. Run this again to look it up, or have a person settle it."
            }
            OperationStatus::Waiting => " Run this again once a person has approved it.",
            OperationStatus::Declined => " A person has refused it.",
            OperationStatus::Failed | OperationStatus::Ready => " The lookup found no effect. It may be run again.",
        };
        let mut text = Text::new();
        text.styled(if is_confirmed { GOOD } else { BAD }, format_args!("“{key}” is {status}.")).say(advice).end();
        text.indented(2, FAINT, steps.last().map_or("", |last| last.step.told().1));
        Answer::new(
            is_confirmed,
            &json!({ "status": status, "key": key, "ran": has_run, "receipt": receipt, "steps": steps }),
            text,
        )
    }
}

fn end_of(printed: &[u8]) -> String {
    let lines = logs::lines(&printed[printed.len().saturating_sub(KEPT_BYTES)..]);
    lines.map(|line| line.text()).collect::<Vec<_>>().join("\n")
}
