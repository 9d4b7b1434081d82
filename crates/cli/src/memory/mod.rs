//! `proofboard brief`, `state`, `note`, `ask` and `answer`. In a loop they need not name the task.

mod checkout;
pub(crate) mod local;

use std::{
    env,
    path::{Path, PathBuf},
};

use proofboard_api::{
    notes::{AddNote, SaveState, ShowBrief},
    questions::{AnswerQuestion, Ask, NewAnswer, NewQuestion},
    tasks::ShowTask,
};
use proofboard_domain::{
    facts::QuestionKind,
    ids::{QuestionId, TaskId},
    notes::{NoteKind, State},
    words,
};
use serde::Serialize;
use serde_json::json;

pub(crate) use self::checkout::with_checkout;
use self::local::Memory;
use crate::{Answer, Client, Error, files, git::Repository, masking::Secrets, terminal::Text};

/// Names the task of the agent that has it in its environment.
pub const TASK: &str = "PROOFBOARD_TASK";

#[derive(Debug, clap::Subcommand)]
pub enum MemoryCommand {
    /// Print all that an agent needs to take a task up
    Brief {
        /// The task, such as SHOP-38
        #[arg(env = TASK)]
        id: TaskId,
    },
    /// Rewrite where a task stands, and its next safe action
    #[command(allow_missing_positional = true)]
    State {
        /// The task [default: $PROOFBOARD_TASK]
        id: Option<TaskId>,
        /// What works and what is missing, or - for standard input
        text: String,
        /// What can safely be done next
        #[arg(long, value_name = "ACTION")]
        next: String,
    },
    /// Add to a task's progress, failures, decisions or notes
    #[command(allow_missing_positional = true)]
    Note {
        /// The task [default: $PROOFBOARD_TASK]
        id: Option<TaskId>,
        /// The text, or - for standard input
        text: String,
        /// What it is about
        #[arg(long, default_value = "fact", value_parser = crate::variant_of::<NoteKind>())]
        kind: NoteKind,
    },
    /// Block a task until a person answers a question
    #[command(allow_missing_positional = true)]
    Ask {
        /// The task [default: $PROOFBOARD_TASK]
        id: Option<TaskId>,
        /// The text, or - for standard input
        question: String,
        /// What it is about
        #[arg(long, default_value = "other", value_parser = crate::variant_of::<QuestionKind>())]
        kind: QuestionKind,
    },
    /// Answer a task's question
    Answer {
        /// The task, such as SHOP-38
        id: TaskId,
        /// The answer
        text: String,
        /// Needed if several are open
        #[arg(long, value_name = "N")]
        question: Option<QuestionId>,
    },
}

/// Where an agent's record goes.
enum Place {
    Task(Client, TaskId),
    Local(PathBuf),
}

impl MemoryCommand {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        match self {
            Self::Brief { id } => brief(&id),
            Self::State { id, text, next } => {
                let head = Repository::around(Path::new(".")).and_then(|checkout| checkout.head()).ok();
                let (place, text) = (Place::of(id)?, given(text)?);
                let state = State { text: place.masked(&text), next: place.masked(&next), head };
                match place {
                    Place::Task(client, id) => {
                        told(&client, client.post::<SaveState>(&id, &state)?, format!("Saved the state of {id}."))
                    }
                    Place::Local(path) => kept_here(&path, "Saved the state.", |memory| memory.state = Some(state)),
                }
            }
            Self::Note { id, text, kind } => {
                let (place, text) = (Place::of(id)?, given(text)?);
                let note = kind.says(place.masked(&text));
                match place {
                    Place::Task(client, id) => {
                        told(&client, client.post::<AddNote>(&id, &note)?, format!("Added it to {id}."))
                    }
                    Place::Local(path) => kept_here(&path, "Added it.", |memory| memory.notes.push(note)),
                }
            }
            Self::Ask { id, question, kind } => {
                let (place, text) = (Place::of(id)?, given(question)?);
                let question = NewQuestion { kind, text: place.masked(&text) };
                match place {
                    Place::Task(client, id) => {
                        let news = format!(
                            "{id} is blocked until a person answers. Stop here; the answer will be in the next brief."
                        );
                        told(&client, client.post::<Ask>(&id, &question)?, news)
                    }
                    Place::Local(path) => {
                        kept_here(&path, "The loop will end with this question. Stop here.", |memory| {
                            memory.question = Some(question.text)
                        })
                    }
                }
            }
            Self::Answer { id, text, question } => answer(&Client::configured()?, id, text, question),
        }
    }
}

