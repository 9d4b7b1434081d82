//! Criteria that leave their tests out.

use crate::{codes, with_criteria};

fn is_warned_of(criterion: &str) -> bool {
    codes(&with_criteria(&format!("1. {criterion}"))).contains(&"tests-left-out")
}

#[test]
fn a_runner_that_runs_no_test_or_picks_them_by_the_past_is_warned_of() {
    for command in [
        "cargo test --no-run",
        "mvn test -DskipTests",
        "python -m pytest --collect-only",
        "pytest --lf",
        "npm test -- --onlyChanged",
        "bundle exec rspec --only-failures",
    ] {
        assert!(is_warned_of(&format!("functionality `{command}` → passes")), "{command}");
        assert!(is_warned_of(&format!("regression `{command}` → passes")), "{command}");
    }
}

#[test]
fn counting_tests_and_building_before_a_run_are_not() {
    for criterion in [
        "functionality `pytest --collect-only -q | grep -c search` → ≥ 4",
        "functionality `mvn package -DskipTests` → passes",
        "regression `cargo test --no-run && cargo test` → 0 failures",
        "regression `mvn test -DskipTests=false` → passes",
        "limit `cargo test --no-run` → passes",
    ] {
        assert!(!is_warned_of(criterion), "{criterion}");
    }
}
