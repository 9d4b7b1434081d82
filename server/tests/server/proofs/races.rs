//! The same moment on two servers that share a database.

use proofboard_api::{
    deliveries::Deliver,
    history::Event,
    loops::ClaimTask,
    reviews::{Approve, NewApproval},
    runners::{JobWish, TakeJob},
    tasks::{AddTask, NewTask},
};
use proofboard_domain::{accounts::Role, policy::Preset, stage::Stage};

use super::size;
use crate::support::{Client, Replica, SPEC, Team, Work};

struct Pair([Replica; 2]);

impl Pair {
    fn of(team: &Team) -> Self {
        Self([(); 2].map(|()| Replica::start(&team.storage, &[])))
    }

    fn for_each(&self, clients: [&Client; 2]) -> [Client; 2] {
        [0, 1].map(|side| clients[side].through(self.0[side].router.clone()))
    }
}

fn rounds() -> u64 {
    size(5, 100)
}

#[tokio::test(flavor = "multi_thread")]
async fn an_approval_racing_a_new_delivery_never_ends_the_task_on_the_unread_revision() {
    let team = Team::new().await;
    let (pair, other) = (Pair::of(&team), Work::adding('b', "FREE"));
    let [reviewer, agent] = pair.for_each([&team.reviewer, &team.agent]);
    for _ in 0..rounds() {
        let task = team.task_in_review().await;
        let approval = NewApproval { seen: task.show().await.seen.unwrap(), comment: String::new() };
        let delivery = task.offer(&other).await;

        let (delivered, approved) = tokio::join!(
            agent.call(Deliver, task.id.clone(), delivery),
            reviewer.call(Approve, task.id.clone(), approval)
        );

        let task = task.show().await;
        let wanted = if approved.is_ok() {
            (Stage::Done, Work::first().position)
        } else {
            (Stage::Verify, other.position.clone())
        };
        assert_eq!(approved.err().xor(delivered.err()).map(|lost| lost.status), Some(409));
        assert_eq!((task.stage, task.delivery.unwrap().position), wanted);
    }
    team.assert_intact().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn of_two_moves_from_one_version_one_is_made() {
    let team = Team::new().await;
    let pair = Pair::of(&team);
    for _ in 0..rounds() {
        let task = team.task_in_build(SPEC).await;
        let version = task.show().await.version;
        let [one, other] = pair.for_each([&team.admin, &team.reviewer]).map(|it| it.with("if-match", version));

        let (to_plan, to_goal) = tokio::join!(task.send_back(&one, Stage::Plan), task.send_back(&other, Stage::Goal));

        assert!(to_plan.as_ref().err().xor(to_goal.as_ref().err()).unwrap().code.status().is_client_error());
        assert_eq!(task.stage().await, to_plan.or(to_goal).unwrap().stage);
        assert_eq!(task.history().await.iter().filter(|it| matches!(it, Event::SentBack { .. })).count(), 1);
    }
    team.assert_intact().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_task_goes_to_one_agent_and_its_job_to_one_runner() {
    let team = Team::with(Preset::Team).await;
    let pair = Pair::of(&team);
    let agents = pair.for_each([&team.agent, &team.enrol("agent-2", Role::Agent).await]);
    let runners = pair.for_each([&team.runner("runner-1").await, &team.runner("runner-2").await]);
    let claim =
        async |side: usize| agents[side].call(ClaimTask, team.project.clone(), ()).await.unwrap().task.map(|it| it.id);
    let lease = async |side: usize| {
        let wish = JobWish { seconds: 600, skip: Vec::new() };
        runners[side].call(TakeJob, team.project.clone(), wish).await.unwrap().leased.map(|it| it.task)
    };
    for _ in 0..rounds() {
        let task = team.task_in_build(SPEC).await;

        let (one, other) = tokio::join!(claim(0), claim(1));
        assert_eq!(one.xor(other), Some(task.id.clone()));

        task.deliver(&Work::first()).await.unwrap();
        let (one, other) = tokio::join!(lease(0), lease(1));
        assert_eq!(one.xor(other), Some(task.id));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn one_idempotency_key_on_two_servers_makes_one_task() {
    let team = Team::new().await;
    let pair = Pair::of(&team);
    for round in 1..=rounds() {
        let agents = pair.for_each([&team.agent; 2]).map(|it| it.with("idempotency-key", round));
        let add = async |side: usize| {
            agents[side].call(AddTask, team.project.clone(), NewTask { spec: SPEC.to_owned() }).await.unwrap().id.number
        };

        assert_eq!(tokio::join!(add(0), add(1)), (round as u32, round as u32));
    }
}
