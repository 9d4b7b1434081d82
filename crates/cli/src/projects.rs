//! `proofboard project …`.

use proofboard_api::{
    Paging,
    projects::{AddProject, ListProjects, NewProject, Project},
};
use proofboard_domain::{ids::ProjectKey, policy::Preset};
use serde_json::json;

use crate::{
    Answer, Client, Error,
    git_hosts::HostCommand,
    policies::PolicyCommand,
    terminal::{STRONG, Text},
    webhooks::{Outbox, WebhookCommand},
};

#[derive(Debug, clap::Subcommand)]
pub enum ProjectCommand {
    /// Add a project
    Add {
        /// Starts each task's id, such as SHOP
        key: ProjectKey,
        /// What the pages call it [default: the key]
        #[arg(long)]
        name: Option<String>,
        /// The branch that work is merged into [default: main]
        #[arg(long, value_name = "BRANCH")]
        target: Option<String>,
        /// `solo` takes the builder's checks; `team` wants a runner's, and an independent approver
        #[arg(long, default_value_t, value_parser = crate::variant_of::<Preset>())]
        preset: Preset,
        /// Only its listed members and the server's admins can see it
        #[arg(long)]
        private: bool,
    },
    /// List the projects
    List,
    /// Keep a project's policy in a file
    #[command(subcommand)]
    Policy(PolicyCommand),
    /// Connect a project to its repository on GitHub or Gitea
    #[command(subcommand)]
    Host(HostCommand),
    /// Have a project's news posted to Slack or any URL
    #[command(subcommand)]
    Webhook(WebhookCommand),
    /// List what was sent to a project's git host and webhooks, and what waits
    Outbox(Outbox),
}

impl ProjectCommand {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::Add { key, name, target, preset, private } => {
                let project = client.call::<AddProject>(&(), &NewProject { key, name, target, preset, private })?;
                let Project { key, target, .. } = &project;
                let next = format!("Add a task with `proofboard task add goal.md --project {key}`.");
                Ok(Answer::yes(
                    &project,
                    Text::line(format_args!("Added {key}, a {preset} project on {target}. {next}")),
                ))
            }
            Self::List => list(client),
            Self::Policy(policy) => policy.run(client),
            Self::Host(host) => host.run(client),
            Self::Webhook(webhook) => webhook.run(client),
            Self::Outbox(outbox) => outbox.run(client),
        }
    }
}

fn list(client: &Client) -> Result<Answer, Error> {
    let projects = crate::client::every(|after| client.call::<ListProjects>(&(), &Paging::after(after)))?;
    let mut text = if projects.is_empty() {
        Text::line("No projects yet. Add one with `proofboard project add KEY`.")
    } else {
        Text::new()
    };
    for Project { key, name, target, private, policy, .. } in &projects {
        let private = if *private { ", private" } else { "" };
        text.styled(STRONG, format_args!("{key:10}"))
            .say(format_args!("  {name} ({}, on {target}{private})", policy.preset))
            .end();
    }
    Ok(Answer::yes(&json!({ "projects": projects }), text))
}
