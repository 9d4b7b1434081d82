use proofboard_api::history::*;

use crate::support::{Client, SPEC, Team};

#[tokio::test]
async fn the_journal_is_filtered_and_the_servers_own_entries_are_for_its_admins() {
    let team = Team::new().await;
    team.task_in_build(SPEC).await;
    team.draft(SPEC).await;

    assert_eq!(kinds(&team.reviewer, "task=SHOP-2").await, ["task-added"]);
    assert_eq!(kinds(&team.reviewer, "kind=task-added").await.len(), 2);
    assert_eq!(kinds(&team.reviewer, "by=REVIEWER-1").await, ["advanced", "handed-off"]);
    assert_eq!(kinds(&team.reviewer, "kind=account-added").await.len(), 0);
    assert_eq!(kinds(&team.admin, "kind=account-added").await.len(), 3);
}

#[tokio::test]
async fn the_chain_is_broken_by_any_edit_of_the_journal() {
    for edit in [
        "UPDATE journal SET at = at + 1 WHERE id = 8",
        "UPDATE events SET event = '{\"kind\":\"placed\"}' WHERE id = 8",
        "DELETE FROM events WHERE id = 8",
        "UPDATE journal_head SET id = id + 1",
    ] {
        let team = Team::new().await;
        team.task_in_build(SPEC).await;
        let check = async || team.admin.call(CheckJournal, (), ChainQuery { whole: true }).await.unwrap();
        assert_eq!(team.reviewer.call(CheckJournal, (), ChainQuery { whole: true }).await.unwrap_err().status, 403);
        assert!(check().await.intact);

        sqlx::query(edit).execute(&mut team.storage.connect().await).await.unwrap();

        let chain = check().await;
        assert!(!chain.intact && chain.fault.is_some(), "{edit}");
    }
}

async fn kinds(who: &Client, query: &str) -> Vec<&'static str> {
    let page = who.call(ShowActivity, (), serde_urlencoded::from_str(query).unwrap()).await.unwrap();
    page.items.into_iter().map(|entry| entry.event.into()).collect()
}
