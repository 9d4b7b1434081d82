//! `worker`: started tasks, change requests, and recovery after a kill.

use serde_json::json;

use super::{Desk, agents::*};
use crate::support::Outcome;

const ONCE: [&str; 6] = ["worker", "--project", "SHOP", "--once", "--poll", "50ms"];

impl Desk {
    fn work(&self, options: &[&str], script: &str) -> Vec<String> {
        let answer = Outcome::from(self.begin(&[&ONCE, options].concat(), script)).json();
        let ended = |it: &serde_json::Value| format!("{} {} {}", it["id"], it["cause"], it["cycles"]).replace('"', "");
        let mut loops: Vec<String> = answer["loops"].as_array().unwrap().iter().map(ended).collect();
        loops.sort();
        loops
    }

    async fn started(spec: &str) -> Self {
        let desk = Self::planned(spec).await;
        desk.person(&["task", "start", "SHOP-1"]).succeeded();
        desk
    }
}

#[tokio::test]
async fn it_takes_only_what_a_person_has_started_and_runs_two_at_once_in_worktrees_of_their_own() {
    let desk = Desk::planned(COUNTING).await;
    for id in ["SHOP-2", "SHOP-3"] {
        desk.agent(&["task", "add", &desk.program.file("goal.md", COUNTING), "--project", "SHOP"]).succeeded();
        desk.person(&["task", "move", id, "plan"]).succeeded();
        desk.agent(&["task", "plan", id, &desk.program.file("plan.md", "1. Count.")]).succeeded();
        desk.person(&["task", "start", id]).succeeded();
    }
    desk.agent(&["task", "start", "SHOP-1"]).says(1, "has the role agent");
    desk.repository.write("lib/page.sh", "# mine\n");
    desk.pipe("both");
    let meeting =
        format!("if [[ $PROOFBOARD_TASK == SHOP-2 ]]; then echo > ~/both; else read -r _ < ~/both; fi; {AT_ONCE}");

    assert_eq!(desk.work(&["--jobs", "2"], &meeting), ["SHOP-2 complete 1", "SHOP-3 complete 1"]);

    assert_eq!(desk.repository.git(&["diff", "--name-only", "main", "proofboard/SHOP-3"]), "done.txt");
    assert_eq!(desk.repository.git(&["status", "--porcelain", "--branch"]), "## work\n M lib/page.sh");
    assert_eq!(
        (desk.repository.git(&["worktree", "list"]).lines().count(), &desk.task()["stage"]),
        (1, &json!("plan"))
    );
}

#[tokio::test]
async fn a_change_request_sends_the_task_round_again_with_the_comments() {
    let desk = Desk::started(COUNTING).await;
    let script = format!(
        "if grep -q 'Go on to four'; then proofboard task show $PROOFBOARD_TASK > ~/during; seq 4 > done.txt; else {AT_ONCE}; fi"
    );
    desk.work(&[], &script);
    assert!(desk.work(&[], &script).is_empty());
    let first = desk.repository.git(&["rev-parse", "proofboard/SHOP-1"]);

    desk.person(&["request-changes", "SHOP-1", "--revision", &first, "--comment", "Go on to four."]).succeeded();

    assert_eq!(desk.card()["status"], "Waiting for a worker");
    assert_eq!(desk.work(&[], &script), ["SHOP-1 complete 1"]);
    assert!(desk.left("during").contains("In Build."));
    assert_eq!(desk.repository.git(&["rev-parse", "proofboard/SHOP-1~"]), first);
    assert_eq!((&desk.card()["status"], desk.queue()), (&json!("Revised"), vec!["delivery".to_owned()]));
}

