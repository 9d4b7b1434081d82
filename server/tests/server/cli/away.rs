//! Results are kept while the server is away, and sent later, once.

use std::{fs, process::Command};

use axum::{Json, Router};
use proofboard_api::{Problem, ProblemCode};
use serde_json::json;
use tokio::net::TcpListener;

use super::{Desk, agents::*};
use crate::support::Outcome;

#[tokio::test]
async fn a_loop_goes_on_without_the_server_and_all_that_it_did_arrives_once() {
    let mut desk = Desk::planned(COUNTING).await;
    let (began, gone) = (desk.pipe("began"), desk.pipe("gone"));
    let looping = desk.begin(
        &["loop", "SHOP-1"],
        &format!("{}; {}; proofboard note 'It is quiet here'; {AT_ONCE}", began.pause(), gone.pause()),
    );
    began.meet();
    desk.program.kill();
    gone.meet();

    let looped = Outcome::from(looping);
    looped.ended("complete", "complete", 1);
    looped.says(0, "are kept");
    desk.agent(&["send"]).says(3, "is away");
    // As if the answers had been lost, everything is sent twice.
    let outbox = desk.program.storage.folder.path().join(".local/state/proofboard/outbox");
    assert!(Command::new("cp").arg("-R").args([&outbox, &outbox.with_extension("copy")]).status().unwrap().success());
    desk.program.start("serve");
    let first = desk.task();
    fs::remove_dir_all(&outbox).and_then(|()| fs::rename(outbox.with_extension("copy"), &outbox)).unwrap();

    assert!(desk.agent(&["send", "--json"]).json()["sent"].as_u64() > Some(5));
    assert_eq!((&first["stage"], &first["effort"]["cycles"][1]["number"]), (&json!("review"), &json!(1)));
    assert_eq!(desk.task(), first);
    assert_eq!(desk.agent(&["brief", "SHOP-1"]).succeeded().matches("It is quiet here").count(), 1);
}

#[tokio::test]
async fn checks_that_verify_could_not_send_go_with_the_next_command() {
    let mut desk = Desk::new().await;
    let (began, gone) = (desk.pipe("began"), desk.pipe("gone"));
    desk.hand_off(&COUNTING.replace("`cat done", &format!("`{}; {}; cat done", began.pause(), gone.pause())));
    desk.plan();
    desk.repository.write("done.txt", "1\n2\n3\n");
    desk.repository.commit();
    let verifying = desk.program.command_in(&desk.repository.0, &desk.agent, &["verify", "SHOP-1"]).spawn().unwrap();
    began.meet();
    desk.program.kill();
    gone.meet();

    Outcome::from(verifying).says(3, "The next command with this token sends that");

    desk.program.start("serve");
    assert_eq!(desk.task()["stage"], "review");
}

#[tokio::test]
async fn a_kept_result_that_is_refused_is_set_aside_and_holds_up_no_other() {
    let mut desk = Desk::planned(COUNTING).await;
    desk.program.kill();
    for id in ["SHOP-9", "SHOP-1"] {
        desk.agent(&["note", id, "Written in the dark"]).says(0, "kept");
    }
    desk.program.start("serve");

    let brief = desk.agent(&["brief", "SHOP-1"]);

    assert!(
        brief.stdout.contains("Written in the dark") && brief.stderr.contains(".refused. There is no task SHOP-9"),
        "{brief:?}"
    );
}

#[tokio::test]
async fn send_says_no_if_a_kept_result_is_refused() {
    let mut desk = Desk::planned(COUNTING).await;
    desk.program.kill();
    desk.agent(&["note", "SHOP-9", "For no task"]).says(0, "kept");
    desk.program.start("serve");

    let answer = desk.agent(&["send", "--json"]);

    assert_eq!((answer.status, answer.json()), (1, json!({"sent": 0, "refused": 1})));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_kept_result_outlasts_a_rate_limit() {
    let mut desk = Desk::planned(COUNTING).await;
    desk.program.kill();
    desk.agent(&["note", "SHOP-1", "Written in the dark"]).says(0, "kept");
    let throttle = async || (ProblemCode::Throttled.status(), Json(Problem::new(ProblemCode::Throttled, "Too many.")));
    let listener = TcpListener::bind(desk.program.url.trim_start_matches("http://")).await.unwrap();
    let busy = tokio::spawn(axum::serve(listener, Router::new().fallback(throttle)).into_future());

    desk.agent(&["send"]).says(3, "is away or busy, and 1 write is kept");

    busy.abort();
    busy.await.unwrap_err();
    desk.program.start("serve");
    desk.agent(&["brief", "SHOP-1"]).says(0, "Written in the dark");
}
