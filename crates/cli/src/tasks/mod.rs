//! `proofboard task …`.

mod agents;
mod details;
mod holds;
mod links;
mod list;
mod review;
mod show;

use std::path::PathBuf;

use proofboard_api::{
    bundles::ShowSummary,
    runners::RunAgain,
    specs::{NewSpec, SaveSpec},
    tasks::{AddTask, Move, MoveTask, NewPlan, NewTask, SavePlan, ShowTask, TaskSummary},
};
use proofboard_domain::{
    ids::{PlanVersion, ProjectKey, SpecVersion, TaskId},
    stage::Stage,
};

pub(crate) use self::{
    links::add_part,
    list::{write_card, write_more},
    review::write_risk,
    show::{write_requirement, write_stage, write_standing},
};
use crate::{Answer, Client, Error, files, git_hosts, landings, terminal::Text};

pub(crate) const STAGES: [&str; 6] = ["goal", "plan", "build", "verify", "review", "done"];

#[derive(Debug, clap::Subcommand)]
pub enum TaskCommand {
    /// Add a task in Goal
    Add {
        /// Its spec, - for standard input, or the URL or #NUMBER of an issue on the project's git host
        file: PathBuf,
        /// The project, such as SHOP
        #[arg(long, value_name = "KEY")]
        project: ProjectKey,
    },
    /// List the tasks of a project, or of all
    List(list::List),
    /// Show a task's spec, criteria and plan, what its reviewers ask, and what its next gate needs
    Show {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// Sum a delivered task up in Markdown, for a pull request
    Summary {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// Save a new version of the spec. After handoff it is a proposal
    Spec {
        /// The task, such as SHOP-38
        id: TaskId,
        /// The spec, or - for standard input
        file: PathBuf,
        /// Refuse if this is no longer the latest version
        #[arg(long, value_name = "VERSION")]
        based_on: Option<SpecVersion>,
    },
    /// Save the plan
    Plan {
        /// The task, such as SHOP-38
        id: TaskId,
        /// Markdown with a list of steps, or - for standard input
        file: PathBuf,
        /// Refuse if this is no longer the latest version
        #[arg(long, value_name = "VERSION")]
        based_on: Option<PlanVersion>,
    },
    /// Move a task on through an open gate, or back with a reason
    Move {
        /// The task, such as SHOP-38
        id: TaskId,
        /// The next stage, or any earlier one
        #[arg(ignore_case = true, value_parser = crate::one_of::<Stage>(STAGES))]
        stage: Stage,
        /// Needed for a move back
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Ask a runner to check the delivered revision again
    Rerun {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// Link a task to its pull request, if the git host's webhook has not
    PullRequest(git_hosts::PullRequest),
    /// As an admin, record that a task's change is on the target, or take that back
    Landed(landings::Landed),
    /// Set a task's owner, agent, priority, labels or estimate
    Set(details::Set),
    #[command(flatten)]
    Link(links::LinkCommand),
    #[command(flatten)]
    Agent(agents::AgentCommand),
    #[command(flatten)]
    Hold(holds::HoldCommand),
}

impl TaskCommand {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::Add { file, project } => {
                match file.to_str().filter(|it| ["https://", "http://", "#"].iter().any(|start| it.starts_with(start)))
                {
                    Some(url) => git_hosts::start_from_issue(client, &project, url),
                    None => add(client, &project, files::read_text(&file)?),
                }
            }
            Self::PullRequest(link) => link.run(client),
            Self::Landed(landed) => landed.run(client),
            Self::List(list) => list.run(client),
            Self::Set(set) => set.run(client),
            Self::Link(link) => link.run(client),
            Self::Agent(agent) => agent.run(client),
            Self::Hold(hold) => hold.run(client),
            Self::Show { id } => {
                let task = client.call::<ShowTask>(&id, &())?;
                Ok(Answer::yes(&task, show::text(&task, client)))
            }
            Self::Rerun { id } => {
                let task = client.call::<RunAgain>(&id, &())?;
                written(client, &task, &task, "A runner will check it again.".to_owned())
            }
            Self::Summary { id } => {
                let summary = client.call::<ShowSummary>(&id, &())?;
                Ok(Answer::yes(&summary, Text::line(summary.markdown.trim_end())))
            }
            Self::Spec { id, file, based_on } => save_spec(client, &id, files::read_text(&file)?, based_on),
            Self::Plan { id, file, based_on } => save_plan(client, &id, files::read_text(&file)?, based_on),
            Self::Move { id, stage, reason } => {
                let before = client.call::<ShowTask>(&id, &())?;
                let task = client.call_based_on::<MoveTask>(Some(before.version), &id, &Move { to: stage, reason })?;
                let news = if before.stage == stage {
                    "Nothing to do.".to_owned()
                } else {
                    format!("Moved from {}.", before.stage)
                };
                written(client, &task, &task, news)
            }
        }
    }
}

pub(crate) fn add(client: &Client, project: &ProjectKey, spec: String) -> Result<Answer, Error> {
    let task = client.call::<AddTask>(project, &NewTask { spec })?;
    written(client, &task, &task, format!("Added {}: {}", task.id, task.title))
}

pub(crate) fn save_spec(
    client: &Client,
    id: &TaskId,
    spec: String,
    based_on: Option<SpecVersion>,
) -> Result<Answer, Error> {
    let before = client.call::<ShowTask>(id, &())?;
    let saved =
        client.call::<SaveSpec>(id, &NewSpec { spec, based_on: based_on.or(Some(before.latest_spec_version)) })?;
    let version = saved.spec_version;
    let news = if saved.proposal {
        format!("Proposed spec v{version}. Spec v{} binds until a person accepts it.", before.spec_version)
    } else if version == before.latest_spec_version {
        "The spec already says that.".to_owned()
    } else {
        format!("Saved spec v{version}.")
    };
    written(client, &saved.task, &saved, news)
}

pub(crate) fn save_plan(
    client: &Client,
    id: &TaskId,
    text: String,
    based_on: Option<PlanVersion>,
) -> Result<Answer, Error> {
    let latest = client.call::<ShowTask>(id, &())?.plan.map_or(PlanVersion(0), |plan| plan.version);
    let task = client.call::<SavePlan>(id, &NewPlan { text, based_on: based_on.or(Some(latest)) })?;
    written(client, &task, &task, "Saved the plan.".to_owned())
}

/// Says what a write did, and where it left the task.
pub(crate) fn written(
    client: &Client,
    task: &TaskSummary,
    json: &impl serde::Serialize,
    news: String,
) -> Result<Answer, Error> {
    let mut text = Text::line(news);
    write_stage(&mut text, &client.call::<ShowTask>(&task.id, &())?, client);
    Ok(Answer::yes(json, text))
}
