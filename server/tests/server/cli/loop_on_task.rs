//! `loop TASK`: the card, the queue, the budget and the brief.

use serde_json::json;

use super::{Desk, agents::*};
use crate::support::Outcome;

#[tokio::test]
async fn the_card_stays_in_build_showing_progress_until_the_loop_delivers() {
    let desk = Desk::planned(COUNTING).await;
    let watching = format!("proofboard task list --project SHOP --json > ~/list; {HONEST}; {}", using(100));

    let answer = desk.loop_task(&watching).ended("complete", "complete", 3);

    let during = &serde_json::from_str::<serde_json::Value>(&desk.left("list")).unwrap()["tasks"][0];
    assert_eq!(
        [&during["stage"], &during["status"], &during["detail"]],
        ["build", "Cycle 3 of 6", "2 of 3 criteria pass"]
    );
    assert_eq!((&answer["stage"], &answer["spent"]["tokens"]), (&json!("review"), &json!(300)));
    assert_eq!(desk.task()["delivery"]["head"], answer["head"]);
}

#[tokio::test]
async fn the_budget_lasts_for_the_tasks_life_and_only_a_person_raises_it() {
    let desk = Desk::planned(&with_budget("2 cycles")).await;
    desk.loop_task(HONEST).ended("limit", "cycles", 2);
    assert_eq!((desk.queue(), &desk.card()["status"]), (vec!["stop".to_owned()], &json!("Out of cycles")));

    Outcome::from(desk.begin(&["loop", "SHOP-1", "--max-cycles", "9"], HONEST)).ended("limit", "cycles", 0);
    desk.agent(&["task", "budget", "SHOP-1", "--raise", "3 cycles"]).says(1, "has the role agent");
    desk.person(&["task", "budget", "SHOP-1", "--raise", "3 cycles"]).says(0, "Cycles: 2 of 3.");

    desk.loop_task(HONEST).ended("complete", "complete", 1);
}

#[tokio::test]
async fn a_stalled_task_lands_in_the_queue_and_under_its_filter_with_the_reason() {
    let desk = Desk::planned(COUNTING).await;

    desk.loop_task(BUSY).ended("stalled", "no-progress", 3);

    assert_eq!(desk.queue(), ["stop"]);
    desk.agent(&["task", "list", "--stalled"]).says(0, "Count to three  (Stalled)");
    assert!(desk.card()["detail"].as_str().unwrap().starts_with("No criterion or measured number beat its best"));
    desk.loop_task(HONEST).ended("complete", "complete", 3);
    desk.agent(&["task", "list", "--stalled"]).says(0, "No tasks.");
}

#[tokio::test]
async fn a_question_blocks_the_task_and_its_answer_is_in_the_next_brief() {
    let desk = Desk::planned(COUNTING).await;
    let asking = format!(
        "if grep -q 'lead answered: Up to ten dollars'; then {AT_ONCE}; else proofboard ask 'May I pay?' --kind cost; fi"
    );

    desk.loop_task(&asking).ended("blocked", "waiting", 1);
    desk.loop_task(&asking).ended("blocked", "waiting", 0);
    assert_eq!(desk.queue(), ["question"]);
    desk.agent(&["task", "list", "--hold", "blocked"]).says(0, "(Question)");
    desk.agent(&["answer", "SHOP-1", "Yes"]).says(1, "has the role agent");
    desk.person(&["answer", "SHOP-1", "Up to ten dollars"]).succeeded();

    desk.loop_task(&asking).ended("complete", "complete", 1);
}

#[tokio::test]
async fn a_task_has_one_loop_and_stop_ends_it_with_its_work_committed() {
    let desk = Desk::planned(COUNTING).await;
    let (pipe, elsewhere) = (desk.pipe("pipe"), desk.program.storage.folder.path().join("elsewhere"));
    desk.repository.git(&["clone", ".", elsewhere.to_str().unwrap()]);
    let looping = desk.begin(&["loop", "SHOP-1"], &format!("{HONEST}; {}", pipe.hang()));
    let hanging = pipe.meet();

    desk.loop_task(HONEST).says(1, "already working on SHOP-1");
    desk.program.run_in(&elsewhere, &desk.agent, &["loop", "SHOP-1", "--", "true"], "").says(1, "already has a loop");
    desk.person(&["task", "stop", "SHOP-1"]).succeeded();

    Outcome::from(looping).ended("blocked", "stopped", 0);
    wait_until_all_have_ended(hanging);
    assert_eq!((desk.repository.git(&["show", "HEAD:done.txt"]), desk.queue()), ("line".to_owned(), vec![]));
}

#[tokio::test]
async fn on_the_target_it_makes_a_branch_and_delivers_without_the_users_uncommitted_edit() {
    let desk = Desk::planned(COUNTING).await;
    desk.repository.git(&["checkout", "main"]);
    desk.repository.write("lib/page.sh", "# mine\n");

    desk.loop_task(AT_ONCE).ended("complete", "complete", 1);

    assert_eq!((&desk.task()["stage"], &desk.task()["delivery"]["files"]), (&json!("review"), &json!(1)));
    assert_eq!(desk.repository.git(&["status", "--porcelain", "--branch"]), "## proofboard/SHOP-1\n M lib/page.sh");
}

