//! A criterion rests on taste.

use super::{Context, Finding, Rule, Severity};
use crate::lint::context::Entry;

pub static RULE: Rule = Rule {
    code: "vague-criterion",
    severity: Severity::Warning,
    title: "This cannot be checked",
    explanation: "The agent decides for itself that “feels fast” is met. Give it a number and a command, or mark it as \
        a manual check, so that it is plain that a person decides.",
    bad: "## Acceptance criteria\n1. Results still feel relevant",
    good: "## Acceptance criteria\n1. manual: a search for “boots” shows boots first",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let finding = |entry: &Entry| {
        let message = format!(
            "Nobody could decide {} without asking you. Add a command, or mark it as a manual check.",
            context.quote(&entry.place.text)
        );
        Finding::at(entry.place.text.clone(), message).offering(context.mark_as_manual(entry))
    };
    context.entries.iter().filter(|entry| entry.is_vague()).map(finding).collect()
}
