//! Under `team`, an approved revision and a target that has moved since its base.

use serde_json::{Value, json};

use super::{Desk, Repository};

#[tokio::test]
async fn a_task_behind_the_tip_is_reviewed_as_it_is_and_then_combined_once() {
    let (desk, head) = reproduced().await;
    desk.commit_on_main("a.txt", "one\n");
    assert_eq!(desk.jobs(), [""; 0]);
    let tip = desk.commit_on_main("b.txt", "two\n");
    assert_eq!(desk.jobs(), [""; 0]);
    assert_eq!((&desk.task()["stage"], &desk.task()["moved_tip"]), (&json!("review"), &json!(tip)));

    desk.approve(&head);
    assert_eq!(desk.task()["stage"], "review");
    assert_eq!(desk.jobs(), ["combine"]);

    let task = desk.task();
    assert_eq!((&task["stage"], &task["combination"]["tip"]), (&json!("done"), &json!(tip)));
    let effective =
        desk.api(&format!("/tasks/SHOP-1/diff?revision={}", text(&task["combination"]["merge"]["revision"])));
    let paths: Vec<_> = effective["items"].as_array().unwrap().iter().map(|file| &file["path"]).collect();
    assert_eq!(paths, ["lib/discount.sh", "tests/discount_test.sh"]);
    desk.agent(&["bundle", "export", "SHOP-1", "--output", "../proof.zip"]).succeeded();
    desk.agent(&["bundle", "check", "../proof.zip"]).succeeded();
}

#[tokio::test]
async fn what_passes_alone_and_fails_with_the_tip_is_not_done_until_that_is_mended() {
    let (desk, head) = reproduced().await;
    desk.commit_on_main("lib/promotions.sh", "apply_discount() { echo 0; }\n");
    desk.jobs();
    desk.approve(&head);

    assert_eq!((desk.jobs(), desk.jobs()), (vec!["combine".to_owned()], Vec::new()));

    assert_eq!(desk.task()["stage"], "review");
    desk.agent(&["task", "show", "SHOP-1"]).says(0, "criterion 1 fails");
    desk.commit_on_main("lib/promotions.sh", "");
    assert_eq!((desk.jobs(), &desk.task()["stage"]), (vec!["combine".to_owned()], &json!("done")));
}

#[tokio::test]
async fn a_conflict_sends_the_task_back_to_build_with_its_files_named() {
    let (desk, head) = reproduced().await;
    desk.commit_on_main("lib/discount.sh", "# Another plan\n");
    desk.jobs();
    desk.approve(&head);

    desk.jobs();

    let task = desk.task();
    assert_eq!(task["stage"], "build");
    assert!(text(&task["send_backs"][0]["reason"]).contains("in lib/discount.sh"));
}

#[tokio::test]
async fn a_task_whose_own_change_moved_the_tip_is_not_stuck() {
    let merges: [&[&str]; 3] = [&["merge", "--no-ff", "--no-commit"], &["merge", "--squash"], &["cherry-pick", "-n"]];
    for (merge, is_edited_since) in merges.into_iter().flat_map(|merge| [(merge, false), (merge, true)]) {
        let (desk, head) = reproduced().await;
        desk.commit_on_main("a.txt", "one\n");
        desk.repository.git(&[merge, &["work"]].concat());
        desk.repository.commit();
        if is_edited_since {
            desk.commit_on_main("lib/discount.sh", "# Rewritten\n");
        }
        desk.jobs();
        desk.approve(&head);

        desk.jobs();

        let task = desk.task();
        let checks = task["combination"]["checks"].as_array().unwrap().len();
        assert_eq!((text(&task["stage"]), checks), ("done", if is_edited_since { 0 } else { 3 }), "{merge:?}");
    }
}

#[tokio::test]
async fn a_change_that_was_merged_and_breaks_the_target_is_not_done() {
    let (desk, head) = reproduced().await;
    desk.commit_on_main("lib/promotions.sh", "apply_discount() { echo 0; }\n");
    desk.repository.git(&["merge", "--squash", "work"]);
    desk.repository.commit();
    desk.jobs();
    desk.approve(&head);

    desk.jobs();

    desk.agent(&["task", "show", "SHOP-1"]).says(0, "holds this change already, and there criterion 1 fails");
}

#[tokio::test]
async fn a_change_that_was_merged_and_reverted_is_not_taken_to_be_there() {
    let (desk, head) = reproduced().await;
    desk.repository.git(&["checkout", "main"]);
    desk.repository.git(&["merge", "--no-ff", "--no-edit", "work"]);
    desk.repository.git(&["revert", "--no-edit", "--mainline=1", "HEAD"]);
    desk.jobs();
    desk.approve(&head);

    desk.jobs();

    desk.agent(&["task", "show", "SHOP-1"]).says(0, "combined it with main");
}

