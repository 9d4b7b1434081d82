use proofboard_api::{
    Paging,
    accounts::{AccountChange, ChangeAccount, ShowMe},
    reviews::ShowQueue,
};
use proofboard_domain::{
    accounts::Role,
    policy::{ApprovalRule, Preset},
    queue::WaitKind::{Approval, Delivery, Handoff, Proposal},
    stage::Stage,
};

use crate::support::{SPEC, Team, Work, rule};

#[tokio::test]
async fn the_queue_is_ordered_by_what_is_blocked_and_then_by_the_longest_wait() {
    let team = Team::new().await;
    team.draft(SPEC).await;
    team.draft("# Not ready").await;
    let (later, earlier) = (team.task_in_build(SPEC).await, team.task_in_review().await);
    later.prove(&Work::first()).await;
    team.task_in_build(SPEC).await.edit(&SPEC.replace("10%", "5%")).await;
    earlier.attach("notes", "A later write does not lose it its place.").await;

    let second_page = async |after| team.reviewer.call(ShowQueue, (), Paging { after, limit: Some(2) }).await.unwrap();
    let rest = second_page(second_page(None).await.next).await;

    assert_eq!(team.reviewer.queue().await, [(5, Proposal), (4, Delivery), (3, Delivery), (1, Handoff)]);
    assert_eq!((rest.items.iter().map(|it| it.card.id.number).collect::<Vec<_>>(), rest.next), (vec![3, 1], None));
    assert_eq!(team.reviewer.call(ShowMe, (), ()).await.unwrap().waiting, 4);
}

#[tokio::test]
async fn each_person_sees_only_what_they_can_decide() {
    let team = Team::with(Preset::Team).await;
    let (member, viewer) = (team.enrol("member-1", Role::Member).await, team.enrol("viewer-1", Role::Viewer).await);
    team.draft(SPEC).await;
    team.task_in_review().await.reproduce(&team.runner("runner-1").await, &Work::first()).await;

    assert_eq!(team.reviewer.queue().await, [(2, Delivery), (1, Handoff)]);
    assert_eq!(team.admin.queue().await, [(1, Handoff)], "the agent's owner may not approve");
    assert_eq!(member.queue().await, [(1, Handoff)]);
    assert_eq!((viewer.queue().await, team.agent.queue().await), (vec![], vec![]));
}

#[tokio::test]
async fn a_task_leaves_the_queue_of_whoever_has_approved_and_returns_when_that_is_stale() {
    let team = Team::new().await;
    let task = team.task_in_review().await;
    team.ask_for(vec![ApprovalRule { count: 2, ..rule(Stage::Done, &[]) }]).await.unwrap();

    task.approve(&team.reviewer).await.unwrap();
    assert_eq!((team.reviewer.queue().await, team.admin.queue().await), (vec![], vec![(1, Delivery)]));

    task.prove(&Work::adding('b', "FREE")).await;
    assert_eq!(team.reviewer.queue().await, [(1, Delivery)]);
}

#[tokio::test]
async fn a_task_that_nobody_can_approve_waits_for_the_admins() {
    let team = Team::new().await;
    team.task_in_review().await;
    team.ask_for(vec![rule(Stage::Done, &["reviewer-1"])]).await.unwrap();
    assert_eq!(team.admin.queue().await, []);

    let leave = AccountChange { active: Some(false), ..AccountChange::default() };
    team.admin.call(ChangeAccount, team.reviewer.id().await, leave).await.unwrap();

    assert_eq!(team.admin.queue().await.len(), 1);
}

#[tokio::test]
async fn a_plan_waits_for_the_people_whom_its_gate_names() {
    let team = Team::new().await;
    let task = team.draft(SPEC).await;
    task.move_to(&team.reviewer, Stage::Plan).await.unwrap();
    task.plan("1. Do it.").await;

    team.ask_for(vec![rule(Stage::Build, &["lead"]), rule(Stage::Done, &[])]).await.unwrap();

    assert_eq!((team.admin.queue().await, team.reviewer.queue().await), (vec![(1, Approval)], vec![]));
}
