//! `proofboard task block`, `cancel`, `archive` and `resume`.

use proofboard_api::tasks::{LiftHold, NewHold, SetHold, ShowTask};
use proofboard_domain::{facts::HoldKind, ids::TaskId};

use super::written;
use crate::{Answer, Client, Error, terminal::Text};

#[derive(Debug, clap::Subcommand)]
pub enum HoldCommand {
    /// Say that a task waits for something outside. Its gates are shut, and work on it may go on
    Block {
        /// The task, such as SHOP-38
        id: TaskId,
        /// Why. It is kept with the task
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
    /// As a person, say that a task will not be done
    Cancel {
        /// The task, such as SHOP-38
        id: TaskId,
        /// Why. It is kept with the task
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
    /// As a person, put a task away
    Archive {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// Undo a task's block, cancel or archive. That takes a person, except for an agent's own block
    Resume {
        /// The task, such as SHOP-38
        id: TaskId,
    },
}

impl HoldCommand {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        let (id, kind, reason) = match self {
            Self::Block { id, reason } => (id, HoldKind::Blocked, reason),
            Self::Cancel { id, reason } => (id, HoldKind::Cancelled, reason),
            Self::Archive { id } => (id, HoldKind::Archived, String::new()),
            Self::Resume { id } => return resume(client, &id),
        };
        let task = client.call::<SetHold>(&id, &NewHold { kind, reason })?;
        let news = format!("{} {id}. `proofboard task resume {id}` undoes that.", kind.title());
        Ok(Answer::yes(&task, Text::line(news)))
    }
}

fn resume(client: &Client, id: &TaskId) -> Result<Answer, Error> {
    let before = client.call::<ShowTask>(id, &())?;
    let task = client.call_based_on::<LiftHold>(Some(before.version), id, &())?;
    let news = before.hold.map_or("Nothing to do.".to_owned(), |hold| format!("{id} is no longer {}.", hold.kind));
    written(client, &task, &task, news)
}