#[tokio::test]
async fn a_merge_does_not_let_the_builder_choose_the_base() {
    let desk = Desk::with("team").await;
    let true_main = desk.repository.git(&["rev-parse", "main"]);
    desk.repository.git(&["rm", "tests/tax_test.sh"]);
    desk.repository.git(&["branch", "--force", "main", &desk.repository.commit()]);
    desk.deliver("");
    desk.repository.git(&["checkout", "-B", "main", &true_main]);
    desk.repository.git(&["merge", "--no-ff", "--no-edit", "work"]);

    desk.jobs();

    assert_eq!((text(&desk.task()["stage"]), text(&desk.task()["delivery"]["base"])), ("verify", true_main.as_str()));
}

#[tokio::test]
async fn a_delivery_that_is_merged_before_any_runner_sees_it_keeps_its_diff() {
    let desk = Desk::with("team").await;
    let head = desk.deliver("");
    desk.repository.git(&["branch", "--force", "main", &head]);

    desk.jobs();
    desk.approve(&head);

    assert_eq!((&desk.task()["stage"], &desk.task()["delivery"]["files"]), (&json!("done"), &json!(2)));
}

#[tokio::test]
async fn a_checkout_that_lacks_the_tip_cannot_stand_in_for_it() {
    let (desk, head) = reproduced().await;
    desk.repository.git(&["clone", "--no-local", ".", "../ci"]);
    let ci = Repository(desk.repository.0.with_file_name("ci"));
    ci.git(&["remote", "set-url", "origin", "../gone"]);
    desk.commit_on_main("a.txt", "one\n");
    desk.jobs();
    desk.approve(&head);

    desk.program.run_in(&ci.0, &desk.runner, &["verify", "SHOP-1", "--clean"], "").says(1, "Fetch it");

    assert_eq!(desk.task()["stage"], "review");
}

#[tokio::test]
async fn a_runner_that_is_busy_still_reports_the_tip() {
    let desk = Desk::with("team").await;
    let (shop, url, token) = (desk.repository.0.display(), &desk.program.url, &desk.agent);
    let tip = desk.commit_on_main("a.txt", "one\n");
    desk.repository.git(&["reset", "--hard", "main~"]);
    desk.repository.git(&["checkout", "work"]);
    // Under the runner this moves the target, and ends only once the server has heard of that.
    let script = format!(
        "[ -z \"$WRAPPED\" ] && exit\ngit -C {shop} branch --force main {tip}\n\
         until PROOFBOARD_URL={url} PROOFBOARD_TOKEN={token} proofboard project list --json | grep -q {tip}; do :; done\n"
    );
    desk.deliver(&format!("4. `bash {}` → passes (timeout 1m)\n", desk.program.file("move.sh", script)));

    desk.run(&["--poll", "100ms", "--wrapper", "env WRAPPED=yes"]).succeeded();

    assert_eq!((text(&desk.task()["stage"]), text(&desk.task()["moved_tip"])), ("review", tip.as_str()));
}

#[tokio::test]
async fn a_force_push_is_followed() {
    let (desk, head) = reproduced().await;
    desk.commit_on_main("lib/discount.sh", "# A mistake\n");
    desk.jobs();
    desk.approve(&head);

    desk.repository.git(&["reset", "--hard", "main~"]);
    let tip = desk.commit_on_main("a.txt", "one\n");
    desk.jobs();

    assert_eq!((&desk.project()["tip"], &desk.task()["stage"]), (&json!(tip), &json!("done")));
}

#[tokio::test]
async fn a_commit_that_a_force_push_dropped_does_not_come_back_unseen() {
    let desk = Desk::with("team").await;
    desk.commit_on_main("dropped.txt", "a mistake\n");
    desk.repository.git(&["checkout", "-B", "work"]);
    let head = desk.deliver("");
    desk.jobs();
    desk.commit_on_main("a.txt", "one\n");
    desk.jobs();
    desk.approve(&head);

    desk.repository.git(&["reset", "--hard", "main~2"]);
    desk.jobs();

    let task = desk.task();
    assert_eq!((text(&task["stage"]), &task["delivery"]["files"], &task["flags"]), ("review", &json!(3), &json!([])));
    assert!(text(&task["confirmation"]["difference"]).contains("force-push"));
    assert_eq!(task["approvals"][0]["standing"]["state"], "stale");
}

async fn reproduced() -> (Desk, String) {
    let desk = Desk::with("team").await;
    let head = desk.deliver("");
    assert_eq!(desk.jobs(), ["reproduce"]);
    (desk, head)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl Desk {
    /// The kinds of the jobs that a runner finds, and finishes.
    fn jobs(&self) -> Vec<String> {
        let jobs = self.run(&[]).json()["jobs"].as_array().unwrap().clone();
        assert!(jobs.iter().all(|job| job["trouble"].is_null()), "{jobs:?}");
        jobs.iter().map(|job| text(&job["kind"]).to_owned()).collect()
    }

    fn commit_on_main(&self, file: &str, content: &str) -> String {
        self.repository.git(&["checkout", "main"]);
        self.repository.write(file, content);
        self.repository.commit()
    }

    fn approve(&self, head: &str) {
        self.person(&["approve", "SHOP-1", "--revision", head]).succeeded();
    }
}
