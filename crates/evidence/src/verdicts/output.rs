//! A run that ended by itself, read once for all the conditions that ask about it.

use proofboard_domain::checks::{Exit, Verdict};

use super::{Finding, Run, status::Status};
use crate::{logs, runners::Summary, shell};

pub(super) struct Output<'a> {
    pub status: Status,
    pub stdout: &'a [u8],
    /// Both streams, with no colour codes.
    pub text: String,
    pub summary: Option<Summary>,
    /// The last program of the command, then its arguments.
    pub last_call: Vec<&'a str>,
    omitted: u64,
}

impl<'a> Output<'a> {
    /// The error is the whole verdict on a run whose output proves nothing.
    pub fn read(command: &'a str, run: &Run<'a>) -> Result<Self, Finding> {
        let (code, statuses) = match run.exit {
            Exit::Status { code, pipeline } => (*code, pipeline),
            Exit::TimedOut { seconds } => {
                let limit = humantime::format_duration(std::time::Duration::from_secs(*seconds));
                return Err(Finding::new(
                    Verdict::Fail,
                    "timed out",
                    format!("it ran past its limit of {limit}, and was ended"),
                ));
            }
            Exit::Flooded { bytes } => {
                let reason = format!("it printed more than {} MiB, and was ended", bytes >> 20);
                return Err(Finding::new(Verdict::Fail, "too much output", reason));
            }
            Exit::NotRun { reason } => return Err(Finding::new(Verdict::Unknown, "not run", reason)),
        };
        let pipelines = shell::pipelines(command);
        let status = Status::read(&pipelines, code, statuses, run.log.len() != run.stdout.len());
        let text = logs::plain(run.log);
        Ok(Self {
            status,
            stdout: run.stdout,
            summary: Summary::read(&text),
            text,
            last_call: pipelines
                .last()
                .and_then(|pipeline| pipeline.stages.last())
                .map(shell::Stage::call)
                .unwrap_or_default(),
            omitted: run.omitted,
        })
        .and_then(Self::started)
    }

    /// The error, for a condition that must see every line, says that some were left out.
    pub fn whole(&self) -> Result<&Self, String> {
        match self.omitted {
            0 => Ok(self),
            bytes => Err(format!(
                "this needs the whole output, and {bytes} bytes of its middle were left out; make the command print less"
            )),
        }
    }

    fn started(self) -> Result<Self, Finding> {
        if !self.status.proves_nothing {
            return Ok(self);
        }
        let complaint = pattern!(r"^.*(?:not found|No such file or directory|Permission denied).*$").find(&self.text);
        let cause =
            complaint.map_or("a program or file is missing", |line| line.as_str().trim_start_matches("bash: line 1: "));
        let reason = format!("the command could not start: {}", proofboard_domain::words::shorten(cause.trim(), 160));
        Err(Finding::new(Verdict::Unknown, "could not start", reason))
    }
}
