//! Why a command could not give its answer, and the exit status that goes with it.

use std::process::ExitCode;

use proofboard_api::{Problem, ProblemCode};

use crate::terminal::{self, BAD, Text};

/// Each message says what happened and what to do.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Bad usage, or input that cannot be read.
    #[error("{0}")]
    Input(String),
    /// The server's refusal, or one of ours in the same shape.
    #[error(transparent)]
    Refused(#[from] Problem),
    #[error("Interrupted. The command that was running has been ended.")]
    Interrupted,
    #[error("The lease has expired, or its job is no longer wanted. The command that was running has been ended.")]
    Abandoned,
}

impl Error {
    pub(crate) fn refused(code: ProblemCode, detail: String) -> Self {
        Problem::new(code, detail).into()
    }

    pub(crate) fn is(&self, code: ProblemCode) -> bool {
        matches!(self, Self::Refused(problem) if problem.code == code)
    }

    pub(crate) fn is_away(&self) -> bool {
        matches!(self, Self::Refused(problem) if problem.code.is_away())
    }

    /// The same call may be taken later.
    pub(crate) fn may_pass(&self) -> bool {
        self.is_away() || self.is(ProblemCode::Throttled)
    }

    pub(crate) fn is_final_no(&self) -> bool {
        self.as_no().is_some() && !self.may_pass()
    }

    /// The refusal, if it amounts to the answer no.
    pub(crate) fn as_no(&self) -> Option<&Problem> {
        match self {
            Self::Refused(problem) if self.status() == 1 => Some(problem),
            _ => None,
        }
    }

    pub(crate) fn print(&self, json: bool) -> ExitCode {
        match self.as_no().filter(|_| json) {
            Some(problem) => Text::line(terminal::json(problem)).print(),
            None => self.text().eprint(),
        }
        ExitCode::from(self.status())
    }

    pub(crate) fn words(&self) -> String {
        self.text().without_colours()
    }

    fn text(&self) -> Text {
        let mut text = Text::new();
        text.styled(BAD, "error: ").say(self).end();
        if let Self::Refused(problem) = self {
            // The detail may have told them already.
            let untold = problem.unmet.iter().filter(|requirement| !problem.detail.contains(&requirement.reason));
            untold.for_each(|requirement| crate::tasks::write_requirement(&mut text, requirement));
        }
        text
    }

    fn status(&self) -> u8 {
        use ProblemCode::*;
        match self {
            Self::Refused(problem) => match problem.code {
                Unauthenticated | Forbidden | Conflict | Refused | GateShut | Throttled => 1,
                Invalid | NotFound | Erased | MethodNotAllowed | TooLarge => 2,
                Internal | Unavailable | Unreachable => 3,
            },
            Self::Abandoned => 1,
            Self::Input(_) => 2,
            Self::Interrupted => 130,
        }
    }
}
