use futures::future::join_all;
use proofboard_domain::stage::Stage;
use serde_json::json;
use sha2::{Digest, Sha256};
use sqlx::Row;

use crate::support::{SPEC, Team};

#[tokio::test(flavor = "multi_thread")]
async fn writes_at_once_leave_one_unbroken_chain_that_holds_nobodys_text() {
    let team = Team::new().await;
    for task in join_all((0..4).map(|_| team.task_in_review())).await {
        task.send_back(&team.reviewer, Stage::Build).await.unwrap();
    }

    let rows = sqlx::query("SELECT * FROM journal JOIN events USING (id) ORDER BY id");
    let rows = rows.fetch_all(&mut team.storage.connect().await).await.unwrap();

    let mut hash = "0".repeat(64);
    for (id, row) in (1..).zip(&rows) {
        let text = |column| row.get::<Option<String>, _>(column);
        let number = |column| row.get::<Option<i64>, _>(column);
        let event_hash = hex::encode(Sha256::digest(text("event").unwrap()));
        let entry =
            json!([hash, id, number("at"), number("account"), text("project"), text("task"), text("kind"), event_hash]);
        hash = hex::encode(Sha256::digest(entry.to_string()));
        assert_eq!((number("id"), text("hash")), (Some(id), Some(hash.clone())));
        assert!(!entry.to_string().contains("Not like this"));
    }
    assert_eq!(rows.iter().filter(|row| row.get::<String, _>("event").contains("Not like this")).count(), 4);
}

#[tokio::test]
async fn a_write_whose_journal_entry_fails_changes_nothing() {
    let team = Team::new().await;
    let task = team.draft(SPEC).await;
    sqlx::query("UPDATE journal_head SET id = 0").execute(&mut team.storage.connect().await).await.unwrap();

    let failure = task.move_to(&team.admin, Stage::Plan).await.unwrap_err();

    assert!(failure.status == 500 && !failure.detail.contains("journal"));
    assert_eq!((task.stage().await, task.show().await.handoff), (Stage::Goal, None));
}
