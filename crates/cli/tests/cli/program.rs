//! Runs the commands in a process of their own. The real binary belongs to the server's package, so this test
//! binary stands in for it.

use std::{
    path::Path,
    process::{Command, ExitCode, Output, Stdio},
};

use clap::Parser;

const ARGUMENTS: &str = "TEST_ARGUMENTS";
const TO_MAIN: [&str; 5] = ["program::main", "--exact", "--ignored", "--quiet", "--nocapture"];
/// What the test harness prints before it hands over.
const BANNER: &str = "\nrunning 1 test\n";

#[derive(Parser)]
struct Program {
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: proofboard_cli::Command,
}

#[test]
#[ignore = "the entry point of the program that the other tests run"]
fn main() {
    let Ok(arguments) = std::env::var(ARGUMENTS) else { return };
    let program = Program::parse_from(std::iter::once("proofboard").chain(arguments.split('\n')));
    let status = proofboard_cli::run(program.command, program.json);
    std::process::exit((0..=u8::MAX).find(|&code| ExitCode::from(code) == status).unwrap().into());
}

/// `proofboard ARGUMENTS…` in a folder, with none of the user's own settings.
pub fn proofboard(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(TO_MAIN);
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", folder);
    command.env(ARGUMENTS, arguments.join("\n")).current_dir(folder);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// A shell script that does the same with its own arguments.
pub fn as_a_script() -> String {
    let program = std::env::current_exe().unwrap();
    format!("#!/bin/sh\n{ARGUMENTS}=$(printf '%s\\n' \"$@\") exec '{}' {}\n", program.display(), TO_MAIN.join(" "))
}

pub fn run(folder: &Path, arguments: &[&str]) -> Outcome {
    proofboard(folder, arguments).output().unwrap().into()
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout: stdout.replacen(BANNER, "", 1), stderr }
    }
}
