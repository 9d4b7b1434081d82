//! What a command's exit status means, given the pipeline that it came from.

use crate::shell::{self, Pipeline, Stage};

const SIGPIPE: i32 = 141;
/// What `xargs` exits with when a program that it ran exited with 1 to 125.
const XARGS_CHILD_FAILED: i32 = 123;

#[derive(Debug, Clone, Copy)]
pub(super) struct Status {
    /// As under `pipefail`, except that a writer whose reader left early has not failed.
    pub code: i32,
    /// It is not 0 only because a search found nothing.
    pub found_nothing: bool,
    /// A program was not found or could not be run, or a negated search broke.
    pub proves_nothing: bool,
}

/// What a run wrote on standard error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Complaint {
    None,
    /// Python, Node and Rust ignore SIGPIPE, and fail with such a message instead.
    BrokenPipe,
    Other,
}

impl Status {
    /// `statuses` are those of the last of the `pipelines`, or empty if that is not where the command ended.
    pub fn read(pipelines: &[Pipeline], code: i32, statuses: &[i32], complaint: Complaint) -> Self {
        let last = pipelines.last();
        let negated = last.is_some_and(|pipeline| pipeline.negated);
        let overall = |statuses: &[i32]| {
            let failure = statuses.iter().copied().rfind(|&status| status != 0).unwrap_or(0);
            if negated { i32::from(failure == 0) } else { failure }
        };
        let is_one_program = matches!(pipelines, [only] if only.stages.len() == 1 && !negated);
        let mut statuses = match statuses {
            [] if is_one_program => vec![code],
            [_, ..] if overall(statuses) == code => statuses.to_vec(),
            _ => return Self { code, found_nothing: false, proves_nothing: could_not_start(code) },
        };
        // From the end, because only the end of a pipeline that holds a compound command is seen.
        let stages =
            last.iter().flat_map(|pipeline| pipeline.stages.iter().rev()).map(Some).chain(std::iter::repeat(None));
        for (writer, reader) in statuses.iter_mut().rev().skip(1).zip(stages.clone()) {
            if *writer == SIGPIPE || complaint == Complaint::BrokenPipe && reader.is_some_and(Stage::leaves_early) {
                *writer = 0;
            }
        }
        let failures: Vec<_> = statuses.iter().copied().rev().zip(stages).filter(|&(status, _)| status != 0).collect();
        let is_empty_search = |&(status, stage): &(i32, Option<&Stage>)| {
            stage.is_some_and(|stage| found_nothing(stage, status, complaint))
        };
        let is_broken_search =
            |&(status, stage): &(i32, Option<&Stage>)| status > 1 && stage.is_some_and(Stage::is_search);
        Self {
            code: overall(&statuses),
            found_nothing: !negated && !failures.is_empty() && failures.iter().all(is_empty_search),
            proves_nothing: statuses.iter().copied().any(could_not_start)
                || negated && failures.iter().any(is_broken_search),
        }
    }

    /// Whether its output can be trusted.
    pub fn succeeded(self) -> bool {
        self.code == 0 || self.found_nothing
    }
}

fn could_not_start(status: i32) -> bool {
    matches!(status, 126 | 127)
}

fn found_nothing(stage: &Stage, status: i32, complaint: Complaint) -> bool {
    match stage.call()[..] {
        ["xargs", ref rest @ ..] => {
            status == XARGS_CHILD_FAILED && complaint == Complaint::None && rest.iter().any(|word| shell::is_grep(word))
        }
        _ => status == 1 && stage.is_search(),
    }
}
