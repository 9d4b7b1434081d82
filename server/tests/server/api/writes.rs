//! What holds for every write: idempotency keys, versions and the shape of a refusal.

use axum::http::Method;
use futures::future::join_all;
use proofboard_api::{
    ProblemCode,
    tasks::{AddTask, NewTask},
};
use proofboard_domain::stage::Stage;

use crate::support::{SPEC, Team};

#[tokio::test(flavor = "multi_thread")]
async fn one_key_makes_one_change_however_often_it_is_sent() {
    let team = Team::new().await;
    let agent = team.agent.with("idempotency-key", "k1");
    let add = |spec: &str| agent.call(AddTask, team.project.clone(), NewTask { spec: spec.to_owned() });

    let answers = join_all((0..8).map(|_| add(SPEC))).await;

    assert!(answers.iter().all(|answer| answer.as_ref().is_ok_and(|task| task.id.number == 1)), "{answers:?}");
    assert!(add("# Another").await.unwrap_err().detail.contains("used for a different request"));
    assert_eq!(team.draft(SPEC).await.id.number, 2);
}

#[tokio::test]
async fn a_write_with_nothing_to_tell_answers_an_empty_object_and_so_does_its_repeat() {
    let team = Team::new().await;
    let mark = async || {
        let client = team.reviewer.with("idempotency-key", "k1");
        client.send(Method::PUT, "/api/v1/inbox/read", r#"{"up_to": 1}"#).await
    };

    let (first, again) = (mark().await, mark().await);

    assert_eq!([first.text(), again.text()], ["{}", "{}"]);
    assert_eq!(again.header("idempotent-replayed"), "true");
}

#[tokio::test]
async fn a_refused_write_does_not_use_up_its_key() {
    let team = Team::new().await;
    let (task, agent) = (team.draft(SPEC).await, team.agent.with("idempotency-key", "k1"));
    task.move_to(&team.admin, Stage::Plan).await.unwrap();
    task.move_to(&agent, Stage::Build).await.unwrap_err();

    task.plan("1. Do it.").await;

    assert_eq!(task.move_to(&agent, Stage::Build).await.unwrap().stage, Stage::Build);
}

#[tokio::test]
async fn a_write_based_on_an_old_version_is_refused() {
    let team = Team::new().await;
    let task = team.draft(SPEC).await;
    let reviewer = team.reviewer.with("if-match", task.show().await.version);

    task.edit(&SPEC.replace("10%", "1%")).await;

    assert_eq!(task.move_to(&reviewer, Stage::Plan).await.unwrap_err().code, ProblemCode::Conflict);
}

#[tokio::test]
async fn a_request_that_cannot_be_read_is_a_problem_that_names_the_cause() {
    let team = Team::new().await;
    let cases = [
        (Method::POST, "/api/v1/projects/SHOP/tasks", "{", 400, "JSON body cannot be read"),
        (Method::POST, "/api/v1/projects/SHOP/tasks", "{}", 400, "missing field `spec`"),
        (Method::POST, "/api/v1/projects/WEB/tasks", r#"{"spec": "x"}"#, 404, "There is no project WEB"),
        (Method::GET, "/api/v1/projects/SHOP/tasks?stage=soon", "", 400, "unknown variant `soon`"),
        (Method::POST, "/api/v1/projects/SHOP/tasks", r#"{"spec": "x"} x"#, 400, "trailing characters"),
        (Method::POST, "/api/v1/projects/SHOP/tasks", r#"{"spec": "x", "title": "y"}"#, 400, "takes no “title”"),
        (Method::GET, "/api/v1/projects/SHOP/tasks?stge=done", "", 400, "takes no “stge”"),
        (Method::GET, "/api/v1/tasks/38", "", 404, "is not a task id"),
        (Method::GET, "/api/v1/nothing", "", 404, "is not an endpoint"),
        (Method::DELETE, "/api/v1/projects", "", 405, "takes another method"),
    ];

    for (method, url, body, status, cause) in cases {
        let problem = team.agent.send(method, url, body).await.problem();
        assert!(problem.status == status && problem.detail.contains(cause), "{url}: {problem:?}");
    }
}
