//! Parts and dependencies.

use proofboard_api::{
    Problem,
    boards::{CardQuery, ListTasks},
    links::{AddPart, Link, NewLink, NewPart, ShowGraph, Unlink},
    loops::{ClaimTask, ListStarts, StartTask, StartsQuery},
    projects::{AddProject, NewProject},
    specs::Reason,
    tasks::{ChangeDetails, DetailsChange, NewHold, SetHold, TaskSummary},
};
use proofboard_domain::{
    facts::HoldKind, gates::Code, ids::TaskId, links::LinkKind, policy::Preset, queue::WaitKind, stage::Stage,
};

use crate::support::{Client, SPEC, Team, TestTask, Work, revision};

impl<'a> TestTask<'a> {
    async fn link(&self, kind: LinkKind, other: &TaskId) -> Result<TaskSummary, Problem> {
        self.team.agent.call(Link, (self.id.clone(), other.clone()), NewLink { kind }).await
    }

    async fn split(&self, who: &Client, project: &str, estimate: &str) -> TestTask<'a> {
        let new = NewPart { spec: SPEC.to_owned(), project: project.parse().ok(), estimate: Some(estimate.to_owned()) };
        TestTask { team: self.team, id: who.call(AddPart, self.id.clone(), new).await.unwrap().id }
    }

    async fn planned(self) -> Self {
        self.move_to(&self.team.admin, Stage::Plan).await.unwrap();
        self.plan("1. Do it.").await;
        self
    }

    async fn finish(self, work: &Work) -> Self {
        let task = self.planned().await;
        task.move_to(&task.team.agent, Stage::Build).await.unwrap();
        task.prove(work).await;
        task.approve(&task.team.admin).await.unwrap();
        task
    }

    async fn status(&self) -> String {
        let cards = self.team.admin.call(ListTasks, self.id.project.clone(), CardQuery::default()).await.unwrap();
        cards.items.into_iter().find(|card| card.id == self.id).unwrap().face.status
    }

    async fn cancel(&self) {
        let hold = NewHold { kind: HoldKind::Cancelled, reason: "Not needed".to_owned() };
        self.team.admin.call(SetHold, self.id.clone(), hold).await.unwrap();
    }
}

async fn add_project(team: &Team, key: &str, private: bool) {
    let new = NewProject { key: key.parse().unwrap(), name: None, target: None, preset: Preset::Solo, private };
    team.admin.call(AddProject, (), new).await.unwrap();
}

fn holding(parts: &[char], work: Work) -> Work {
    Work { parts: parts.iter().copied().map(revision).collect(), ..work }
}

#[tokio::test]
async fn a_dependency_holds_the_gate_to_build_and_agents_until_it_is_done() {
    let team = Team::new().await;
    let (task, first) = (team.draft(SPEC).await.planned().await, team.draft(SPEC).await);
    task.link(LinkKind::Dependency, &first.id).await.unwrap();
    let starts =
        async || team.agent.call(ListStarts, team.project.clone(), StartsQuery::default()).await.unwrap().tasks;

    let refusal = task.move_to(&team.agent, Stage::Build).await.unwrap_err();
    assert_eq!(refusal.detail, "SHOP-1 cannot enter Build. It waits for its dependency SHOP-2.");
    assert_eq!(team.agent.call(ClaimTask, team.project.clone(), ()).await.unwrap().task, None);
    team.admin.call(StartTask, task.id.clone(), ()).await.unwrap();
    assert_eq!((starts().await, task.status().await.as_str()), (vec![], "Waiting for other tasks"));

    first.finish(&Work::first()).await;

    assert_eq!((starts().await, task.status().await.as_str()), (vec![task.id.clone()], "Waiting for a worker"));
}

