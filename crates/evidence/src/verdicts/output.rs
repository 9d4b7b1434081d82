//! A run that ended by itself, read once for all the conditions that ask about it.

use proofboard_domain::{
    checks::{Exit, Verdict},
    words::shorten,
};

use super::{
    Finding, Run,
    status::{Complaint, Status},
};
use crate::{
    logs,
    runners::Summary,
    shell::{self, Stage},
};

pub(super) struct Output<'a> {
    pub status: Status,
    pub stdout: &'a [u8],
    /// Both streams, with no colour codes.
    pub text: String,
    pub summary: Option<Summary>,
    /// The last program of the command, then its arguments.
    pub last_call: Vec<&'a str>,
    pub is_quiet_search: bool,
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
                let reason = format!("it printed more than {}, and was ended", proofboard_domain::words::size(*bytes));
                return Err(Finding::new(Verdict::Fail, "too much output", reason));
            }
            Exit::OutOfMemory { bytes } => {
                let reason = format!("it used more than {} MiB of memory, and was ended", bytes >> 20);
                return Err(Finding::new(Verdict::Fail, "too much memory", reason));
            }
            Exit::NotRun { reason } => return Err(Finding::new(Verdict::Unknown, "not run", reason)),
        };
        let pipelines = shell::pipelines(command);
        let text = logs::plain(run.log);
        let summary = Summary::read(&text);
        let status = Status::read(&pipelines, code, statuses, complaint(run, &text, summary.as_ref()));
        if status.proves_nothing {
            return Err(could_not_start(&text));
        }
        let last_stage = pipelines.last().and_then(|pipeline| pipeline.stages.last());
        let last_call = last_stage.map(Stage::call).unwrap_or_default();
        let is_quiet_search = last_stage.is_some_and(Stage::is_quiet_search);
        Ok(Self { status, stdout: run.stdout, text, summary, last_call, is_quiet_search, omitted: run.omitted })
    }

    /// Whether a signal ended it. Mocha exits with the number of its failures, which may be as high.
    pub fn was_killed(&self) -> bool {
        let code = self.status.code;
        (129..=159).contains(&code) && self.summary.as_ref().is_none_or(|tests| tests.failures() != code as u64)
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
}

fn complaint(run: &Run, text: &str, summary: Option<&Summary>) -> Complaint {
    let broken_pipe = pattern!(r"^BrokenPipeError|^Error: (?:write )?EPIPE|Broken pipe(?: \(os error 32\))?$");
    if run.log.len() == run.stdout.len() {
        Complaint::None
    } else if broken_pipe.is_match(text) && summary.is_none_or(|tests| tests.failures() == 0) {
        Complaint::BrokenPipe
    } else {
        Complaint::Other
    }
}

fn could_not_start(text: &str) -> Finding {
    let line = pattern!(r"^.*(?:not found|No such file or directory|Permission denied).*$").find(text);
    let cause = line.map_or("a program or file is missing", |line| line.as_str().trim_start_matches("bash: line 1: "));
    let reason = format!("the command could not start: {}", shorten(cause.trim(), 160));
    Finding::new(Verdict::Unknown, "could not start", reason)
}
