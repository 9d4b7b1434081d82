//! Ends the processes that would otherwise outlive us: a group whose parent was killed, and whatever has left its group.

use std::{
    ffi::OsString,
    fs, io,
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use sysinfo::{Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

/// A shell that waits on a pipe from us. However we die, the pipe closes, and it ends the group.
pub(super) struct Watchdog(Child);

impl Watchdog {
    pub fn over(group: Pid) -> io::Result<Self> {
        let mut shell = Command::new("bash");
        shell.args(["-c", r#"read -r _; kill -KILL -- "-$0""#, &group.to_string()]).env_clear();
        shell.envs(std::env::var_os("PATH").map(|path| ("PATH", path))).current_dir("/").process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Set for a loop's agent.
pub const MARK: &str = "PROOFBOARD_LOOP";

/// A command whose every descendant carries the mark. Agents start their tools in sessions of their own, which no signal
/// to a group reaches. A daemon may clear its environment too, so on Linux the mark is also the limit on file locks,
/// which is inherited and has no effect.
pub fn marked(program: &Path, mark: &str) -> Command {
    let mut shell = Command::new("bash");
    shell.args(["-pc", r#"ulimit -S -x "$0" 2> /dev/null; exec "$@""#, &as_a_limit(mark)]).arg(program).env(MARK, mark);
    shell
}

pub fn end_marked(mark: &str) {
    const MOST_ROUNDS: usize = 10;
    let (variable, Ok(mut machine)) = (OsString::from(format!("{MARK}={mark}")), System::new()) else { return };
    let environments = ProcessRefreshKind::nothing().with_environ(UpdateKind::Always).without_tasks();
    let is_marked = |process: &&Process| {
        let has_ended = process.status() == ProcessStatus::Zombie;
        !has_ended && (process.environ().contains(&variable) || lock_limit(process) == Some(as_a_limit(mark)))
    };
    // One may start another before it is reached.
    for _ in 0..MOST_ROUNDS {
        machine.refresh_processes_specifics(ProcessesToUpdate::All, true, environments);
        let marked = machine.processes().values().filter(is_marked);
        let others = marked.map(|it| Pid::from_raw(it.pid().as_u32() as i32)).filter(|id| *id != Pid::this());
        if others.filter(|id| kill(*id, Signal::SIGKILL).is_ok()).count() == 0 {
            return;
        }
    }
}

/// The mark is hexadecimal.
fn as_a_limit(mark: &str) -> String {
    mark.chars()
        .take(14)
        .fold(1, |limit: u64, digit| limit * 16 + u64::from(digit.to_digit(16).unwrap_or(0)))
        .to_string()
}

fn lock_limit(process: &Process) -> Option<String> {
    let limits = fs::read_to_string(format!("/proc/{}/limits", process.pid())).ok()?;
    limits.split_once("Max file locks")?.1.split_whitespace().next().map(str::to_owned)
}