#[tokio::test]
async fn a_cycle_is_refused_and_named_also_when_its_last_two_links_race() {
    let team = Team::new().await;
    let [a, b, c] = [team.draft(SPEC).await, team.draft(SPEC).await, team.draft(SPEC).await];
    a.link(LinkKind::Part, &b.id).await.unwrap();

    let (one, other) = tokio::join!(b.link(LinkKind::Dependency, &c.id), c.link(LinkKind::Dependency, &a.id));

    let refusal = one.as_ref().err().xor(other.as_ref().err()).unwrap();
    let way = if one.is_ok() {
        "SHOP-3 → SHOP-1 → SHOP-2 → SHOP-3."
    } else {
        "SHOP-2 → SHOP-3 → SHOP-1 → SHOP-2."
    };
    assert!(refusal.detail.ends_with(way), "{}", refusal.detail);
    assert_eq!(a.link(LinkKind::Part, &a.id).await.unwrap_err().detail, "SHOP-1 cannot wait for itself.");
    assert!(
        team.draft(SPEC)
            .await
            .link(LinkKind::Part, &b.id)
            .await
            .unwrap_err()
            .detail
            .contains("a part of SHOP-1 already")
    );
}

#[tokio::test]
async fn a_cancelled_dependency_is_in_the_queue_until_a_person_removes_it() {
    let team = Team::new().await;
    let (task, other) = (team.draft(SPEC).await.planned().await, team.draft(SPEC).await);
    task.link(LinkKind::Dependency, &other.id).await.unwrap();

    other.cancel().await;
    assert_eq!(team.reviewer.queue().await, [(1, WaitKind::Link)]);
    let reason = Reason { reason: "It is done by hand".to_owned() };
    team.reviewer.call(Unlink, (task.id.clone(), other.id.clone()), reason).await.unwrap();

    assert_eq!((team.reviewer.queue().await, task.unmet().await), (vec![], vec![]));
    assert!(task.link(LinkKind::Dependency, &other.id).await.unwrap_err().detail.contains("would wait for ever"));
}

#[tokio::test]
async fn a_parent_is_proven_on_a_revision_that_holds_its_parts_and_lapses_when_one_is_reopened() {
    let team = Team::new().await;
    let parent = team.draft(SPEC).await.planned().await;
    let first = parent.split(&team.agent, "", "").await.finish(&Work::adding('a', "A")).await;
    parent.split(&team.agent, "", "").await.finish(&Work::adding('b', "B")).await;
    assert_eq!(parent.stage().await, Stage::Plan);
    parent.move_to(&team.agent, Stage::Build).await.unwrap();

    parent.prove(&holding(&['a'], Work::adding('c', "A"))).await;
    assert_eq!((parent.unmet().await, parent.status().await.as_str()), (vec![Code::Combined], "Parts not combined"));
    let combined = holding(&['a', 'b'], Work::adding('d', "AB"));
    parent.deliver(&combined).await.unwrap();
    assert_eq!(parent.unmet().await, [Code::Criteria]);
    parent.pass_all(&team.agent, &combined).await;
    assert_eq!(parent.stage().await, Stage::Review);

    first.send_back(&team.admin, Stage::Build).await.unwrap();

    assert_eq!((parent.stage().await, parent.unmet().await), (Stage::Verify, vec![Code::Parts]));
}

#[tokio::test]
async fn a_runner_overrules_a_builder_who_says_that_a_part_is_in() {
    let team = Team::new().await;
    let parent = team.draft(SPEC).await.planned().await;
    parent.split(&team.agent, "", "").await.finish(&Work::adding('a', "A")).await;
    parent.move_to(&team.agent, Stage::Build).await.unwrap();
    let work = Work::adding('c', "C");
    parent.prove(&holding(&['a'], work.clone())).await;

    parent.reproduce(&team.runner("runner-1").await, &work).await;
    assert_eq!(parent.unmet().await, [Code::Combined]);
    parent.prove(&holding(&['a'], work)).await;

    assert_eq!((parent.stage().await, parent.unmet().await), (Stage::Verify, vec![Code::Combined]));
}

#[tokio::test]
async fn a_part_in_another_project_must_be_done_before_the_parent_is_checked_which_may_change_nothing() {
    let team = Team::new().await;
    add_project(&team, "API", false).await;
    let (parent, nothing) = (team.task_in_build(SPEC).await, Work { diff: String::new(), ..Work::first() });
    let part = parent.split(&team.agent, "API", "").await;
    parent.prove(&nothing).await;
    assert_eq!((parent.stage().await, parent.unmet().await), (Stage::Build, vec![Code::Parts]));

    part.finish(&Work::adding('b', "B")).await;
    parent.deliver(&nothing).await.unwrap();
    assert_eq!((parent.stage().await, parent.unmet().await), (Stage::Verify, vec![Code::Combined]));
    parent.pass_all(&team.agent, &nothing).await;

    assert_eq!(parent.stage().await, Stage::Review);
}

