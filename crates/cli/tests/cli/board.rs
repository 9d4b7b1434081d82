//! The commands that sort, hold, discuss and find tasks.

use proofboard_domain::spec::Spec;
use serde_json::json;

use crate::mock::{Mock, stamp};

fn server() -> Mock {
    Mock::start(&[], |_| true)
}

#[test]
fn only_the_details_that_are_named_are_set_and_an_empty_name_clears() {
    let mock = server().answering("details", json!({ "owner": null, "labels": ["cart", "ui"], "priority": "high" }));

    let outcome = mock.command(&[
        "task",
        "set",
        "SHOP-1",
        "--owner",
        "",
        "--priority",
        "High",
        "--label",
        "UI",
        "--remove-label",
        "x",
    ]);

    assert_eq!(outcome.stdout, "Owner: none. Agent: none. Priority: high. Labels: cart, ui.\n");
    assert_eq!(mock.command(&["task", "set", "SHOP-1"]).status, 2);
    assert_eq!(
        mock.sent_to("details"),
        [
            json!({ "owner": "", "agent": null, "estimate": null, "priority": "high", "add_labels": ["ui"], "remove_labels": ["x"] })
        ]
    );
}

#[test]
fn a_task_is_held_in_three_ways_and_resumed_in_one() {
    let mock = server().answering("SHOP-1", json!({ "hold": { "kind": "archived", "reason": "", "added": stamp() } }));

    mock.command(&["task", "block", "SHOP-1", "--reason", "No key"]);
    mock.command(&["task", "cancel", "SHOP-1", "--reason", "No need"]);
    mock.command(&["task", "archive", "SHOP-1"]);
    let resumed = mock.command(&["task", "resume", "SHOP-1"]);

    let holds = [("blocked", "No key"), ("cancelled", "No need"), ("archived", "")];
    assert_eq!(mock.sent_to("hold")[..3], holds.map(|(kind, reason)| json!({ "kind": kind, "reason": reason })));
    assert!(mock.requests().contains(&"DELETE /tasks/SHOP-1/hold".to_owned()));
    assert!(resumed.stdout.starts_with("SHOP-1 is no longer archived."), "{resumed:?}");
}

#[test]
fn a_limit_that_no_page_has_is_refused() {
    let mock = server();

    for command in [&["task", "list", "--limit", "201"][..], &["queue", "--limit", "0"]] {
        let refused = mock.command(command);
        assert!(refused.status == 2 && refused.stderr.contains("1..=200"), "{refused:?}");
    }
}

#[test]
fn filters_and_words_go_into_the_query() {
    let mock = server().answering("tasks", json!({ "items": [] })).answering("search", json!({ "items": [] }));

    let listed = mock.command(&["task", "list", "--needs-me", "--hold", "blocked", "--label", "ui", "--json"]);
    mock.command(&["task", "list", "--project", "shop", "--stale", "--owner", "ada", "--priority", "low"]);
    let found = mock.command(&["search", "discount", "codes", "--project", "SHOP", "--json"]);

    assert_eq!([listed.json(), found.json()], [0, 1].map(|_| json!({ "tasks": [], "next": null })));
    assert_eq!(
        mock.requests(),
        [
            "GET /tasks?needs_me=true&hold=blocked&label=ui",
            "GET /projects/SHOP/tasks?stale=true&owner=ada&priority=low",
            "GET /search?text=discount+codes&project=SHOP",
        ]
    );
}

#[test]
fn a_task_shows_its_hold_details_comments_and_what_it_inherits() {
    let mut contract = Spec::parse("## Acceptance criteria\n- `true` → passes\n").contract;
    contract.criteria[0].inherited = true;
    let comment = json!({ "id": 1, "text": "Ask @ada.", "added": stamp() });
    let hold = json!({ "kind": "blocked", "reason": "No key", "added": stamp() });
    let task = json!({ "contract": contract, "hold": hold, "agent": stamp()["by"], "comments": [comment] });
    let mock = server().answering("SHOP-1", task).answering("comments", comment);

    assert_eq!(mock.command(&["comment", "SHOP-1", "Ask @ada."]).stdout, "Commented on SHOP-1.\n");
    let shown = mock.command(&["task", "show", "SHOP-1"]);

    assert_eq!(mock.sent_to("comments"), [json!({ "text": "Ask @ada." })]);
    for part in ["Agent: builder.", "Blocked by builder.\n  No key", "inherited from", "builder:\n    Ask @ada."] {
        assert!(shown.stdout.contains(part), "{part} is not in {shown:?}");
    }
}
