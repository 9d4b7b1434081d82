//! What a runner's machine allows a command: time, memory and output, and the wrapper that it runs in.

use std::{
    collections::HashSet,
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bytesize::ByteSize;
use nix::unistd::{Pid, getpgid};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::interrupts;
use crate::Error;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Limits on each command")]
pub struct Confinement {
    /// End a command after this long, such as 45m, whatever its criterion allows [default for a runner: 2h]
    #[arg(long, value_name = "TIME", value_parser = some_time)]
    pub max_time: Option<Duration>,
    /// End a command whose processes hold more than this, such as 4GiB [default for a runner: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = some_room)]
    pub max_memory: Option<ByteSize>,
    /// End a command that prints more than this [default for a runner: 256MiB]
    #[arg(long, value_name = "SIZE", value_parser = some_room)]
    pub max_output: Option<ByteSize>,
    /// Run the set-up and each criterion through this shell command, such as bubblewrap, which gets them as arguments
    #[arg(long, value_name = "COMMAND")]
    pub wrapper: Option<String>,
    /// Set once nobody wants the result any more.
    #[arg(skip)]
    pub abandoned: Arc<AtomicBool>,
}

impl Confinement {
    /// Nobody watches a runner, so it has every limit.
    pub fn for_runner(self) -> Self {
        let memory = System::new().ok().map(|mut machine| {
            machine.refresh_memory();
            machine.cgroup_limits().map_or(machine.total_memory(), |limits| limits.total_memory)
        });
        Self {
            max_time: self.max_time.or(Some(Duration::from_secs(2 * 60 * 60))),
            max_memory: self.max_memory.or(memory.map(|memory| ByteSize(memory / 2))),
            max_output: self.max_output.or(Some(ByteSize::mib(256))),
            ..self
        }
    }

    pub(super) fn time_for(&self, wanted: Duration) -> Duration {
        self.max_time.map_or(wanted, |most| most.min(wanted))
    }

    pub(super) fn bash(&self) -> Command {
        let mut bash = Command::new("bash");
        if let Some(wrapper) = &self.wrapper {
            // A long one is written over several lines, and is still one command.
            bash.args([
                "-c",
                &format!("{} \"$@\"", wrapper.replace("\\\n", " ").replace('\n', " ")),
                "wrapper",
                "bash",
            ]);
        }
        bash
    }

    pub(super) fn check_wanted(&self) -> Result<(), Error> {
        interrupts::check()?;
        if self.abandoned.load(Ordering::Relaxed) { Err(Error::Abandoned) } else { Ok(()) }
    }
}

pub fn some_time(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(text).map_err(|error| error.to_string())?;
    Some(time).filter(|time| !time.is_zero()).ok_or_else(|| "give more than no time".to_owned())
}

/// A bare number is bytes, which nobody means.
pub fn some_room(text: &str) -> Result<ByteSize, String> {
    let size: ByteSize = text.parse()?;
    Some(size).filter(|size| *size >= ByteSize::kib(64)).ok_or_else(|| "give 64KiB or more, with a unit".to_owned())
}

/// The resident memory of a process group and of all that descends from it.
///
/// A limit set by the kernel would be on address space, of which Node, Go and the JVM reserve far more than they use.
pub(super) fn memory_of(group: Pid) -> u64 {
    let Ok(mut machine) = System::new() else { return 0 };
    let memory = ProcessRefreshKind::nothing().with_memory().without_tasks();
    machine.refresh_processes_specifics(ProcessesToUpdate::All, true, memory);
    let all = machine.processes();
    let is_in_group = |id: &&sysinfo::Pid| getpgid(Some(Pid::from_raw(id.as_u32() as i32))) == Ok(group);
    let members: HashSet<_> = all.keys().filter(is_in_group).copied().collect();
    let is_ours = |id| {
        let line = std::iter::successors(Some(id), |id| all.get(id)?.parent());
        line.take(all.len()).any(|id| members.contains(&id))
    };
    all.iter().filter(|(id, _)| is_ours(**id)).map(|(_, process)| process.memory()).sum()
}
