//! A criterion destroys something, or acts on the outside world.

use super::{Context, Finding, Rule, Severity};
use crate::{lint::context::Entry, spec::commands::Call};

pub static RULE: Rule = Rule {
    code: "dangerous-command",
    severity: Severity::Warning,
    title: "This check changes things",
    explanation: "A criterion is run many times: by the agent after each attempt, on the base for comparison, and by \
        runners. It should only look. Check the result of a publication or deployment, not the act.",
    bad: "## Acceptance criteria\n1. functionality `npm publish` → passes",
    good: "## Acceptance criteria\n1. functionality `npm view shop@2.1.0 version` → \"2.1.0\"",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    context.runnable().filter_map(finding).collect()
}

fn finding(entry: &Entry) -> Option<Finding> {
    let effect = match (entry.script.any(destroys), entry.script.any(Call::acts_outside)) {
        (true, _) => "destroy files or data",
        (_, true) => "act on a system outside the repository",
        _ => return None,
    };
    let message = format!(
        "Every run of this criterion would {effect}, before anyone has reviewed the work. Check the result instead."
    );
    Some(Finding::at(entry.command_range(), message))
}

fn destroys(call: &Call) -> bool {
    let is_scratch = |path: &str| {
        let folder = path.trim_start_matches("./").split('/').next().unwrap_or(path);
        path.starts_with("/tmp/") || matches!(folder, "dist" | "build" | "target" | "out" | "coverage" | "node_modules")
    };
    let drops_data = |sql: &str| {
        ["drop table", "drop database", "truncate ", "delete from"].iter().any(|verb| sql.to_lowercase().contains(verb))
    };
    (call.runs("rm") && call.has("-r -rf -fr -R -Rf --recursive") && !call.operands().all(is_scratch))
        || call.runs("dd mkfs shred dropdb shutdown reboot")
        || (call.is("git", "reset") && call.has("--hard"))
        || (call.is("git", "clean") && !call.has("-n --dry-run"))
        || (call.runs("docker podman") && call.has("prune"))
        || (call.runs("psql mysql sqlite3") && call.arguments().any(drops_data))
}
