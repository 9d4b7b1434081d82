//! `POST /hooks/KEY`: what the git host tells. Its messages may repeat, come out of order, or never come.

use axum::{
    body::{Body, to_bytes},
    extract::{Path, State},
    http::HeaderMap,
};
use proofboard_api::{ProblemCode, outbox::Errand, projects::NewTip};
use proofboard_domain::ids::Revision;
use proofboard_store::{Host, Result, Store};
use serde::{Deserialize, de::DeserializeOwned};

use super::client::PullRequest;
use crate::{error::Failure, outgoing::signatures};

/// GitHub sends nothing larger.
const MAX_BYTES: usize = 25 << 20;

#[derive(Deserialize)]
struct Source {
    repository: Repository,
}

#[derive(Deserialize)]
struct Repository {
    full_name: String,
}

#[derive(Deserialize)]
struct Push {
    #[serde(rename = "ref")]
    reference: String,
    before: Revision,
    after: Revision,
    commits: Option<Vec<Commit>>,
}

#[derive(Deserialize)]
struct Commit {
    id: Revision,
}

#[derive(Deserialize)]
struct PullRequestNews {
    action: String,
    pull_request: PullRequest,
}

pub async fn hear(
    State(store): State<Store>,
    Path(key): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<&'static str, Failure> {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let unsigned = || {
        let detail = "This is not signed with the webhook secret of the project's git host. Its settings show that.";
        Failure::new(ProblemCode::Unauthenticated, detail)
    };
    let host = store.git_host(&key.parse().map_err(|_| unsigned())?).await?.ok_or_else(unsigned)?;
    let too_large = |_| Failure::new(ProblemCode::TooLarge, "The message was cut off, or is over the limit of 25 MiB.");
    let body = to_bytes(body, MAX_BYTES).await.map_err(too_large)?;
    if !signatures::is_signed(&host.secret, &body, header("x-hub-signature-256")) {
        tracing::warn!("a message for the git host of {} was not signed with its secret", host.project);
        return Err(unsigned());
    }
    store.note_heard(&host).await?;

    let event = header("x-github-event");
    if !matches!(event, "push" | "pull_request") {
        return Ok("Signed, and of no use here.\n");
    }
    let payload = url::form_urlencoded::parse(&body).find(|(name, _)| name == "payload");
    let payload = payload.filter(|_| header("content-type").starts_with("application/x-www-form-urlencoded"));
    let json = payload.as_ref().map_or(&body[..], |(_, json)| json.as_bytes());
    if !read::<Source>(json)?.repository.full_name.eq_ignore_ascii_case(&host.repository.name) {
        return Ok("Signed, and about another repository.\n");
    }
    let target = store.project(&host.project).await?.target;
    match event {
        "push" => pushed(&store, &host, &target, read(json)?).await?,
        _ => pull_request_changed(&store, &host, &target, read(json)?).await?,
    }
    Ok("Recorded.\n")
}

async fn pushed(store: &Store, host: &Host, target: &str, push: Push) -> Result<()> {
    let is_deletion = push.after.as_str().bytes().all(|digit| digit == b'0');
    if is_deletion {
        return Ok(());
    }
    if push.reference.strip_prefix("refs/heads/") == Some(target) {
        // The message may be an old one, so the host is asked as well.
        store.hear_of_tip(host, NewTip { tip: push.after.clone(), replaces: Some(push.before) }).await?;
        store.ask_host(host, Errand::Tip).await?;
        for revision in push.commits.iter().flatten().map(|commit| &commit.id).chain([&push.after]) {
            store.land(&host.project, revision).await?;
        }
    }
    store.hear_of_commit(host, &push.after).await
}

async fn pull_request_changed(store: &Store, host: &Host, target: &str, news: PullRequestNews) -> Result<()> {
    let PullRequestNews { action, pull_request } = news;
    store.hear_of_pull_request(host, pull_request.number, pull_request.open_head(target)).await?;
    // A later message about a merged one may name a commit that was pushed after the merge.
    if action == "closed" && pull_request.is_merged_into(target) {
        store.land(&host.project, &pull_request.head.sha).await?;
        store.ask_host(host, Errand::PullRequest { number: pull_request.number }).await?;
    }
    Ok(())
}

fn read<T: DeserializeOwned>(json: &[u8]) -> Result<T, Failure> {
    serde_json::from_slice(json)
        .map_err(|cause| Failure::new(ProblemCode::Invalid, format!("The message cannot be read: {cause}.")))
}
