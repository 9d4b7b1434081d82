//! What a whole run of a contract came to.

use proofboard_domain::{
    checks::{Judgement, Verdict},
    flags::Sign,
    ids::Revision,
    words,
};
use serde::Serialize;

use crate::{
    flags,
    git::Changes,
    terminal::{BAD, FAINT, GOOD, Text, WARN},
};

#[derive(Debug, Clone, Default, Serialize)]
pub struct Verification {
    /// Every runnable criterion passes and, for a task that has no loop, the delivery was taken.
    pub passed: bool,
    /// Null only in the answer to a refusal.
    pub head: Option<Revision>,
    pub base: Option<Revision>,
    /// Tracked files had uncommitted changes, or the task has a loop, so the run counts for no gate.
    pub draft: bool,
    #[serde(flatten)]
    pub changes: Changes,
    /// In the spec's order, manual checks included.
    pub checks: Vec<Checked>,
    pub flags: Vec<Sign>,
    /// The files that the spec's `evidence:` lines name.
    pub evidence: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Checked {
    pub criterion: u32,
    pub command: Option<String>,
    pub expectation: String,
    #[serde(flatten)]
    pub judgement: Judgement,
    pub duration_ms: u64,
    /// The result on the base is that of an earlier run.
    pub base_reused: bool,
}

impl Verification {
    /// The lines that follow the verdicts.
    pub(super) fn summary(&self) -> Text {
        let count = |verdict| self.checks.iter().filter(|check| check.judgement.verdict == verdict).count();
        let kinds = [
            (Verdict::Pass, "passed"),
            (Verdict::Fail, "failed"),
            (Verdict::Unknown, "unknown"),
            (Verdict::Manual, "for a person to check"),
        ];
        let counts: Vec<String> = kinds
            .iter()
            .filter(|(verdict, _)| count(*verdict) > 0)
            .map(|(verdict, word)| format!("{} {word}", count(*verdict)))
            .collect();
        let (style, headline) = if self.passed { (GOOD, "Passed") } else { (BAD, "Not passed") };

        let mut text = Text::new();
        text.end().styled(style, headline);
        text.say(if counts.is_empty() { ".".to_owned() } else { format!(": {}.", counts.join(", ")) }).end();
        if self.draft {
            let files = some_of(&self.changes.uncommitted);
            text.styled(WARN, "Draft: ")
                .say(format_args!(
                    "uncommitted changes to {files}. A draft counts for no gate; commit, and run this again."
                ))
                .end();
        }
        if !self.changes.untracked.is_empty() {
            text.styled(
                FAINT,
                format_args!("Untracked, so no part of the revision: {}.", some_of(&self.changes.untracked)),
            )
            .end();
        }
        if !self.evidence.is_empty() {
            text.say(format_args!("Evidence: {}.", some_of(&self.evidence))).end();
        }
        for flag in &self.flags {
            flags::write(&mut text, WARN, flag);
        }
        text
    }
}

pub(super) fn some_of(paths: &[String]) -> String {
    const SHOWN: usize = 8;
    let more = paths.len().checked_sub(SHOWN).filter(|&more| more > 0).map(|more| format!("{more} more"));
    words::list(paths.iter().take(SHOWN).map(|path| path.replace('\n', " ")).chain(more))
}
