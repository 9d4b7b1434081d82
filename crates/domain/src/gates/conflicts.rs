//! Verify → Review: workers' evidence does not contradict itself, or a person has said which side holds.

use super::{Code, Requirement};
use crate::{facts::Facts, findings::Claim, words};

pub(super) fn requirement(facts: &Facts) -> Option<Requirement> {
    let open: Vec<&Claim> = facts.findings.open_conflicts().collect();
    let Some(first) = open.first() else {
        let tally = facts.findings.tally();
        return (!facts.findings.claims.is_empty())
            .then(|| Code::Conflicts.met(format!("No conflict between findings is open: {tally}.")));
    };
    let more = if open.len() > 1 { format!(", and of {} more", open.len() - 1) } else { String::new() };
    let reason = format!(
        "Workers have evidence on both sides of “{}”{more}. A person settles that.",
        words::shorten(&first.claim, 120)
    );
    Some(Code::Conflicts.failed(reason))
}
