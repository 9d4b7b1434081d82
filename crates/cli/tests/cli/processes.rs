//! Commands that hang, flood, or leave a child behind.

use std::{
    fs::File,
    io::{self, Read},
    process::{Child, Command},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use crate::{program::Outcome, repository::Repository};

/// Starts a criterion that has a child which ignores SIGTERM. The file is a pipe that only that child holds open.
fn start_with_child(shop: &Repository, then: &str, expectation: &str) -> (Child, File) {
    let pipe = shop.home.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let script = format!("trap '' TERM; exec 3>~/pipe; (sleep 90; echo survived >&3) & exec 3>&-; {then}");
    shop.write("run.sh", &script).commit();
    let verify = shop.command("", &[&format!("`bash run.sh` → {expectation}")], &["--json"]).spawn().unwrap();
    (verify, File::open(pipe).unwrap())
}

fn finish((verify, pipe): (Child, impl Read)) -> Outcome {
    let outcome = verify.wait_with_output().unwrap().into();
    assert_eq!(io::read_to_string(pipe).unwrap(), "");
    outcome
}

#[test]
fn a_command_that_hangs_is_ended_with_its_whole_group() {
    let outcome = finish(start_with_child(&Repository::with_work(), "sleep 90", "passes (timeout 2s)"));

    outcome.assert_verdicts(&["fail"]);
    assert_eq!(outcome.each("reason"), ["it ran past its limit of 2s, and was ended"]);
}

#[test]
fn a_child_that_outlives_its_command_is_ended() {
    finish(start_with_child(&Repository::with_work(), "echo done", "contains done")).assert_verdicts(&["pass"]);
}

#[test]
fn an_interrupt_ends_the_whole_group() {
    let shop = Repository::with_work();
    let (verify, pipe) = start_with_child(&shop, "sleep 90", "passes");

    kill(Pid::from_raw(verify.id() as i32), Signal::SIGINT).unwrap();

    assert_eq!(finish((verify, pipe)).status, 130);
}

#[test]
fn a_flood_is_ended() {
    let outcome = Repository::with_work().verify(&["`yes flood` → fails"]);

    assert_eq!(outcome.each("reason"), ["it printed more than 1.0 GiB, and was ended"]);
}

#[test]
fn long_output_proves_only_what_its_two_ends_show() {
    let shop = Repository::with_work();
    shop.write("long.sh", "printf '%05000000d\\n' 0; echo TODO; printf '%05000000d\\n' 0; echo END");

    let outcome = shop.verify(&["`bash long.sh` → contains END", "`bash long.sh` → does not contain TODO"]);

    outcome.assert_verdicts(&["pass", "unknown"]);
    assert!(outcome.each("reason")[1].contains("were left out"));
}
