//! Each limit refuses with its name, and a client that is slow or gone leaves nothing behind.

use std::io;

use axum::{body::Body, http::Method};
use futures::stream;
use proofboard::Server;
use proofboard_api::{
    Endpoint,
    checks::Upload,
    tasks::{AddTask, NewTask},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::size;
use crate::support::{Replica, SPEC, Team, settings, until};

async fn team_with(options: &[&str]) -> Team {
    let mut team = Team::new().await;
    team.turn_to(&Server::new(team.store.clone(), settings(options)).router());
    team
}

#[tokio::test]
async fn too_large_and_too_deep_are_refused_by_name() {
    let team = Team::new().await;
    let cases = [
        (format!(r#"{{"spec": "{}"}}"#, "x".repeat(9 << 20)), "limit of 8 MiB"),
        (format!(r#"{{"spec": "{}"}}"#, "x".repeat(2 << 20)), "1 MiB"),
        (format!(r#"{{"spec": {}}}"#, "[".repeat(1_000_000)), "nesting limit"),
    ];

    for (body, name) in cases {
        let problem = team.agent.send(Method::POST, "/api/v1/projects/SHOP/tasks", body).await.problem();
        assert!(problem.status == 413 && problem.detail.contains(name), "{problem:?}");
    }
}

#[tokio::test]
async fn an_upload_that_announces_too_much_is_refused_before_it_is_sent() {
    let team = Team::new().await;
    let (task, endless) = (team.draft(SPEC).await, Body::from_stream(stream::pending::<io::Result<String>>()));

    let reply =
        team.agent.with("content-length", (1 << 30) + 1).send(Method::POST, &Upload::url(&task.id), endless).await;

    assert_eq!(reply.problem().detail, "The file is over the limit of 1 GiB.");
}

#[tokio::test]
async fn an_account_over_the_rate_limit_is_refused_and_the_others_are_not() {
    let team = team_with(&["--rate-limit", "1"]).await;

    let replies = futures::future::join_all((0..200).map(|_| team.agent.get("/api/v1/projects"))).await;

    let refused = replies.iter().find(|reply| reply.status == 429).unwrap();
    assert!(refused.problem().detail.contains("rate limit of 1 ") && refused.header("retry-after") == "1");
    assert!(replies.iter().filter(|reply| reply.status == 200).count() >= 10 && team.reviewer.is_let_in().await);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_import_at_full_speed_is_not_throttled() {
    let (team, each) = (Team::new().await, size(25, 1250));
    let import = async |_| {
        for _ in 0..each {
            team.agent.call(AddTask, team.project.clone(), NewTask { spec: SPEC.to_owned() }).await.unwrap();
        }
    };

    futures::future::join_all((0..8).map(import)).await;

    assert_eq!(u64::from(team.draft(SPEC).await.id.number), each * 8 + 1);
}

#[tokio::test]
async fn a_stream_over_the_limit_is_refused_until_one_is_closed() {
    let team = team_with(&["--stream-limit", "2"]).await;
    let (first, _second) = (team.agent.follow("events").await, team.agent.follow("events").await);

    assert!(team.agent.get("/api/v1/events").await.problem().detail.contains("limit of 2 open event streams"));
    assert_eq!(team.reviewer.open(Method::GET, "/api/v1/events", "").await.status(), 200);

    drop(first);
    assert_eq!(team.agent.open(Method::GET, "/api/v1/events", "").await.status(), 200);
}

#[tokio::test(flavor = "multi_thread")]
async fn clients_that_go_silent_or_hang_up_leave_no_connection_stream_or_file() {
    let team = Team::new().await;
    let file = team.draft(SPEC).await.attach("large.bin", vec![0; 32 << 20]).await;
    let replica = Replica::start(&team.storage, &["--client-timeout", "1s"]);
    let head = |line: &str, more: &str| {
        format!("{line} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {}\r\n{more}\r\n", team.agent.token())
    };
    let upload = head("POST /api/v1/tasks/SHOP-1/blobs", "content-length: 99000000\r\n") + &"x".repeat(11 << 20);
    let stalls = [
        String::new(),
        "GET /healthz HT".to_owned(),
        head("POST /api/v1/projects/SHOP/tasks", "content-length: 99\r\n") + "{",
        head(&format!("GET /api/v1/tasks/SHOP-1/attachments/{}/raw", file.id), ""),
        upload,
    ];
    let send = async |text: &str| {
        let mut socket = TcpStream::connect(replica.address).await.unwrap();
        socket.write_all(text.as_bytes()).await.unwrap();
        socket
    };

    let mut silent = Vec::new();
    for stall in &stalls {
        silent.push(send(stall).await);
        drop(send(stall).await);
    }
    send(&head("GET /api/v1/events", "")).await.read_u8().await.unwrap();

    let watcher = team.agent.through(replica.router.clone());
    until("only the watcher is connected, and no upload is left", async || {
        let metrics = watcher.get("/metrics").await;
        let is_idle = ["open_connections 1\n", "open_streams 0\n"].iter().all(|line| metrics.text().contains(line));
        is_idle && team.storage.data().join("blobs/incoming").read_dir().unwrap().next().is_none()
    })
    .await;
    assert_eq!(team.draft(SPEC).await.id.number, 2);
}
