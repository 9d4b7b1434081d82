//! `reduce`, with no server.

use serde_json::json;

use crate::program::{Outcome, run};

const LINES: [&str; 6] = [
    r#"{"worker": "a", "key": "leak", "claim": "It leaks", "stance": "supports", "evidence": ["a.rs:1"]}"#,
    r#"{"worker": "b", "key": "leak", "claim": "It leaks", "stance": "supports", "evidence": ["check:2"]}"#,
    r#"{"worker": "c", "key": "leak", "stance": "refutes", "evidence": "b.rs:9"}"#,
    r#"{"worker": "a", "claim": "It is slow.", "stance": "Refutes", "evidence": [{"path": "c.rs", "line": 3}]}"#,
    r#"{"worker": "b", "key": null, "claim": "it is  SLOW", "stance": "refutes", "evidence": ["bench.txt"]}"#,
    r#"{"worker": "c", "claim": "it is slow", "stance": "supports", "evidence": [" ", null, {"path": ""}]}"#,
];

fn reduce(files: &[impl AsRef<[u8]>], options: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (1..=files.len()).map(|number| format!("{number}.jsonl")).collect();
    names.iter().zip(files).for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let names = names.iter().map(String::as_str);
    run(
        folder.path(),
        &["reduce", "--json"].into_iter().chain(names).chain(options.iter().copied()).collect::<Vec<_>>(),
    )
}

fn statuses(outcome: &Outcome) -> Vec<String> {
    let claims = outcome.json()["claims"].as_array().unwrap().clone();
    claims.iter().map(|claim| format!("{} {}", claim["key"], claim["status"]).replace('"', "")).collect()
}

#[test]
fn the_answer_is_the_same_however_the_lines_are_ordered_split_and_saved() {
    let clean = reduce(&[LINES.join("\n")], &[]);
    let backwards: Vec<String> = LINES.iter().rev().map(|line| format!("\u{feff}{line}\r\n\r\n")).collect();
    let utf16: Vec<u8> = format!("\u{feff}{}", LINES.join("\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();

    assert_eq!(
        (clean.status, statuses(&clean)),
        (0, vec!["leak conflict".to_owned(), "it is slow refuted".to_owned()])
    );
    for other in [
        reduce(&backwards, &[]),
        reduce(&[backwards.concat()], &[]),
        reduce(&[utf16], &[]),
        reduce(&[format!("```json\n{}\n```\n", LINES.join("\n"))], &[]),
        reduce(&[LINES.join("\r")], &[]),
    ] {
        assert_eq!((other.status, other.json()), (0, clean.json()));
    }
    assert_eq!(statuses(&reduce(&[LINES.join("\n")], &["--quorum", "3"]))[1], "it is slow unsupported");
}

#[test]
fn a_bad_line_is_named_by_its_number_and_the_good_ones_are_kept() {
    let bad = [
        "{\"worker\": \"a\", \"cla",
        "",
        "[]",
        r#"{"claim": "x", "stance": "supports"}"#,
        r#"{"worker": "a", "claim": "x", "stance": "maybe"}"#,
    ];

    let outcome = reduce(&[[&LINES[..1], &bad, &LINES[1..2]].concat().join("\n")], &[]);

    assert_eq!((outcome.status, statuses(&outcome)), (1, vec!["leak confirmed".to_owned()]));
    let lines: Vec<_> = outcome.json()["problems"].as_array().unwrap().iter().map(|it| it["line"].clone()).collect();
    assert_eq!(lines, [2, 4, 5, 6]);
    assert!(outcome.stderr.contains("1.jsonl, line 6: its stance is “maybe”"), "{}", outcome.stderr);
    assert_eq!(reduce(&["worker,claim\na,b"], &[]).status, 2);
}

#[test]
fn a_line_that_was_cut_off_inside_a_letter_or_overwritten_costs_only_itself() {
    let file = [LINES[0].as_bytes(), b"\n10%\r50%\n", LINES[1].as_bytes(), b"\n{\"claim\": \"caf\xc3"].concat();

    let outcome = reduce(&[file], &[]);

    assert_eq!(statuses(&outcome), ["leak confirmed"]);
    assert!(outcome.stderr.contains("line 2: it is not a JSON object"), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("line 4: it is not UTF-8"), "{}", outcome.stderr);
}

#[test]
fn workers_that_failed_or_never_reported_are_listed() {
    let lines = [LINES[0], r#"{"worker": "b", "failed": "Timed out"}"#, r#"{"worker": "c", "done": true}"#];

    let outcome = reduce(&[lines.join("\n")], &["--workers", "a,b,c,d"]);

    assert_eq!(
        outcome.json()["workers"],
        json!([
            {"name": "a", "state": "reported", "findings": 1},
            {"name": "b", "state": "failed", "reason": "Timed out", "findings": 0},
            {"name": "c", "state": "reported", "findings": 0},
            {"name": "d", "state": "silent", "findings": 0},
        ])
    );
}
