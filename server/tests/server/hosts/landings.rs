//! What a git host's webhooks do: they move the tip, and say what has landed.

use axum::http::Method;
use proofboard_api::{
    boards::{Card, CardQuery, ListTasks},
    landings::WithdrawLanding,
    links::{Link, NewLink},
    projects::ShowProject,
    specs::Reason,
};
use proofboard_domain::{
    gates::Code,
    links::LinkKind,
    policy::{Policy, Preset},
    stage::Stage,
};
use serde_json::json;

use super::{mock_github::GitHub, signature};
use crate::support::{SPEC, Team, Work, revision};

async fn card(team: &Team) -> Card {
    team.agent.call(ListTasks, team.project.clone(), CardQuery::default()).await.unwrap().items.remove(0)
}

#[tokio::test]
async fn a_done_task_that_is_squash_merged_has_landed_and_is_not_stale() {
    let team = Team::new().await;
    let (github, task) = (GitHub::of(&team).await, team.task_done().await);
    assert_eq!(card(&team).await.face.landed, Some(false));

    github.push(&team, "main", '0', '1').await;
    github.pull_request(&team, "merged", 'a', "main").await;
    let once = task.history().await;
    github.pull_request(&team, "merged", 'a', "main").await;

    let card = card(&team).await;
    assert_eq!((card.stage, card.face.landed, card.face.stale, card.moved_tip), (Stage::Done, Some(true), false, None));
    assert_eq!(task.history().await, once);
}

#[tokio::test]
async fn only_the_merge_of_that_very_revision_into_the_target_is_a_landing() {
    let team = Team::new().await;
    let (github, task) = (GitHub::of(&team).await, team.task_in_build(SPEC).await);
    task.prove(&Work::adding('b', "FREE")).await;
    task.approve(&team.reviewer).await.unwrap();

    // An old pull request from the same branch; news of it since a later push; another base; closed unmerged.
    for (action, head, base) in
        [("merged", 'a', "main"), ("edited", 'b', "main"), ("merged", 'b', "next"), ("closed", 'b', "main")]
    {
        github.pull_request(&team, action, head, base).await;
    }
    github.push(&team, "work", 'a', 'b').await;
    assert_eq!(task.show().await.landing, None);

    github.push(&team, "main", '0', 'b').await;
    assert_eq!(task.show().await.landing.unwrap().by.name.as_str(), "Proofboard");
}

#[tokio::test]
async fn a_merged_pull_request_lands_each_task_among_its_commits() {
    let team = Team::new().await;
    let (github, part, other) = (GitHub::of(&team).await, team.task_done().await, team.task_in_build(SPEC).await);
    other.prove(&Work::adding('c', "HALF")).await;
    github.repository().pulled = "ab".to_owned();

    github.pull_request(&team, "merged", 'b', "main").await;
    team.dispatch().await;

    assert_eq!([part.show().await.landing.is_some(), other.show().await.landing.is_some()], [true, false]);
}

#[tokio::test]
async fn pushes_that_repeat_or_come_out_of_order_leave_the_tip_where_the_host_has_it() {
    let team = Team::new().await;
    let github = GitHub::of(&team).await;
    github.repository().tip = '2';

    for (before, after) in [('1', '2'), ('0', '1'), ('0', '1'), ('2', '0')] {
        github.push(&team, "main", before, after).await;
    }
    team.dispatch().await;

    assert_eq!(team.agent.call(ShowProject, team.project.clone(), ()).await.unwrap().tip, Some(revision('2')));
}

#[tokio::test]
async fn a_message_counts_only_if_it_is_signed_and_about_this_repository() {
    let team = Team::new().await;
    let (github, task) = (GitHub::of(&team).await, team.task_done().await);
    let push = |name| {
        json!({"ref": "refs/heads/main", "before": revision('0'), "after": revision('a'), "repository": {"full_name": name}}).to_string()
    };

    for signed in [String::new(), signature("a guess", &push("acme/shop"))] {
        let stranger = team.nobody.with("x-github-event", "push").with("x-hub-signature-256", signed);
        assert_eq!(stranger.send(Method::POST, "/hooks/SHOP", push("acme/shop")).await.status, 401);
    }
    github.send(&team, "push", "application/json", &push("acme/fork")).await;
    assert_eq!(github.send(&team, "push", "application/json", "{").await.status, 400);
    let huge = team.nobody.send(Method::POST, "/hooks/SHOP", vec![b' '; 26 << 20]).await;
    assert!(huge.problem().detail.contains("limit of 25 MiB"));
    assert_eq!(task.show().await.landing, None);

    let form = serde_urlencoded::to_string([("payload", push("acme/shop"))]).unwrap();
    github.send(&team, "push", "application/x-www-form-urlencoded", &form).await;
    assert!(task.show().await.landing.is_some());
}

#[tokio::test]
async fn a_project_can_have_dependants_wait_for_the_landing_and_again_when_that_is_withdrawn() {
    let team = Team::new().await;
    team.adopt(Policy { wait_for_landing: true, ..Preset::Solo.into() }).await.unwrap();
    let (github, first, second) = (GitHub::of(&team).await, team.task_done().await, team.draft(SPEC).await);
    team.agent.call(Link, (second.id.clone(), first.id.clone()), NewLink { kind: LinkKind::Dependency }).await.unwrap();
    second.move_to(&team.admin, Stage::Plan).await.unwrap();
    second.plan("1. Do it.").await;
    assert_eq!((second.unmet().await, card(&team).await.face.waits), (vec![Code::Dependencies], true));

    github.pull_request(&team, "merged", 'a', "main").await;
    assert_eq!((second.unmet().await, card(&team).await.face.waits), (vec![], false));

    let withdraw =
        async || team.admin.call(WithdrawLanding, first.id.clone(), Reason { reason: "Force-pushed".to_owned() }).await;
    withdraw().await.unwrap();
    assert_eq!((second.unmet().await, card(&team).await.face.waits), (vec![Code::Dependencies], true));
    assert_eq!(withdraw().await.unwrap_err().detail, "No landing of SHOP-1 is recorded.");

    github.push(&team, "main", '0', 'a').await;
    assert_eq!(team.store.audit(false).await.unwrap().problems, [""; 0]);
    second.move_to(&team.agent, Stage::Build).await.unwrap();
}
