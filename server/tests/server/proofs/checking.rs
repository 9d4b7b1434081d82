//! `admin check` finds what was changed behind the server's back.

use std::fs;

use proofboard_api::tasks::Task;
use serde_json::json;

use crate::support::{SPEC, Team};

/// SHOP-1 is Done, and SHOP-2 in Review.
async fn team() -> Team {
    let team = Team::new().await;
    team.task_done().await;
    team.task_in_review().await;
    team.assert_intact().await;
    team
}

#[tokio::test]
async fn a_forged_or_lost_record_is_found_and_is_never_mended_into_done() {
    let forgeries = [
        (
            "INSERT INTO approvals SELECT 'SHOP-2', id, seen, role, comment, account, at, 99 FROM approvals",
            "approvals of SHOP-2",
        ),
        ("UPDATE approvals SET account = 1", "approvals of SHOP-1"),
        ("DELETE FROM approvals", "approvals of SHOP-1"),
        ("UPDATE checks SET account = 1 WHERE task = 'SHOP-2'", "checks of SHOP-2"),
        ("DELETE FROM checks WHERE task = 'SHOP-1' AND criterion = 2", "checks of SHOP-1"),
        ("UPDATE handoffs SET account = 1", "handoffs of SHOP-1"),
        ("UPDATE deliveries SET head = base", "deliveries of SHOP-2"),
        ("DELETE FROM uploads", "SHOP-1 has lost the record of its blob"),
        ("UPDATE tasks SET stage = 'done'", "the journal has it in Review"),
        ("UPDATE bundles SET record = record || ' '", "Bundle 1 of SHOP-1"),
        ("DELETE FROM bundles", "Bundle 1 of SHOP-1"),
        ("UPDATE journal SET account = 1 WHERE kind = 'approved'", "does not have the hash"),
    ];
    for (forgery, found) in forgeries {
        let team = team().await;
        team.storage.tamper(forgery).await;

        team.storage.admin(&["check", "--mend"]).says(1, found);

        assert_eq!(team.admin.get("/api/v1/tasks/SHOP-2").await.json::<Task>().bundles, [], "{forgery}");
    }
}

#[tokio::test]
async fn a_whole_other_chain_does_not_pass_through_an_earlier_hash() {
    let (team, other) = (team().await, team().await);
    let earlier = team.storage.admin(&["check", "--json"]).json()["journal_hash"].as_str().unwrap().to_owned();
    team.draft(SPEC).await;

    team.storage.admin(&["check", "--through", &earlier]).says(0, "Intact");
    other.storage.admin(&["check", "--through", &earlier]).says(1, "the journal was rewritten");
}

#[tokio::test]
async fn a_wrong_card_or_count_is_found_and_can_be_mended() {
    let team = team().await;
    team.draft(SPEC).await;
    team.draft(SPEC).await;
    let damage = "UPDATE cards SET face = REPLACE(face, 'pass', 'fail') WHERE task = 'SHOP-2';
                  DELETE FROM cards WHERE task = 'SHOP-3';
                  UPDATE cards SET priority = 'high' WHERE task = 'SHOP-1';
                  INSERT INTO labels (task, label) VALUES ('SHOP-4', 'billing');
                  UPDATE tallies SET total = 7 WHERE name = 'done'";
    team.storage.tamper(damage).await;
    assert_eq!(team.problems().await.len(), 5);

    let mending = team.storage.admin(&["check", "--mend"]);

    mending.says(0, "Intact");
    team.assert_intact().await;
    (1..=4).for_each(|number| mending.says(0, &format!("Mended the card of SHOP-{number}.")));
    mending.says(0, "Mended the counts of SHOP.");
    let later = team.storage.admin(&["check", "--mend", "--json"]).json();
    assert_eq!((&later["intact"], &later["mended"]), (&json!(true), &json!([])));
    mending.says(0, later["journal_hash"].as_str().unwrap());
}

#[tokio::test]
async fn a_blob_that_is_missing_or_changed_is_found_by_a_check_and_by_a_backup() {
    let team = team().await;
    let mut blobs = team.storage.files().into_iter().filter(|file| file.to_str().unwrap().contains("sha256"));
    let file = team.back_up();
    let whole = fs::read(&file).unwrap();
    fs::remove_file(blobs.next().unwrap()).unwrap();
    fs::write(blobs.next().unwrap(), "changed").unwrap();

    for outcome in [team.storage.admin(&["check"]), team.storage.admin(&["backup", &file])] {
        outcome.says(1, "is missing");
        outcome.says(1, "does not have its hash");
    }
    assert!(fs::read(&file).unwrap() == whole && fs::exists(format!("{file}.incomplete")).unwrap());
}
