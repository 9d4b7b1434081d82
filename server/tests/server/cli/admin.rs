use proofboard_store::SignIn;

use crate::support::{PASSWORD, Program};

#[tokio::test]
async fn a_password_comes_from_standard_input_without_its_line_end() {
    let program = Program::new().await;
    let add = ["admin", "user", "add", "lead", "--role", "admin", "--password-stdin"];
    let add = |typed: &str| program.run_in(program.storage.folder.path(), "", &add, typed);

    add("short\n").says(2, "at least 8 characters");
    add(&format!("{PASSWORD}\r\n")).succeeded();
    add(PASSWORD).says(1, "already an account named lead");

    assert!(matches!(program.storage.open().await.sign_in("lead", PASSWORD.to_owned()).await.unwrap(), SignIn::As(_)));
}

#[tokio::test]
async fn tokens_are_made_and_revoked_beside_a_running_server() {
    let mut program = Program::new().await;
    program.start("serve");

    let token = program.enrol("agent-1", "agent", &[]);
    program.run(&token, &["project", "list"]).succeeded();
    program.run("", &["admin", "token", "revoke", "1"]).succeeded();

    program.run(&token, &["project", "list"]).says(1, "revoked");
    program.run("", &["admin", "token", "list"]).says(0, "revoked");
    program
        .run("", &["admin", "token", "add", "agent-1", "--can-approve"])
        .says(1, "only a person's token can approve");
    program.run("", &["admin", "token", "add", "nobody"]).says(1, "no account named nobody");
}

#[tokio::test]
async fn an_agents_owner_is_a_person() {
    let program = Program::new().await;
    program.enrol("lead", "admin", &[]);
    let add = |name, owner| program.run("", &["admin", "user", "add", name, "--role", "agent", "--owner", owner]);

    add("agent-1", "lead").succeeded();
    add("agent-2", "agent-1").says(2, "An owner is a person");

    program.run("", &["admin", "user", "list"]).says(0, "agent, owned by lead");
}

#[tokio::test]
async fn a_server_with_no_account_yet_is_not_taken_for_a_wrong_folder() {
    let mut program = Program::new().await;
    program.start("serve");

    assert_eq!(program.storage.admin(&["user", "list", "--json"]).json(), serde_json::json!({"accounts": []}));
    program.storage.admin(&["check"]).says(2, "no account yet");
}

#[tokio::test]
async fn a_mistyped_data_folder_is_named_and_not_made() {
    let program = Program::new().await;
    let folder = program.storage.folder.path().join("dataa");

    for command in [&["user", "list"][..], &["token", "add", "lead"]] {
        program.storage.admin(&[command, &["--data", folder.to_str().unwrap()]].concat()).says(2, "dataa");
    }

    assert!(!folder.join("proofboard.db").exists());
}

#[tokio::test]
async fn the_demo_leaves_no_database_without_its_blobs() {
    let program = Program::new().await;
    let url = format!("sqlite:{}/own.db?mode=rwc", program.storage.folder.path().display());
    let mut demo = program.storage.command(&["demo", "--listen", "127.0.0.1:0", "--database-url", &url]);

    let refusal = demo.env_remove("PROOFBOARD_DATA").env_remove("PROOFBOARD_BLOB_URL").output().unwrap();

    assert!(String::from_utf8_lossy(&refusal.stderr).contains("would outlast the demo's blobs"), "{refusal:?}");
}
