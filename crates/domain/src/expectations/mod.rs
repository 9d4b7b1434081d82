//! What follows a criterion's arrow, read into conditions that a run can be judged by.

mod amounts;
mod cursor;
mod describe;
mod grammar;
pub mod numbers;
#[cfg(test)]
mod tests;
mod texts;
mod vocabulary;

use crate::words::shorten;

/// One or more conditions, all of which must hold.
#[derive(Debug, Clone, PartialEq)]
pub struct Expectation {
    conditions: Vec<Condition>,
}

impl Expectation {
    /// Reads the text as its author wrote it. No text at all means exit status 0.
    pub fn parse(text: &str) -> Result<Self, Unjudgeable> {
        grammar::parse(text).map(|conditions| Self { conditions })
    }

    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// Whether the command must also be run on the base.
    pub fn needs_base(&self) -> bool {
        self.lays_tests_over_base() || self.conditions.iter().any(Condition::compares_with_base)
    }

    /// Whether that run has the revision's own tests in place of the base's.
    pub fn lays_tests_over_base(&self) -> bool {
        self.conditions.contains(&Condition::FailsWithoutChange)
    }

    /// Whether it says which exit statuses will do. If it does not, the command must succeed as well.
    pub fn names_status(&self) -> bool {
        use Condition::{Exits, Fails, NoNewFailures};
        self.conditions.iter().any(|condition| matches!(condition, Exits(_) | Fails | NoNewFailures))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Condition {
    Exits(i32),
    /// Any exit status but 0.
    Fails,
    /// Nothing on standard output.
    Empty,
    /// Tests ran, and none failed.
    NoFailures,
    NoErrors,
    NoWarnings,
    Number(Quantity, Comparison, f64),
    Contains(String),
    Lacks(String),
    /// A regular expression, with its flags inline.
    Matches(String),
    Mismatches(String),
    SameAsBase,
    /// The number here, compared with the number on the base.
    Base(Quantity, Comparison),
    /// Tests ran, and each that failed also fails on the base.
    NoNewFailures,
    /// It passes here, and fails on the base's code with this revision's tests laid over it.
    FailsWithoutChange,
}

impl Condition {
    /// Whether it needs a run on the base just as that was committed.
    fn compares_with_base(&self) -> bool {
        matches!(self, Self::SameAsBase | Self::Base(..) | Self::NoNewFailures)
    }
}

/// Which number of the output is meant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Quantity {
    /// The expectation does not say.
    Unnamed,
    /// Tests that passed.
    Passed,
    Failed,
    Skipped,
    Errors,
    Warnings,
    /// The author's own words: in `p95 < 200 ms` the subject is `p95` and the unit is `ms`.
    Named {
        subject: Option<String>,
        unit: Option<String>,
    },
}

impl Quantity {
    /// The words, in lower case, that may stand beside this number in a command's output.
    pub fn labels(&self) -> Vec<String> {
        vocabulary::labels(self)
    }

    /// Whether a label is a bare word for tests, which does not say how they went.
    pub fn is_word_for_tests(label: &str) -> bool {
        vocabulary::each(&vocabulary::TESTS).any(|word| word == label)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Below,
    AtMost,
    Exactly,
    AtLeast,
    Above,
}

impl Comparison {
    pub fn holds(self, measured: f64, bound: f64) -> bool {
        match self {
            Self::Below => measured < bound,
            Self::AtMost => measured <= bound,
            Self::Exactly => measured == bound,
            Self::AtLeast => measured >= bound,
            Self::Above => measured > bound,
        }
    }
}

/// Why no run could be judged by an expectation. Each message is a phrase with no full stop.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unjudgeable {
    #[error(
        "“{0}” is not an expectation that can be judged; \
         write one such as `exit 0`, `0 failures`, `empty`, `≥ 48 tests` or `contains \"OK\"`"
    )]
    NotUnderstood(String),
    #[error("it is not clear which code should fail; for the base's, write `fails without the change`")]
    AmbiguousFailure,
    #[error(
        "`fails without the change` runs the new tests on the base, and the rest compares with the base's own; \
         write them as two criteria"
    )]
    TwoBases,
    #[error("the point in {0} may mark thousands or a fraction; write it as 1200 or as 1.2")]
    AmbiguousNumber(String),
    #[error("it is not clear what text “{0}” rules out; write `does not contain \"this\" or \"that\"`")]
    AmbiguousText(String),
}

impl Unjudgeable {
    fn not_understood(text: &str) -> Self {
        Self::NotUnderstood(shorten(text.trim(), 60))
    }
}