impl Place {
    fn of(id: Option<TaskId>) -> Result<Self, Error> {
        match (id, local::path()) {
            (None, Some(path)) => Ok(Self::Local(path)),
            (id, _) => {
                let unnamed = || Error::Input(format!("Name the task first, or set {TASK}."));
                let id = id.or(own_task()?).ok_or_else(unnamed)?;
                Ok(Self::Task(Client::configured()?, id))
            }
        }
    }

    /// Agents paste what their tools printed.
    fn masked(&self, text: &str) -> String {
        let token = if let Self::Task(client, _) = self { Some(client.token()) } else { None };
        Secrets::here(token).mask(text)
    }
}

pub(crate) fn own_task() -> Result<Option<TaskId>, Error> {
    let named = env::var(TASK).ok().filter(|id| !id.is_empty());
    named.map(|id| id.parse().map_err(|cause| Error::Input(format!("{TASK}: {cause}.")))).transpose()
}

/// A task's id alone is a command whose text was forgotten.
fn given(text: String) -> Result<String, Error> {
    match text.as_str() {
        "-" => files::read_text(Path::new("-")),
        _ if text.trim().is_empty() || text.parse::<TaskId>().is_ok() => {
            Err(Error::Input("The text is missing.".to_owned()))
        }
        _ => Ok(text),
    }
}

fn brief(id: &TaskId) -> Result<Answer, Error> {
    let brief = Client::configured()?.call::<ShowBrief>(id, &())?;
    let text = with_checkout(&brief, Repository::around(Path::new(".")).ok().as_ref())?;
    let mut json = json!(brief);
    json["text"] = text.as_str().into();
    Ok(Answer::yes(&json, Text::line(text.trim_end())))
}

fn answer(client: &Client, id: TaskId, text: String, number: Option<QuestionId>) -> Result<Answer, Error> {
    let questions = client.call::<ShowTask>(&id, &())?.questions;
    let open: Vec<QuestionId> = questions.iter().filter(|it| it.answer.is_none()).map(|it| it.id).collect();
    let number = match (number, &open[..]) {
        (Some(number), _) | (None, &[number]) => number,
        (None, []) => return Err(Error::Input(format!("{id} has no open question."))),
        (None, _) => {
            return Err(Error::Input(format!(
                "{id} has the open questions {}. Name one with --question.",
                words::list(&open)
            )));
        }
    };
    let question = client.call::<AnswerQuestion>(&(id, number), &NewAnswer { text })?;
    Ok(Answer::yes(&question, Text::line(format_args!("Answered question {number}."))))
}

/// A record that is kept for later is as good as sent, and must not be made again.
fn told(client: &Client, answer: Option<impl Serialize>, news: String) -> Result<Answer, Error> {
    Ok(match answer {
        Some(answer) => Answer::yes(&answer, Text::line(news)),
        None => Answer::yes(&json!({ "kept": true }), Text::line(client.kept_note().unwrap_or(news))),
    })
}

fn kept_here(path: &Path, news: &str, change: impl FnOnce(&mut Memory)) -> Result<Answer, Error> {
    Memory::edit(path, change).map(|()| Answer::yes(&json!({ "kept": true }), Text::line(news)))
}
