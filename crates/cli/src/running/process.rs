//! Runs one process within its limits, and leaves none of its group behind.

use std::{
    fs::File,
    io::{self, Read},
    os::{
        fd::{AsFd, OwnedFd},
        unix::process::{CommandExt, ExitStatusExt},
    },
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use nix::{
    errno::Errno,
    poll::{PollFd, PollFlags, poll},
    sys::signal::{Signal, killpg},
    unistd::Pid,
};
use proofboard_api::checks::MAX_BLOB_BYTES;
use proofboard_domain::checks::Exit;

use super::{Confinement, Outcome, capture::Capture, confinement, orphans::Watchdog};
use crate::{
    Error,
    masking::{Secrets, Spool},
};

/// Between two looks at a command's memory, each of which reads the machine's whole list of processes.
const MEMORY_PAUSE: Duration = Duration::from_millis(200);
const POLL_MILLISECONDS: u8 = 10;
/// For output that is on its way when the command ends, as through `> >(tee log)`.
const TIME_TO_FLUSH: Duration = Duration::from_millis(500);
/// Between asking a group to end and making it.
const TIME_TO_CLEAN_UP: Duration = Duration::from_secs(2);

/// The caller sets its standard input.
pub fn run(
    command: &mut Command,
    time_limit: Duration,
    confinement: &Confinement,
    log: &Spool,
    secrets: &Secrets,
) -> Result<Outcome, Error> {
    confinement.check_wanted()?;
    let room = confinement.max_output.map_or(MAX_BLOB_BYTES, |most| most.0.min(MAX_BLOB_BYTES));
    let started = Instant::now();
    let spawned = command.stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0).spawn();
    let mut group = match spawned {
        Ok(child) => Group::new(child, Capture::new(log, secrets, room)),
        Err(error) => {
            return Ok(Outcome::not_run(format!("{} could not be started: {error}", command.get_program().display())));
        }
    };
    let exit = group.watch(started, confinement.time_for(time_limit), confinement);
    let duration = started.elapsed();
    let outcome = exit.and_then(|exit| {
        group.wind_down(exit.as_ref())?;
        // The last of the output may have been what did not fit.
        let exit = exit.filter(|_| !group.capture.is_flooded()).unwrap_or(Exit::Flooded { bytes: room });
        Ok(Outcome { exit, printed: group.capture.printed()?, duration })
    });
    confinement.check_wanted()?;
    Ok(outcome.unwrap_or_else(|error| Outcome::not_run(format!("its output could not be kept in TMPDIR: {error}"))))
}

struct Group {
    leader: Child,
    /// Standard output, then standard error, for as long as each is open.
    pipes: [Option<File>; 2],
    capture: Capture,
    _watchdog: Option<Watchdog>,
}

impl Group {
    fn new(mut leader: Child, capture: Capture) -> Self {
        let pipes = [leader.stdout.take().map(OwnedFd::from), leader.stderr.take().map(OwnedFd::from)];
        let _watchdog = Watchdog::over(Pid::from_raw(leader.id() as i32)).ok();
        Self { leader, pipes: pipes.map(|pipe| pipe.map(File::from)), capture, _watchdog }
    }

    /// Gives no exit for a command that floods its output.
    fn watch(&mut self, started: Instant, time_limit: Duration, confinement: &Confinement) -> io::Result<Option<Exit>> {
        let mut looked = started;
        let exit = loop {
            self.read()?;
            let most_memory = confinement.max_memory.filter(|_| looked.elapsed() > MEMORY_PAUSE);
            if let Some(status) = self.leader.try_wait()? {
                let code = status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0));
                break Exit::Status { code, pipeline: Vec::new() };
            } else if self.capture.is_flooded() {
                return Ok(None);
            } else if started.elapsed() > time_limit {
                break Exit::TimedOut { seconds: time_limit.as_secs() };
            } else if let Err(unwanted) = confinement.check_wanted() {
                break Exit::NotRun { reason: unwanted.to_string() };
            } else if let Some(most) = most_memory {
                if confinement::memory_of(self.id()) > most.0 {
                    self.signal(Signal::SIGKILL);
                    break Exit::OutOfMemory { bytes: most.0 };
                }
                looked = Instant::now();
            }
        };
        Ok(Some(exit))
    }

    fn wind_down(&mut self, exit: Option<&Exit>) -> io::Result<()> {
        if matches!(exit, Some(Exit::Status { .. })) {
            self.read_to_end(TIME_TO_FLUSH)?;
        }
        self.signal(Signal::SIGTERM);
        self.read_to_end(TIME_TO_CLEAN_UP)?;
        self.capture.flush()
    }

    /// A process that has left the group can hold the pipes open for ever, hence the limit.
    fn read_to_end(&mut self, limit: Duration) -> io::Result<()> {
        let started = Instant::now();
        while self.pipes.iter().any(Option::is_some) && started.elapsed() < limit {
            self.read()?;
        }
        Ok(())
    }

    /// Waits a moment for output, and takes what there is.
    fn read(&mut self) -> io::Result<()> {
        let mut buffer = [0; 1 << 16];
        for index in self.ready()? {
            let Some(pipe) = &mut self.pipes[index] else { continue };
            match pipe.read(&mut buffer)? {
                0 => self.pipes[index] = None,
                length => self.capture.push(index, &buffer[..length])?,
            }
        }
        Ok(())
    }

    fn ready(&self) -> io::Result<Vec<usize>> {
        let open = self.pipes.iter().enumerate().filter_map(|(index, pipe)| Some((index, pipe.as_ref()?)));
        let (indexes, mut pipes): (Vec<_>, Vec<_>) =
            open.map(|(index, pipe)| (index, PollFd::new(pipe.as_fd(), PollFlags::POLLIN))).unzip();
        // A command that has closed both is about to end.
        let wait = if pipes.is_empty() { 1 } else { POLL_MILLISECONDS };
        match poll(&mut pipes, wait) {
            Ok(_) | Err(Errno::EINTR) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(indexes
            .into_iter()
            .zip(pipes)
            .filter(|(_, pipe)| pipe.any() == Some(true))
            .map(|(index, _)| index)
            .collect())
    }

    fn signal(&self, signal: Signal) {
        // It fails only if the whole group has ended already.
        let _ = killpg(self.id(), signal);
    }

    fn id(&self) -> Pid {
        Pid::from_raw(self.leader.id() as i32)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::SIGKILL);
        let _ = self.leader.wait();
    }
}
