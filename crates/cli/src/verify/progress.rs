//! How a run tells its caller what it is doing.

use proofboard_domain::{contract::Criterion, ids::Revision, probes::Attempt};

use super::Checked;

#[derive(Debug, Clone, Copy)]
pub enum Step<'a> {
    /// The revisions are known, and the first command is about to run.
    Start {
        head: &'a Revision,
        base: &'a Revision,
    },
    Setup {
        on_base: bool,
    },
    Criterion {
        criterion: &'a Criterion,
        on_base: bool,
    },
    /// A probe is about to run the criteria on this attempt.
    Trial(Attempt),
}

pub trait Progress {
    fn began(&mut self, _step: Step) {}

    /// A criterion has its verdict. `log` is the output that explains it.
    fn checked(&mut self, _criterion: &Criterion, _checked: &Checked, _log: &[u8]) {}

    /// Something that the user should know, in whole sentences.
    fn note(&mut self, _note: &str) {}
}

/// Prints nothing.
#[derive(Debug, Clone, Copy)]
pub struct Silent;

impl Progress for Silent {}
