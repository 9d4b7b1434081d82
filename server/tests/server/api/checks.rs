use axum::http::Method;
use proofboard_api::{
    Endpoint, ProblemCode,
    checks::{AddCheck, NewCheck},
    history::Event,
    specs::HandOff,
};
use proofboard_domain::{
    checks::{EvidenceLevel, Verdict},
    facts::Check,
    gates::Code,
    policy::Preset,
    stage::Stage,
};

use crate::support::{SPEC, Team, Work, revision};

#[tokio::test]
async fn the_server_judges_whatever_the_client_claims() {
    let team = Team::new().await;
    let (task, work) = (team.task_in_build(SPEC).await, Work::first());
    task.deliver(&work).await.unwrap();
    let mut claim = serde_json::to_value(task.run(&work, 1, 0, "not ok 1 - discount\n1..1\n").await).unwrap();
    let (url, plain) = (AddCheck::url(&task.id), claim.to_string());
    claim["verdict"] = "pass".into();
    claim["level"] = "reproduced".into();

    let refusal = team.agent.send(Method::POST, &url, claim.to_string()).await.problem();
    let check: Check = team.agent.send(Method::POST, &url, plain).await.json();

    assert!(refusal.detail.contains("This endpoint takes no"), "{refusal:?}");
    assert_eq!((check.judgement.verdict, check.level), (Verdict::Fail, EvidenceLevel::SelfRun));
    assert_eq!(task.stage().await, Stage::Verify);
}

#[tokio::test]
async fn unknown_never_counts_as_pass() {
    let team = Team::new().await;
    let (task, work) = (team.task_in_review().await, Work::first());

    let check = task.report(&team.agent, task.run(&work, 2, 0, "").await).await;

    assert_eq!((check.judgement.verdict, task.stage().await), (Verdict::Unknown, Stage::Verify));
}

#[tokio::test]
async fn a_check_counts_only_for_its_own_head_and_base() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    let mut other_base = Work::first();
    other_base.position.base = revision('1');

    for work in [Work::adding('b', "TEN"), other_base] {
        task.deliver(&work).await.unwrap();
        assert_eq!((task.stage().await, task.show().await.checks), (Stage::Verify, vec![]));
    }
    assert!(task.history().await.iter().any(|event| matches!(event, Event::Lapsed { .. })));
}

#[tokio::test]
async fn a_check_of_a_spec_that_no_longer_binds_is_refused() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    let late = task.run(&Work::first(), 3, 0, "").await;

    let version = task.edit(&SPEC.replace("10%", "20%")).await.spec_version;
    team.reviewer.call(HandOff, (task.id.clone(), version), ()).await.unwrap();

    assert_eq!(team.agent.call(AddCheck, task.id.clone(), late).await.unwrap_err().code, ProblemCode::Conflict);
    assert_eq!((task.stage().await, task.unmet().await), (Stage::Verify, vec![Code::Criteria]));
}

#[tokio::test]
async fn a_draft_is_shown_and_counts_for_no_gate() {
    let team = Team::new().await;
    let (task, work) = (team.task_in_build(SPEC).await, Work::first());
    task.deliver(&work).await.unwrap();
    task.pass(&team.agent, &work, 1).await;
    task.pass(&team.agent, &work, 2).await;

    let draft = NewCheck { uncommitted: vec!["lib/cart.sh".to_owned()], ..task.run(&work, 3, 0, "").await };
    let draft = task.report(&team.agent, draft).await;

    assert_eq!(draft.judgement.verdict, Verdict::Pass);
    assert_eq!((task.stage().await, task.show().await.draft_checks), (Stage::Verify, vec![draft]));
}

#[tokio::test]
async fn a_team_waits_for_a_runner_whose_checks_outrank_the_builders() {
    let team = Team::with(Preset::Team).await;
    let (task, work) = (team.task_in_review().await, Work::first());
    let runner = team.runner("runner-1").await;
    assert_eq!((task.stage().await, task.unmet().await), (Stage::Verify, vec![Code::Criteria, Code::Confirmation]));

    task.reproduce(&runner, &work).await;
    task.fail(&team.agent, &work, 1).await;
    assert_eq!(task.stage().await, Stage::Review);

    task.fail(&runner, &work, 2).await;
    task.pass(&team.agent, &work, 2).await;
    assert_eq!(task.stage().await, Stage::Verify);
}

#[tokio::test]
async fn a_check_can_name_only_output_that_is_stored_and_a_criterion_that_runs() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;
    let refusal = async |check| team.agent.call(AddCheck, task.id.clone(), check).await.unwrap_err().detail;
    let mut unstored = task.run(&Work::first(), 1, 0, "").await;
    unstored.run.log = "f".repeat(64).parse().unwrap();

    assert!(refusal(unstored).await.contains("Upload it first"));
    assert!(refusal(task.run(&Work::first(), 4, 0, "").await).await.contains("no runnable criterion 4"));
}
