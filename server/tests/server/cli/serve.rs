use serde_json::Value;

use crate::support::Program;

#[tokio::test]
async fn the_link_is_printed_only_while_there_is_no_admin() {
    let mut program = Program::new().await;
    program.start("serve");
    assert!(program.setup_url.as_ref().unwrap().starts_with(&format!("{}/setup?secret=", program.url)));

    program.enrol("lead", "admin", &[]);
    program.kill();
    program.start("serve");

    assert_eq!(program.setup_url, None);
}

#[tokio::test]
async fn a_port_in_use_is_named() {
    let program = Program::new().await;
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();

    program.run("", &["serve", "--listen", &address]).says(2, &format!("{address} is already in use"));
}

#[tokio::test]
async fn data_from_a_newer_version_is_refused() {
    let program = Program::new().await;
    program.enrol("lead", "admin", &[]);
    let newer = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                 SELECT 9999, 'the future', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";
    sqlx::query(newer).execute(&mut program.storage.connect().await).await.unwrap();

    program.run("", &["serve", "--listen", "127.0.0.1:0"]).says(2, "written by a newer Proofboard");
}

#[tokio::test]
async fn storage_that_cannot_be_used_is_named() {
    let program = Program::new().await;
    let serve = |option, value| program.run("", &["serve", "--listen", "127.0.0.1:0", option, value]);
    let file = program.file("a-file", "");

    serve("--data", &file).says(2, "as the data folder");
    serve("--database-url", "mysql://localhost/x").says(2, "must start with postgres://");
}

#[tokio::test]
async fn the_demo_has_a_task_in_every_stage_with_real_evidence() {
    let mut program = Program::new().await;
    program.start("demo");
    assert!(program.setup_url.is_some());
    program.kill();
    program.start("demo");
    let token = program.enrol("guest", "viewer", &[]);

    let list = program.run(&token, &["task", "list", "--project", "DEMO", "--json"]).json();
    let stages: Vec<&Value> = list["tasks"].as_array().unwrap().iter().map(|task| &task["stage"]).collect();
    assert_eq!(
        stages[stages.len() - 11..],
        ["build", "done", "review", "review", "goal", "goal", "plan", "build", "verify", "review", "done"]
    );
    let in_review = program.run(&token, &["task", "show", "DEMO-2", "--json"]).json();
    assert_eq!(in_review["checks"][1]["measured"], 9);
    assert_eq!(in_review["attachments"][0]["inspection"]["media_type"], "image/png");
    let cheat = program.run(&token, &["task", "show", "DEMO-9", "--json"]).json();
    assert!(cheat["flags"][0]["code"] == "answer-hard-coded" && cheat["probes"][0]["holes"][0].is_object());
    assert_eq!(
        program.run(&token, &["task", "show", "DEMO-3", "--json"]).json()["flags"][0]["code"],
        "assertion-changed"
    );
    let overtaken = program.run(&token, &["task", "show", "DEMO-10", "--json"]).json();
    assert_eq!(overtaken["combination"]["checks"][2]["verdict"], "pass");
    let long = program.run(&token, &["task", "show", "DEMO-8", "--json"]).json();
    let gates: Vec<String> = long["named_gates"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["name"], it["state"]).replace('"', ""))
        .collect();
    assert_eq!(gates, ["Trace holds", "Replay holds", "UI unsigned", "Mismatch holds", "Evidence holds"]);
    assert_eq!(long["failures"].as_array().unwrap().len(), 2);

    let show = |arguments: &[&str]| program.run(&token, arguments);
    show(&["finding", "list", "DEMO-12"]).says(
        0,
        "1 open conflict, 1 settled, 1 confirmed, 1 refuted, 1 unsupported, 1 worker failed, 1 worker never reported",
    );
    show(&["task", "graph", "DEMO-12"]).says(0, "DEMO-13 and DEMO-14 both change lib/cart.sh.");
    show(&["task", "graph", "DEMO-15"]).says(0, "Critical path: DEMO-18 → DEMO-15, 8 min.");
    show(&["lesson", "list", "DEMO-19"]).says(0, "Stalled (model limit)");
    let insights = show(&["insights", "--project", "DEMO", "--json"]).json();
    let empty = insights["tables"].as_array().unwrap().iter().filter(|table| table["rows"][0].is_null());
    assert_eq!(empty.map(|table| &table["topic"]).collect::<Vec<_>>(), [&Value::Null; 0]);
}
