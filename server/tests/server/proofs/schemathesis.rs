//! Schemathesis sends what it makes from our own OpenAPI document, on tasks that exist.

use std::{fs, process::Command};

use axum::http::Method;

use super::{seed, size};
use crate::support::{Replica, Team};

/// The ids keep it from revoking its own token or account.
const SETTINGS: &str = r#"
[parameters]
"path.project" = "SHOP"
"path.task" = "SHOP-1"
"path.other" = "SHOP-2"
"path.log" = "check-1"
"path.account" = "2"
"path.token" = "2"
"#;

/// One never ends, and the others would have the server call hosts that the generator makes up.
const LEFT_OUT: [&str; 5] = ["FollowEvents", "FollowBoard", "FollowAllBoards", "ConnectGitHost", "AddWebhook"];

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Schemathesis; `./dev test schemathesis` installs it"]
async fn schemathesis_finds_no_server_error() {
    let team = Team::new().await;
    team.task_held_in_review().await.attach("notes.md", "# Notes").await;
    team.task_done().await;
    team.admin.send(Method::POST, "/api/v1/projects", r#"{"key": "DEMO"}"#).await;
    let (replica, folder) = (Replica::start(&team.storage, &[]), team.storage.folder.path());
    fs::write(folder.join("schemathesis.toml"), SETTINGS).unwrap();

    let run = Command::new("schemathesis")
        .args(["run", &format!("http://{}/api/v1/openapi.json", replica.address)])
        .args(["--header", &format!("Authorization: Bearer {}", team.admin.token())])
        .args(["--checks", "not_a_server_error", "--phases", "fuzzing", "--suppress-health-check", "all"])
        .args(["--seed", &seed().to_string(), "--max-examples", &size(8, 150).to_string()])
        .args(LEFT_OUT.iter().flat_map(|operation| ["--exclude-operation-id", operation]))
        .env("NO_PROXY", "127.0.0.1")
        .current_dir(folder)
        .output()
        .unwrap();

    println!("{}{}", String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
    assert!(run.status.success(), "{}", replica.log());
    assert!(team.admin.is_let_in().await);
    team.assert_intact().await;
}
