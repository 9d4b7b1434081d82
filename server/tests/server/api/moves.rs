use proofboard_api::{ProblemCode, history::Event, specs::HandOff};
use proofboard_domain::{
    facts::{Cause, Standing},
    gates::Code,
    ids::SpecVersion,
    stage::Stage,
};

use crate::support::{SPEC, Team, Work};

#[tokio::test]
async fn each_gate_leaves_a_checkpoint_with_the_facts_that_met_it() {
    let team = Team::new().await;
    let task = team.task_in_review().await;

    task.approve(&team.reviewer).await.unwrap();

    let mut story = String::new();
    for event in task.history().await {
        if let Event::Advanced { gate } = event {
            story += &format!("{} → {}\n", gate.from, gate.to);
            story.extend(gate.requirements.iter().map(|each| format!("  {}: {}\n", each.code, each.reason)));
        }
    }
    insta::assert_snapshot!(story);
}

#[tokio::test]
async fn a_weak_spec_cannot_be_handed_off() {
    let team = Team::new().await;
    let task = team.draft(&SPEC[..SPEC.find("2. regression").unwrap()]).await;

    let refusal = task.move_to(&team.admin, Stage::Plan).await.unwrap_err();

    assert_eq!(refusal.code, ProblemCode::GateShut);
    assert!(refusal.detail.contains("missing-regression") && refusal.detail.contains("missing-limit"));
    assert_eq!(task.show().await.handoff, None);
}

#[tokio::test]
async fn only_a_persons_own_word_hands_off_or_reopens() {
    let team = Team::new().await;
    let (draft, done) = (team.draft(SPEC).await, team.task_in_review().await);
    done.approve(&team.reviewer).await.unwrap();

    for powerless in [team.agent.clone(), team.token("lead", false).await] {
        assert_eq!(draft.move_to(&powerless, Stage::Plan).await.unwrap_err().unmet[0].code, Code::Handoff);
        assert_eq!(done.send_back(&powerless, Stage::Build).await.unwrap_err().code, ProblemCode::Forbidden);
    }
}

#[tokio::test]
async fn no_stage_is_skipped_and_a_plan_needs_a_step() {
    let team = Team::new().await;
    let task = team.draft(SPEC).await;

    assert!(task.move_to(&team.admin, Stage::Done).await.unwrap_err().detail.contains("no stage is skipped"));
    task.move_to(&team.admin, Stage::Plan).await.unwrap();
    task.plan("# Plan\n").await;

    assert_eq!(task.move_to(&team.admin, Stage::Build).await.unwrap_err().unmet[0].code, Code::Plan);
    assert_eq!(task.deliver(&Work::first()).await.unwrap_err().code, ProblemCode::Refused);
}

#[tokio::test]
async fn a_move_to_the_present_stage_changes_nothing() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    let before = task.show().await;

    task.move_to(&team.agent.with("if-match", 1), Stage::Review).await.unwrap();

    assert_eq!(task.show().await, before);
}

#[tokio::test]
async fn an_empty_delivery_stays_in_build() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;

    task.prove(&Work { diff: String::new(), ..Work::first() }).await;

    assert_eq!((task.stage().await, task.unmet().await), (Stage::Build, vec![Code::Delivery]));
}

#[tokio::test]
async fn a_move_back_needs_a_reason_and_then_new_work() {
    let team = Team::new().await;
    let (task, work) = (team.task_in_review().await, Work::first());
    assert!(task.move_to(&team.reviewer, Stage::Build).await.unwrap_err().detail.contains("needs a reason"));

    task.send_back(&team.reviewer, Stage::Build).await.unwrap();
    task.plan("1. Any other write settles the task too.").await;
    assert_eq!((task.stage().await, task.unmet().await), (Stage::Build, vec![Code::NewWork]));

    task.deliver(&work).await.unwrap();
    assert_eq!((task.stage().await, task.unmet().await), (Stage::Verify, vec![Code::NewWork]));
    task.pass_all(&team.agent, &work).await;
    assert_eq!(task.stage().await, Stage::Review);
}

#[tokio::test]
async fn back_in_goal_a_task_needs_a_new_handoff_and_an_edit_is_still_a_proposal() {
    let team = Team::new().await;
    let (moved, accepted) = (team.task_in_review().await, team.task_in_review().await);
    let weaker = SPEC.replace("10%", "1%");
    for task in [&moved, &accepted] {
        task.send_back(&team.agent, Stage::Goal).await.unwrap();
        assert!(task.edit(&weaker).await.proposal);
        assert_eq!(task.move_to(&team.agent, Stage::Plan).await.unwrap_err().unmet[0].code, Code::Handoff);
    }

    moved.move_to(&team.reviewer, Stage::Plan).await.unwrap();
    team.reviewer.call(HandOff, (accepted.id.clone(), SpecVersion(2)), ()).await.unwrap();

    let (moved, accepted) = (moved.show().await, accepted.show().await);
    assert_eq!((moved.stage, moved.spec.as_str(), moved.proposal.is_some()), (Stage::Plan, SPEC, true));
    assert_eq!((accepted.stage, accepted.spec, accepted.proposal), (Stage::Plan, weaker, None));
}

#[tokio::test]
async fn a_done_task_takes_nothing_until_it_is_reopened_and_then_needs_a_new_approval() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    task.approve(&team.reviewer).await.unwrap();
    assert!(task.deliver(&Work::adding('b', "FREE")).await.unwrap_err().detail.contains("A person can reopen it"));

    task.send_back(&team.reviewer, Stage::Review).await.unwrap();
    assert_eq!(task.unmet().await, [Code::NewWork, Code::Approvals]);
    task.prove(&Work::first()).await;

    assert_eq!((task.stage().await, task.approvals().await), (Stage::Review, vec![Standing::Stale(Cause::Reopened)]));
}
