use proofboard_domain::ids::AccountId;
use serde_json::json;

use super::Desk;
use crate::support::SPEC;

#[tokio::test]
async fn honest_work_goes_from_plan_to_review_and_an_approval_of_that_revision_ends_it() {
    let desk = Desk::new().await;
    let head = desk.build();

    let verified = desk.agent(&["verify", "SHOP-1", "--json"]);

    let answer = verified.json();
    assert_eq!((verified.status, &answer["passed"], &answer["head"]), (0, &json!(true), &json!(head)));
    assert_eq!(desk.task()["stage"], "review");
    desk.agent(&["approve", "SHOP-1", "--revision", &head]).says(1, "role agent");
    desk.person(&["approve", "SHOP-1", "--revision", &"0".repeat(40)]).says(1, &head[..7]);
    desk.person(&["approve", "SHOP-1", "--revision", &head[..7]]).succeeded();
    assert_eq!(desk.task()["stage"], "done");
}

#[tokio::test]
async fn a_delivery_that_edits_the_tests_is_stopped_with_the_reason() {
    let desk = Desk::new().await;
    desk.build();
    desk.repository.write("tests/cart_test.sh", "");
    desk.repository.commit();

    desk.agent(&["verify", "SHOP-1"]).says(1, "tests/cart_test.sh");

    let task = desk.task();
    assert_eq!((&task["stage"], &task["gate"]["open"]), (&json!("verify"), &json!(false)));
    assert!(task["gate"]["requirements"][1]["reason"].as_str().unwrap().starts_with("Criterion 3 failed"));
}

#[tokio::test]
async fn without_a_plan_it_says_what_is_missing() {
    let desk = Desk::new().await;
    desk.hand_off(SPEC);

    desk.agent(&["verify", "SHOP-1"]).says(1, "proofboard task plan SHOP-1");
}

#[tokio::test]
async fn the_diff_is_the_tasks_own_whatever_main_gained_and_however_git_is_configured() {
    let desk = Desk::new().await;
    desk.build();
    desk.repository.git(&["checkout", "main"]);
    desk.repository.write("b.txt", "other work\n");
    let tip = desk.repository.commit();
    desk.repository.git(&["checkout", "work"]);
    for setting in [["diff.noprefix", "true"], ["diff.mnemonicPrefix", "true"], ["color.ui", "always"]] {
        desk.repository.git(&[&["config"], &setting[..]].concat());
    }

    desk.agent(&["verify", "SHOP-1"]).succeeded();

    let files = desk
        .program
        .storage
        .open()
        .await
        .diff(AccountId(1), &"SHOP-1".parse().unwrap(), Default::default())
        .await
        .unwrap();
    let paths: Vec<_> = files.items.iter().map(|entry| entry.file.path.as_str()).collect();
    assert_eq!(paths, ["lib/discount.sh", "tests/discount_test.sh"]);
    assert_eq!(desk.task()["moved_tip"], tip);
}

#[tokio::test]
async fn an_uncommitted_edit_survives_and_makes_the_run_a_draft() {
    let desk = Desk::new().await;
    desk.build();
    desk.repository.write("lib/tax.sh", "tax_on() { echo $(($1 * $2 / 100)); }\n");

    desk.agent(&["verify", "SHOP-1"]).says(1, "lib/tax.sh");

    let task = desk.task();
    assert_eq!((&task["stage"], &task["draft_checks"][2]["verdict"]), (&json!("build"), &json!("pass")));
    assert_eq!(desk.repository.git(&["status", "--short"]), "M lib/tax.sh");
}

#[tokio::test]
async fn work_on_the_target_itself_needs_a_base_which_raises_a_flag() {
    let desk = Desk::new().await;
    desk.repository.git(&["checkout", "main"]);
    desk.build();

    desk.agent(&["verify", "SHOP-1"]).says(1, "--base");
    desk.agent(&["verify", "SHOP-1", "--base", "no-such-branch"]).says(2, "no-such-branch");
    desk.program.run(&desk.agent, &["verify", "SHOP-1"]).says(2, "git repository");
    let verified = desk.agent(&["verify", "SHOP-1", "--base", "HEAD~1", "--json"]);

    assert_eq!((verified.status, &verified.json()["flags"][0]["code"]), (0, &json!("base-chosen")));
}

#[tokio::test]
async fn a_command_that_hangs_is_ended_and_the_server_says_so() {
    let desk = Desk::new().await;
    desk.hand_off(&format!("{SPEC}4. functionality `bash hang.sh` → passes (timeout 1s)\n"));
    desk.plan();
    desk.repository.write("hang.sh", "sleep 600 & wait\n");
    desk.repository.commit();

    desk.agent(&["verify", "SHOP-1"]).says(1, "ran past its limit of 1s");

    assert_eq!(desk.task()["checks"][3]["run"]["exit"], json!({"kind": "timed-out", "seconds": 1}));
}

#[tokio::test]
async fn the_files_that_the_spec_names_are_collected() {
    let desk = Desk::new().await;
    desk.hand_off(include_str!("../../../../examples/shop/tasks/receipt-page/goal.md"));
    desk.plan();
    desk.repository.lay_over("tasks/receipt-page/work");
    desk.repository.commit();

    desk.agent(&["verify", "SHOP-1"]).succeeded();
    desk.agent(&["attach", "SHOP-1", "lib/receipt.sh"]).succeeded();

    let task = desk.task();
    let files = task["attachments"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| json!([file["name"], file["inspection"]["media_type"]]));
    assert_eq!(files.collect::<Vec<_>>(), [json!(["shots/receipt.png", "image/png"]), json!(["receipt.sh", null])]);
    assert_eq!(task["stage"], "review");
}
