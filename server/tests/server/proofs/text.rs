//! Text full of markup, quotes, NUL and escape codes, in each field that takes free text.

use axum::http::Method;
use proofboard_domain::facts::Seen;
use serde_json::{Value, json};

use crate::support::{Replica, SPEC, Team, Work, revision};

const ODD: &str =
    "<img src=x onerror=a()></textarea></script>'\"; DROP TABLE tasks;-- $1 %s \\ \0 \u{1b}[31m\u{1b}]0;t\u{7} é";

/// Each write, with `ODD` for its text, and where that is read back.
fn writes(seen: &Seen) -> Vec<(&'static str, Value, &'static str)> {
    let (reason, head) = (json!({"reason": ODD}), revision('a'));
    let finding = json!({"worker": "w", "key": "k", "claim": ODD, "stance": "supports", "evidence": [ODD]});
    let place = json!({"revision": head, "path": "codes", "side": "new", "line": 2});
    vec![
        ("POST tasks/SHOP-1/approvals", json!({"seen": seen, "comment": ODD}), "tasks/SHOP-1"),
        ("POST tasks/SHOP-1/threads", json!({"place": place, "text": ODD}), "tasks/SHOP-1/threads"),
        ("POST tasks/SHOP-1/threads/1/comments", json!({"text": ODD}), "tasks/SHOP-1/threads"),
        ("PUT tasks/SHOP-1/state", json!({"text": ODD, "next": ODD}), "tasks/SHOP-1"),
        ("POST tokens", json!({"account": "lead", "label": ODD}), "tokens"),
        ("PUT projects/SHOP", json!({"name": ODD}), "projects/SHOP"),
        ("POST tasks/SHOP-1/comments", json!({"text": ODD}), "tasks/SHOP-1/comments"),
        ("PUT tasks/SHOP-1/plan", json!({"text": format!("1. {ODD}")}), "tasks/SHOP-1"),
        ("POST tasks/SHOP-1/risks", json!({"text": ODD}), "tasks/SHOP-1"),
        ("POST tasks/SHOP-1/risks/1/closure", reason.clone(), "tasks/SHOP-1"),
        ("POST tasks/SHOP-1/change-requests", json!({"revision": head, "comment": ODD}), "tasks/SHOP-1"),
        ("POST tasks/SHOP-1/change-requests/1/closure", reason.clone(), "tasks/SHOP-1/history"),
        (
            "POST tasks/SHOP-1/waivers",
            json!({"requirement": "manual-checks", "spec_version": 1, "revision": head, "reason": ODD}),
            "tasks/SHOP-1",
        ),
        ("POST tasks/SHOP-1/notes", json!({"kind": "fact", "text": ODD}), "tasks/SHOP-1/notes"),
        ("POST tasks/SHOP-1/questions", json!({"text": ODD}), "tasks/SHOP-1"),
        ("POST tasks/SHOP-1/questions/1/answer", json!({"text": ODD}), "tasks/SHOP-1/history"),
        ("POST tasks/SHOP-1/findings", json!({"findings": [finding]}), "tasks/SHOP-1/claims"),
        ("POST tasks/SHOP-1/specs", json!({"spec": format!("{SPEC}\n{ODD}\n")}), "tasks/SHOP-1/specs/2"),
        ("POST tasks/SHOP-1/specs/2/rejection", reason, "tasks/SHOP-1/history"),
        ("PUT tasks/SHOP-1/hold", json!({"kind": "blocked", "reason": ODD}), "tasks/SHOP-1"),
        ("POST tasks/SHOP-1/moves", json!({"to": "build", "reason": ODD}), "tasks/SHOP-1/history"),
        ("POST projects/SHOP/tasks", json!({"spec": format!("# {ODD}\n")}), "tasks/SHOP-2"),
    ]
}

#[tokio::test(flavor = "multi_thread")]
async fn it_comes_back_whole_and_is_never_markup_on_a_page_or_a_code_in_a_terminal() {
    let team = Team::new().await;
    let task = team.task_held_in_review().await;
    task.prove(&Work::adding('a', ODD.replace('\0', "").as_str())).await;
    task.attach("log.txt", ODD.replace('\0', "")).await;
    let as_json = json!(ODD).to_string();
    let count =
        async |path| team.admin.get(&format!("/api/v1/{path}")).await.text().matches(as_json.trim_matches('"')).count();

    for (route, body, read) in writes(&task.show().await.seen.unwrap()) {
        let ((method, path), before) = (route.split_once(' ').unwrap(), count(read).await);
        let reply =
            team.admin.send(method.parse::<Method>().unwrap(), &format!("/api/v1/{path}"), body.to_string()).await;
        assert!(reply.status == 200 && count(read).await > before, "{route}: {}", reply.text());
    }

    let tabs = ["", "/diff", "/spec", "/plan", "/agent", "/findings", "/lessons", "/history", "/files/1"]
        .map(|tab| format!("/t/SHOP-1{tab}"));
    for page in tabs.iter().map(String::as_str).chain([
        "/p/SHOP",
        "/review",
        "/activity",
        "/members",
        "/account",
        "/t/SHOP-2/spec",
        "/search?text=onerror",
    ]) {
        let reply = team.admin.get(page).await;
        assert!(reply.status == 200 && !reply.text().contains("<img src=x"), "{page}");
    }
    assert!(team.admin.get("/t/SHOP-1/history").await.text().contains("&lt;img src=x onerror=a()&gt;"));
    let replica = Replica::start(&team.storage, &[]);
    for command in [
        "task show SHOP-1",
        "task show SHOP-2",
        "task list",
        "brief SHOP-1",
        "task summary SHOP-1",
        "finding list SHOP-1",
    ] {
        let mut cli = team.storage.command(&Vec::from_iter(command.split(' ')));
        let printed = cli
            .env("PROOFBOARD_URL", format!("http://{}", replica.address))
            .env("PROOFBOARD_TOKEN", team.admin.token())
            .output()
            .unwrap();
        assert!(
            printed.status.success() && !printed.stdout.iter().any(|byte| matches!(byte, 0 | 7 | 0x1b)),
            "{command}: {printed:?}"
        );
    }
    team.assert_intact().await;
}
