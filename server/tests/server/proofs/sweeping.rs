//! The sweep of blobs that nothing names, and retention.

use std::{
    fs::{self, File},
    process::Stdio,
    time::{Duration, SystemTime},
};

use axum::http::Method;
use proofboard_api::tasks::{NewHold, SetHold};
use proofboard_domain::{facts::HoldKind, ids::Digest, policy::Preset, stage::Stage};
use proofboard_store::Store;

use crate::support::{Outcome, Replica, SPEC, Storage, Team, Work};

impl Team {
    async fn age_uploads(&self) {
        self.storage.tamper("UPDATE uploads SET at = 0").await;
    }

    /// Only for blobs in the data folder: S3 does not let a client set a file's time.
    async fn age_blobs(&self) {
        self.age_uploads().await;
        for file in self.storage.files().iter().filter(|file| file.to_str().unwrap().contains("blobs")) {
            File::open(file).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
    }

    fn has(&self, digest: &Digest) -> bool {
        self.storage.files().iter().any(|file| file.ends_with(digest.as_str()))
    }
}

#[tokio::test]
async fn what_nothing_names_goes_after_a_week_and_nothing_else_does() {
    let team = Team::new().await;
    let (task, other) = (team.task_in_review().await, team.draft(SPEC).await);
    let (unnamed, shared) = (team.agent.upload(&task.id, "unnamed").await, team.agent.upload(&task.id, "shared").await);
    other.attach("shared.txt", "shared").await;
    fs::create_dir_all(team.storage.data().join("blobs/incoming")).unwrap();
    fs::write(team.storage.data().join("blobs/incoming/cut-off"), "half").unwrap();
    team.age_blobs().await;
    let fresh = team.agent.upload(&task.id, "fresh").await;

    team.storage.admin(&["sweep", "--keep-evidence", "6m"]).says(2, "a day or more");
    team.storage.admin(&["sweep"]).says(0, "Swept 2 files");

    assert_eq!([&unnamed, &shared, &fresh].map(|it| team.has(it)), [false, true, true]);
    team.assert_intact().await;
}

#[tokio::test]
async fn one_replica_sweeps_each_day() {
    let team = Team::new().await;
    let other = team.storage.open().await;

    let (first, second) = tokio::join!(team.store.sweep_if_due(None), other.sweep_if_due(None));

    assert_ne!(first.unwrap().is_some(), second.unwrap().is_some());
}

#[tokio::test]
async fn neither_the_wrong_database_nor_a_restored_copy_sweeps_anothers_blobs() {
    let team = Team::new().await;
    team.task_done().await;
    let (file, mut other) = (team.back_up(), team.storage.location());
    team.draft(SPEC).await.attach("later.txt", "later").await;
    team.age_blobs().await;
    let url = format!("sqlite:{}/other.db?mode=rwc", team.storage.folder.path().display());
    other.database_url = Some(url.clone());

    assert_eq!(Store::open(&other).await.unwrap().sweep(None).await.unwrap().other_owners.len(), 1);
    team.storage.admin(&["restore", &file, "--database-url", &url]).succeeded();
    team.storage.admin(&["sweep", "--database-url", &url]).says(1, "another database has used this blob store");

    team.assert_intact().await;
}

#[tokio::test]
async fn a_database_is_not_served_without_its_blobs() {
    let team = Team::new().await;
    team.task_done().await;
    let (blobs, away) = (team.storage.data().join("blobs"), team.storage.folder.path().join("away"));
    fs::rename(&blobs, &away).unwrap();
    fs::create_dir(&blobs).unwrap();

    let mut serve = Replica::command(&team.storage, &[]);
    Outcome::from(serve.stderr(Stdio::piped()).spawn().unwrap()).says(2, "keeps its blobs elsewhere");
    assert_eq!(team.nobody.get("/readyz").await.status, 503);

    fs::remove_dir_all(&blobs).unwrap();
    fs::rename(&away, &blobs).unwrap();
    assert_eq!(team.nobody.get("/readyz").await.status, 200);
}

async fn retains(team: Team) {
    let (task, open, work) =
        (team.task_in_build(SPEC).await, team.task_in_build(SPEC).await, Work::adding('b', "FREE"));
    let log = async |task: u8| team.agent.get(&format!("/api/v1/tasks/SHOP-{task}/logs/check-1/raw")).await.status;
    task.deliver(&work).await.unwrap();
    task.report(&team.agent, task.run(&work, 1, 1, "an old failure").await).await;
    task.prove(&Work::first()).await;
    task.approve(&team.reviewer).await.unwrap();
    task.send_back(&team.admin, Stage::Build).await.unwrap();
    task.prove(&Work::adding('c', "HALF")).await;
    task.approve(&team.reviewer).await.unwrap();
    open.report(&team.agent, open.run(&work, 1, 1, "an open task's failure").await).await;
    let cancelled = team.task_in_build(SPEC).await;
    cancelled.report(&team.agent, cancelled.run(&work, 1, 1, "a cancelled task's failure").await).await;
    let hold = NewHold { kind: HoldKind::Cancelled, reason: "No need".to_owned() };
    team.admin.call(SetHold, cancelled.id.clone(), hold).await.unwrap();
    let bundles = async || {
        let get = async |number| team.agent.get(&format!("/api/v1/tasks/SHOP-1/bundle?number={number}")).await.bytes;
        [get(1).await, get(2).await]
    };
    let sealed = bundles().await;
    assert_eq!(team.store.sweep(Some(Duration::from_secs(3600))).await.unwrap().files, 0);

    assert!(team.store.sweep(Some(Duration::ZERO)).await.unwrap().files >= 2);

    assert_eq!([log(1).await, log(2).await, log(3).await], [200, 200, 410]);
    assert!(bundles().await == sealed && sealed.iter().all(|zip| zip.starts_with(b"PK")));
    team.assert_intact().await;
    team.agent.upload(&cancelled.id, "a cancelled task's failure").await;
    assert_eq!(log(3).await, 200);

    team.age_uploads().await;
    team.store.sweep(Some(Duration::ZERO)).await.unwrap();
    assert_eq!(log(3).await, 410);
    let erasure = r#"{"check": 1, "reason": "A key leaked"}"#;
    assert_eq!(team.admin.send(Method::POST, "/api/v1/tasks/SHOP-3/erasures", erasure).await.status, 200);
    team.agent.upload(&cancelled.id, "a cancelled task's failure").await;
    assert_eq!(log(3).await, 410);
}

#[tokio::test]
async fn retention_drops_a_closed_tasks_old_evidence_and_never_a_bundles() {
    retains(Team::new().await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and S3; `./dev test s3` starts them"]
async fn s3_retention_is_the_same() {
    retains(Team::on(Storage::shared().await, Preset::Solo).await).await;
}
