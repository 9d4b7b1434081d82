//! The spec does not say where the work ends.

use super::{Context, Finding, Rule, Severity};
use crate::spec::{Role, vocabulary::faults};

pub static RULE: Rule = Rule {
    code: "missing-out-of-scope",
    severity: Severity::Warning,
    title: "Nothing is out of scope",
    explanation: "An agent with time left improves whatever is near. Each extra change is more to review and more that \
        can break.",
    bad: "## Acceptance criteria\n1. functionality `npm run validate` → 0 errors",
    good: "## Acceptance criteria\n1. functionality `npm run validate` → 0 errors\n## Out of scope\n- The blog.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    if context.layout.has(Role::OutOfScope) || context.says(&faults::SAYS_WHAT_IS_OUT) {
        return Vec::new();
    }
    let message = "An agent could wander into nearby code. Under `## Out of scope`, name what it should leave alone.";
    let fix = context.add_line("Add", Role::OutOfScope, "Out of scope", "Any change that the outcome does not need.");
    vec![Finding::at(context.top(), message).offering([fix.safe_if(true)])]
}
