//! Claims, loops that fall silent, questions and late deliveries, through the API.

use futures::future::join_all;
use proofboard_api::{
    ProblemCode,
    checks::{FollowOutputQuery, NewOutput},
    deliveries::{Deliver, NewDelivery},
    loops::{BeginLoop, ClaimTask, FollowLoop, NewLoop, ReportLoop, StartTask, StopTask},
    questions::{AnswerQuestion, Ask, NewAnswer, NewQuestion},
};
use proofboard_domain::{facts::QuestionKind, gates::Code, ids::LoopId, loops::EndCause, stage::Stage};

use crate::support::{SPEC, Team, TestTask, Work};

impl TestTask<'_> {
    async fn begin_loop(&self, holder: &str) -> Result<LoopId, ProblemCode> {
        let new = NewLoop { agent: "script".to_owned(), branch: None, holder: holder.to_owned(), started: false };
        self.team
            .agent
            .call(BeginLoop, self.id.clone(), new)
            .await
            .map(|begun| begun.id)
            .map_err(|problem| problem.code)
    }

    /// Why the loop is to stop, if it is.
    async fn beat(&self, number: LoopId, text: &str) -> Option<EndCause> {
        let pulse =
            self.team.agent.call(ReportLoop, (self.id.clone(), number), NewOutput { text: text.to_owned() }).await;
        pulse.unwrap().stop.map(|ending| ending.cause)
    }

    async fn fall_silent(&self) {
        let silence = sqlx::query("UPDATE loops SET heard_at = 0 WHERE heard_at IS NOT NULL");
        silence.execute(&mut self.team.storage.connect().await).await.unwrap();
        self.team.store.end_silent_loops().await.unwrap();
    }
}

#[tokio::test]
async fn of_many_claims_at_once_each_gets_another_task_and_none_a_started_one() {
    let team = Team::new().await;
    for _ in 0..3 {
        team.task_in_build(SPEC).await;
    }
    team.reviewer.call(StartTask, team.task_in_build(SPEC).await.id, ()).await.unwrap();
    team.draft(SPEC).await;
    let claim = || async {
        team.agent.call(ClaimTask, team.project.clone(), ()).await.unwrap().task.map(|task| task.id.number)
    };

    let mut claimed: Vec<u32> = join_all((0..8).map(|_| claim())).await.into_iter().flatten().collect();

    claimed.sort();
    assert_eq!(claimed, [1, 2, 3]);
    team.reviewer.call(StopTask, "SHOP-2".parse().unwrap(), ()).await.unwrap();
    assert_eq!(claim().await, Some(2));
}

#[tokio::test]
async fn of_many_loops_at_once_one_begins() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;

    let begun = join_all(["a", "b", "c", "d"].map(|holder| task.begin_loop(holder))).await;

    assert_eq!(begun.iter().filter(|begun| **begun == Err(ProblemCode::Conflict)).count(), 3);
}

#[tokio::test]
async fn a_silent_loop_is_lost_and_may_come_back_until_another_has_begun() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;
    let first = task.begin_loop("one").await.unwrap();

    task.fall_silent().await;
    assert_eq!(task.show().await.loop_standing.stopped.unwrap().cause, EndCause::Lost);
    assert_eq!((task.beat(first, "back\n").await, task.show().await.loop_standing.running), (None, true));
    let output = team.reviewer.call(FollowLoop, (task.id.clone(), first), FollowOutputQuery::default()).await.unwrap();
    assert_eq!(output.lines[0].text(), "back");

    team.reviewer.call(StartTask, task.id.clone(), ()).await.unwrap();
    task.fall_silent().await;
    assert!(task.show().await.loop_standing.due.is_some());
    task.begin_loop("other").await.unwrap();
    assert_eq!(task.beat(first, "").await, Some(EndCause::Lost));
}

#[tokio::test]
async fn an_open_question_shuts_the_gate_and_its_answer_may_be_the_last_fact() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;
    let question = NewQuestion { kind: QuestionKind::Business, text: "Ten or twelve?".to_owned() };
    let asked = team.agent.call(Ask, task.id.clone(), question).await.unwrap();
    task.prove(&Work::first()).await;
    assert_eq!((task.stage().await, task.unmet().await), (Stage::Build, vec![Code::Question]));
    let answer = |text: &str| {
        team.reviewer.call(AnswerQuestion, (task.id.clone(), asked.id), NewAnswer { text: text.to_owned() })
    };

    answer("Ten").await.unwrap();

    assert_eq!(task.stage().await, Stage::Review);
    assert!(answer("Twelve").await.unwrap_err().detail.contains("has already answered: “Ten”"));
}

#[tokio::test]
async fn a_delivery_that_was_kept_does_not_replace_a_later_one() {
    let team = Team::new().await;
    let task = team.task_in_build(SPEC).await;
    let (made_at, late) = (Some(task.show().await.version), Work::adding('b', "LATE"));
    task.prove(&Work::first()).await;
    let diff = team.agent.upload(&task.id, &late.diff).await;

    let refused = team
        .agent
        .call(
            Deliver,
            task.id.clone(),
            NewDelivery { position: late.position, diff, wide_diff: None, made_at, parts: Vec::new() },
        )
        .await;

    assert!(refused.unwrap_err().detail.contains("comes too late"));
}
