//! The spec gives the agent no honest way out.

use super::{Context, Finding, Rule, Severity};
use crate::spec::{Role, vocabulary::faults};

pub static RULE: Rule = Rule {
    code: "missing-stop-condition",
    severity: Severity::Warning,
    title: "No stop condition",
    explanation: "An agent that may only stop on success, and cannot succeed, will loop or bend the checks. Allow it \
        to stop and report.",
    bad: "## Acceptance criteria\n1. functionality `npm run validate` → 0 errors",
    good: "## Acceptance criteria\n\
        1. functionality `npm run validate` → 0 errors\n\
        ## Stop\n\
        - If blocked, stop and report.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    if context.layout.has(Role::Stop) || context.says(&faults::SAYS_WHEN_TO_STOP) {
        return Vec::new();
    }
    let message = "An agent that cannot succeed could loop for hours, or bend the checks. Under `## Stop`, say when it \
        should stop and report.";
    let line = "If blocked, or if the checks cannot be made to pass, stop and report.";
    vec![
        Finding::at(context.top(), message).offering([context.add_line("Add", Role::Stop, "Stop", line).safe_if(true)]),
    ]
}
