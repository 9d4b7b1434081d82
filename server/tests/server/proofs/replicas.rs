//! Two real replicas on PostgreSQL and S3, with each request going to the other one.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use axum::{Router, extract::Request, response::IntoResponse};
use proofboard_api::{
    bundles::ShowSigningKey,
    webhooks::{AddWebhook, Format, NewWebhook, Occasion},
};
use proofboard_domain::{accounts::Role, policy::Preset};
use tower::ServiceExt;

use crate::support::{Mock, Replica, SPEC, Storage, Team, until};

fn start_together(storage: &Storage) -> [Replica; 2] {
    thread::scope(|scope| [(); 2].map(|()| scope.spawn(|| Replica::start(storage, &[]))).map(|it| it.join().unwrap()))
}

fn by_turns(replicas: &[Replica; 2]) -> Router {
    let (routers, turn) = (replicas.each_ref().map(|it| it.router.clone()), Arc::new(AtomicUsize::new(0)));
    Router::new().fallback(async move |request: Request| {
        routers[turn.fetch_add(1, Ordering::Relaxed) % 2].clone().oneshot(request).await
    })
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL and S3; `./dev test s3` starts them"]
async fn s3_two_replicas_migrate_at_once_and_are_one_server() {
    let storage = Storage::shared().await;
    let replicas = start_together(&storage);
    let mut team = Team::on(storage, Preset::Solo).await;
    team.turn_to(&by_turns(&replicas));
    let (person, receiver) = (team.sign_in("reader", Role::Viewer).await, Mock::start(|_| "ok".into_response()).await);
    let webhook = NewWebhook { url: receiver.url.clone(), format: Format::Json, occasions: vec![Occasion::Done] };
    team.admin.call(AddWebhook, team.project.clone(), webhook).await.unwrap();
    let mut streams = [person.follow("events").await, person.follow("events").await];

    let task = team.task_in_review().await;
    let (large, id) = (Vec::from_iter((0..12_000_000_u32).map(|n| (n % 251) as u8)), task.id.clone());
    let file = task.attach("large.bin", &large).await;
    task.approve(&team.reviewer).await.unwrap();
    team.task_done().await;

    for stream in &mut streams {
        while stream.notice().await.kind != "sealed" {}
    }
    let both = async |url: &str| [person.get(url).await.bytes, person.get(url).await.bytes];
    assert!(both(&format!("/api/v1/tasks/{id}/attachments/{}/raw", file.id)).await == [large.clone(), large]);
    let [bundle, same] = both(&format!("/api/v1/tasks/{id}/bundle")).await;
    assert!(bundle.starts_with(b"PK") && bundle == same);
    assert_eq!(
        person.call(ShowSigningKey, (), ()).await.unwrap().id,
        person.call(ShowSigningKey, (), ()).await.unwrap().id
    );
    until("both are sent", async || {
        person.get("/metrics").await.text().contains("outbox_waiting 0") && receiver.heard().len() >= 2
    })
    .await;
    assert_eq!(Vec::from_iter(receiver.heard().iter().map(|it| it.json()["task"]["id"].clone())), ["SHOP-1", "SHOP-2"]);
    team.storage.admin(&["check"]).says(0, "Intact");
    assert!(!team.storage.data().exists());
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL and S3; `./dev test s3` starts them"]
async fn s3_a_stream_resumes_on_the_other_replica_when_one_is_lost() {
    let mut team = Team::on(Storage::shared().await, Preset::Solo).await;
    let [mut lost, left] = start_together(&team.storage);
    team.turn_to(&left.router);
    let mut stream = team.reviewer.through(lost.router.clone()).follow("events").await;
    team.draft(SPEC).await;
    let heard = stream.notice().await;

    lost.kill();
    let missed = team.draft(SPEC).await.id;

    assert_eq!(team.reviewer.with("last-event-id", heard.id).follow("events").await.notice().await.task, Some(missed));
}
