//! `tests/formats` has a folder for each format that was released: its `data`, and the `answers` that it gave then.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use proofboard::Server;
use proofboard_api::{
    boards::{CardQuery, ListAllTasks},
    comments::{AddComment, NewComment},
    projects::AddSample,
    tasks::{AddTask, NewTask},
};
use proofboard_domain::{accounts::Role, policy::Preset, stage::Stage};
use serde_json::{Value, json};

use crate::support::{Client, PASSWORD, SPEC, Storage, Team, settings};

const FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats");
const OF_THE_SERVER: &str = "projects accounts board queue inbox signing-key journal/chain?whole=true search?text=discount \
    projects/DEMO/policy projects/DEMO/spec-settings projects/DEMO/members projects/DEMO/unsorted-incidents";
const OF_A_TASK: [&str; 8] = ["", "/history", "/specs", "/checks", "/diff", "/threads", "/notes", "/claims"];

#[tokio::test]
async fn the_data_of_every_release_opens_whole_and_takes_new_work() {
    let formats: Vec<PathBuf> = fs::read_dir(FORMATS).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!formats.is_empty());
    for format in formats {
        let (opened, restored) = (Storage::sqlite(), Storage::new().await);
        copy(&format.join("data"), &opened.data());
        let backup = opened.folder.path().join("backup.zip").to_str().unwrap().to_owned();
        opened.admin(&["backup", &backup]).succeeded();
        restored.admin(&["restore", &backup]).succeeded();

        for storage in [opened, restored] {
            assert_whole(&storage, &fs::read_to_string(format.join("answers.jsonl")).unwrap()).await;
        }
    }
}

async fn assert_whole(storage: &Storage, answers: &str) {
    storage.admin(&["check"]).says(0, "Intact");
    let nobody = Client::signed_out(Server::new(storage.open().await, settings(&[])).router());
    let signed_in = nobody.post_form("/login", &[("name", "keeper"), ("password", PASSWORD)]).await;
    let keeper = nobody.with("cookie", signed_in.cookie());

    for line in answers.lines() {
        let (path, then): (String, Value) = serde_json::from_str(line).unwrap();
        assert_kept(&then, &keeper.get(&format!("/api/v1/{path}")).await.json(), &path);
    }
    let done =
        keeper.call(ListAllTasks, (), CardQuery { stage: Some(Stage::Done), ..CardQuery::default() }).await.unwrap();
    assert!(!done.items.is_empty());
    for card in done.items {
        let (bundle, file) =
            (keeper.get(&format!("/api/v1/tasks/{}/bundle", card.id)).await, storage.folder.path().join("b.zip"));
        fs::write(&file, bundle.bytes).unwrap();
        assert!(storage.command(&["bundle", "check"]).arg(file).output().unwrap().status.success(), "{}", card.id);
    }
    keeper.call(AddTask, "DEMO".parse().unwrap(), NewTask { spec: SPEC.to_owned() }).await.unwrap();
    storage.admin(&["check"]).says(0, "Intact");
}

/// An answer may have gained fields.
fn assert_kept(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(fields), Value::Object(now)) => fields.iter().for_each(|(name, then)| {
            assert_kept(
                then,
                now.get(name).unwrap_or_else(|| panic!("{place} has lost {name}")),
                &format!("{place}.{name}"),
            )
        }),
        (Value::Array(items), Value::Array(now)) if items.len() == now.len() => {
            items.iter().zip(now).for_each(|(then, now)| assert_kept(then, now, place))
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "writes the folder that PROOFBOARD_NEW_FORMAT names; CONTRIBUTING.md says when"]
async fn record_this_format() {
    let folder = Path::new(FORMATS).join(std::env::var("PROOFBOARD_NEW_FORMAT").unwrap());
    fs::create_dir(&folder).unwrap();
    let team = Team::on(Storage::sqlite(), Preset::Solo).await;
    let keeper = team.sign_in("keeper", Role::Admin).await;
    keeper.call(AddSample, (), ()).await.unwrap();
    let comment = NewComment { text: "@keeper, a\0b \u{FFFF}0 'ü 결제".to_owned() };
    team.agent.call(AddComment, team.task_done().await.id, comment).await.unwrap();

    let cards = keeper.call(ListAllTasks, (), CardQuery::default()).await.unwrap().items;
    let of_tasks = cards.iter().flat_map(|card| OF_A_TASK.map(|part| format!("tasks/{}{part}", card.id)));
    let mut answers = String::new();
    for path in OF_THE_SERVER.split_whitespace().map(str::to_owned).chain(of_tasks) {
        let reply = keeper.get(&format!("/api/v1/{path}")).await;
        if reply.status.is_success() {
            answers += &format!("{}\n", json!([path, reply.json::<Value>()]));
        }
    }
    team.store.close().await;
    team.storage.tamper("DELETE FROM sessions; VACUUM").await;
    team.storage.admin(&["check"]).says(0, "Intact");
    copy(&team.storage.data(), &folder.join("data"));
    fs::write(folder.join("answers.jsonl"), answers).unwrap();
}

fn copy(from: &Path, to: &Path) {
    assert!(Command::new("cp").arg("-R").args([from, to]).status().unwrap().success());
}
