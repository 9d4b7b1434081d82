//! A command is followed by words that no run can be held against.

use super::{Context, Finding, Rule, Severity};
use crate::lint::{Fix, context::Entry};

pub static RULE: Rule = Rule {
    code: "unjudgeable-expectation",
    severity: Severity::Error,
    title: "This expectation cannot be judged",
    explanation: "Such a criterion gets the verdict unknown on every run, and unknown never passes. It is not read as \
        “exit 0”, which would prove less than the author asked for. This rule cannot be switched off.",
    bad: "## Acceptance criteria\n1. functionality `npm run bench` → is snappy",
    good: "## Acceptance criteria\n1. functionality `npm run bench` → < 200 ms",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let written = context.runnable().filter(|entry| entry.placeholder.is_none());
    written.filter_map(|entry| finding(context, entry)).collect()
}

fn finding(context: &Context, entry: &Entry) -> Option<Finding> {
    let reason = entry.expectation.as_ref().err()?;
    let range = entry.place.expectation.clone().unwrap_or_else(|| entry.command_range());
    let finding = if entry.place.is_mention {
        let message = "This names a command but not what to expect of it, so it would never pass. Write \
            “`command` → expectation”, or mark it as a manual check.";
        Finding::at(entry.command_range(), message)
    } else {
        let message = format!("Criterion {} would never pass: {reason}.", entry.criterion.number);
        Finding::at(range.clone(), message).offering([Fix::replacing(range, "Expect exit status 0", "passes")])
    };
    Some(finding.offering(context.mark_as_manual(entry)))
}