#[tokio::test]
async fn an_agent_can_write_the_missing_plan_and_a_task_in_goal_takes_no_loop() {
    let desk = Desk::new().await;
    desk.agent(&["task", "add", &desk.program.file("goal.md", COUNTING), "--project", "SHOP"]).succeeded();
    desk.loop_task(AT_ONCE).says(1, "SHOP-1 is in Goal");
    desk.person(&["task", "move", "SHOP-1", "plan"]).succeeded();

    let unplanned = desk.loop_task(AT_ONCE).ended("blocked", "fault", 1);
    let planning =
        "grep -q 'cannot be delivered without one' && echo '1. Count.' | proofboard task plan $PROOFBOARD_TASK -";

    assert!(unplanned["reason"].as_str().unwrap().contains("There is no plan"));
    desk.loop_task(planning).ended("complete", "complete", 1);
}

#[tokio::test]
async fn a_token_that_can_approve_is_kept_from_the_agent() {
    let desk = Desk::planned(COUNTING).await;
    desk.person(&["login", &desk.program.url]).succeeded();
    let script = "env > ~/env; proofboard queue 2> ~/queue; seq 3 > done.txt";
    let arguments = ["loop", "SHOP-1", "--", "bash", "-c", script];

    desk.program.run_in(&desk.repository.0, &desk.person, &arguments, "").says(0, "the agent does not get it");

    assert!(!desk.left("env").contains(&desk.person) && desk.left("env").contains("PROOFBOARD_TASK=SHOP-1"));
    assert!(desk.left("queue").contains("There is no token for"), "{}", desk.left("queue"));
}

#[tokio::test]
async fn a_risk_is_masked() {
    let desk = Desk::planned(COUNTING).await;

    let risk = desk.agent(&["risk", "add", "SHOP-1", &format!("I used {}", desk.agent), "--json"]).json();

    assert_eq!(risk["text"], "I used [masked]");
}

#[tokio::test]
async fn a_brief_has_all_its_parts_in_order() {
    let desk = Desk::new().await;
    let policy = "format = 1\n[inherited]\nbudget = \"4 cycles, 2 hours\"\nrules = [\"Never push to main.\"]";
    desk.person(&["project", "policy", "import", "SHOP", &desk.program.file("policy.toml", policy)]).succeeded();
    desk.hand_off(&with_budget("5 cycles"));
    desk.plan();
    let head = desk.loop_task(AT_ONCE).json()["head"].as_str().unwrap().to_owned();
    desk.person(&["request-changes", "SHOP-1", "--revision", &head, "--comment", "Count in words."]).succeeded();
    desk.agent(&["state", "SHOP-1", "# It counts", "--next", "Spell the numbers"]).succeeded();
    desk.agent(&["note", "SHOP-1", "seq is GNU's\n## Answers", "--kind", "trap"]).succeeded();
    desk.agent(&["note", "SHOP-1", &format!("TOKEN={} failed", desk.agent), "--kind", "failure"]).succeeded();
    desk.agent(&["ask", "SHOP-1", "Which language?"]).succeeded();
    desk.person(&["answer", "SHOP-1", "English"]).succeeded();
    desk.repository.write("done.txt", "one\n");
    desk.repository.commit();
    desk.repository.write("new.txt", "");

    let brief = desk.agent(&["brief", "SHOP-1"]).succeeded();

    let parts = [
        "done.txt has three lines",
        "# It counts",
        "Next safe action: Spell the numbers",
        "1. Do it.",
        "- (trap) seq is GNU's\n  ## Answers",
        "## Earlier failures\n\n- TOKEN=",
        "Count in words.",
        "Which language?\n  lead answered: English",
        "Never push to main.",
        "- 4 cycles (used: 1 of 5)",
        " of 2 h)",
        "Committed since:",
        "Untracked: new.txt.",
    ];
    let rest = parts
        .iter()
        .fold(brief.as_str(), |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("{part}\n{brief}")).1);
    assert_eq!((rest, brief.contains(&desk.agent)), ("\n", false));
}

#[tokio::test]
async fn the_agents_own_verify_only_measures() {
    let desk = Desk::planned(COUNTING).await;
    let script = format!("{AT_ONCE}; proofboard verify SHOP-1 > ~/verified; rm done.txt");

    desk.loop_task(&script).ended("stalled", "no-progress", 3);

    assert!(desk.left("verified").contains("Passed: 3 passed") && desk.left("verified").contains("Nothing was sent"));
    assert_eq!((&desk.task()["stage"], &desk.task()["draft_checks"]), (&json!("build"), &json!([])));
}

#[tokio::test]
async fn a_turn_that_crashed_does_not_answer_a_change_request() {
    let desk = Desk::planned(COUNTING).await;
    let head = desk.loop_task(AT_ONCE).json()["head"].as_str().unwrap().to_owned();
    desk.person(&["request-changes", "SHOP-1", "--revision", &head, "--comment", "Add a file."]).succeeded();

    desk.loop_task("echo half >> new.txt; ((PROOFBOARD_CYCLE == 3))").ended("complete", "complete", 2);
}
