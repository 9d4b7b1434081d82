//! The figures of Claude Code's and Codex's logs.

use std::{fs, io::Cursor, path::Path};

use proofboard_domain::{files::FileKind, usage::Usage};
use proofboard_evidence::{agent_logs, files};
use serde_json::{Value, json};

#[track_caller]
fn read_bytes(log: &[u8]) -> (Usage, Vec<String>) {
    assert_eq!(files::inspect("log", Cursor::new(log)).unwrap().kind, FileKind::AgentLog);
    agent_logs::read(log).unwrap()
}

#[track_caller]
fn read(records: &[Value]) -> Usage {
    read_bytes(records.iter().map(|record| format!("{record}\n")).collect::<String>().as_bytes()).0
}

fn call(id: &str, output: u64) -> Value {
    json!({"type": "assistant", "message": {"id": id, "usage": {"input_tokens": 2, "output_tokens": output}}})
}

fn count(second: u32, total: u64, last: u64) -> Value {
    let info = json!({"total_token_usage": {"input_tokens": total}, "last_token_usage": {"input_tokens": last}});
    let payload = json!({"type": "token_count", "info": info});
    json!({"timestamp": format!("2026-01-01T00:00:{second:02}.000Z"), "type": "event_msg", "payload": payload})
}

#[test]
fn a_call_of_claude_counts_once_at_its_largest_and_a_synthetic_one_never() {
    let synthetic = json!({"message": {"id": "s", "model": "<synthetic>", "usage": {"output_tokens": 5}}});

    let usage = read(&[call("a", 9), call("a", 9), call("b", 1), call("a", 159), call("a", 9), synthetic]);

    assert_eq!([usage.output_tokens, usage.input_tokens, usage.calls], [160, 4, 2].map(Some));
}

#[test]
fn a_compaction_counts_once_and_neither_its_summary_nor_a_tools_output_is_a_turn() {
    let usage = read(&[
        json!({"type": "user", "parentUuid": null, "message": {"content": "Go"}}),
        json!({"type": "user", "message": {"content": [{"type": "tool_result", "content": "12345"}]}}),
        json!({"type": "system", "subtype": "compact_boundary"}),
        json!({"type": "user", "isCompactSummary": true, "message": {"content": "So far"}}),
    ]);

    assert_eq!(
        [usage.turns, usage.compactions, usage.tool_output_bytes, usage.input_tokens],
        [Some(1), Some(1), Some(5), None]
    );
}

#[test]
fn the_result_of_claude_p_covers_every_model_and_is_not_added_to_its_calls() {
    let models =
        json!({"big": {"inputTokens": 2, "cacheReadInputTokens": 90, "outputTokens": 9}, "small": {"outputTokens": 1}});

    let usage = read(&[call("a", 9), json!({"type": "result", "num_turns": 4, "modelUsage": models})]);

    assert_eq!([usage.input_tokens, usage.output_tokens, usage.calls, usage.tokens()], [92, 10, 4, 12].map(Some));
}

#[test]
fn the_totals_of_codex_are_cumulative_repeat_and_may_begin_anew() {
    let no_info = json!({"type": "event_msg", "payload": {"type": "token_count", "info": null}});

    let usage = read(&[no_info, count(1, 130, 130), count(2, 130, 130), count(3, 260, 130)]);

    assert_eq!([usage.input_tokens, usage.calls, usage.duration_seconds], [260, 2, 2].map(Some));
    assert_eq!(read(&[count(1, 130, 130), count(2, 0, 0), count(3, 40, 40), count(4, 50, 10)]).input_tokens, Some(180));
}

#[test]
fn a_fork_counts_nothing_of_its_parent() {
    let fork = json!({"timestamp": "2026-01-01T00:00:10.000Z", "type": "session_meta", "payload": {"id": "b", "forked_from_id": "a"}});
    let parent = json!({"timestamp": "2026-01-01T00:00:10.000Z", "type": "session_meta", "payload": {"id": "a"}});

    let replayed = read(&[fork.clone(), parent, count(10, 100, 100), count(10, 900, 800), count(20, 950, 50)]);

    assert_eq!((replayed.input_tokens, replayed.session.as_deref()), (Some(50), Some("b")));
    assert_eq!(read(&[fork, count(20, 950, 50)]).input_tokens, Some(50));
}

#[test]
fn codex_exec_gives_tokens_and_leaves_calls_and_compactions_unknown() {
    let turn = json!({"type": "turn.completed", "usage": {"input_tokens": 100, "cached_input_tokens": 60, "output_tokens": 5}});

    let usage = read(&[json!({"type": "thread.started", "thread_id": "t"}), turn.clone(), turn]);

    assert_eq!([usage.tokens(), usage.turns, usage.calls, usage.compactions], [Some(90), Some(2), None, None]);
}

#[test]
fn a_log_that_is_cut_off_or_saved_by_powershell_still_counts() {
    let log = format!("\u{feff}{}\r\n\r\n[1]\r\n{}\r\n{{\"type\": \"assis", call("a", 9), call("b", 1));
    let wide: Vec<u8> = log.encode_utf16().flat_map(u16::to_le_bytes).collect();

    for (usage, problems) in [log.as_bytes(), &wide].map(read_bytes) {
        assert_eq!(
            (usage.output_tokens, problems),
            (Some(10), vec!["Skipped 2 lines: cut off, or not a JSON object.".to_owned()])
        );
    }
}

#[test]
fn an_applications_own_json_lines_are_no_agents_log() {
    let log = "{\"sessionId\": \"a\", \"type\": \"user\", \"message\": \"signed in\", \"usage\": {}}\n".repeat(2);

    assert_eq!(files::inspect("app.jsonl", Cursor::new(log)).unwrap().kind, FileKind::Log);
}

#[test]
fn a_running_agent_is_told_by_its_words_and_tools() {
    let blocks =
        json!([{"type": "text", "text": "Looking."}, {"type": "tool_use", "name": "Bash", "input": {"command": "ls"}}]);
    let lines = [
        json!({"type": "assistant", "message": {"content": blocks}}).to_string(),
        json!({"type": "user", "message": {"content": "a long file"}}).to_string(),
        json!({"type": "turn.failed", "error": {"message": "Out of credits"}}).to_string(),
        r#"{"ok": true}"#.to_owned(),
    ];

    let told: Vec<String> = lines.iter().filter_map(|line| agent_logs::narrate(line)).collect();

    assert_eq!(told, ["Looking.\n→ Bash ls", "Out of credits", r#"{"ok": true}"#]);
}

#[test]
fn real_logs_give_their_figures() {
    let Some(samples) = std::env::var_os("PROOFBOARD_SAMPLES") else {
        return eprintln!("skipped: PROOFBOARD_SAMPLES is not set");
    };
    let read = |name| read_bytes(&fs::read(Path::new(&samples).join(format!("agent-logs/{name}.jsonl"))).unwrap()).0;

    for (name, tokens) in [("claude-usage", [745, 70, 250]), ("codex-usage", [3500, 750, 425])] {
        assert_eq!([read(name).input_tokens, read(name).cached_tokens, read(name).output_tokens], tokens.map(Some));
    }
    assert_eq!([read("claude-record-types").compactions, read("codex-record-types").compactions], [2, 6].map(Some));
}
