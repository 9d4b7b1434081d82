//! The database, the blob store or the disk's room goes away and comes back. The server is not restarted.

use std::{env, fs, io, path::PathBuf, process::Command};

use axum::http::Method;
use proofboard_domain::{accounts::Role, policy::Preset, stage::Stage};
use url::Url;

use crate::support::{Relay, Replica, Reply, SPEC, Storage, Team};

/// The relay, and the URL that leads through it.
async fn relayed(url: &str) -> (Relay, String) {
    let mut url = Url::parse(url).unwrap();
    let relay = Relay::to(url.socket_addrs(|| None).unwrap()[0]).await;
    url.set_port(Some(relay.address.port())).unwrap();
    (relay, url.as_str().trim_end_matches('/').to_owned())
}

#[track_caller]
fn assert_away(reply: Reply, cause: &str) {
    assert!(reply.status == 503 && reply.problem().detail.contains(cause), "{} {}", reply.status, reply.text());
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL and S3; `./dev test s3` starts them"]
async fn s3_the_database_goes_away_and_comes_back() {
    let mut team = Team::on(Storage::shared().await, Preset::Solo).await;
    let (relay, url) = relayed(team.storage.database_url.as_ref().unwrap()).await;
    let replica = Replica::start(&team.storage, &["--database-url", &url]);
    team.turn_to(&replica.router);
    let (task, person) = (team.task_in_review().await, team.sign_in("reader", Role::Viewer).await);

    relay.cut();
    let write = team.agent.send(Method::POST, "/api/v1/tasks/SHOP-1/comments", r#"{"text": "Hello"}"#);
    let (write, page, ready) = tokio::join!(write, person.get("/p/SHOP"), team.nobody.get("/readyz"));
    for reply in [write, page, ready] {
        assert_away(reply, "The database");
    }
    assert_eq!(team.nobody.get("/healthz").await.status, 200);

    relay.mend();
    assert_eq!(task.approve(&team.reviewer).await.unwrap().stage, Stage::Done);
    assert_eq!([person.get("/p/SHOP").await.status, team.nobody.get("/readyz").await.status], [200, 200]);
    team.assert_intact().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL and S3; `./dev test s3` starts them"]
async fn s3_the_blob_store_goes_away_and_comes_back() {
    let mut team = Team::on(Storage::shared().await, Preset::Solo).await;
    let (relay, url) = relayed(&env::var("AWS_ENDPOINT").unwrap()).await;
    let replica = Replica::run(Replica::command(&team.storage, &[]).env("AWS_ENDPOINT", url));
    team.turn_to(&replica.router);
    let task = team.task_in_review().await;

    relay.cut();
    assert_away(team.agent.send(Method::POST, "/api/v1/tasks/SHOP-1/blobs", "a log").await, "The blob store");
    assert_away(team.agent.get("/api/v1/tasks/SHOP-1/logs/check-1").await, "The blob store");
    assert_away(team.nobody.get("/readyz").await, "blob store");
    assert_eq!(task.approve(&team.reviewer).await.unwrap().stage, Stage::Done);

    relay.mend();
    team.task_done().await;
    team.assert_intact().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a mount of its own; `./dev test disk` runs it where that is allowed"]
async fn disk_that_is_full_refuses_writes_and_goes_on_reading() {
    let mut team = Team::on(Storage::sqlite(), Preset::Solo).await;
    team.store.close().await;
    let serve = Replica::command(&team.storage, &[]);
    let script = r#"cd "$PROOFBOARD_DATA" && mount -t tmpfs -o size=24m tmpfs "$PWD" && cp -R . "$PWD" && exec "$@""#;
    let mut mounted = Command::new("unshare");
    mounted
        .args(["--map-root-user", "--mount", "sh", "-c", script, "sh"])
        .arg(serve.get_program())
        .args(serve.get_args());
    let replica =
        Replica::run(mounted.env_clear().envs(serve.get_envs().filter_map(|(name, value)| Some((name, value?)))));
    team.turn_to(&replica.router);
    let disk = PathBuf::from(format!("/proc/{}/root{}", replica.process.id(), team.storage.data().display()));
    let task = team.task_in_review().await;

    io::copy(&mut io::repeat(1), &mut fs::File::create(disk.join("filler")).unwrap()).unwrap_err();
    let spec = serde_json::json!({ "spec": SPEC.repeat(3000) }).to_string();
    assert_away(team.agent.send(Method::POST, "/api/v1/projects/SHOP/tasks", spec).await, "disk is full");
    assert_away(team.agent.send(Method::POST, "/api/v1/tasks/SHOP-1/blobs", "a log").await, "disk is full");
    assert_eq!(task.stage().await, Stage::Review);
    assert_eq!(team.agent.get("/api/v1/tasks/SHOP-1/logs/check-1").await.status, 200);

    fs::remove_file(disk.join("filler")).unwrap();
    assert_eq!(task.approve(&team.reviewer).await.unwrap().stage, Stage::Done);
    assert_eq!(team.task_done().await.id.number, 2);
    assert!(Command::new("cp").arg("-R").arg(disk.join(".")).arg(team.storage.data()).status().unwrap().success());
    team.storage.admin(&["check"]).says(0, "Intact: checked 2 tasks");
}
