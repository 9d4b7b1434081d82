//! What an operator relies on: metrics, the log, and a graceful stop.

use std::process::Command;

use proofboard_domain::accounts::Role;
use serde_json::Value;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::support::{PASSWORD, Replica, Team, until};

#[tokio::test]
async fn metrics_need_a_token_and_count_by_route() {
    let team = Team::new().await;
    team.task_in_review().await;
    team.agent.get("/api/v1/tasks/SHOP-9").await;

    let metrics = team.enrol("prometheus", Role::Viewer).await.get("/metrics").await.text();

    for line in [
        r#"proofboard_http_requests_total{route="/api/v1/tasks/{task}",status="404"} 1"#,
        r#"proofboard_tasks{stage="review"} 1"#,
    ] {
        assert!(metrics.lines().any(|it| it == line), "{metrics}");
    }
    assert_eq!(team.nobody.get("/metrics").await.status, 401);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_log_has_each_request_under_its_id_and_no_secret() {
    let mut team = Team::new().await;
    let replica = Replica::start(&team.storage, &["--log", "trace", "--log-format", "json"]);
    team.turn_to(&replica.router);

    let (person, cookie) = (team.sign_in("reader", Role::Viewer).await, team.log_in("reader", PASSWORD).await);
    person.get("/join?secret=an-invitation").await;
    let own = team.agent.get("/api/v1/me").await.header("x-request-id").to_owned();
    team.agent.with("x-request-id", "from-the-proxy").get("/api/v1/tasks/SHOP-9").await;

    let lines = Vec::from_iter(replica.log().lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let line = |id: &str| lines.iter().find(|line| line["span"]["id"] == id).unwrap();
    assert!(line(&own)["span"]["account"] == "agent-1" && line("from-the-proxy")["status"] == 404);
    for secret in [PASSWORD, "an-invitation", team.agent.token(), cookie.cookie().split_once('=').unwrap().1] {
        assert!(!replica.log().contains(secret), "{secret}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stop_finishes_the_write_in_progress_and_ends_the_streams() {
    let team = Team::new().await;
    let mut replica = Replica::start(&team.storage, &[]);
    let _stream = team.agent.through(replica.router.clone()).follow("events").await;
    let (mut socket, body, token) =
        (TcpStream::connect(replica.address).await.unwrap(), r#"{"spec": "x"}"#, team.agent.token());
    let head =
        format!("host: x\r\nauthorization: Bearer {token}\r\nexpect: 100-continue\r\ncontent-length: {}", body.len());
    socket.write_all(format!("POST /api/v1/projects/SHOP/tasks HTTP/1.1\r\n{head}\r\n\r\n").as_bytes()).await.unwrap();
    socket.read_u8().await.unwrap();

    Command::new("sh").args(["-c", &format!("kill -TERM {}", replica.process.id())]).status().unwrap();
    until("it takes no new connection", async || TcpStream::connect(replica.address).await.is_err()).await;
    socket.write_all(body.as_bytes()).await.unwrap();

    let mut answer = String::new();
    socket.read_to_string(&mut answer).await.unwrap();
    assert!(answer.contains("200 OK") && answer.contains("SHOP-1"), "{answer}");
    assert!(replica.process.wait().unwrap().success() && !replica.log().contains("in progress"), "{}", replica.log());
}
