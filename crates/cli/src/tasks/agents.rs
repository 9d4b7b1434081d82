//! `proofboard task start`, `stop` and `budget`, and what `task show` says of an agent's work.

use anstyle::Style;
use proofboard_api::{
    loops::{RaiseBudget, StartTask, StopTask},
    tasks::{ShowTask, Task},
};
use proofboard_domain::{budgets::Budget, ids::TaskId, spec::read_budget};
use serde_json::json;

use super::show::heading;
use crate::{
    Answer, Client, Error,
    terminal::{Text, WARN},
};

#[derive(Debug, clap::Subcommand)]
pub enum AgentCommand {
    /// Have a worker take the task
    Start {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// End the task's loop, and take back its start or claim
    Stop {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// Show what the task has spent of its budget, or raise that
    Budget {
        /// The task, such as SHOP-38
        id: TaskId,
        /// The new totals, as a spec would say them: "10 cycles, 3M tokens"
        #[arg(long, value_name = "BUDGET", value_parser = budget)]
        raise: Option<Budget>,
    },
}

impl AgentCommand {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::Start { id } => {
                let news = format!("{id} waits for `proofboard worker --project {}`.", id.project);
                Ok(Answer::yes(&client.call::<StartTask>(&id, &())?, Text::line(news)))
            }
            Self::Stop { id } => {
                let news = format!("No worker will take {id}, and a loop that is running ends within seconds.");
                Ok(Answer::yes(&client.call::<StopTask>(&id, &())?, Text::line(news)))
            }
            Self::Budget { id, raise } => {
                raise.map(|budget| client.call::<RaiseBudget>(&id, &budget)).transpose()?;
                let task = client.call::<ShowTask>(&id, &())?;
                Ok(Answer::yes(
                    &json!({ "id": id, "budget": task.budget, "spent": task.effort.spent() }),
                    Text::line(spending(&task)),
                ))
            }
        }
    }
}

fn budget(text: &str) -> Result<Budget, String> {
    Some(read_budget(text))
        .filter(|budget| *budget != Budget::default())
        .ok_or(format!("write it as “{}”", Budget::EXAMPLE))
}

fn spending(task: &Task) -> String {
    task.budget.gauges(task.effort.spent()).map(|gauge| format!("{}: {gauge}.", gauge.resource.title())).join(" ")
}

pub fn write(text: &mut Text, task: &Task) {
    if let Some(last) = task.effort.loops.last() {
        let state = last
            .ended
            .as_ref()
            .map_or("Running.".to_owned(), |it| format!("{}. {}", it.ending.cause.title(), it.ending.reason));
        heading(text, format!("Loop {}, with {}", last.id, last.agent)).indented(
            2,
            Style::new(),
            &format!("{state}\n{}", spending(task)),
        );
    }
    for question in &task.questions {
        heading(text, format!("Question {} ({})", question.id, question.kind)).indented(
            2,
            Style::new(),
            &question.text,
        );
        match &question.answer {
            Some(answer) => text.indented(2, Style::new(), &format!("{}: {}", answer.added.by.name, answer.text)),
            None => text.indented(2, WARN, &format!("A person answers with `proofboard answer {} TEXT`.", task.id)),
        };
    }
}
