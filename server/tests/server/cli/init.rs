//! `init`.

use std::{fs, process::Command};

use super::Desk;

#[tokio::test]
async fn it_keeps_what_is_there_and_a_second_run_changes_nothing() {
    let desk = Desk::new().await;
    let (shop, read) = (&desk.repository, |path| fs::read_to_string(desk.repository.0.join(path)).unwrap());
    [".claude", ".codex"].iter().for_each(|folder| fs::create_dir(shop.0.join(folder)).unwrap());
    shop.write("AGENTS.md", "# Ours\r\nBe kind.\r\n");
    shop.write(
        ".claude/settings.json",
        r#"{"z": 1, "hooks": {"Stop": [{"hooks": [{"command": "say done"}]}]}, "a": 2}"#,
    );
    shop.write(".codex/config.toml", "model = \"small\" # cheap\n");

    desk.agent(&["init", "--project", "SHOP"]).says(0, "extended  AGENTS.md");

    assert!(read("AGENTS.md").starts_with("# Ours\r\nBe kind.\r\n\r\n<!-- proofboard: begin -->\r\n## Proofboard"));
    let settings = read(".claude/settings.json");
    assert!(
        [r#""z""#, "say done", "proofboard hook stop", r#""a""#].map(|part| settings.find(part).unwrap()).is_sorted()
    );
    assert!(read(".codex/config.toml").starts_with("model = \"small\" # cheap\n\n[mcp_servers.proofboard]"));
    assert!(read(".mcp.json").contains("\"SHOP\"") && read(".codex/hooks.json").contains("proofboard hook stop"));
    assert!(Command::new(shop.0.join("init.sh")).output().unwrap().status.success());
    shop.commit();
    desk.agent(&["init"]).says(0, "kept      init.sh");
    assert_eq!(shop.git(&["status", "--porcelain"]), "");
}

#[tokio::test]
async fn settings_that_cannot_be_read_leave_everything_as_it_was() {
    let desk = Desk::new().await;
    desk.repository.write(".mcp.json", "{ // ours\n}");

    desk.agent(&["init"]).says(2, ".mcp.json is not valid JSON");

    assert_eq!(desk.repository.git(&["status", "--porcelain"]), "?? .mcp.json");
}
