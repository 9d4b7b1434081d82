//! Nothing says that what worked must still work.

use super::{Context, Finding, Rule, Severity};
use crate::{contract::Class, lint::Coverage};

pub static RULE: Rule = Rule {
    code: "missing-regression",
    severity: Severity::Error,
    title: "No regression criterion",
    explanation: "An agent fixes what is measured. If only the new behaviour is, it may break the old to get there. \
        Run the whole suite and compare it with the base, so that losing tests fails too.",
    bad: "## Acceptance criteria\n1. functionality `npm run validate` → 0 errors",
    good: "## Acceptance criteria\n\
        1. functionality `npm run validate` → 0 errors\n\
        2. regression `npm test` → 0 failures, no fewer than base",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    if context.classes.of(Class::Regression) != Coverage::Missing {
        return Vec::new();
    }
    if let Some(void) = context.void_criterion(Class::Regression) {
        return vec![void];
    }
    let message = "An agent could break what works today and still meet every criterion. Add a regression criterion \
        that runs the existing tests.";
    vec![Finding::at(context.criteria_heading(), message).offering([context.add_regression()])]
}
