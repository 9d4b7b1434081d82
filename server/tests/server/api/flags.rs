use proofboard_api::{
    reviews::{AcceptFlag, Approve, NewApproval},
    specs::Reason,
};
use proofboard_domain::{
    facts::{Cause, Standing},
    flags::FlagCode,
    gates::Code,
    stage::Stage,
};

use crate::support::{SPEC, Team, TestTask, Work, revision};

#[tokio::test]
async fn a_base_that_is_not_the_merge_base_holds_done_until_a_person_accepts_it() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;
    let mut work = Work::first();
    work.position.base = revision('1');
    task.prove(&work).await;
    task.prove(&work).await;
    task.approve(&team.reviewer).await.unwrap();
    assert_eq!((flags(&task).await, task.unmet().await), (vec![FlagCode::BaseChosen], vec![Code::Flags]));

    let flag = (task.id.clone(), task.show().await.flags[0].id);
    let accept =
        async |reason: &str| team.reviewer.call(AcceptFlag, flag.clone(), Reason { reason: reason.into() }).await;

    assert_eq!(accept(" ").await.unwrap_err().detail, "This needs a reason.");
    assert_eq!(accept("Done on main").await.unwrap().stage, Stage::Done);
}

#[tokio::test]
async fn a_pass_after_a_failure_on_one_revision_is_flaky_whatever_comes_between() {
    let team = Team::new().await;
    let (task, work) = (team.task_held_in_review().await, Work::first());
    task.approve(&team.reviewer).await.unwrap();

    task.fail(&team.agent, &work, 2).await;
    task.report(&team.agent, task.run(&work, 2, 0, "").await).await;
    task.deliver(&Work::adding('b', "TEN")).await.unwrap();
    task.prove(&work).await;

    assert_eq!(flags(&task).await, [FlagCode::Flaky]);
    assert_eq!(task.approvals().await, [Standing::Stale(Cause::NewFlag)]);
}

#[tokio::test]
async fn a_failure_that_a_new_revision_mends_is_not_flaky() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;
    task.deliver(&Work::first()).await.unwrap();
    task.fail(&team.agent, &Work::first(), 1).await;

    task.prove(&Work::adding('b', "TEN, mended")).await;

    assert_eq!((task.stage().await, flags(&task).await), (Stage::Review, vec![]));
}

#[tokio::test]
async fn an_approval_that_did_not_see_a_flag_is_refused() {
    let team = Team::new().await;
    let (task, work) = (team.task_in_review().await, Work::first());
    let seen = task.show().await.seen.unwrap();
    task.fail(&team.agent, &work, 1).await;
    task.pass(&team.agent, &work, 1).await;

    let refusal = team.reviewer.call(Approve, task.id.clone(), NewApproval { seen, comment: String::new() }).await;

    assert!(refusal.unwrap_err().detail.contains("a new flag was raised"));
}

async fn flags(task: &TestTask<'_>) -> Vec<FlagCode> {
    task.show().await.flags.iter().map(|flag| flag.sign.code).collect()
}
