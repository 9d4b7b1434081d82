//! Beside Backlog.md, with the same 10,000 tasks.

use std::{
    env, fs,
    net::TcpListener,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use reqwest::Method;
use serde::de::IgnoredAny;

use crate::{
    Bench,
    commands::run,
    requests::{BOARD, a_move},
    server::{Server, send},
    timing::median,
    work::Work,
};

const SIZE: u32 = 10_000;
const STATUSES: [&str; 3] = ["To Do", "In Progress", "Done"];

struct Figures {
    board_ms: f64,
    board_bytes: usize,
    move_ms: f64,
    /// After its first board, and at its highest.
    memory_mib: [f64; 2],
}

pub async fn measure(bench: &Bench) -> Result<()> {
    let peer = backlog(bench).await?;
    println!("\n| {SIZE} tasks | The board's data | Its size | A move | Memory after one board | Peak memory |");
    println!("| --- | --- | --- | --- | --- | --- |");
    peer.print("Backlog.md", None);
    for database in bench.databases() {
        let copy = bench.copy(database, SIZE).await?;
        let shop = copy.enter().await?;
        shop.store.close().await;
        let (server, token) = (bench.serve(&copy.location)?, &shop.people[1].token);
        let (board_bytes, [at_start, _]) = (server.get(token, BOARD).await?, server.memory()?);
        let board_ms = median(async |_| server.get(token, BOARD).await.map(drop)).await?;
        let move_ms = a_move(&server, token).await?;
        let own = Figures { board_ms, board_bytes, move_ms, memory_mib: [at_start, server.memory()?[1]] };
        own.print(&format!("Proofboard on {}", database.name()), Some(&peer));
    }
    Ok(())
}

impl Figures {
    fn print(&self, name: &str, peer: Option<&Self>) {
        let cell = |figure: fn(&Self) -> f64, unit| {
            let ratio = peer.map(|peer| format!(" (1/{:.0})", figure(peer) / figure(self))).unwrap_or_default();
            format!("{:.1} {unit}{ratio}", figure(self))
        };
        let cells = [
            cell(|it| it.board_ms, "ms"),
            cell(|it| it.board_bytes as f64 / 1024.0, "KiB"),
            cell(|it| it.move_ms, "ms"),
            cell(|it| it.memory_mib[0], "MiB"),
            cell(|it| it.memory_mib[1], "MiB"),
        ];
        println!("| {name} | {} |", cells.join(" | "));
    }
}

/// A peer's program, which is told to send nothing anywhere.
pub fn quiet(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env_clear().env("HOME", folder).envs(env::var_os("PATH").map(|path| ("PATH", path)));
    command.envs([("DO_NOT_TRACK", "1"), ("OPENSPEC_TELEMETRY", "0"), ("OPENSPEC_NO_UPDATE_CHECK", "1")]);
    command
}

async fn backlog(bench: &Bench) -> Result<Figures> {
    // The native program itself, and not the Node script that starts it.
    let packages = fs::read_dir(&bench.peers)?.flatten().filter(|package| package.file_name() != ".bin");
    let mut programs = packages.map(|package| package.path().join("backlog"));
    let program = programs.find(|program| program.is_file()).context("Backlog.md is not installed")?;
    let folder = tempfile::tempdir_in(&bench.cache)?;
    let set_up = "init Shop --defaults --no-git --integration-mode none --check-branches false --include-remote false";
    run(quiet(&program, folder.path()).args(set_up.split(' ')))?;
    for work in (1..=SIZE).map(Work::new) {
        let name = format!("backlog/tasks/task-{} - {}.md", work.seed, work.title.replace(' ', "-"));
        fs::write(folder.path().join(name), as_task_file(&work))?;
    }
    run(&mut Command::new("sync"))?;

    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port().to_string();
    let process =
        quiet(&program, folder.path()).args(["browser", "--no-open", "--port", &port]).stdout(Stdio::null()).spawn()?;
    let server = Server::new(process, format!("http://127.0.0.1:{port}"))?;
    let list = async || anyhow::Ok(send(server.request(Method::GET, "/api/tasks")).await?.bytes().await?);
    let mut first = list().await;
    for _ in 0..600 {
        if first.is_err() {
            tokio::time::sleep(Duration::from_millis(200)).await;
            first = list().await;
        }
    }
    let (first, [at_start, _]) = (first?, server.memory()?);
    ensure!(
        serde_json::from_slice::<Vec<IgnoredAny>>(&first)?.len() == SIZE as usize,
        "Backlog.md has not read every task"
    );

    let board_ms = median(async |_| list().await.map(drop)).await?;
    let move_ms = median(async |round| {
        let (path, status) = (format!("/api/tasks/TASK-{}", round + 1), STATUSES[(round + 2) % 3]);
        let request = server.request(Method::PUT, &path).header("content-type", "application/json");
        Ok(send(request.body(format!(r#"{{"status":"{status}"}}"#))).await?.bytes().await.map(drop)?)
    })
    .await?;
    Ok(Figures { board_ms, board_bytes: first.len(), move_ms, memory_mib: [at_start, server.memory()?[1]] })
}

/// Its own command reads every task to add one, which would take hours.
fn as_task_file(work: &Work) -> String {
    let (Work { seed, title, thing, .. }, status) = (work, STATUSES[work.seed as usize % 3]);
    let criteria: String =
        (1..).zip(work.criteria()).map(|(number, text)| format!("- [ ] #{number} {text}\n")).collect();
    format!(
        "---\nid: TASK-{seed}\ntitle: {title}\nstatus: {status}\nassignee: []\ncreated_date: '2026-01-01 12:00'\n\
         labels:\n  - {thing}\ndependencies: []\nordinal: {seed}000\n---\n\n\
         ## Description\n\n<!-- SECTION:DESCRIPTION:BEGIN -->\n{}\n<!-- SECTION:DESCRIPTION:END -->\n\n\
         ## Acceptance Criteria\n<!-- AC:BEGIN -->\n{criteria}<!-- AC:END -->\n\n\
         ## Implementation Plan\n\n<!-- SECTION:PLAN:BEGIN -->\n{}<!-- SECTION:PLAN:END -->\n",
        work.outcome(),
        work.plan()
    )
}
