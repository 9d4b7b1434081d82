//! A project's git host, and a task's pull request and issue there.

use proofboard_domain::{
    git_hosts::HostKind,
    ids::{ProjectKey, TaskId},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Acknowledged, tasks::TaskSummary};

/// The name of the commit status, for branch protection to require.
pub const STATUS_CONTEXT: &str = "proofboard";

endpoints! {
    /// Shows the project's git host, with what its webhook needs.
    ShowGitHost: GET "/projects/{project}/git-host" (ProjectKey, ()) -> Connection, needs Administer;
    /// Connects the project to a repository, once the host has accepted the token.
    ConnectGitHost: PUT "/projects/{project}/git-host" (ProjectKey, NewGitHost) -> GitHost, needs Administer;
    /// Forgets the git host and its token. The statuses that were posted stay as they are.
    DisconnectGitHost: DELETE "/projects/{project}/git-host" (ProjectKey, ()) -> Acknowledged, needs Administer;
    /// Links the task to the pull request on which its summary is kept, or removes that link.
    LinkPullRequest: PUT "/tasks/{task}/pull-request" (TaskId, PullRequestLink) -> TaskSummary, needs Work;
    /// Adds a task in Goal from an issue of the project's repository. For an issue that has a task, it gives that one.
    StartFromIssue: POST "/projects/{project}/issues" (ProjectKey, IssueLink) -> TaskSummary, needs Work;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Connection {
    pub host: Option<GitHost>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct GitHost {
    pub kind: HostKind,
    pub repository: String,
    /// Where the host sends its `push` and `pull_request` events.
    pub webhook_url: String,
    /// What it signs them with.
    pub webhook_secret: String,
    /// When the last signed event came. It is null until the webhook works.
    pub heard_at: Option<Timestamp>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct NewGitHost {
    pub kind: HostKind,
    /// The address of the repository's page.
    pub repository: String,
    /// It is never shown again.
    pub token: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct PullRequestLink {
    /// Its address or number; null removes the link.
    pub url: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct IssueLink {
    /// Its address or number.
    pub url: String,
}
