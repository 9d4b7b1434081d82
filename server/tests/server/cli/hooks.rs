//! `hook stop`.

use serde_json::json;

use super::{Desk, agents::*};
use crate::support::Outcome;

impl Desk {
    /// A session whose log holds this as a tool's output, and one call of 100 tokens for each of its `tries`.
    fn try_to_stop(&self, session: &str, saw: &str, tries: usize) -> Outcome {
        let result = json!({"type": "user", "sessionId": session, "message": {"content": [{"type": "tool_result", "content": saw}]}});
        let calls = (0..tries)
            .map(|id| format!("{}\n", json!({"message": {"id": id.to_string(), "usage": {"output_tokens": 100}}})));
        let log = self.program.file(session, format!("{result}\n{}", calls.collect::<String>()));
        let input = json!({"session_id": session, "transcript_path": log, "cwd": self.repository.0, "stop_hook_active": tries > 1});
        self.program.run_in(self.program.storage.folder.path(), &self.agent, &["hook", "stop"], &input.to_string())
    }
}

#[tokio::test]
async fn of_two_agents_in_one_folder_it_holds_the_one_on_the_task_until_the_criteria_pass() {
    let desk = Desk::planned(COUNTING).await;
    let brief = desk.agent(&["brief", "SHOP-1"]).succeeded();

    let held = desk.try_to_stop("on-it", &brief, 1).json();

    assert_eq!(held["decision"], "block");
    assert!(held["reason"].as_str().unwrap().contains("- Criterion 1,"));
    assert_eq!(desk.try_to_stop("other", "SHOP-1  build  Count to three", 1).succeeded(), "");
    desk.repository.write("done.txt", "1\n2\n3\n");
    assert_eq!(desk.try_to_stop("on-it", &brief, 2).succeeded(), "");
    desk.agent(&["task", "budget", "SHOP-1"]).says(0, "Tokens: 200. Model calls: 2.");
}

#[tokio::test]
async fn a_stall_or_the_budget_lets_the_agent_stop_and_puts_the_task_in_the_queue() {
    for (spec, holds, status) in [(COUNTING.to_owned(), 2, "Stalled"), (with_budget("2 cycles"), 1, "Out of cycles")] {
        let desk = Desk::planned(&spec).await;
        let brief = desk.agent(&["brief", "SHOP-1"]).succeeded();

        let held = (1..=4).filter(|tries| !desk.try_to_stop("on-it", &brief, *tries).succeeded().is_empty()).count();

        assert_eq!((held, &desk.card()["status"], desk.queue()), (holds, &json!(status), vec!["stop".to_owned()]));
    }
}

#[tokio::test]
async fn it_holds_the_task_in_hand_past_a_glance_at_another_and_charges_neither_chat_nor_what_came_before_the_brief() {
    let desk = Desk::planned(COUNTING).await;
    desk.agent(&["task", "add", &desk.program.file("other.md", COUNTING), "--project", "SHOP"]).succeeded();
    let record =
        |time: &str, message| json!({"type": "user", "timestamp": format!("2026-01-{time}:00Z"), "message": message});
    let read = |time, id| record(time, json!({"content": desk.agent(&["brief", id]).succeeded()}));
    let call = |time: &str, tokens: u32| {
        let message = json!({"usage": {"output_tokens": tokens}});
        json!({"timestamp": format!("2026-01-{time}:00Z"), "message": message})
    };
    let log = [call("01T09:00", 9_000), read("05T09:00", "SHOP-1"), call("05T09:02", 70), read("06T09:00", "SHOP-2")];
    let log = desk.program.file("log", log.map(|line| format!("{line}\n")).concat());
    let input = json!({"transcript_path": log, "cwd": desk.repository.0}).to_string();
    let stop = || desk.program.run_in(&desk.repository.0, &desk.agent, &["hook", "stop"], &input).succeeded();

    assert!(stop().contains("SHOP-1 is not done"));
    assert_eq!(desk.task()["effort"]["cycles"][0]["turn"]["usage"]["duration_seconds"], 120);
    desk.repository.write("done.txt", "1\n2\n3\n");

    assert_eq!([stop(), stop(), stop()], ["", "", ""]);
    desk.agent(&["task", "budget", "SHOP-1"]).says(0, "Cycles: 2 of 6.");
    desk.agent(&["task", "budget", "SHOP-1"]).says(0, "Tokens: 70.");
}

#[tokio::test]
async fn no_fault_exits_with_2_which_would_hold_the_agent_for_ever() {
    let mut desk = Desk::planned(COUNTING).await;
    let brief = desk.agent(&["brief", "SHOP-1"]).succeeded();

    desk.agent(&["hook", "stop"]).says(1, "is not the JSON of a Stop hook");
    desk.agent(&["hook", "stop", "--task"]).says(1, "takes no options");
    desk.agent(&["hook"]).says(1, "The only hook is");
    desk.program.kill();
    desk.try_to_stop("on-it", &brief, 1).says(1, "cannot be reached");
}
