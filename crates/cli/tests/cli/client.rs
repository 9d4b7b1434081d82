//! What the commands do when no server answers.

use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    sync::mpsc,
};

use tempfile::TempDir;

use crate::program::{self, Outcome};

#[test]
fn a_write_keeps_its_key_over_dropped_connections_and_then_exits_with_3() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let (sender, received) = mpsc::channel();
    std::thread::spawn(move || {
        for connection in listener.incoming() {
            let mut lines = BufReader::new(connection.unwrap()).lines().map(Result::unwrap);
            sender.send(lines.find(|line| line.starts_with("idempotency-key: ") || line.is_empty()).unwrap()).unwrap();
        }
    });
    let home = TempDir::new().unwrap();

    let mut command = program::proofboard(home.path(), &["project", "add", "SHOP"]);
    let outcome = Outcome::from(command.env("PROOFBOARD_URL", &url).env("PROOFBOARD_TOKEN", "token").output().unwrap());

    let keys: Vec<String> = received.try_iter().collect();
    assert!(keys.len() > 1 && keys.iter().all(|key| !key.is_empty() && *key == keys[0]), "{keys:?}");
    assert!(outcome.status == 3 && outcome.stderr.contains(&format!("{url} cannot be reached")), "{outcome:?}");
}

#[test]
fn a_saved_token_is_not_sent_to_another_server() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join(".config/proofboard");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("login.json"), r#"{"url": "https://board.example.com", "token": "secret"}"#).unwrap();
    let other = TcpListener::bind("127.0.0.1:0").unwrap();

    let mut command = program::proofboard(home.path(), &["project", "list"]);
    let outcome = Outcome::from(
        command.env("PROOFBOARD_URL", format!("http://{}", other.local_addr().unwrap())).output().unwrap(),
    );

    assert!(outcome.status == 2 && outcome.stderr.contains("There is no token for"), "{outcome:?}");
}

#[test]
fn with_no_server_set_it_says_how_to_set_one() {
    let outcome = program::run(TempDir::new().unwrap().path(), &["task", "show", "SHOP-1"]);

    assert!(outcome.status == 2 && outcome.stderr.contains("proofboard login URL"), "{outcome:?}");
}
