//! Connecting to a git host, its issues, and its limits and errors.

use axum::{Json, http::StatusCode, response::IntoResponse};
use proofboard_api::{
    git_hosts::{
        ConnectGitHost, DisconnectGitHost, IssueLink, LinkPullRequest, NewGitHost, PullRequestLink, StartFromIssue,
    },
    outbox::DispatchState,
    tasks::ShowTask,
};
use proofboard_domain::git_hosts::HostKind;
use proofboard_store::now;
use serde_json::json;

use super::mock_github::{GitHub, TOKEN};
use crate::support::Team;

#[tokio::test]
async fn a_token_is_tried_before_it_is_kept_and_is_never_shown() {
    let team = Team::new().await;
    let github = GitHub::of(&team).await;
    let secret = github.connect(&team, &format!(" {TOKEN}\n")).await.unwrap().webhook_secret;

    let refusal = github.connect(&team, "wrong").await.unwrap_err().detail;

    assert!(refusal.contains("401") && refusal.contains("Bad credentials"), "{refusal}");
    for url in
        ["/api/v1/projects/SHOP/git-host", "/api/v1/journal", "/api/v1/projects/SHOP/outbox", "/api/v1/projects/SHOP"]
    {
        let shown = team.admin.get(url).await;
        assert!(shown.status.is_success() && !shown.text().contains(TOKEN), "{url}");
        assert_eq!(shown.text().contains(&secret), url.ends_with("git-host"));
    }
    team.admin.call(DisconnectGitHost, team.project.clone(), ()).await.unwrap();
    assert_eq!(github.send(&team, "ping", "application/json", "{}").await.status, 401);
}

#[tokio::test]
async fn the_same_repository_in_other_letters_keeps_its_secret_and_a_missing_target_is_named() {
    let team = Team::new().await;
    let github = GitHub::of(&team).await;
    github.push(&team, "work", '0', 'a').await;
    let known = github.connect(&team, TOKEN).await.unwrap();
    let (repository, token) = (github.page().replace("acme", "ACME"), TOKEN.to_owned());

    let new = NewGitHost { kind: HostKind::GitHub, repository, token };
    assert_eq!(team.admin.call(ConnectGitHost, team.project.clone(), new).await.unwrap(), known);

    assert!(known.heard_at.is_some());
    github.mock.refuse("/branches/", StatusCode::NOT_FOUND.into_response());
    assert!(github.connect(&team, TOKEN).await.unwrap_err().detail.contains("It has no branch main"));
}

#[tokio::test]
async fn an_issue_becomes_one_task() {
    let team = Team::new().await;
    let github = GitHub::of(&team).await;
    let start = async |url: String| team.agent.call(StartFromIssue, team.project.clone(), IssueLink { url }).await;

    let id = start(format!("{}/issues/3#issuecomment-9", github.page())).await.unwrap().id;

    let task = team.agent.call(ShowTask, id.clone(), ()).await.unwrap();
    assert_eq!(task.spec, "# Take <b>codes</b>\n\n## Outcome\nTEN takes 10% off.\n");
    assert_eq!(
        (task.issue, start("3".to_owned()).await.unwrap().id),
        (Some(format!("{}/issues/3", github.page())), id.clone())
    );
    for (url, cause) in
        [("7", "is a pull request"), ("4", "404"), ("https://git.test/acme/shop/issues/3", "this project's repository")]
    {
        assert!(start(url.to_owned()).await.unwrap_err().detail.contains(cause), "{url}");
    }
    let link = team.agent.call(LinkPullRequest, id, PullRequestLink { url: Some("3".to_owned()) }).await;
    assert!(link.unwrap_err().detail.contains("is an issue"));
}

#[tokio::test]
async fn a_rate_limit_is_obeyed_for_the_whole_host_and_uses_up_no_try() {
    let reset = (now().0 / 1000 + 1800).to_string();
    let limits = [
        ((StatusCode::TOO_MANY_REQUESTS, [("retry-after", "600")]).into_response(), 600),
        ((StatusCode::FORBIDDEN, [("x-ratelimit-remaining", "0"), ("x-ratelimit-reset", &reset)]).into_response(), 0),
        (
            (StatusCode::FORBIDDEN, Json(json!({"message": "You have exceeded a secondary rate limit."})))
                .into_response(),
            60,
        ),
    ];
    for (answer, seconds) in limits {
        let team = Team::new().await;
        let github = GitHub::of(&team).await;
        github.mock.refuse("/statuses/", answer);
        team.task_done().await;

        let limited = team.dispatch().await.remove(0);

        let due = limited.due_at.unwrap().0;
        assert_eq!((limited.state, limited.tries), (DispatchState::Waiting, 0));
        assert!(due - limited.at.0 == seconds * 1000 || (seconds == 0 && due / 1000 >= reset.parse().unwrap()));
        let calls = github.mock.heard().len();
        github.push(&team, "main", '0', '1').await;
        team.dispatch().await;
        assert_eq!(github.mock.heard().len(), calls);
        team.retry().await;
        assert_eq!(github.states('a'), ["success"]);
    }
}

#[tokio::test]
async fn an_error_is_logged_in_the_hosts_words_and_tried_again() {
    for (status, message) in
        [(403, "Resource not accessible"), (422, "maximum number of statuses"), (500, "Server Error")]
    {
        let team = Team::new().await;
        let github = GitHub::of(&team).await;
        github.mock.refuse(
            "/statuses/",
            (StatusCode::from_u16(status).unwrap(), Json(json!({"message": message}))).into_response(),
        );
        team.task_done().await;

        let failed = team.dispatch().await.remove(0);

        assert!(failed.tries == 1 && failed.outcome.unwrap().contains(message));
        assert_eq!(
            (team.retry().await[0].state, github.states('a')),
            (DispatchState::Sent, vec!["success".to_owned()])
        );
    }
}
