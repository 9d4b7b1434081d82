//! `proofboard op …`.

mod run;

use anstyle::Style;
use proofboard_api::{
    ProblemCode,
    operations::{AddOperationStep, NewStep},
    tasks::ShowTask,
};
use proofboard_domain::{
    facts::{Intent, Operation, OperationStep},
    ids::TaskId,
};
use serde_json::json;

use crate::{
    Answer, Client, Error,
    terminal::{FAINT, STRONG, Text},
};

#[derive(Debug, clap::Subcommand)]
pub enum OperationCommand {
    /// Run a command that has an effect outside the repository, so that the effect happens at most once
    Run(run::Run),
    /// List a task's operations, with each step
    List {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// Let a costly or irreversible operation run, once
    Approve {
        #[command(flatten)]
        operation: Named,
        /// The intent that you have read, by its number in `op list`. Needed if there has been more than one
        #[arg(long, value_name = "N")]
        intent: Option<usize>,
    },
    /// Keep an operation from running
    Decline {
        #[command(flatten)]
        operation: Named,
        /// Why. It is kept with the task
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
    /// Say whether an operation happened, where its lookup cannot tell or is wrong
    Settle {
        #[command(flatten)]
        operation: Named,
        /// Whether it had its effect
        #[arg(long, value_name = "yes|no", hide_possible_values = true)]
        #[arg(action = clap::ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new())]
        happened: bool,
        /// How you know
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
}

#[derive(Debug, clap::Args)]
pub struct Named {
    /// The task, such as SHOP-38
    id: TaskId,
    /// Your name for the effect. The same key is the same effect
    #[arg(long)]
    key: String,
}

impl OperationCommand {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        let (Named { id, key }, step, after) = match self {
            Self::Run(run) => return run.run(client),
            Self::List { id } => {
                let operations = client.call::<ShowTask>(&id, &())?.operations;
                let mut text = if operations.is_empty() { Text::line("No operations.") } else { Text::new() };
                operations.iter().for_each(|operation| write(&mut text, operation));
                return Ok(Answer::yes(&json!({ "id": id, "operations": operations }), text));
            }
            Self::Approve { operation, intent } => {
                let steps = operation.steps_read(client, intent)?;
                (operation, OperationStep::Approved, Some(steps))
            }
            Self::Decline { operation, reason } => (operation, OperationStep::Declined { reason }, None),
            Self::Settle { operation, happened, reason } => {
                (operation, OperationStep::Settled { happened, reason }, None)
            }
        };
        let (operation, mut text) = (client.call::<AddOperationStep>(&id, &NewStep { key, step, after })?, Text::new());
        write(&mut text, &operation);
        Ok(Answer::yes(&operation, text))
    }
}

impl Named {
    /// The builder can change the command between a person's reading and their approval.
    fn steps_read(&self, client: &Client, intent: Option<usize>) -> Result<usize, Error> {
        let Self { id, key } = self;
        let all = client.call::<ShowTask>(id, &())?.operations;
        let Some(operation) = all.iter().find(|operation| operation.key == key.trim()) else { return Ok(0) };
        let (latest, command) = (operation.intents().count(), operation.intent().map_or("", |it| &it.command));
        if intent.unwrap_or(1) != latest {
            let now = format!("“{key}” is now at intent {latest}: {command}. To approve that, add --intent {latest}.");
            return Err(Error::refused(ProblemCode::Conflict, now));
        }
        Ok(operation.steps.len())
    }
}

fn write(text: &mut Text, operation: &Operation) {
    text.styled(STRONG, &operation.key).say(format_args!(" is {}.", operation.status)).end();
    let mut numbers = 1..;
    for entry in &operation.steps {
        let (what, detail) = match &entry.step {
            OperationStep::Intended(Intent { command, lookup, stakes }) => (
                format!("Intent {}, {stakes}", numbers.next().unwrap_or_default()),
                format!("{command}\nLooked up by: {lookup}"),
            ),
            other => (other.told().0, other.told().1.to_owned()),
        };
        text.indented(2, Style::new(), &format!("{what} ({}, {})", entry.added.by.name, entry.added.at))
            .indented(4, FAINT, &detail);
    }
}
