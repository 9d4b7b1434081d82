//! A real runner on a real repository: what it reproduces, and what it allows a command.

use std::process::Command;

use serde_json::json;

use super::{Desk, Outcome};
use crate::support::SPEC;

#[tokio::test]
async fn it_reproduces_a_delivery_on_the_base_too_and_reports_the_tip_even_with_no_work() {
    let desk = Desk::with("team").await;
    assert_eq!(desk.run(&[]).json(), json!({"jobs": []}));
    assert_eq!(desk.project()["tip"], desk.repository.git(&["rev-parse", "main"]));
    desk.build();
    desk.agent(&["verify", "SHOP-1"]).says(0, "reproduced evidence");

    let worked = desk.run(&[]).json();

    assert_eq!(worked["jobs"], json!([{"task": "SHOP-1", "kind": "reproduce", "stage": "review", "trouble": null}]));
    let checks = &desk.task()["checks"];
    assert_eq!((&checks[0]["level"], &checks[1]["shown_on_base"]), (&json!("reproduced"), &json!("6 passed")));
    assert!(checks[0]["base_run"].is_object());
}

#[tokio::test]
async fn work_that_passes_only_in_its_builders_checkout_goes_back_to_verify() {
    let desk = Desk::new().await;
    desk.build();
    desk.repository.git(&["rm", "--cached", "lib/discount.sh"]);
    desk.repository.git(&["commit", "--message", "Forget a file"]);
    desk.agent(&["verify", "SHOP-1"]).succeeded();

    desk.run(&[]).succeeded();

    let task = desk.task();
    assert_eq!((&task["stage"], &task["checks"][0]["verdict"]), (&json!("verify"), &json!("fail")));
}

#[tokio::test]
async fn a_builder_who_moves_their_own_main_to_hide_a_commit_is_found_out() {
    let desk = Desk::with("team").await;
    let true_main = desk.repository.git(&["rev-parse", "main"]);
    desk.repository.git(&["rm", "tests/cart_test.sh"]);
    desk.repository.git(&["branch", "--force", "main", &desk.repository.commit()]);
    desk.build();
    desk.agent(&["verify", "SHOP-1"]).succeeded();
    desk.repository.git(&["branch", "--force", "main", &true_main]);

    desk.run(&[]).says(0, "The diff is corrected");

    let task = desk.task();
    let flags: Vec<_> = task["flags"].as_array().unwrap().iter().map(|flag| &flag["code"]).collect();
    assert_eq!(flags, ["test-removed", "delivery-differs"]);
    assert_eq!((&task["stage"], &task["delivery"]["base"]), (&json!("verify"), &json!(true_main)));
}

#[tokio::test]
async fn a_commit_that_was_not_pushed_is_named_and_taken_once_it_is() {
    let desk = Desk::with("team").await;
    let origin = desk.program.storage.folder.path().join("origin.git").to_str().unwrap().to_owned();
    desk.repository.git(&["clone", "--bare", ".", &origin]);
    let run = || desk.program.run(&desk.runner, &["runner", "--project", "SHOP", "--repo", &origin, "--once"]);
    desk.build();
    desk.agent(&["verify", "SHOP-1"]).succeeded();

    run().says(0, "Its builder must push it");
    desk.agent(&["task", "show", "SHOP-1"]).says(0, "Its builder must push it");
    desk.repository.git(&["push", &origin, "work"]);
    run().says(0, "SHOP-1 is in Review");
}

#[tokio::test]
async fn a_criterion_can_call_proofboard_and_cannot_find_the_runners_token() {
    let desk = Desk::with("team").await;
    let ancestors = "grep -sal 'TOKEN=pb_[[:alnum:]]' /proc/$PPID/environ /proc/self/environ; true";
    let more = format!("4. limit `proofboard guard` → passes\n5. `{ancestors}` → empty\n");
    desk.hand_off(&format!("{SPEC}{more}"));
    desk.plan();
    desk.repository.lay_over("tasks/discount-codes/work");
    desk.repository.commit();
    desk.agent(&["verify", "SHOP-1"]).says(1, "/environ”");

    desk.run(&[]).succeeded();

    assert_eq!(desk.task()["stage"], "review", "{:#}", desk.task()["gate"]);
}

#[tokio::test]
async fn time_and_output_are_capped_inside_a_wrapper() {
    let desk = Desk::new().await;
    desk.deliver("4. `[ -z \"$WRAPPED\" ] || sleep 600` → passes\n5. `[ -z \"$WRAPPED\" ] || yes` → passes\n");

    desk.run(&["--max-time", "3s", "--max-output", "64KiB", "--wrapper", "env WRAPPED=$PROOFBOARD_ROOT"]).succeeded();

    let checks = &desk.task()["checks"];
    assert_eq!((&checks[3]["shown"], &checks[4]["shown"]), (&json!("timed out"), &json!("too much output")));
}