#[tokio::test]
async fn parts_of_4_and_6_minutes_and_2_of_integration_make_8_and_a_private_part_keeps_its_title() {
    let team = Team::new().await;
    add_project(&team, "VAULT", true).await;
    let parent = team.draft(SPEC).await;
    let estimate = |text: &str| DetailsChange { estimate: Some(text.to_owned()), ..DetailsChange::default() };
    team.agent.call(ChangeDetails, parent.id.clone(), estimate("2 min")).await.unwrap();
    let (short, long) =
        (parent.split(&team.agent, "", "4m").await, parent.split(&team.admin, "VAULT", "6 Minutes").await);

    let whole = team.admin.call(ShowGraph, short.id.clone(), ()).await.unwrap();
    let partial = team.agent.call(ShowGraph, short.id.clone(), ()).await.unwrap();

    assert_eq!(
        (whole.schedule.critical_seconds, whole.schedule.critical_path),
        (480, vec![long.id.clone(), parent.id.clone()])
    );
    assert_eq!((&partial.graph.nodes[2].id, &partial.graph.nodes[2].title), (&long.id, &None));
    assert_eq!(short.link(LinkKind::Dependency, &long.id).await.unwrap_err().detail, "There is no task VAULT-1.");
    assert!(
        team.agent
            .call(ChangeDetails, parent.id.clone(), estimate("4"))
            .await
            .unwrap_err()
            .detail
            .contains("with its unit")
    );
}

#[tokio::test]
async fn deliveries_side_by_side_that_change_one_file_warn_of_each_other() {
    let team = Team::new().await;
    let [one, other, parent] = [team.task_in_review().await, team.task_in_review().await, team.task_in_review().await];
    let overlaps =
        async |task: &TestTask| -> Vec<u32> { task.show().await.overlaps.iter().map(|it| it.with.number).collect() };
    assert_eq!((overlaps(&one).await, &one.show().await.overlaps[0].paths), (vec![2, 3], &vec!["codes".to_owned()]));

    parent.link(LinkKind::Part, &one.id).await.unwrap();
    other.approve(&team.reviewer).await.unwrap();
    assert_eq!((overlaps(&one).await, overlaps(&parent).await), (vec![], vec![]));
    parent.link(LinkKind::Part, &other.id).await.unwrap();

    assert_eq!(overlaps(&one).await, [2]);
    assert_eq!(team.agent.call(ShowGraph, parent.id.clone(), ()).await.unwrap().overlaps.len(), 1);
}

#[tokio::test]
async fn a_part_of_a_part_counts_once_the_proof_between_them_does_not_stand_for_it() {
    let team = Team::new().await;
    add_project(&team, "API", false).await;
    let top = team.draft(SPEC).await.planned().await;
    let middle = top.split(&team.agent, "API", "").await;
    let bottom = middle.split(&team.agent, "SHOP", "").await.finish(&Work::adding('a', "A")).await;
    let middle = middle.finish(&Work::adding('b', "B")).await;
    top.move_to(&team.agent, Stage::Build).await.unwrap();

    top.prove(&Work::adding('c', "C")).await;
    assert_eq!(top.unmet().await, [Code::Combined]);
    top.prove(&holding(&['a'], Work::adding('d', "AC"))).await;
    assert_eq!(top.stage().await, Stage::Review);

    bottom.send_back(&team.admin, Stage::Build).await.unwrap();
    bottom.cancel().await;
    assert_eq!((top.stage().await, team.admin.queue().await), (Stage::Verify, vec![(1, WaitKind::Link)]));
    team.admin.call(Unlink, (middle.id.clone(), bottom.id.clone()), Reason { reason: "No".to_owned() }).await.unwrap();
    assert_eq!(top.stage().await, Stage::Review);
}
