//! A project's GitHub or Gitea: connecting to it, hearing from it, and keeping it told.

mod client;
pub mod hook;
pub mod reporting;

use proofboard_api::{
    Problem, ProblemCode,
    git_hosts::{Connection, GitHost, IssueLink, NewGitHost, PullRequestLink},
    outbox::Errand,
    tasks::TaskSummary,
};
use proofboard_domain::{
    git_hosts::{HostedRepository, spec_of_issue},
    ids::{ProjectKey, TaskId},
};
use proofboard_store::{Host, Result, Store};

use self::client::{HostApi, Issue};
use crate::{Server, api::Call, outgoing::Trouble};

pub async fn show(call: Call<ProjectKey, ()>) -> Result<Connection> {
    Ok(Connection { host: call.store.git_host(&call.path).await?.map(|host| host.shown(&call.origin())) })
}

pub async fn connect(call: Call<ProjectKey, NewGitHost>) -> Result<GitHost> {
    let (outgoing, token) = (&call.server.outgoing, call.input.token.trim());
    let repository = HostedRepository::parse(call.input.kind, &call.input.repository).map_err(invalid)?;
    outgoing.check(&repository.api()).map_err(invalid)?;
    if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(invalid("Give the token alone, as the git host shows it.".to_owned()).into());
    }
    let (api, page) = (HostApi { outgoing, repository: &repository, token }, repository.page());
    let doubts = format!("this is the repository's own page, that the host is {}", repository.kind);
    api.check_access().await.map_err(|trouble| failed(&page, &doubts, trouble))?;
    let target = call.store.project(&call.path).await?.target;
    api.tip(&target).await.map_err(|trouble| failed(&format!("the branches of {page}"), "it is there", trouble))?;
    call.store.connect_git_host(&call.write, &call.path, (repository, token.to_owned()), &call.origin()).await
}

pub async fn link_pull_request(call: Call<TaskId, PullRequestLink>) -> Result<TaskSummary> {
    let Some(given) = &call.input.url else { return call.store.link_pull_request(&call.write, &call.path, None).await };
    let host = connected(&call.store, &call.path.project).await?;
    let number = host.repository.pull_request_number(given).map_err(invalid)?;
    let url = host.repository.pull_request(number);
    let found = find_issue(&call.server, &host, number, &url).await?;
    if found.pull_request.is_none() {
        return Err(invalid(format!("#{number} is an issue, and not a pull request.")).into());
    }
    let task = call.store.link_pull_request(&call.write, &call.path, Some(url)).await?;
    call.store.ask_host(&host, Errand::PullRequest { number }).await?;
    Ok(task)
}

pub async fn start_from_issue(call: Call<ProjectKey, IssueLink>) -> Result<TaskSummary> {
    let host = connected(&call.store, &call.path).await?;
    let number = host.repository.issue_number(&call.input.url).map_err(invalid)?;
    let url = host.repository.issue(number);
    let issue = find_issue(&call.server, &host, number, &url).await?;
    if issue.pull_request.is_some() {
        return Err(invalid(format!("#{number} is a pull request, and not an issue.")).into());
    }
    let spec = spec_of_issue(&issue.title, &issue.body.unwrap_or_default());
    call.store.add_from_issue(&call.write, &call.path, &url, &spec).await
}

/// To a git host, a pull request is an issue too.
async fn find_issue(server: &Server, host: &Host, number: u32, url: &str) -> Result<Issue, Problem> {
    api_of(server, host).issue(number).await.map_err(|trouble| failed(url, "it is there", trouble))
}

async fn connected(store: &Store, project: &ProjectKey) -> Result<Host> {
    let none = || format!("{project} has no git host. An admin can connect one in its settings.");
    Ok(store.git_host(project).await?.ok_or_else(|| Problem::new(ProblemCode::Refused, none()))?)
}

fn api_of<'a>(server: &'a Server, host: &'a Host) -> HostApi<'a> {
    HostApi { outgoing: &server.outgoing, repository: &host.repository, token: &host.token }
}

fn invalid(detail: String) -> Problem {
    Problem::new(ProblemCode::Invalid, detail)
}

/// The fault is not this server's, so a client must not take it for an outage here.
fn failed(url: &str, doubts: &str, Trouble { told, status, wait }: Trouble) -> Problem {
    let next = match (status, wait) {
        (_, Some(wait)) => format!(" Its rate limit ends in {}.", humantime::format_duration(wait)),
        (Some(status), _) if status.is_client_error() || status.is_redirection() => {
            format!(" Check that {doubts}, and that the token may read it.")
        }
        _ => String::new(),
    };
    Problem::new(ProblemCode::Refused, format!("The git host did not give {url}. {told}{next}"))
}
