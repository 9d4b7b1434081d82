//! A criterion passes whatever the work is like.

use super::{Context, Finding, Rule, Severity};
use crate::lint::{blind_spots::BlindSpot, context::Entry};

pub static RULE: Rule = Rule {
    code: "cannot-fail",
    severity: Severity::Warning,
    title: "This check cannot fail",
    explanation: "A check that cannot fail proves nothing, and looks like proof. It counts for no class. `git diff` \
        exits 0 whether or not anything changed, so it needs the expectation `empty`.",
    bad: "## Acceptance criteria\n1. limit `git diff --stat tests/`",
    good: "## Acceptance criteria\n1. limit `git diff --stat tests/` → empty",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    context.runnable().filter_map(|entry| finding(context, entry)).collect()
}

fn finding(context: &Context, entry: &Entry) -> Option<Finding> {
    let (message, fix) = match entry.blind_spot? {
        BlindSpot::Constant => ("This command looks at nothing, so any work would pass. Run a real check.", None),
        BlindSpot::EmptyBound => ("Every count is at least 0, so any work would pass. Name the real bound.", None),
        BlindSpot::OutputIgnored if entry.script.calls.last().is_some_and(|last| last.runs("wc")) => {
            ("This command succeeds whatever it counts. Say what the count must be, such as `→ 0` or `→ ≥ 48`.", None)
        }
        BlindSpot::OutputIgnored if !entry.script.any(|call| call.is("git", "diff") && !call.is_redirected) => {
            ("This command succeeds whatever it prints. Say what it must print.", None)
        }
        BlindSpot::OutputDiscarded => {
            ("This command throws its output away, so any work would pass. Let it print what it finds.", None)
        }
        BlindSpot::OutputIgnored => (
            "This command succeeds whether or not anything changed. Say what it must print, such as `→ empty`.",
            context.expect_instead(entry, "Expect no output", "empty"),
        ),
        BlindSpot::Masked | BlindSpot::CleanCheckout => return None,
    };
    Some(Finding::at(entry.command_range(), message).offering(fix))
}
