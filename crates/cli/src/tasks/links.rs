//! `proofboard task split`, `link`, `unlink`, `graph` and `combine`.

use std::path::{Path, PathBuf};

use anstyle::Style;
use proofboard_api::{
    links::{AddPart, Link, NewLink, NewPart, ShowGraph, TaskGraph, Unlink},
    specs::Reason,
    tasks::{ShowTask, Task},
};
use proofboard_domain::{
    ids::{ProjectKey, TaskId},
    links::{self, LinkKind, Node, Progress},
    words,
};
use serde_json::json;

use super::{show::heading, written};
use crate::{
    Answer, Client, Error, files, parts,
    terminal::{FAINT, STRONG, Text, WARN},
};

#[derive(Debug, clap::Subcommand)]
pub enum LinkCommand {
    /// Add a part for each spec. The task waits for them, and is then proven with their work
    Split {
        /// The task, such as SHOP-38
        id: TaskId,
        /// The parts' specs, or - for standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Add them to this project [default: the task's]
        #[arg(long, value_name = "KEY")]
        project: Option<ProjectKey>,
        /// How long each should take to build, such as 20m
        #[arg(long, value_name = "TIME")]
        estimate: Option<String>,
    },
    /// Make a task wait for another that is there already
    #[command(group = clap::ArgGroup::new("other").required(true))]
    Link {
        /// The task, such as SHOP-38
        id: TaskId,
        /// It is not built before this one is Done
        #[arg(long, value_name = "ID", group = "other")]
        depends_on: Option<TaskId>,
        /// This one becomes a part of it
        #[arg(long, value_name = "ID", group = "other")]
        part: Option<TaskId>,
    },
    /// Remove a part or a dependency, as when that is cancelled
    Unlink {
        /// The task, such as SHOP-38
        id: TaskId,
        /// The part or dependency
        other: TaskId,
        /// Why. It is kept with the task
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
    /// Show a task's parts and dependencies, and the critical path through them
    Graph {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// Merge the work of a task's parts and dependencies into this checkout
    Combine {
        /// The task, such as SHOP-38
        id: TaskId,
    },
}

impl LinkCommand {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::Split { id, files, project, estimate } => {
                // All are read first, so that a slip in the last name does not leave half of them added.
                let specs = files.iter().map(|file| files::read_text(file)).collect::<Result<Vec<_>, _>>()?;
                let (mut parts, mut text) = (Vec::new(), Text::new());
                for spec in specs {
                    let new = NewPart { spec, project: project.clone(), estimate: estimate.clone() };
                    let part = client.call::<AddPart>(&id, &new).inspect_err(|_| text.eprint())?;
                    text.say(format_args!("Added {} as a part of {id}: {}", part.id, part.title)).end();
                    parts.push(part);
                }
                Ok(Answer::yes(&json!({ "id": id, "parts": parts }), text))
            }
            Self::Link { id, depends_on, part } => {
                let kind = if part.is_some() { LinkKind::Part } else { LinkKind::Dependency };
                let other = part.or(depends_on).ok_or_else(|| Error::Input("Name the other task.".to_owned()))?;
                let task = client.call::<Link>(&(id.clone(), other.clone()), &NewLink { kind })?;
                written(client, &task, &task, format!("{other} is a {kind} of {id}."))
            }
            Self::Unlink { id, other, reason } => {
                let task = client.call::<Unlink>(&(id.clone(), other.clone()), &Reason { reason })?;
                written(client, &task, &task, format!("{id} no longer waits for {other}."))
            }
            Self::Graph { id } => {
                let graph = client.call::<ShowGraph>(&id, &())?;
                Ok(Answer::yes(&graph, graph_text(&graph)))
            }
            Self::Combine { id } => combine(client, &client.call::<ShowTask>(&id, &())?),
        }
    }
}

pub fn add_part(client: &Client, id: &TaskId, new: NewPart) -> Result<Answer, Error> {
    let part = client.call::<AddPart>(id, &new)?;
    written(client, &part, &part, format!("Added {} as a part of {id}: {}", part.id, part.title))
}

fn combine(client: &Client, task: &Task) -> Result<Answer, Error> {
    let (id, parts) = (&task.id, || task.needs.iter());
    if parts().next().is_none() {
        return Err(Error::Input(format!(
            "{id} has no parts or dependencies. Add some with `proofboard task split {id} FILE…`."
        )));
    }
    let (combined, mut text) = (parts::combine(client, Path::new("."), task)?, Text::new());
    combined.merged.iter().for_each(|part| _ = text.say(format_args!("Merged {part}.")).end());
    let unfinished = links::name(parts().filter(|part| part.progress != Progress::Done));
    let next = match &combined.conflict {
        Some(conflict) => format!(
            "{} conflicts in {}. Resolve that, commit, and run this again.",
            conflict.part,
            words::list(&conflict.files)
        ),
        None if !combined.not_fetched.is_empty() => {
            format!("This repository does not have the work of {}. Fetch it.", words::list(&combined.not_fetched))
        }
        None if !unfinished.is_empty() => format!("Not Done, and so not merged: {unfinished}."),
        None => format!(
            "HEAD holds all that it waits for in this project. Once the work is done, run `proofboard verify {id}`."
        ),
    };
    text.say(next).end();
    Ok(Answer::new(
        combined.conflict.is_none() && combined.not_fetched.is_empty() && unfinished.is_empty(),
        &combined,
        text,
    ))
}

fn graph_text(TaskGraph { graph, schedule, cut, dependants, overlaps }: &TaskGraph) -> Text {
    let (mut text, mut nodes) = (Text::new(), graph.nodes.iter().collect::<Vec<&Node>>());
    nodes.sort_by_key(|node| (schedule.slots.get(&node.id).map(|slot| slot.depth), &node.id));
    for node in nodes {
        let (style, mark) = if schedule.critical_path.contains(&node.id) { (STRONG, '*') } else { (Style::new(), ' ') };
        let title = node.title.as_deref().unwrap_or("(in a project that you cannot see)");
        text.styled(style, format_args!("{mark} {}  {title}", node.id)).end();
        let after = Some(words::list(graph.needs(&node.id))).filter(|needs| !needs.is_empty());
        let after = after.map(|needs| format!(", after {needs}")).unwrap_or_default();
        text.indented(4, FAINT, &format!("{}, {}{after}", node.state(), node.time()));
    }
    text.end().say(graph.summary(schedule)).end();
    if *cut {
        text.styled(WARN, "Only the nearest 200 tasks are counted.").end();
    }
    for it in overlaps {
        text.styled(WARN, format_args!("{} and {} both change {}.", it.part, it.overlap.with, it.overlap.files()))
            .end();
    }
    if !dependants.is_empty() {
        text.say(format_args!("It is a dependency of {}.", words::list(dependants))).end();
    }
    text
}

pub fn write(text: &mut Text, task: &Task) {
    let parent = task.parent.iter().map(|parent| format!("It is a part of {parent}."));
    let needs = task.needs.iter().map(|need| format!("Its {} {} is {}.", need.kind, need.id, need.progress));
    let lines: Vec<String> = parent.chain(needs).collect();
    if !lines.is_empty() {
        heading(text, "Linked tasks".to_owned()).indented(2, Style::new(), &lines.join("\n"));
    }
}