#[tokio::test]
async fn the_manuals_bubblewrap_example_runs_the_criteria_and_hides_the_rest() {
    let can_isolate = Command::new("bwrap").args(["--unshare-all", "--ro-bind", "/", "/", "true"]).output();
    if !can_isolate.is_ok_and(|output| output.status.success()) {
        return eprintln!("SKIPPED: bubblewrap is not installed, or may not make namespaces here");
    }
    let manual = include_str!("../../../../docs/runner.md");
    let wrapper = manual.split("--wrapper '").nth(1).unwrap().split('\'').next().unwrap();
    let desk = Desk::with("team").await;
    let outside = desk.program.file("outside.txt", "");
    desk.deliver(&format!("4. limit `proofboard guard` → passes\n5. `cat {outside}` → passes\n"));

    desk.run(&["--wrapper", wrapper]).succeeded();

    let verdicts: Vec<_> = desk.task()["checks"].as_array().unwrap().iter().map(|it| it["verdict"].clone()).collect();
    assert_eq!(verdicts, ["pass", "pass", "pass", "pass", "fail"]);
}

#[tokio::test]
async fn a_command_that_holds_too_much_memory_is_ended() {
    let desk = Desk::new().await;
    desk.deliver("4. `[ -z \"$WRAPPED\" ] || { held=$(yes | head -c 200M); sleep 600; }` → passes\n");

    desk.run(&["--max-memory", "100MiB", "--wrapper", "env WRAPPED=yes"]).succeeded();

    assert_eq!(desk.task()["checks"][3]["reason"], "it used more than 100 MiB of memory, and was ended");
}

#[tokio::test]
async fn a_wrong_token_repository_or_wrapper_is_named_before_any_job() {
    let desk = Desk::new().await;

    desk.agent(&["runner", "--project", "SHOP", "--repo", ".", "--once"]).says(1, "needs one of: runner");
    desk.program.run(&desk.runner, &["runner", "--project", "SHOP", "--repo", "nowhere"]).says(2, "Check --repo");
    desk.run(&["--wrapper", "false"]).says(2, "The wrapper `false` did not run");
}

#[tokio::test]
async fn verify_clean_with_a_runners_token_does_the_same_once() {
    let desk = Desk::with("team").await;
    desk.deliver("");
    desk.repository.git(&["checkout", "main"]);

    desk.program.run_in(&desk.repository.0, &desk.runner, &["verify", "SHOP-1", "--clean"], "").succeeded();

    let task = desk.task();
    assert_eq!((&task["stage"], &task["checks"][0]["level"]), (&json!("review"), &json!("reproduced")));
}

#[tokio::test]
async fn verify_clean_leaves_a_builders_untracked_files_out() {
    let desk = Desk::new().await;
    desk.build();
    desk.repository.git(&["rm", "--cached", "lib/discount.sh"]);
    desk.repository.git(&["commit", "--message", "Forget a file"]);

    desk.agent(&["verify", "SHOP-1", "--clean"]).says(1, "Not passed");

    assert_eq!(desk.task()["checks"][0]["level"], "self-run");
    desk.agent(&["verify", "--spec", &desk.program.file("goal.md", SPEC), "--clean"]).says(1, "Not passed");
}

#[tokio::test]
async fn a_probe_is_run_here_or_by_a_runner_that_a_person_asks() {
    let desk = Desk::new().await;
    let weak = SPEC.replace("--diff-filter=MD -- tests/", "-- lib/page.sh").replace("run.sh` → 0 failures", "run.sh`");
    desk.agent(&["task", "add", &desk.program.file("goal.md", weak), "--project", "SHOP"]).succeeded();

    let own = desk.agent(&["probe", "SHOP-1", "--json"]);
    assert!(own.status == 1 && own.json()["holes"][0]["fix"].is_string());
    desk.agent(&["probe", "SHOP-1", "--on-runner"]).says(1, "role agent");
    desk.person(&["probe", "SHOP-1", "--on-runner"]).succeeded();
    desk.run(&[]).succeeded();

    let probes = &desk.task()["probes"];
    assert_eq!((&probes[0]["level"], &probes[1]["level"]), (&json!("self-run"), &json!("reproduced")));
    assert_eq!(probes[1]["holes"], own.json()["holes"]);
}

impl Desk {
    /// `runner --once`, on the desk's own repository.
    pub(super) fn run(&self, options: &[&str]) -> Outcome {
        let arguments = ["runner", "--project", "SHOP", "--repo", "shop", "--once", "--json"];
        self.program.run(&self.runner, &[&arguments, options].concat())
    }

    /// Honest work, under the usual criteria and some more.
    pub(super) fn deliver(&self, more: &str) -> String {
        self.hand_off(&format!("{SPEC}{more}"));
        self.plan();
        self.repository.lay_over("tasks/discount-codes/work");
        let head = self.repository.commit();
        self.agent(&["verify", "SHOP-1"]).succeeded();
        head
    }

    pub(super) fn project(&self) -> serde_json::Value {
        self.api("/projects/SHOP")
    }

    pub(super) fn api(&self, path: &str) -> serde_json::Value {
        let request = ureq::get(format!("{}/api/v1{path}", self.program.url)).config().proxy(None).build();
        let mut answer = request.header("authorization", format!("Bearer {}", self.agent)).call().unwrap();
        serde_json::from_reader(answer.body_mut().as_reader()).unwrap()
    }
}
