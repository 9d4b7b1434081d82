//! The spec asks that nothing break, and no command checks it.

use super::{Context, Finding, Rule, Severity};
use crate::{contract::Class, lint::Coverage};

pub static RULE: Rule = Rule {
    code: "unchecked-regression",
    severity: Severity::Error,
    title: "Regression is only stated",
    explanation: "Prose binds nobody: an agent will report that nothing broke without having looked. Back the sentence \
        with a command.",
    bad: "## Acceptance criteria\n\
        1. functionality `npm run validate` → 0 errors\n\
        2. Existing behaviour is unchanged",
    good: "## Acceptance criteria\n\
        1. functionality `npm run validate` → 0 errors\n\
        2. regression `npm test` → 0 failures, no fewer than base",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    if context.classes.of(Class::Regression) != Coverage::Stated {
        return Vec::new();
    }
    if let Some(void) = context.void_criterion(Class::Regression) {
        return vec![void];
    }
    let finding = |range| {
        let message = format!(
            "No command checks {}, so an agent could just claim it. Add a regression criterion that runs the \
             existing tests.",
            context.quote(&range)
        );
        Finding::at(range, message).offering([context.add_regression()])
    };
    context.stating(Class::Regression).next().map(finding).into_iter().collect()
}
