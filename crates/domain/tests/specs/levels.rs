//! Levels, coverage and readiness.

use proofboard_domain::lint::{Coverage::*, lint};

use crate::{FULL, classes, codes, with_criteria};

const WORKS: &str = "1. functionality `npm run bench` → < 200 ms";
const STILL_WORKS: &str = "2. regression `npm test` → 0 failures";
const LIMITED: &str = "3. limit `git diff --stat tests/` → empty";

#[test]
fn each_level_needs_more_than_the_last() {
    let specs = [
        String::new(),
        with_criteria("- Search is fast"),
        with_criteria("- `npm test` → 0 failures"),
        with_criteria(&[WORKS, STILL_WORKS, LIMITED].join("\n")),
        FULL.to_owned(),
    ];

    let found = specs.map(|text| lint(&text)).map(|report| (report.level, report.ready));

    assert_eq!(found, [(0, false), (1, false), (2, false), (3, true), (4, true)]);
}

#[test]
fn zero_failures_alone_lacks_regression_and_limit() {
    let text = with_criteria("- `npm test` → 0 failures");

    assert_eq!(classes(&lint(&text)), [Checked, Missing, Missing]);
    assert!(codes(&text).starts_with(&["missing-regression", "missing-limit"]));
}

#[test]
fn prose_only_states_a_class() {
    let text =
        with_criteria(&format!("{WORKS}\n2. Existing tests still pass\n\n## Constraints\n- Do not touch tests/."));

    assert_eq!(classes(&lint(&text)), [Checked, Stated, Stated]);
    assert!(codes(&text).starts_with(&["unchecked-regression", "unchecked-limit"]));
}

#[test]
fn a_criterion_that_cannot_fail_or_is_unfilled_counts_for_no_class() {
    for (command, code) in [
        ("true", "cannot-fail"),
        ("echo ok", "cannot-fail"),
        ("npm test || true", "masked-failure"),
        ("npm test; exit 0", "masked-failure"),
        ("npm test; npm run lint", "masked-failure"),
        ("set +e; npm test; exit 0", "masked-failure"),
        ("npm test || true && npm run lint", "masked-failure"),
        ("bash -c 'npm test || true'", "masked-failure"),
        ("git diff --stat tests/ | tail -1", "cannot-fail"),
        ("ls tests/ | wc -l", "cannot-fail"),
        ("git status --short", "always-clean"),
        ("git -C web status --short", "always-clean"),
        ("git ls-files -m tests/", "always-clean"),
        ("test -z \"$(git status --porcelain)\"", "always-clean"),
        ("your test command here", "placeholder"),
        ("<test command>", "placeholder"),
        ("TODO", "placeholder"),
    ] {
        let text = with_criteria(&format!("{WORKS}\n2. regression `{command}` → passes\n{LIMITED}"));

        assert_eq!(classes(&lint(&text)), [Checked, Missing, Checked], "{command}");
        assert!(codes(&text).contains(&code), "{command}");
    }
}

#[test]
fn a_failure_that_is_passed_on_is_not_masked() {
    for command in [
        "npm test || { echo failed; exit 1; }",
        "set -euo pipefail; npm test; npm run lint",
        "bash -c 'npm test && echo done'",
        "make generate && test -z \"$(git status --porcelain)\"",
    ] {
        let text = with_criteria(&format!("{WORKS}\n2. regression `{command}` → passes\n{LIMITED}"));

        assert_eq!(classes(&lint(&text)), [Checked; 3], "{command}");
    }
}

#[test]
fn an_exemption_needs_a_reason() {
    let allowing =
        |comment: &str| lint(&with_criteria(&format!("{WORKS}\n{LIMITED}\n<!-- proofboard: allow {comment} -->")));

    let exempt = allowing("missing-regression: new repository");
    assert_eq!((exempt.classes.regression, exempt.ready, exempt.level), (Exempt, true, 2));
    assert_eq!(exempt.spec.contract.exemptions[0].reason, "new repository");
    assert_eq!(allowing("missing-regression").classes.regression, Missing);
}

#[test]
fn an_expectation_that_cannot_be_judged_holds_back_the_handoff() {
    let text = with_criteria(&format!(
        "1. functionality `npm run bench` → is snappy\n{STILL_WORKS}\n{LIMITED}\n\
         <!-- proofboard: allow unjudgeable-expectation: please -->"
    ));

    let report = lint(&text);

    let error = &report.diagnostics[0];
    assert!(!report.ready);
    assert_eq!((error.code, &text[error.range.clone()]), ("unjudgeable-expectation", "is snappy"));
    assert_eq!((error.line, error.column), (7, 36));
}
