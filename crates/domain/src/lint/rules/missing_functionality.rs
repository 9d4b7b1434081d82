//! No command shows that the new thing works.

use super::{Context, Finding, Rule, Severity};
use crate::{contract::Class, lint::Coverage};

pub static RULE: Rule = Rule {
    code: "missing-functionality",
    severity: Severity::Error,
    title: "No functionality criterion",
    explanation: "A functionality criterion fails before the work and passes after it. Without one, doing nothing \
        meets the spec. Prose and manual checks do not count, because the agent cannot run them.",
    bad: "## Acceptance criteria\n1. Every page is valid HTML",
    good: "## Acceptance criteria\n1. functionality `npm run validate` → 0 errors",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let advice = "Add a command that fails today and passes once the work is done, such as \
        “functionality `npm run validate` → 0 errors”.";
    let problem = match context.classes.of(Class::Functionality) {
        Coverage::Checked | Coverage::Exempt => return Vec::new(),
        Coverage::Stated => "The new behaviour is described, but no command checks it, so an agent's word would do.",
        Coverage::Missing => "An agent could change nothing and call it done.",
    };
    let missing = || Finding::at(context.criteria_heading(), format!("{problem} {advice}"));
    vec![context.void_criterion(Class::Functionality).unwrap_or_else(missing)]
}
