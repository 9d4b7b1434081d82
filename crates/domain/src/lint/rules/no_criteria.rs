//! Every class is exempt, and no criterion is left.

use super::{Context, Finding, Rule, Severity};

pub static RULE: Rule = Rule {
    code: "no-criteria",
    severity: Severity::Error,
    title: "No criteria at all",
    explanation: "Exemptions excuse classes, not the whole spec. With no criterion, any delivery would meet it. A manual \
        check is enough. This rule cannot be switched off.",
    bad: "<!-- proofboard: allow missing-functionality, missing-regression, missing-limit: only prose changes -->",
    good: "## Acceptance criteria\n\
        1. manual: the guide names every option\n\n\
        <!-- proofboard: allow missing-functionality, missing-regression, missing-limit: only prose changes -->",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    // While a class is not exempt, its own error asks for a criterion.
    if !context.classes.are_covered() || context.entries.iter().any(|entry| entry.placeholder.is_none()) {
        return Vec::new();
    }
    let message = "Every class is exempt and the spec has no criterion, so an agent could change nothing and call it \
        done. Add at least one: a command, or a manual check.";
    vec![Finding::at(context.criteria_heading(), message)]
}
