//! The command throws away its own exit status.

use super::{Context, Finding, Rule, Severity};
use crate::lint::{Fix, blind_spots::BlindSpot, context::Entry};

pub static RULE: Rule = Rule {
    code: "masked-failure",
    severity: Severity::Warning,
    title: "A failure would be hidden",
    explanation: "After `|| true`, `; echo done` or a trailing `&`, and after an `if` with no failing branch, \
        the shell reports success whatever happened before. The criterion counts for no class.",
    bad: "## Acceptance criteria\n1. regression `npm test || true` → passes",
    good: "## Acceptance criteria\n1. regression `npm test` → passes",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let masked = context.runnable().filter(|entry| entry.blind_spot == Some(BlindSpot::Masked));
    let message = "The end of this command succeeds even when the check before it fails, so an agent could leave it \
        failing. Remove that part, or join the two with `&&`.";
    masked.map(|entry| Finding::at(entry.command_range(), message).offering(unmask(context, entry))).collect()
}

fn unmask(context: &Context, entry: &Entry) -> Option<Fix> {
    let range = entry.command_range();
    let command = &context.text[range.clone()];
    let (kept, mask) = command.rsplit_once("||").or_else(|| command.rsplit_once(';'))?;
    let is_plain = matches!(mask.trim(), "true" | ":" | "exit 0");
    is_plain.then(|| Fix::replacing(range.start + kept.trim_end().len()..range.end, "Remove", "").safe_if(true))
}
