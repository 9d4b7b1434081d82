//! The tables of insights, from what tasks have really been through.

use proofboard_api::{
    insights::{Period, ShowInsights},
    loops::{AddAgentLog, NewAgentLog},
    tasks::{NewHold, SetHold},
};
use proofboard_domain::{accounts::Role, facts::HoldKind, insights::Topic, lessons::Cause, stage::Stage, usage::Usage};

use crate::support::{Client, SPEC, Team, TestTask, Work};

impl Team {
    /// Each row as its label and its first `figures` values.
    async fn table(&self, topic: Topic, figures: usize) -> Vec<String> {
        let insights = self.agent.call(ShowInsights, self.project.clone(), Period::default()).await.unwrap();
        let table = insights.tables.into_iter().find(|table| table.topic == topic).unwrap();
        table.rows.iter().map(|row| format!("{} {:?}", row.label, &row.values[..figures])).collect()
    }
}

async fn spend(task: &TestTask<'_>, who: &Client, session: &str, tokens: u64) {
    let usage = Usage { output_tokens: Some(tokens), ..Usage::default() };
    who.call(AddAgentLog, task.id.clone(), NewAgentLog { name: session.to_owned(), usage, stage: None }).await.unwrap();
}

#[tokio::test]
async fn only_the_first_review_counts_and_each_stay_and_wait_that_has_ended() {
    let team = Team::new().await;
    let (good, mended, _waiting) =
        (team.task_in_review().await, team.task_in_review().await, team.task_in_review().await);
    good.approve(&team.reviewer).await.unwrap();
    mended.request_changes(&team.reviewer).await;
    mended.send_back(&team.reviewer, Stage::Build).await.unwrap();
    mended.prove(&Work::adding('b', "HALF")).await;
    mended.approve(&team.reviewer).await.unwrap();
    mended.learn(&team.reviewer, Cause::SpecGap, None).await.unwrap();
    let dropped = team.draft(SPEC).await;
    team.admin
        .call(SetHold, dropped.id.clone(), NewHold { kind: HoldKind::Cancelled, reason: "No".into() })
        .await
        .unwrap();

    assert_eq!(team.table(Topic::FirstReviewByAgent, 3).await, ["agent-1 [2.0, 1.0, 50.0]"]);
    assert_eq!(team.table(Topic::FirstReviewBySize, 3).await, ["Up to 50 lines [2.0, 1.0, 50.0]"]);
    assert_eq!(team.table(Topic::FirstReviewByLevel, 3).await, ["Level 3 [2.0, 1.0, 50.0]"]);
    assert_eq!(
        team.table(Topic::TimeInStage, 1).await,
        ["Goal [3.0]", "Plan [3.0]", "Build [4.0]", "Verify [4.0]", "Review [3.0]"]
    );
    assert_eq!(team.table(Topic::Refusals, 1).await, ["Changes are requested [1.0]"]);
    assert!(team.table(Topic::Waiting, 1).await.contains(&"Deliveries [3.0]".to_owned()));
    assert!(team.table(Topic::Flow, 6).await.last().unwrap().ends_with(" [0.0, 0.0, 0.0, 0.0, 1.0, 2.0]"));
    assert_eq!(
        team.table(Topic::Failures, 4).await,
        ["Cancelled [0.0, 0.0, 0.0, 1.0]", "Rejected [1.0, 0.0, 0.0, 0.0]"]
    );
}

#[tokio::test]
async fn a_requirement_refuses_once_for_each_revision_however_often_it_is_tried() {
    let team = Team::new().await;
    let (unplanned, failing) = (team.draft(SPEC).await, team.task_in_build(SPEC).await);
    unplanned.move_to(&team.admin, Stage::Plan).await.unwrap();

    for work in [Work::first(), Work::adding('b', "HALF")] {
        unplanned.move_to(&team.agent, Stage::Build).await.unwrap_err();
        failing.deliver(&work).await.unwrap();
        failing.fail(&team.agent, &work, 1).await;
        failing.fail(&team.agent, &work, 2).await;
    }

    assert_eq!(team.table(Topic::Refusals, 1).await, ["A criterion does not pass [2.0]", "No plan [1.0]"]);
}

#[tokio::test]
async fn a_reviewing_agents_tokens_are_verification_and_a_longer_log_adds_only_its_growth() {
    let team = Team::new().await;
    let task = team.task_in_review().await;

    spend(&task, &team.agent, "building", 500).await;
    spend(&task, &team.agent, "building", 750).await;
    spend(&task, &team.enrol("agent-2", Role::Agent).await, "reviewing", 250).await;

    assert_eq!(team.table(Topic::TokensByStage, 2).await, ["Build [750.0, 75.0]", "Review [250.0, 25.0]"]);
    let csv = team.agent.get("/api/v1/projects/SHOP/insights/tokens-by-task").await;
    assert_eq!(csv.text().lines().nth(1), Some("\"SHOP-1 Take discount codes\",750,250,25"));
    assert_eq!(csv.header("content-type"), "text/csv; charset=utf-8");
    assert_eq!(
        team.agent.get("/api/v1/projects/SHOP/insights?days=0").await.problem().detail,
        "Look back 1 to 3650 days."
    );
}

#[tokio::test]
async fn a_first_revision_that_one_reviewer_approves_and_another_turns_down_is_not_approved() {
    let team = Team::new().await;
    let task = team.task_held_in_review().await;

    task.approve(&team.reviewer).await.unwrap();
    task.request_changes(&team.admin).await;

    assert_eq!(team.table(Topic::FirstReviewByAgent, 3).await, ["agent-1 [1.0, 0.0, 0.0]"]);
}
