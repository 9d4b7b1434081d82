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
use proofboard_domain::checks::Exit;

use super::{Outcome, capture::Capture, interrupts};
use crate::Error;

const MAX_OUTPUT_BYTES: u64 = 1 << 30;
const POLL_MILLISECONDS: u8 = 10;
/// For output that is on its way when the command ends, as through `> >(tee log)`.
const TIME_TO_FLUSH: Duration = Duration::from_millis(500);
/// Between asking a group to end and making it.
const TIME_TO_CLEAN_UP: Duration = Duration::from_secs(2);

pub fn run(command: &mut Command, time_limit: Duration) -> Result<Outcome, Error> {
    interrupts::check()?;
    let started = Instant::now();
    let spawned = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0).spawn();
    let mut group = match spawned {
        Ok(child) => Group::new(child),
        Err(error) => return Ok(Outcome::not_run(format!("bash could not be started: {error}"))),
    };
    let exit = group.watch(started, time_limit);
    let duration = started.elapsed();
    let exit = exit.and_then(|exit| group.wind_down(&exit).map(|()| exit));
    interrupts::check()?;
    let exit = exit.unwrap_or_else(|error| Exit::NotRun { reason: format!("its output could not be read: {error}") });
    let ((stdout, _), (log, omitted)) = (std::mem::take(&mut group.stdout).finish(), group.finish_log());
    Ok(Outcome { exit, stdout, log, omitted, duration })
}

struct Group {
    leader: Child,
    /// Standard output, then standard error.
    streams: [Stream; 2],
    stdout: Capture,
    log: Capture,
}

struct Stream {
    pipe: Option<File>,
    /// The start of a line, held back so that the other stream cannot cut into it.
    partial: Vec<u8>,
}

impl Group {
    fn new(mut leader: Child) -> Self {
        let pipes = [leader.stdout.take().map(OwnedFd::from), leader.stderr.take().map(OwnedFd::from)];
        let streams = pipes.map(|pipe| Stream { pipe: pipe.map(File::from), partial: Vec::new() });
        Self { leader, streams, stdout: Capture::default(), log: Capture::default() }
    }

    fn watch(&mut self, started: Instant, time_limit: Duration) -> io::Result<Exit> {
        loop {
            self.read()?;
            if let Some(status) = self.leader.try_wait()? {
                let code = status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0));
                return Ok(Exit::Status { code, pipeline: Vec::new() });
            } else if self.log.total() > MAX_OUTPUT_BYTES {
                return Ok(Exit::Flooded { bytes: MAX_OUTPUT_BYTES });
            } else if started.elapsed() > time_limit {
                return Ok(Exit::TimedOut { seconds: time_limit.as_secs() });
            } else if let Err(interrupted) = interrupts::check() {
                return Ok(Exit::NotRun { reason: interrupted.to_string() });
            }
        }
    }

    fn wind_down(&mut self, exit: &Exit) -> io::Result<()> {
        if matches!(exit, Exit::Status { .. }) {
            self.read_to_end(TIME_TO_FLUSH)?;
        }
        self.signal(Signal::SIGTERM);
        self.read_to_end(TIME_TO_CLEAN_UP)
    }

    /// A process that has left the group can hold the pipes open for ever, hence the limit.
    fn read_to_end(&mut self, limit: Duration) -> io::Result<()> {
        let started = Instant::now();
        while self.streams.iter().any(|stream| stream.pipe.is_some()) && started.elapsed() < limit {
            self.read()?;
        }
        Ok(())
    }

    /// Waits a moment for output, and takes what there is.
    fn read(&mut self) -> io::Result<()> {
        let mut buffer = [0; 1 << 16];
        for index in self.ready()? {
            let stream = &mut self.streams[index];
            let Some(pipe) = &mut stream.pipe else { continue };
            let length = pipe.read(&mut buffer)?;
            if length == 0 {
                stream.pipe = None;
            }
            if index == 0 {
                self.stdout.push(&buffer[..length]);
            }
            stream.partial.extend_from_slice(&buffer[..length]);
            // A line longer than this is not one that a verdict reads.
            let unfinished = stream.partial.iter().rev().take(1024).position(|&byte| byte == b'\n');
            let held = unfinished.unwrap_or(if stream.partial.len() <= 1024 { stream.partial.len() } else { 0 });
            self.log.push(stream.partial.drain(..stream.partial.len() - held).as_slice());
        }
        Ok(())
    }

    fn ready(&self) -> io::Result<Vec<usize>> {
        let open = self.streams.iter().enumerate().filter_map(|(index, stream)| Some((index, stream.pipe.as_ref()?)));
        let (indexes, mut pipes): (Vec<_>, Vec<_>) =
            open.map(|(index, pipe)| (index, PollFd::new(pipe.as_fd(), PollFlags::POLLIN))).unzip();
        match poll(&mut pipes, POLL_MILLISECONDS) {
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

    fn finish_log(&mut self) -> (Vec<u8>, u64) {
        let mut log = std::mem::take(&mut self.log);
        let partials: Vec<&[u8]> =
            self.streams.iter().map(|stream| &stream.partial[..]).filter(|line| !line.is_empty()).collect();
        log.push(&partials.join(&b'\n'));
        log.finish()
    }

    fn signal(&self, signal: Signal) {
        // It fails only if the whole group has ended already.
        let _ = killpg(Pid::from_raw(self.leader.id() as i32), signal);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::SIGKILL);
        let _ = self.leader.wait();
    }
}
