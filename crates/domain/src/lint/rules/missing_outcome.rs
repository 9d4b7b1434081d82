//! The spec does not say what will be true when the work is done.

use super::{Context, Finding, Rule, Severity};
use crate::lint::placeholders::placeholder_in_prose;

pub static RULE: Rule = Rule {
    code: "missing-outcome",
    severity: Severity::Error,
    title: "No outcome",
    explanation: "Criteria are samples of a goal. Without the goal itself, an agent aims at the samples, and a \
        reviewer has nothing to hold the result against.",
    bad: "# Validator\n## Acceptance criteria\n1. functionality `npm run validate` → 0 errors",
    good: "# Validator\n## Outcome\nEvery page of the site passes the HTML validator.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let is_written = context.spec.outcome.as_deref().is_some_and(|outcome| placeholder_in_prose(outcome).is_none());
    let range = context.layout.outcome.clone().unwrap_or_else(|| context.top());
    let message = "An agent could meet every criterion and miss the point. Under `## Outcome`, say in a sentence what \
        will be true when the work is done.";
    if is_written { Vec::new() } else { vec![Finding::at(range, message)] }
}
