//! `inspect` and `attach` on an agent's log.

use serde_json::json;

use super::{Desk, agents::*};

fn log(outputs: &[u32]) -> String {
    let call = |(id, output): (usize, &u32)| {
        let usage = json!({"input_tokens": 10, "cache_read_input_tokens": 30, "output_tokens": output});
        let message = json!({"id": id.to_string(), "content": "our plans", "usage": usage});
        format!(
            "{}\n",
            json!({"sessionId": "one", "timestamp": format!("2026-01-01T00:0{id}:00Z"), "message": message})
        )
    };
    outputs.iter().enumerate().map(call).collect()
}

#[tokio::test]
async fn only_the_figures_are_sent_and_a_longer_log_of_the_session_replaces_them() {
    let desk = Desk::planned(COUNTING).await;
    let inspected = desk.agent(&["inspect", &desk.program.file("a.jsonl", log(&[5, 7])), "--json"]).json();
    let figures = [
        "kind",
        "input_tokens",
        "cached_tokens",
        "output_tokens",
        "compactions",
        "duration_seconds",
        "cache_share",
        "turns",
    ];
    assert_eq!(json!(figures.map(|name| &inspected[name])), json!(["agent-log", 80, 60, 12, 0, 60, 0.75, null]));

    for (name, outputs) in [("a.jsonl", &[5, 7][..]), ("b.jsonl", &[5, 7, 8])] {
        desk.agent(&["attach", "SHOP-1", &desk.program.file(name, log(outputs))]).says(0, "and nothing else of it");
    }

    desk.agent(&["attach", "SHOP-1", &desk.program.file("c.jsonl", log(&[1]))]).says(1, "already has a longer log");
    desk.agent(&["task", "budget", "SHOP-1"]).says(0, "Tokens: 50. Model calls: 3.");
    assert!(desk.task()["attachments"] == json!([]) && !desk.task().to_string().contains("our plans"));
}

#[tokio::test]
async fn a_log_is_known_after_a_long_prompt_and_in_any_layout_and_a_subagent_counts_beside_its_parent() {
    let desk = Desk::planned(COUNTING).await;
    let usage = json!({"input_tokens": 0, "output_tokens": 100.0});
    let call = |session: &str| json!({"sessionId": session, "message": {"id": "1", "usage": usage}});
    let mut of_subagent = call("a");
    (of_subagent["isSidechain"], of_subagent["agentId"]) = (json!(true), json!("7"));
    let logs = [
        ("long.jsonl", format!("{}\n{}\n", json!({"content": "our plans ".repeat(200_000)}), call("a"))),
        ("subagent.jsonl", of_subagent.to_string()),
        ("array.json", json!([call("b")]).to_string()),
        ("indented.json", format!("{:#}", call("c"))),
    ];

    for (name, log) in logs {
        desk.agent(&["attach", "SHOP-1", &desk.program.file(name, log)]).says(0, "and nothing else of it");
    }

    desk.agent(&["task", "budget", "SHOP-1"]).says(0, "Tokens: 400.");
}
