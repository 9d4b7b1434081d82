//! Criteria that rewrite their own snapshots.

use crate::{codes, with_criteria};

fn is_warned_of(command: &str) -> bool {
    codes(&with_criteria(&format!("1. regression `{command}` → 0 failures"))).contains(&"rewrites-snapshots")
}

#[test]
fn each_runners_way_to_accept_new_snapshots_is_warned_of() {
    for command in [
        "npx jest -u",
        "npm test -- -u",
        "npx vitest run -u",
        "npx playwright test --update-snapshots",
        "pytest --snapshot-update",
        "INSTA_UPDATE=always cargo test",
        "cargo insta test --accept",
    ] {
        assert!(is_warned_of(command), "{command}");
    }
}

#[test]
fn another_programs_u_and_a_rewrite_that_is_then_compared_are_not() {
    for command in [
        "npx jest --ci",
        "python -u -m pytest",
        "npm test | sort -u",
        "INSTA_UPDATE=no cargo test",
        "npx playwright test --update-snapshots=none",
        "npx jest -u && git diff --exit-code HEAD",
    ] {
        assert!(!is_warned_of(command), "{command}");
    }
}
