//! Prose says to leave a path alone, and the limits check only other things.

use super::{Context, Finding, MOST_PER_RULE, Rule, Severity};
use crate::{
    contract::Class,
    lint::{Coverage, suggestions::untouched},
    spec::layout::Statement,
    words::list,
};

pub static RULE: Rule = Rule {
    code: "unguarded-path",
    severity: Severity::Warning,
    title: "No limit covers this path",
    explanation: "A limit on one path says nothing of another. An agent could change the path that only a sentence \
        protects, and pass every check. What a script checks cannot be seen, unless its criterion names the path.",
    bad: "## Acceptance criteria\n\
        1. limit `git diff --stat tests/` → empty\n\
        ## Constraints\n\
        - Do not touch migrations/.",
    good: "## Acceptance criteria\n\
        1. limit `git diff --stat tests/ migrations/` → empty\n\
        ## Constraints\n\
        - Do not touch migrations/.",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    // With no limit at all, `unchecked-limit` speaks.
    if context.classes.of(Class::Limit) != Coverage::Checked {
        return Vec::new();
    }
    let limits = context.layout.statements.iter().filter(|statement| statement.classes.contains(&Class::Limit));
    let named = limits
        .map(|statement| (statement, context.protected_paths(&statement.range)))
        .filter(|(_, paths)| !paths.is_empty());
    named.take(MOST_PER_RULE).filter_map(|(statement, paths)| finding(context, statement, paths)).collect()
}

fn finding(context: &Context, statement: &Statement, mut paths: Vec<String>) -> Option<Finding> {
    paths.truncate(MOST_PER_RULE);
    paths.retain(|path| !context.limits_cover(path.trim_matches('\'')));
    (!paths.is_empty()).then(|| {
        let message = format!(
            "No limit criterion names {}, so an agent could change it unnoticed. Add one that does.",
            list(paths.iter().cloned())
        );
        let fix = context.add_criterion("Check it", &format!("limit {}", untouched(&paths.join(" "))));
        Finding::at(statement.range.clone(), message).offering([fix])
    })
}
