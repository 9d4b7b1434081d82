//! A repository on a mock of GitHub Enterprise Server, with GitHub's limits on lengths.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Json,
    http::{Method, StatusCode},
    response::{IntoResponse, Response},
};
use proofboard_api::{
    Problem,
    git_hosts::{ConnectGitHost, GitHost, NewGitHost},
};
use proofboard_domain::git_hosts::HostKind;
use serde_json::{Value, json};

use super::signature;
use crate::support::{Heard, Mock, Reply, Team, revision};

pub const TOKEN: &str = "a-token-of-the-mock";

pub struct GitHub {
    pub mock: Mock,
    repository: Arc<Mutex<Repository>>,
    secret: String,
}

#[derive(Default)]
pub struct Repository {
    /// Each as the digit of its revision.
    pub commits: String,
    pub tip: char,
    pub statuses: Vec<(char, Value)>,
    pub comments: BTreeMap<usize, String>,
    /// Number 7, and its commits.
    pull_request: Value,
    pub pulled: String,
}

impl GitHub {
    pub async fn of(team: &Team) -> Self {
        let (commits, pull_request) = ("0ab".to_owned(), pull_request("opened", 'a', "main"));
        let repository = Arc::new(Mutex::new(Repository { commits, tip: '0', pull_request, ..Default::default() }));
        let shared = repository.clone();
        let mock = Mock::start(move |heard| shared.lock().unwrap().answer(heard)).await;
        let mut github = Self { mock, repository, secret: String::new() };
        github.secret = github.connect(team, TOKEN).await.unwrap().webhook_secret;
        team.dispatch().await;
        github
    }

    pub async fn connect(&self, team: &Team, token: &str) -> Result<GitHost, Problem> {
        let new = NewGitHost { kind: HostKind::GitHub, repository: self.page(), token: token.to_owned() };
        team.admin.call(ConnectGitHost, team.project.clone(), new).await
    }

    pub fn page(&self) -> String {
        format!("{}/acme/shop", self.mock.url)
    }

    pub fn repository(&self) -> MutexGuard<'_, Repository> {
        self.repository.lock().unwrap()
    }

    pub fn states(&self, digit: char) -> Vec<String> {
        let all = self.repository().statuses.clone().into_iter().filter(|(of, _)| *of == digit);
        all.map(|(_, status)| status["state"].as_str().unwrap().to_owned()).collect()
    }

    pub async fn push(&self, team: &Team, branch: &str, before: char, after: char) {
        let (before, after) = (revision(before), revision(after));
        let push = json!({"ref": format!("refs/heads/{branch}"), "before": before, "after": after, "commits": [{"id": after}]});
        assert_eq!(self.tell(team, "push", push).await.text(), "Recorded.\n");
    }

    pub async fn pull_request(&self, team: &Team, action: &str, head: char, base: &str) {
        let pull_request = pull_request(action, head, base);
        self.repository().pull_request = pull_request.clone();
        let news = json!({"action": action.replace("merged", "closed"), "pull_request": pull_request});
        assert_eq!(self.tell(team, "pull_request", news).await.text(), "Recorded.\n");
    }

    async fn tell(&self, team: &Team, event: &str, mut news: Value) -> Reply {
        news["repository"] = json!({"full_name": "Acme/Shop"});
        self.send(team, event, "application/json", &news.to_string()).await
    }

    pub async fn send(&self, team: &Team, event: &str, kind: &str, body: &str) -> Reply {
        let host = team.nobody.with("x-github-event", event).with("content-type", kind);
        host.with("x-hub-signature-256", signature(&self.secret, body))
            .send(Method::POST, "/hooks/SHOP", body.to_owned())
            .await
    }
}

/// Number 7, from the branch `work`, after the action. `merged` is one that closes it.
fn pull_request(action: &str, head: char, base: &str) -> Value {
    let state = if matches!(action, "opened" | "synchronize") { "open" } else { "closed" };
    let (head, base) = (json!({"sha": revision(head), "ref": "work"}), json!({"ref": base}));
    json!({"number": 7, "state": state, "merged": matches!(action, "merged" | "edited"), "head": head, "base": base})
}

impl Repository {
    fn answer(&mut self, heard: &Heard) -> Response {
        let refusal = |status: u16, message| {
            (StatusCode::from_u16(status).unwrap(), Json(json!({"message": message}))).into_response()
        };
        if heard.header("authorization") != format!("Bearer {TOKEN}") {
            return refusal(401, "Bad credentials");
        }
        let text = |field: &str| heard.json()[field].as_str().unwrap().to_owned();
        let call = heard.call.replace("ACME", "acme").replace(" /api/v3/repos/acme/shop", "");
        Json(match call.split('/').collect::<Vec<_>>()[..] {
            ["GET"] => json!({"full_name": "acme/shop"}),
            ["GET", "branches", "main"] => json!({"commit": {"sha": revision(self.tip)}}),
            ["GET", "git", "commits", sha] if self.commits.contains(&sha[..1]) => json!({"sha": sha}),
            ["GET", "issues", "3"] => json!({"title": "Take <b>codes</b>", "body": "TEN takes 10% off.\r\n"}),
            ["GET", "issues", "7"] => json!({"title": "Codes", "body": null, "pull_request": {}}),
            ["GET", "pulls", "7"] => self.pull_request.clone(),
            ["GET", "pulls", "7", "commits"] => self.pulled.chars().map(|it| json!({"sha": revision(it)})).collect(),
            ["GET", "issues", "7", "comments"] => {
                self.comments.iter().map(|(id, body)| json!({"id": id, "body": body})).collect()
            }
            ["POST", "statuses", _] if text("description").chars().count() > 140 => {
                return refusal(422, "Validation Failed");
            }
            ["POST" | "PATCH", "issues", ..] if text("body").chars().count() > 65_536 => {
                return refusal(422, "Validation Failed");
            }
            ["POST", "statuses", sha] => {
                self.statuses.push((sha.chars().next().unwrap(), heard.json()));
                json!({"id": 1})
            }
            ["POST", "issues", "7", "comments"] => {
                let id = self.comments.keys().last().map_or(100, |last| last + 1);
                self.comments.insert(id, text("body"));
                json!({"id": id})
            }
            ["PATCH", "issues", "comments", id] if self.comments.contains_key(&id.parse().unwrap()) => {
                self.comments.insert(id.parse().unwrap(), text("body"));
                json!({})
            }
            _ => return refusal(404, "Not Found"),
        })
        .into_response()
    }
}
