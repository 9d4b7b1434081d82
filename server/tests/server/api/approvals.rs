use proofboard_api::{
    ProblemCode,
    projects::{NewTip, SetTip},
    reviews::{Approve, CloseChangeRequest, NewApproval, WithdrawApproval},
    specs::{HandOff, Reason},
};
use proofboard_domain::{
    facts::{Cause, Standing},
    gates::Code,
    policy::Preset,
    stage::Stage,
};

use crate::support::{Client, SPEC, Team, Work, revision};

#[tokio::test]
async fn the_last_missing_fact_ends_the_task_whichever_it_is() {
    let team = Team::new().await;
    let (approved_last, signed_last) = (team.task_held_in_review().await, team.task_held_in_review().await);

    approved_last.sign().await;
    approved_last.approve(&team.reviewer).await.unwrap();
    signed_last.approve(&team.reviewer).await.unwrap();
    assert_eq!(signed_last.unmet().await, [Code::ManualChecks]);
    signed_last.sign().await;

    assert_eq!([approved_last.stage().await, signed_last.stage().await], [Stage::Done; 2]);
}

#[tokio::test]
async fn an_approval_of_what_is_no_longer_on_offer_is_refused() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    let seen = task.show().await.seen.unwrap();

    task.prove(&Work::adding('b', "FREE")).await;
    let refusal = team.reviewer.call(Approve, task.id.clone(), NewApproval { seen, comment: String::new() }).await;

    assert!(refusal.unwrap_err().detail.contains("the delivered revision is now bbbbbbb"));
    assert_eq!((task.stage().await, task.approvals().await), (Stage::Review, vec![]));
}

#[tokio::test]
async fn a_new_revision_or_spec_makes_an_approval_stale_and_a_later_pass_does_not() {
    let team = Team::new().await;
    let task = team.task_held_in_review().await;
    task.approve(&team.reviewer).await.unwrap();

    task.pass_all(&team.agent, &Work::first()).await;
    assert_eq!(task.approvals().await, [Standing::Current]);

    task.prove(&Work::adding('b', "FREE")).await;
    assert_eq!(task.approvals().await, [Standing::Stale(Cause::NewRevision)]);

    task.approve(&team.reviewer).await.unwrap();
    let version = task.edit(SPEC).await.spec_version;
    team.reviewer.call(HandOff, (task.id.clone(), version), ()).await.unwrap();
    assert_eq!(task.approvals().await, [Standing::Stale(Cause::NewSpec)]);
}

#[tokio::test]
async fn an_approval_carries_over_a_rebase_and_the_checks_do_not() {
    let team = Team::new().await;
    let task = team.task_held_in_review().await;
    task.approve(&team.reviewer).await.unwrap();

    task.deliver(&Work::first().rebased('b', '1')).await.unwrap();

    assert_eq!((task.stage().await, task.approvals().await), (Stage::Verify, vec![Standing::CarriedOver]));
}

#[tokio::test]
async fn a_change_request_outlasts_pushes_and_other_peoples_approvals() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    let queue = async || team.reviewer.queue().await.len();
    task.request_changes(&team.reviewer).await;
    assert_eq!(queue().await, 0);

    task.prove(&Work::first().rebased('b', '1')).await;
    task.approve(&team.admin).await.unwrap();
    assert_eq!((task.unmet().await, queue().await), (vec![Code::ChangeRequests], 1));

    assert_eq!(task.approve(&team.reviewer).await.unwrap().stage, Stage::Done);
}

#[tokio::test]
async fn an_admin_closes_a_change_request_but_its_authors_earlier_approval_stays_withdrawn() {
    let team = Team::new().await;
    let task = team.task_held_in_review().await;
    task.approve(&team.reviewer).await.unwrap();
    task.request_changes(&team.reviewer).await;
    task.sign().await;

    let request = task.show().await.change_requests[0].id;
    team.admin
        .call(CloseChangeRequest, (task.id.clone(), request), Reason { reason: "Away".to_owned() })
        .await
        .unwrap();

    assert_eq!(task.unmet().await, [Code::Approvals]);
    assert_eq!(task.approvals().await, [Standing::Stale(Cause::ChangesRequested)]);
}

#[tokio::test]
async fn solo_an_approval_records_that_the_tip_had_moved() {
    let team = Team::new().await;
    let (behind, other) = (team.task_in_build(SPEC).await, team.task_in_review().await);
    let mut work = Work::first();
    work.position.tip = revision('9');

    behind.prove(&work).await;
    behind.approve(&team.reviewer).await.unwrap();

    let behind = behind.show().await;
    assert_eq!((behind.stage, &behind.approvals[0].approval.seen.moved_tip), (Stage::Done, &Some(revision('9'))));
    assert_eq!((other.show().await.moved_tip, behind.project.tip), (None, None));
}

#[tokio::test]
async fn in_a_team_the_agents_owner_cannot_approve_and_done_waits_for_the_tip() {
    let team = Team::with(Preset::Team).await;
    let (task, runner) = (team.task_in_review().await, team.runner("runner-1").await);
    task.reproduce(&runner, &Work::first()).await;
    runner.call(SetTip, team.project.clone(), NewTip { tip: revision('1'), replaces: None }).await.unwrap();

    assert_eq!(task.approve(&team.admin).await.unwrap_err().code, ProblemCode::Forbidden);
    task.approve(&team.reviewer).await.unwrap();
    assert_eq!(task.unmet().await, [Code::Tip]);

    let rebased = Work::first().rebased('b', '1');
    task.deliver(&rebased).await.unwrap();
    task.reproduce(&runner, &rebased).await;
    assert_eq!(task.stage().await, Stage::Done);
}

#[tokio::test]
async fn an_approval_is_withdrawn_by_its_author_alone_and_only_before_done() {
    let team = Team::new().await;
    let task = team.task_held_in_review().await;
    let withdraw = async |who: &Client| {
        let approval = task.show().await.approvals[0].approval.id;
        who.call(WithdrawApproval, (task.id.clone(), approval), Reason { reason: "Too quick".to_owned() }).await
    };
    task.approve(&team.reviewer).await.unwrap();

    assert_eq!(withdraw(&team.admin).await.unwrap_err().code, ProblemCode::Forbidden);
    withdraw(&team.reviewer).await.unwrap();
    task.sign().await;
    assert_eq!((task.unmet().await, task.approvals().await), (vec![Code::Approvals], vec![Standing::Withdrawn]));

    assert_eq!(task.approve(&team.reviewer).await.unwrap().stage, Stage::Done);
    assert_eq!(withdraw(&team.reviewer).await.unwrap_err().code, ProblemCode::Refused);
}
