//! The spec holds several tasks.

use super::{Context, Finding, Rule, Severity};
use crate::spec::vocabulary::{Words, faults};

pub static RULE: Rule = Rule {
    code: "task-too-large",
    severity: Severity::Warning,
    title: "This may be too much for one run",
    explanation: "Over a long run an agent forgets early criteria while it works on late ones, and the diff grows past \
        what anyone reviews well. The rule fires above 20 criteria, or when the outcome is a whole product.",
    bad: "## Outcome\nRewrite the entire application in Rust.",
    good: "## Outcome\nThe search service runs on the new Rust crate.",
    check,
};

const MOST_CRITERIA: usize = 20;

fn check(context: &Context) -> Vec<Finding> {
    let advice = "Split it into tasks that can each be proved and reviewed.";
    let is_everything =
        |range: &std::ops::Range<usize>| Words::of(&context.text[range.clone()]).has(&faults::WHOLE_PRODUCT);
    let finding = if context.entries.len() > MOST_CRITERIA {
        let message = format!(
            "With {} criteria, an agent could lose the first while it works on the last. {advice}",
            context.entries.len()
        );
        Some(Finding::at(context.criteria_heading(), message))
    } else {
        let outcome = context.layout.outcome.clone().filter(is_everything);
        outcome.map(|range| {
            Finding::at(range, format!("An agent could do a part of this and call it the whole. {advice}"))
        })
    };
    finding.into_iter().collect()
}
