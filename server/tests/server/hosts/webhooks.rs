//! Outgoing webhooks, on receivers that the tests start.

use axum::{http::StatusCode, response::IntoResponse};
use proofboard::Server;
use proofboard_api::{
    Problem,
    comments::{AddComment, NewComment},
    outbox::DispatchState,
    webhooks::{AddWebhook, Format, NewWebhook, Notification, Occasion, RemoveWebhook, TestWebhook, Webhook},
};

use super::signature;
use crate::support::{Mock, SPEC, Team, settings};

async fn receiver() -> Mock {
    Mock::start(|_| "ok".into_response()).await
}

async fn add(team: &Team, url: &str, format: Format, occasions: Vec<Occasion>) -> Result<Webhook, Problem> {
    team.admin.call(AddWebhook, team.project.clone(), NewWebhook { url: url.to_owned(), format, occasions }).await
}

async fn add_and_test(team: &Team, url: &str) -> Webhook {
    let webhook = add(team, url, Format::Json, Occasion::usual()).await.unwrap();
    team.admin.call(TestWebhook, (team.project.clone(), webhook.id), ()).await.unwrap();
    webhook
}

#[tokio::test]
async fn a_webhook_is_told_once_and_in_order_of_what_it_asked_for_under_its_signature() {
    let (team, receiver) = (Team::new().await, receiver().await);
    team.task_done().await;
    let secret = add(&team, &receiver.url, Format::Json, Occasion::usual()).await.unwrap().secret.unwrap();

    team.task_done().await;
    tokio::join!(team.dispatch(), team.dispatch());

    let told = Vec::from_iter(receiver.heard().into_iter().map(|heard| {
        assert_eq!(heard.header("x-proofboard-signature-256"), signature(&secret, &heard.body));
        let news: Notification = serde_json::from_str(&heard.body).unwrap();
        format!("{} {} {}", news.url, news.occasion.unwrap(), news.by.unwrap())
    }));
    assert_eq!(told, ["http://board.test/t/SHOP-2 review agent-1", "http://board.test/t/SHOP-2 done reviewer-1"]);
}

#[tokio::test]
async fn in_slacks_form_nobodys_text_is_markup() {
    let (team, receiver) = (Team::new().await, receiver().await);
    add(&team, &receiver.url, Format::Slack, vec![Occasion::Comment]).await.unwrap();
    let task = team.draft(&SPEC.replace("Take discount codes", "A & B > C")).await;

    team.agent.call(AddComment, task.id, NewComment { text: "<!channel> look".to_owned() }).await.unwrap();
    team.dispatch().await;

    let text = "<http://board.test/t/SHOP-1|SHOP-1: A &amp; B &gt; C>\nagent-1 wrote: &lt;!channel&gt; look";
    assert_eq!(receiver.heard()[0].json(), serde_json::json!({ "text": text }));
}

#[tokio::test]
async fn a_failure_is_tried_twelve_times_and_then_waits_for_an_admin() {
    let (team, receiver) = (Team::new().await, receiver().await);
    (0..12).for_each(|_| receiver.refuse("POST", (StatusCode::NOT_FOUND, "no_service").into_response()));
    add_and_test(&team, &format!("{}/a-secret-path", receiver.url)).await;

    while team.dispatch().await[0].state == DispatchState::Waiting {
        team.storage.tamper("UPDATE outbox SET due_at = 1").await;
    }

    let failed = team.dispatch().await.remove(0);
    assert_eq!((failed.state, failed.tries, receiver.heard().len()), (DispatchState::Failed, 12, 12));
    assert!(!format!("{failed:?}").contains("a-secret-path") && failed.outcome.unwrap().ends_with("“no_service”"));
    assert_eq!(team.retry().await[0].state, DispatchState::Sent);
    assert!(receiver.heard().iter().all(|heard| heard.header("x-proofboard-delivery") == failed.id.to_string()));
}

#[tokio::test]
async fn a_removed_webhook_takes_what_waits_with_it() {
    let (team, receiver) = (Team::new().await, receiver().await);
    let webhook = add_and_test(&team, &receiver.url).await;

    team.admin.call(RemoveWebhook, (team.project.clone(), webhook.id), ()).await.unwrap();

    assert!(team.dispatch().await.is_empty() && receiver.heard().is_empty());
}

#[tokio::test]
async fn loopback_is_refused_however_it_is_spelt_unless_the_operator_allows_it() {
    let (mut team, receiver) = (Team::new().await, receiver().await);
    let spelt = |host| receiver.url.replace("127.0.0.1", host);
    add_and_test(&team, &receiver.url).await;
    team.server = Server::new(team.store.clone(), settings(&[]));
    team.turn_to(&team.server.router());

    for url in ["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"].map(spelt) {
        let refusal = add(&team, &url, Format::Json, Occasion::usual()).await.unwrap_err();
        assert!(refusal.detail.contains("--allow-network"), "{url}");
    }
    add_and_test(&team, &spelt("localhost")).await;

    let log = team.dispatch().await;
    assert!(
        log.len() == 2 && log.iter().all(|it| it.outcome.as_ref().unwrap().contains("is a private address")),
        "{log:?}"
    );
    assert!(receiver.heard().is_empty());
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let (team, receiver, other) = (Team::new().await, receiver().await, receiver().await);
    receiver.refuse("POST", (StatusCode::TEMPORARY_REDIRECT, [("location", other.url.clone())]).into_response());
    add_and_test(&team, &receiver.url).await;

    assert!(team.dispatch().await[0].outcome.as_ref().unwrap().contains("A redirect is not followed"));
    assert!(other.heard().is_empty());
}
