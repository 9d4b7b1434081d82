//! The spec sets a limit in prose, and no command checks it.

use super::{Context, Finding, Rule, Severity};
use crate::{contract::Class, lint::Coverage};

pub static RULE: Rule = Rule {
    code: "unchecked-limit",
    severity: Severity::Error,
    title: "A limit is only stated",
    explanation: "Hours into a run, a sentence such as “do not touch tests/” may be out of the agent's context. A \
        command notices when it is broken. Where the sentence names paths or dependencies, the fix turns it \
        into one.",
    bad: "## Acceptance criteria\n\
        1. functionality `npm run validate` → 0 errors\n\
        ## Constraints\n\
        - Do not touch `migrations/`.",
    good: "## Acceptance criteria\n\
        1. functionality `npm run validate` → 0 errors\n\
        2. limit `git diff --stat -- migrations/` → empty",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    if context.classes.of(Class::Limit) != Coverage::Stated {
        return Vec::new();
    }
    if let Some(void) = context.void_criterion(Class::Limit) {
        return vec![void];
    }
    let checkable =
        context.stating(Class::Limit).find_map(|range| Some((range.clone(), context.check_prose_limit(&range)?)));
    let (range, fix) = checkable.unzip();
    let finding = |range| {
        let message = format!(
            "No command checks {}, so an agent could break it unnoticed. Add a limit criterion.",
            context.quote(&range)
        );
        Finding::at(range, message).offering(fix).offering(context.add_limit())
    };
    range.or_else(|| context.stating(Class::Limit).next()).map(finding).into_iter().collect()
}
