//! `proofboard project host …`, and a task's issue and pull request.

use std::path::Path;

use proofboard_api::git_hosts::{
    ConnectGitHost, DisconnectGitHost, GitHost, IssueLink, LinkPullRequest, NewGitHost, PullRequestLink,
    STATUS_CONTEXT, ShowGitHost, StartFromIssue,
};
use proofboard_domain::{
    git_hosts::HostKind,
    ids::{ProjectKey, TaskId},
};
use serde_json::json;

use crate::{Answer, Client, Error, files, tasks, terminal::Text};

#[derive(Debug, clap::Subcommand)]
pub enum HostCommand {
    /// Connect a repository, or give it a new token. The token is read from standard input
    Connect {
        /// The project, such as SHOP
        key: ProjectKey,
        /// The address of the repository's page
        repository: String,
        /// What the host runs
        #[arg(long, default_value = "github", ignore_case = true, value_parser = crate::one_of::<HostKind>(["github", "gitea"]))]
        kind: HostKind,
    },
    /// Show the repository, and what its webhook needs
    Show {
        /// The project, such as SHOP
        key: ProjectKey,
    },
    /// Forget the repository and its token
    Disconnect {
        /// The project, such as SHOP
        key: ProjectKey,
    },
}

#[derive(Debug, clap::Args)]
pub struct PullRequest {
    /// The task, such as SHOP-38
    id: TaskId,
    /// Its address or number
    #[arg(required_unless_present = "remove")]
    url: Option<String>,
    /// Remove the link
    #[arg(long, conflicts_with = "url")]
    remove: bool,
}

impl HostCommand {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::Connect { key, repository, kind } => {
                let token = files::read_text(Path::new("-"))?;
                let host = client.call::<ConnectGitHost>(&key, &NewGitHost { kind, repository, token })?;
                Ok(Answer::yes(&host, describe(&key, &host)))
            }
            Self::Show { key } => {
                let connection = client.call::<ShowGitHost>(&key, &())?;
                let none = || Text::line(format_args!("{key} has no git host. See `proofboard project host connect`."));
                Ok(Answer::yes(&connection, connection.host.as_ref().map_or_else(none, |host| describe(&key, host))))
            }
            Self::Disconnect { key } => {
                client.call::<DisconnectGitHost>(&key, &())?;
                Ok(Answer::yes(&json!({ "host": null }), Text::line(format_args!("{key} has no git host now."))))
            }
        }
    }
}

impl PullRequest {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        let news = if self.remove { "Removed the link." } else { "Linked. Its summary is kept there." };
        Ok(Answer::yes(
            &client.call::<LinkPullRequest>(&self.id, &PullRequestLink { url: self.url })?,
            Text::line(news),
        ))
    }
}

pub(crate) fn start_from_issue(client: &Client, project: &ProjectKey, url: &str) -> Result<Answer, Error> {
    let task = client.call::<StartFromIssue>(project, &IssueLink { url: url.to_owned() })?;
    tasks::written(client, &task, &task, format!("The issue's task is {}: {}", task.id, task.title))
}

fn describe(key: &ProjectKey, host: &GitHost) -> Text {
    let GitHost { kind, repository, webhook_url, webhook_secret, heard_at } = host;
    let mut text = Text::line(format_args!("{key} is connected to {repository}."));
    text.say(format_args!(
        "On {kind}, require the status `{STATUS_CONTEXT}`, and add a webhook for pushes and pull requests:"
    ))
    .end();
    text.say(format_args!("  URL     {webhook_url}")).end().say(format_args!("  Secret  {webhook_secret}")).end();
    text.say(heard_at.map_or("Nothing has come from it yet.".to_owned(), |at| format!("It was last heard at {at}.")))
        .end();
    text
}