#[tokio::test]
async fn a_worker_that_was_killed_leaves_no_agent_running_and_resumes_from_the_last_checkpoint() {
    let desk = Desk::started(COUNTING).await;
    let pipe = desk.pipe("pipe");
    let mut worker = desk.begin(&ONCE, &format!("{HONEST}; ((PROOFBOARD_CYCLE == 1)) || {{ {}; }}", pipe.hang()));
    let hanging = pipe.meet();

    worker.kill().and_then(|()| worker.wait()).unwrap();

    assert_eq!(desk.work(&[], HONEST), ["SHOP-1 complete 1"]);
    wait_until_all_have_ended(hanging);
    let subjects = desk.repository.git(&["log", "--reverse", "--format=%s", "main..proofboard/SHOP-1"]);
    assert_eq!(subjects, "SHOP-1: cycle 1\nSHOP-1: what an interrupted cycle left\nSHOP-1: cycle 2");
}

#[tokio::test]
async fn another_machine_goes_on_from_the_pushed_checkpoint_once_the_budget_is_raised() {
    let desk = Desk::started(&with_budget("2 cycles")).await;
    let [origin, other] =
        ["origin.git", "other"].map(|name| desk.program.storage.folder.path().join(name).display().to_string());
    desk.repository.git(&["clone", "--bare", ".", &origin]);
    desk.repository.git(&["clone", &origin, &other]);
    desk.repository.git(&["remote", "add", "origin", &origin]);
    assert_eq!(desk.work(&["--push", "origin"], HONEST), ["SHOP-1 cycles 2"]);
    assert!(desk.work(&[], HONEST).is_empty());
    desk.person(&["task", "start", "SHOP-1"]).says(1, "Raise it first");

    desk.person(&["task", "budget", "SHOP-1", "--raise", "3 cycles"]).succeeded();

    assert_eq!(desk.work(&["--push", "origin", "--repo", &other], HONEST), ["SHOP-1 complete 1"]);
}

#[tokio::test]
async fn it_goes_on_from_what_a_reviewer_has_pushed_to_the_branch() {
    let desk = Desk::started(COUNTING).await;
    let origin = desk.program.storage.folder.path().join("origin.git").display().to_string();
    desk.repository.git(&["clone", "--bare", ".", &origin]);
    desk.repository.git(&["remote", "add", "origin", &origin]);
    desk.work(&["--push", "origin"], AT_ONCE);
    let first = desk.repository.git(&["rev-parse", "proofboard/SHOP-1"]);
    desk.repository.git(&["reset", "--hard", &first]);
    desk.repository.write("fixup.txt", "");
    desk.repository.commit();
    desk.repository.git(&["push", &origin, "HEAD:proofboard/SHOP-1"]);
    desk.person(&["request-changes", "SHOP-1", "--revision", &first, "--comment", "One more."]).succeeded();

    assert_eq!(desk.work(&["--push", "origin"], HONEST), ["SHOP-1 complete 1"]);

    assert_eq!(
        desk.repository.git(&["rev-parse", "origin/proofboard/SHOP-1~"]),
        desk.repository.git(&["rev-parse", "HEAD"])
    );
}

#[tokio::test]
async fn a_stall_waits_for_a_person_and_a_usage_limit_for_some_time() {
    let desk = Desk::started(COUNTING).await;
    assert_eq!(desk.work(&[], BUSY), ["SHOP-1 no-progress 3"]);

    desk.person(&["task", "start", "SHOP-1"]).succeeded();

    assert_eq!(desk.work(&[], "echo Usage limit reached; exit 1"), ["SHOP-1 usage-limit 0"]);
    assert_eq!((&desk.card()["status"], desk.queue()), (&json!("Paused: usage limit"), vec!["stop".to_owned()]));
    assert!(desk.task()["loop"]["due"].is_string());
}

#[tokio::test]
async fn what_keeps_a_worker_from_beginning_is_shown_on_the_task() {
    let desk = Desk::started(COUNTING).await;
    desk.repository.git(&["branch", "--move", "main", "trunk"]);

    desk.work(&[], HONEST);

    assert!(desk.card()["detail"].as_str().unwrap().contains("the branch main, which this repository does not have"));
}
