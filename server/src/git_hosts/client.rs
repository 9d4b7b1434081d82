//! The few calls of GitHub's REST API that Proofboard makes. Gitea has the same ones.

use std::time::Duration;

use axum::http::{Method, StatusCode, header};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proofboard_api::git_hosts::STATUS_CONTEXT;
use proofboard_domain::{gates::Clearance, git_hosts::HostedRepository, ids::Revision, words};
use reqwest::{RequestBuilder, Response};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::json;

use crate::outgoing::{Outgoing, Trouble};

const MAX_ANSWER_BYTES: usize = 32 << 20;
const PAGE: usize = 100;
/// The most that Gitea gives by default.
const COMMITS_PAGE: usize = 50;

pub struct HostApi<'a> {
    pub outgoing: &'a Outgoing,
    pub repository: &'a HostedRepository,
    pub token: &'a str,
}

#[derive(Deserialize)]
pub struct Issue {
    pub title: String,
    pub body: Option<String>,
    pub pull_request: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub struct PullRequest {
    pub number: u32,
    state: String,
    merged: Option<bool>,
    pub head: Commit,
    base: Base,
}

#[derive(Deserialize)]
pub struct Commit {
    #[serde(alias = "id")]
    pub sha: Revision,
}

#[derive(Deserialize)]
struct Base {
    #[serde(rename = "ref")]
    branch: String,
}

#[derive(Deserialize)]
struct Comment {
    id: i64,
    #[serde(default)]
    body: String,
}

impl PullRequest {
    pub fn open_head(&self, target: &str) -> Option<&Revision> {
        (self.state == "open" && self.base.branch == target).then_some(&self.head.sha)
    }

    pub fn is_merged_into(&self, target: &str) -> bool {
        self.merged == Some(true) && self.base.branch == target
    }
}

impl HostApi<'_> {
    pub async fn check_access(&self) -> Result<(), Trouble> {
        #[derive(Deserialize)]
        struct Repository {
            #[serde(rename = "full_name")]
            _name: String,
        }
        self.get::<Repository>("").await.map(drop)
    }

    pub async fn tip(&self, branch: &str) -> Result<Revision, Trouble> {
        #[derive(Deserialize)]
        struct Branch {
            commit: Commit,
        }
        let parts: Vec<_> =
            branch.split('/').map(|part| utf8_percent_encode(part, NON_ALPHANUMERIC).to_string()).collect();
        let found = unless_missing(self.get::<Branch>(&format!("/branches/{}", parts.join("/"))).await)?;
        let missing = || format!("It has no branch {branch}. Push that, or change the project's target branch.").into();
        found.map(|branch| branch.commit.sha).ok_or_else(missing)
    }

    pub async fn has_commit(&self, revision: &Revision) -> Result<bool, Trouble> {
        Ok(unless_missing(self.get::<IgnoredAny>(&format!("/git/commits/{revision}")).await)?.is_some())
    }

    pub async fn issue(&self, number: u32) -> Result<Issue, Trouble> {
        self.get(&format!("/issues/{number}")).await
    }

    pub async fn pull_request(&self, number: u32) -> Result<PullRequest, Trouble> {
        self.get(&format!("/pulls/{number}")).await
    }

    /// GitHub lists no more than 250.
    pub async fn commits_of(&self, number: u32) -> Result<Vec<Revision>, Trouble> {
        let mut all = Vec::new();
        for page in 1..=5 {
            let query = format!("per_page={COMMITS_PAGE}&limit={COMMITS_PAGE}&page={page}&files=false");
            let commits: Vec<Commit> = self.get(&format!("/pulls/{number}/commits?{query}")).await?;
            all.extend(commits.into_iter().map(|commit| commit.sha));
            if all.len() != page * COMMITS_PAGE {
                break;
            }
        }
        Ok(all)
    }

    pub async fn post_status(&self, revision: &Revision, status: &Clearance, link: &str) -> Result<(), Trouble> {
        let body = json!({
            "context": STATUS_CONTEXT,
            "state": status.state,
            "description": words::shorten(&status.reason, 140),
            "target_url": link,
        });
        send::<IgnoredAny>(self.request(Method::POST, &format!("/statuses/{revision}"))?.body(body.to_string()))
            .await
            .map(drop)
    }

    /// Rewrites the comment, or adds one if it has been deleted. Returns its id.
    pub async fn keep_comment(&self, number: u32, id: Option<i64>, text: &str) -> Result<i64, Trouble> {
        let body = json!({ "body": text }).to_string();
        if let Some(id) = id {
            let edit = self.request(Method::PATCH, &format!("/issues/comments/{id}"))?.body(body.clone());
            if unless_missing(send::<IgnoredAny>(edit).await)?.is_some() {
                return Ok(id);
            }
        }
        Ok(send::<Comment>(self.request(Method::POST, &format!("/issues/{number}/comments"))?.body(body)).await?.id)
    }

    /// The first of the first thousand comments that ends in this mark.
    pub async fn find_comment(&self, number: u32, mark: &str) -> Result<Option<i64>, Trouble> {
        for page in 1..=10 {
            let all: Vec<Comment> = self.get(&format!("/issues/{number}/comments?per_page={PAGE}&page={page}")).await?;
            let found = all.iter().find(|comment| comment.body.trim_end().ends_with(mark));
            if found.is_some() || all.len() != PAGE {
                return Ok(found.map(|comment| comment.id));
            }
        }
        Ok(None)
    }

    async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Trouble> {
        send(self.request(Method::GET, path)?).await
    }

    fn request(&self, method: Method, path: &str) -> Result<RequestBuilder, Trouble> {
        let request = self.outgoing.request(method, &format!("{}{path}", self.repository.api()))?;
        let json = "application/json";
        Ok(request.bearer_auth(self.token).header(header::ACCEPT, json).header(header::CONTENT_TYPE, json))
    }
}

async fn send<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, Trouble> {
    #[derive(Deserialize)]
    struct Refusal {
        message: String,
    }
    let answer = request.send().await?;
    let (is_done, mut trouble) = (answer.status().is_success(), Trouble::of(&answer));
    let body = read(answer).await?;
    if is_done {
        let told = format!("{} That answer is not a git host's, so check the address and the kind.", trouble.told);
        return serde_json::from_slice(&body).map_err(|_| Trouble { told, ..trouble });
    }
    if let Ok(Refusal { message }) = serde_json::from_slice(&body) {
        // GitHub's secondary limit may come with no header at all.
        trouble.wait = trouble.wait.or(message.contains("rate limit").then_some(Duration::from_secs(60)));
        trouble.told = format!("{} It said: “{}”", trouble.told, words::shorten(&message, 200));
    }
    Err(trouble)
}

async fn read(mut answer: Response) -> Result<Vec<u8>, Trouble> {
    let mut body = Vec::new();
    while let Some(piece) = answer.chunk().await? {
        body.extend(piece);
        if body.len() > MAX_ANSWER_BYTES {
            return Err("Its answer is over the limit of 32 MiB.".to_owned().into());
        }
    }
    Ok(body)
}

fn unless_missing<T>(answer: Result<T, Trouble>) -> Result<Option<T>, Trouble> {
    match answer {
        Err(trouble) if trouble.status == Some(StatusCode::NOT_FOUND) => Ok(None),
        other => other.map(Some),
    }
}
