use proofboard_api::{
    LEASE, Problem, ProblemCode,
    boards::{CardQuery, ListTasks},
    checks::AddCheck,
    runners::{EndLease, JobWish, LeaseEnd, LeasedJob, RenewLease, Renewal, RunAgain, TakeJob},
};
use proofboard_domain::{flags::FlagCode, gates::Code, ids::SpecVersion, jobs::Job, policy::Preset, stage::Stage};

use crate::support::{Client, SPEC, Team, Work, revision};

#[tokio::test]
async fn a_delivery_is_a_job_for_one_runner_until_its_last_check() {
    let (team, work) = (Team::with(Preset::Team).await, Work::first());
    let (first, second) = (team.runner("runner-1").await, team.runner("runner-2").await);
    let task = team.task_in_build(SPEC).await;
    assert_eq!(take(&team, &first).await, None);
    task.prove(&work).await;

    let (one, other) = tokio::join!(take(&team, &first), take(&team, &second));

    let (runner, leased) = match (one, other) {
        (Some(leased), None) => (first, leased),
        (None, Some(leased)) => (second, leased),
        both => panic!("{both:?}"),
    };
    assert_eq!(leased.job, Job::Reproduce { spec_version: SpecVersion(1), head: revision('a') });
    task.reproduce(&under(&runner, &leased), &work).await;
    let shown = task.show().await;
    assert_eq!((shown.stage, shown.job), (Stage::Review, None));
}

#[tokio::test]
async fn a_lost_runners_job_goes_to_another_and_its_late_answer_is_refused() {
    let (team, work) = (Team::with(Preset::Team).await, Work::first());
    let (lost, other) = (team.runner("runner-1").await, team.runner("runner-2").await);
    let task = team.task_in_review().await;
    let old = take(&team, &lost).await.unwrap();
    renew(&lost, &old).await.unwrap();

    sqlx::query("UPDATE jobs SET expires_at = 1").execute(&mut team.storage.connect().await).await.unwrap();

    assert_eq!(renew(&lost, &old).await.unwrap_err().code, ProblemCode::Conflict);
    let new = take(&team, &other).await.unwrap();
    for lease in [&old, &new] {
        let late = under(&lost, lease).call(AddCheck, task.id.clone(), task.run(&work, 3, 0, "").await).await;
        assert!(late.unwrap_err().detail.contains("has expired"));
    }
    task.reproduce(&under(&other, &new), &work).await;
    assert_eq!(task.stage().await, Stage::Review);
}

#[tokio::test]
async fn a_new_delivery_ends_the_lease_on_the_old_one() {
    let team = Team::new().await;
    let (runner, task) = (team.runner("runner-1").await, team.task_in_review().await);
    let old = take(&team, &runner).await.unwrap();

    task.prove(&Work::adding('b', "TWENTY")).await;

    assert!(renew(&runner, &old).await.is_err());
    let new = take(&team, &runner).await.unwrap();
    assert_eq!(new.job, Job::Reproduce { spec_version: SpecVersion(1), head: revision('b') });
}

#[tokio::test]
async fn a_runners_failure_outranks_the_builders_pass_and_a_second_run_that_passes_is_flaky() {
    let (team, work) = (Team::new().await, Work::first());
    let (runner, task) = (team.runner("runner-1").await, team.task_in_review().await);
    task.confirm(&runner, &work).await.unwrap();
    task.fail(&runner, &work, 1).await;
    task.pass(&runner, &work, 2).await;
    task.pass(&runner, &work, 3).await;
    task.pass_all(&team.agent, &work).await;
    assert_eq!((task.stage().await, take(&team, &runner).await), (Stage::Verify, None));

    team.agent.call(RunAgain, task.id.clone(), ()).await.unwrap();

    task.reproduce(&under(&runner, &take(&team, &runner).await.unwrap()), &work).await;
    assert_eq!((task.stage().await, task.flags().await), (Stage::Review, vec![FlagCode::Flaky]));
}

#[tokio::test]
async fn a_diff_that_hid_a_change_is_replaced_and_flagged_and_stays_its_builders() {
    let (team, real) = (Team::with(Preset::Team).await, Work::adding('a', "FREE"));
    let (runner, task) = (team.runner("runner-1").await, team.task_in_review().await);

    task.reproduce(&runner, &real).await;

    let shown = task.show().await;
    assert_eq!((shown.stage, task.flags().await), (Stage::Review, vec![FlagCode::DeliveryDiffers]));
    assert_eq!(shown.delivery.unwrap().added.by.name.as_str(), "agent-1");
    assert!(shown.confirmation.unwrap().difference.is_some());
    assert!(team.agent.get("/api/v1/tasks/SHOP-1/diff/raw").await.text().contains("+FREE"));
}

#[tokio::test]
async fn another_diff_for_a_reproduced_revision_waits_for_a_runner_again() {
    let team = Team::with(Preset::Team).await;
    let (runner, task) = (team.runner("runner-1").await, team.task_in_review().await);
    task.reproduce(&runner, &Work::first()).await;

    task.deliver(&Work::adding('a', "HARMLESS")).await.unwrap();

    assert_eq!((task.stage().await, task.unmet().await), (Stage::Verify, vec![Code::Confirmation]));
    assert!(take(&team, &runner).await.is_some());
}

#[tokio::test]
async fn what_stops_a_runner_is_on_the_card_and_in_the_history_once() {
    let team = Team::with(Preset::Team).await;
    let (runner, task) = (team.runner("runner-1").await, team.task_in_review().await);
    let before = task.history().await.len();

    for _ in 0..3 {
        let path = (task.id.clone(), take(&team, &runner).await.unwrap().lease.id);
        runner.call(EndLease, path, LeaseEnd { trouble: Some("Push it.".to_owned()) }).await.unwrap();
    }

    let card = team.agent.call(ListTasks, team.project.clone(), CardQuery::default()).await.unwrap().items.remove(0);
    assert_eq!((card.face.status.as_str(), card.face.detail.as_str()), ("Not checked by the runner", "Push it."));
    assert_eq!(task.history().await.len(), before + 2);
    let wish = JobWish { seconds: 60, skip: vec![task.id.clone()] };
    assert_eq!(runner.call(TakeJob, team.project.clone(), wish).await.unwrap().leased, None);
}

pub async fn take(team: &Team, runner: &Client) -> Option<LeasedJob> {
    runner.call(TakeJob, team.project.clone(), JobWish { seconds: 600, skip: Vec::new() }).await.unwrap().leased
}

async fn renew(runner: &Client, leased: &LeasedJob) -> Result<(), Problem> {
    runner.call(RenewLease, (leased.task.clone(), leased.lease.id), Renewal { seconds: 600 }).await.map(drop)
}

fn under(runner: &Client, leased: &LeasedJob) -> Client {
    runner.with(LEASE, leased.lease.id.to_string())
}
