//! What a git host shows of a task: its commit status, and its summary comment.

use axum::{http::StatusCode, response::IntoResponse};
use proofboard_api::{
    git_hosts::{LinkPullRequest, PullRequestLink},
    history::Event,
    landings::{ClearanceQuery, ShowClearance},
    risks::{AddRisk, NewRisk},
};
use proofboard_domain::{facts::RiskKind, stage::Stage};

use super::mock_github::GitHub;
use crate::support::{SPEC, Team, Work, revision};

#[tokio::test]
async fn the_status_follows_the_gate_and_is_what_any_ci_is_told() {
    let team = Team::new().await;
    let (github, task, work) = (GitHub::of(&team).await, team.task_in_build(SPEC).await, Work::first());
    let agrees = async |state: &str| {
        team.dispatch().await;
        let query = ClearanceQuery { revision: "AAAAAAA".to_owned() };
        let told = team.agent.call(ShowClearance, task.id.clone(), query).await.unwrap();
        let (_, posted) = github.repository().statuses.last().unwrap().clone();
        assert_eq!((told.state.to_string().as_str(), told.open), (state, state == "success"));
        assert_eq!([&posted["state"], &posted["description"]], [state, &told.reason]);
        assert_eq!([&posted["context"], &posted["target_url"]], ["proofboard", "http://board.test/t/SHOP-1"]);
    };

    task.prove(&work).await;
    agrees("pending").await;
    task.approve(&team.reviewer).await.unwrap();
    agrees("success").await;
    task.send_back(&team.admin, Stage::Verify).await.unwrap();
    task.fail(&team.agent, &work, 1).await;
    agrees("failure").await;
}

#[tokio::test]
async fn a_revision_that_was_replaced_loses_its_success_even_if_that_answer_was_lost() {
    let team = Team::new().await;
    let (github, task) = (GitHub::of(&team).await, team.task_done().await);
    github.mock.lose_answer("/statuses/", StatusCode::BAD_GATEWAY.into_response());
    team.dispatch().await;

    task.send_back(&team.admin, Stage::Build).await.unwrap();
    task.prove(&Work::adding('b', "FREE")).await;
    team.dispatch().await;

    assert_eq!([github.states('a'), github.states('b')], [vec!["success", "pending"], vec!["pending"]]);
}

#[tokio::test]
async fn a_revision_of_two_tasks_is_cleared_only_when_both_are_done() {
    let team = Team::new().await;
    let (github, open) = (GitHub::of(&team).await, team.task_in_review().await);
    team.task_done().await;
    team.dispatch().await;
    assert_eq!(github.states('a'), ["pending"]);

    open.approve(&team.reviewer).await.unwrap();
    team.dispatch().await;

    assert_eq!(github.states('a'), ["pending", "success"]);
}

#[tokio::test]
async fn a_status_waits_for_its_commit_to_be_pushed() {
    let team = Team::new().await;
    let github = GitHub::of(&team).await;
    team.task_in_build(SPEC).await.prove(&Work::adding('c', "TEN")).await;
    assert!(team.dispatch().await[0].outcome.as_ref().unwrap().contains("does not have ccccccc yet"));

    github.repository().commits.push('c');
    github.push(&team, "work", '0', 'c').await;
    team.dispatch().await;

    assert_eq!(github.states('c'), ["pending"]);
}

#[tokio::test]
async fn a_pull_request_is_linked_by_its_head_and_has_one_comment_whatever_is_lost() {
    let team = Team::new().await;
    let github = GitHub::of(&team).await;
    github.pull_request(&team, "opened", 'a', "main").await;
    github.mock.lose_answer("POST /api/v3/repos/acme/shop/issues", StatusCode::BAD_GATEWAY.into_response());
    let (task, comments) =
        (team.task_in_review().await, || Vec::from_iter(github.repository().comments.clone().into_values()));
    team.dispatch().await;
    assert_eq!(task.show().await.pull_request, Some(format!("{}/pull/7", github.page())));
    let in_review = comments();

    task.approve(&team.reviewer).await.unwrap();
    team.retry().await;
    assert!(in_review.len() == 1 && comments().len() == 1 && comments() != in_review);

    github.repository().comments.clear();
    task.send_back(&team.admin, Stage::Verify).await.unwrap();
    team.dispatch().await;
    assert_eq!(comments().len(), 1);

    team.agent.call(LinkPullRequest, task.id.clone(), PullRequestLink { url: None }).await.unwrap();
    team.dispatch().await;
    assert_eq!(task.show().await.pull_request, None);
}

#[tokio::test]
async fn a_pull_request_that_is_linked_before_any_delivery_gets_its_comment_later_and_nothing_fails() {
    let team = Team::new().await;
    let (github, task) = (GitHub::of(&team).await, team.task_in_build(SPEC).await);

    team.agent.call(LinkPullRequest, task.id.clone(), PullRequestLink { url: Some("#7".to_owned()) }).await.unwrap();
    team.dispatch().await;

    let outbox = team.admin.get("/api/v1/projects/SHOP/outbox").await.text();
    assert!(github.repository().comments.is_empty() && !outbox.contains("could not prepare"), "{outbox}");
    task.prove(&Work::first()).await;
    team.dispatch().await;
    assert_eq!(github.repository().comments.len(), 1);
}

#[tokio::test]
async fn a_push_after_the_approval_is_pending_and_the_comment_says_that_it_is_of_another_revision() {
    let team = Team::new().await;
    let (github, task) = (GitHub::of(&team).await, team.task_done().await);
    github.pull_request(&team, "opened", 'a', "main").await;
    team.dispatch().await;

    github.pull_request(&team, "synchronize", 'b', "main").await;
    team.dispatch().await;

    assert_eq!([github.states('a'), github.states('b')], [["success"], ["pending"]]);
    assert!(github.repository().statuses[1].1["description"].as_str().unwrap().contains("Reopen the task"));
    assert!(github.repository().comments[&100].starts_with("**The head of this pull request, bbbbbbb, has not been"));
    assert_eq!(task.show().await.pull_request_head, Some(revision('b')));
    assert_eq!(task.history().await.pop(), Some(Event::PullRequestMoved { head: Some(revision('b')) }));

    task.send_back(&team.admin, Stage::Build).await.unwrap();
    task.prove(&Work::adding('b', "FREE")).await;
    team.dispatch().await;
    assert!(task.show().await.pull_request_head.is_none() && !github.repository().comments[&100].contains("The head"));
}

#[tokio::test]
async fn a_summary_of_70_000_characters_is_shortened_with_the_verdict_first_and_a_link() {
    let team = Team::new().await;
    let (github, task) = (GitHub::of(&team).await, team.task_in_review().await);
    for number in 0..70 {
        let risk = NewRisk { kind: RiskKind::Risk, text: format!("{number} {}", "wörd ".repeat(200)) };
        team.agent.call(AddRisk, task.id.clone(), risk).await.unwrap();
    }

    team.agent.call(LinkPullRequest, task.id.clone(), PullRequestLink { url: Some("#7".to_owned()) }).await.unwrap();
    team.dispatch().await;

    let comment = github.repository().comments[&100].clone();
    assert!(comment.lines().next().unwrap().contains("Review"), "{}", &comment[..200]);
    assert!(comment.contains("<http://board.test/t/SHOP-1>") && comment.contains(revision('a').short()));
}
