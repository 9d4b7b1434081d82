//! Says in plain words how an expectation will be judged, so that its author can see a misreading.

use std::fmt;

use super::{Comparison, Condition, Expectation, Quantity};
use crate::words;

impl Expectation {
    /// A phrase that completes "It passes when …", with no full stop.
    pub fn describe(&self) -> String {
        let implied = (!self.names_status()).then(|| "the command succeeds".to_owned());
        words::list(self.conditions.iter().map(Condition::to_string).chain(implied))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exits(status) => write!(f, "the exit status is {status}"),
            Self::Fails => write!(f, "the exit status is not 0"),
            Self::Empty => write!(f, "standard output is empty"),
            Self::NoFailures => write!(f, "tests pass with no failure"),
            Self::NoErrors => write!(f, "the output counts no error"),
            Self::NoWarnings => write!(f, "the output holds no warning"),
            Self::Number(quantity, comparison, value) => write!(f, "{quantity} is {comparison} {value}"),
            Self::Contains(text) => write!(f, "the output contains “{text}”"),
            Self::Lacks(text) => write!(f, "the output does not contain “{text}”"),
            Self::Matches(pattern) => write!(f, "the output matches /{pattern}/"),
            Self::Mismatches(pattern) => write!(f, "the output does not match /{pattern}/"),
            Self::SameAsBase => write!(f, "the result is the same as on the base"),
            Self::Base(quantity, comparison) => write!(f, "{quantity} is {comparison} that on the base"),
            Self::NoNewFailures => write!(f, "tests run, and none fails that did not fail on the base"),
            Self::FailsWithoutChange => write!(f, "this revision's tests fail on the base's code"),
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unnamed => write!(f, "the number printed (or of tests passed)"),
            Self::Passed => write!(f, "the number of tests passed"),
            Self::Failed => write!(f, "the number of failures"),
            Self::Skipped => write!(f, "the number of tests skipped"),
            Self::Errors => write!(f, "the number of errors"),
            Self::Warnings => write!(f, "the number of warnings"),
            Self::Named { subject, unit } => {
                let names = subject.iter().chain(unit).map(|name| format!("“{name}”"));
                write!(f, "the number printed beside {}", words::list(names))
            }
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Below => "less than",
            Self::AtMost => "at most",
            Self::Exactly => "exactly",
            Self::AtLeast => "at least",
            Self::Above => "more than",
        })
    }
}
