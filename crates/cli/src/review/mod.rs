//! The commands with which people review a task, and its builder answers them.

mod accept;
mod approve;
mod erase;
mod named;
mod queue;
mod waive;
mod withdraw;

use proofboard_api::{
    comments::{self, NewComment},
    reviews::{NewChangeRequest, NewSignature, RequestChanges, SignCheck},
    tasks::{ShowTask, TaskSummary},
};
use proofboard_domain::ids::{TaskId, ThreadId};

pub(crate) use self::named::NamedRevision;
use crate::{Answer, Client, Error, tasks, terminal::Text};

#[derive(Debug, clap::Subcommand)]
pub enum ReviewCommand {
    /// List what waits for you, in every project
    Queue(queue::Queue),
    /// Approve what you read. It needs a person's token made with --can-approve
    Approve(approve::Approve),
    /// Send a delivery back to its builder. It cannot be Done until you approve
    RequestChanges {
        /// The task, such as SHOP-38
        id: TaskId,
        /// The revision that you read: its hash, or the first 7 or more digits of it
        #[arg(long, value_name = "SHA")]
        revision: NamedRevision,
        /// What the builder is to change
        #[arg(long, value_name = "TEXT")]
        comment: String,
    },
    /// Take back your latest approval, even if it is stale
    Withdraw(withdraw::Withdraw),
    /// Give your word that a manual check holds
    Sign {
        /// The task, such as SHOP-38
        id: TaskId,
        /// The criterion's number
        #[arg(value_name = "N")]
        criterion: u32,
        /// The revision that you checked: its hash, or the first 7 or more digits of it
        #[arg(long, value_name = "SHA")]
        revision: NamedRevision,
    },
    /// Hand a spec off, or accept a proposal or a flag
    Accept(accept::Accept),
    /// As an admin, make an exception to one unmet requirement. It stays on show for good
    Waive(waive::Waive),
    /// Comment on a task as a whole. `@name` puts it in that person's inbox
    Comment {
        /// The task, such as SHOP-38
        id: TaskId,
        /// In Markdown
        text: String,
    },
    /// Answer a comment on a line of the diff
    Reply {
        /// The task, such as SHOP-38
        id: TaskId,
        /// The thread's number, as `task show` gives it
        thread: ThreadId,
        /// In Markdown
        text: String,
    },
    /// As an admin, erase a log, a file, a diff or a text that leaked a secret. It cannot be undone
    Erase(erase::Erase),
}

impl ReviewCommand {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::Queue(queue) => queue.run(client),
            Self::Approve(approve) => approve.run(client),
            Self::RequestChanges { id, revision, comment } => {
                let revision = revision.delivered(&client.call::<ShowTask>(&id, &())?, client)?;
                let news = format!("Requested changes to {}.", revision.short());
                decided(client, &client.call::<RequestChanges>(&id, &NewChangeRequest { revision, comment })?, news)
            }
            Self::Withdraw(withdraw) => withdraw.run(client),
            Self::Sign { id, criterion, revision } => {
                let task = client.call::<ShowTask>(&id, &())?;
                let revision = revision.delivered(&task, client)?;
                let news = format!("Signed criterion {criterion} on {}.", revision.short());
                let signature = NewSignature { criterion, spec_version: task.spec_version, revision };
                decided(client, &client.call::<SignCheck>(&id, &signature)?, news)
            }
            Self::Accept(accept) => accept.run(client),
            Self::Waive(waive) => waive.run(client),
            Self::Comment { id, text } => {
                let comment = client.call::<comments::AddComment>(&id, &NewComment { text })?;
                Ok(Answer::yes(&comment, Text::line(format_args!("Commented on {id}."))))
            }
            Self::Reply { id, thread, text } => {
                let thread = client.call::<comments::Reply>(&(id, thread), &NewComment { text })?;
                let news = format!("Replied in thread {}, on {}:{}.", thread.id, thread.place.path, thread.place.line);
                Ok(Answer::yes(&thread, Text::line(news)))
            }
            Self::Erase(erase) => erase.run(client),
        }
    }
}

fn decided(client: &Client, task: &TaskSummary, news: String) -> Result<Answer, Error> {
    tasks::written(client, task, task, news)
}
