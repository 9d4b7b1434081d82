//! Snapshots of the commands and the MCP tools. A change to one may add, and may not take away or rename.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::Program;

#[tokio::test]
async fn every_commands_help_is_as_published() {
    let program = Program::new().await;
    let (mut all, mut waiting) = (String::new(), vec![Vec::<String>::new()]);

    while let Some(path) = waiting.pop() {
        let mut command = program.storage.command(&[]);
        let help = String::from_utf8(command.env_clear().args(&path).arg("--help").output().unwrap().stdout).unwrap();
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        let names: Vec<&str> = names.filter(|name| !["", "help"].contains(name)).collect();
        waiting.extend(names.iter().rev().map(|name| [&path[..], &[name.to_string()]].concat()));
        all += &format!("$ {} --help\n{help}\n", [&["proofboard".to_owned()], &path[..]].concat().join(" "));
    }

    insta::assert_snapshot!(all);
}

#[tokio::test]
async fn the_mcp_tools_are_as_published() {
    let program = Program::new().await;
    let mut server = program.command_in(program.storage.folder.path(), "", &["mcp"]).spawn().unwrap();
    let (mut input, mut output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    let mut ask = |messages: &[Value]| -> Value {
        messages.iter().for_each(|message| writeln!(input, "{message}").unwrap());
        serde_json::from_str(&output.next().unwrap().unwrap()).unwrap()
    };
    let client =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});

    ask(&[json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client})]);
    let listed = ask(&[
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 2, "method": "tools/list"}),
    ]);

    drop(input);
    server.wait().unwrap();
    insta::assert_snapshot!(format!("{:#}", listed["result"]["tools"]));
}
