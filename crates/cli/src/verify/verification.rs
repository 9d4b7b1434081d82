//! What a whole run of a contract came to.

use proofboard_domain::{
    checks::{Judgement, Verdict},
    flags::Sign,
    ids::Revision,
    words,
};
use proofboard_evidence::code::is_own_code;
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
        let is_green = count(Verdict::Pass) > 0 && count(Verdict::Fail) + count(Verdict::Unknown) == 0;
        let (style, headline) = match self.passed {
            true => (GOOD, "Passed"),
            false if is_green => (WARN, "Not delivered"),
            false => (BAD, "Not passed"),
        };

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
        let (code, others): (Vec<_>, Vec<_>) = self.changes.untracked.iter().cloned().partition(|it| is_own_code(it));
        if !code.is_empty() {
            let advice = "If the criteria need that, commit it, and run this again.";
            text.styled(WARN, "Untracked code: ");
            text.say(format_args!(
                "{} lay beside the checks, and is no part of the revision. {advice}",
                some_of(&code)
            ));
            text.end();
        }
        if !others.is_empty() {
            text.styled(FAINT, format_args!("Untracked, so no part of the revision: {}.", some_of(&others))).end();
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
    words::list(words::first(paths.iter().map(|path| path.replace('\n', " ")), 8))
}
