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

#[test]
fn exemptions_never_make_a_spec_without_criteria_ready() {
    let allow = "<!-- proofboard: allow missing-functionality, missing-regression, missing-limit, no-criteria: x -->";
    for lines in ["", "1. functionality `<command>` → passes"] {
        let report = lint(&with_criteria(&format!("{lines}\n{allow}")));

        assert_eq!((report.level, report.ready, report.diagnostics[0].code), (0, false, "no-criteria"));
    }
    assert!(lint(&with_criteria(&format!("1. manual: the guide names every option\n{allow}"))).ready);
}

#[test]
fn a_limit_whose_output_nobody_sees_checks_nothing() {
    for (limit, expected) in [
        ("`git log`", Missing),
        ("`cd web && git show --stat | head` → passes", Missing),
        ("`du -sh dist`", Missing),
        ("`git diff --stat tests/ > /dev/null` → empty", Missing),
        ("`git diff tests/ &>out.txt` → does not contain \"skip\"", Missing),
        ("`grep -q skip tests/a.js` → empty", Missing),
        ("`git log --oneline $BASE.. -- tests/` → empty", Checked),
        ("`git diff --stat tests/ 2>/dev/null` → empty", Checked),
        ("`git diff --exit-code tests/ > /dev/null` → empty", Checked),
        ("`grep -r '>>>' src/` → empty", Checked),
        ("`proofboard guard`", Checked),
    ] {
        let report = lint(&with_criteria(&format!("{WORKS}\n{STILL_WORKS}\n3. limit {limit}")));

        assert_eq!(report.classes.limit, expected, "{limit}");
    }
}

#[test]
fn a_check_in_a_condition_counts_only_if_its_failure_shows() {
    for (regression, expected) in [
        ("`if npm test; then echo ok; fi`", Missing),
        ("`if ! npm test; then echo bad; else echo ok; fi` → passes", Missing),
        ("`if npm test; then npm run lint; fi` → passes", Missing),
        ("`if npm test; then echo ok; else exit 1; fi` → passes", Checked),
        ("`if npm test; then echo FINE; fi` → \"FINE\"", Checked),
        ("`if [ -f Makefile ]; then make test; else npm test; fi` → passes", Checked),
    ] {
        let report = lint(&with_criteria(&format!("{WORKS}\n2. regression {regression}\n{LIMITED}")));

        assert_eq!(report.classes.regression, expected, "{regression}");
    }
}

#[test]
fn a_heading_makes_no_limit_of_the_products_own_limits() {
    for (criterion, is_checked) in [
        ("`pytest tests/test_rate_limit.py` → passes", false),
        ("`npm test -- caps` → passes", false),
        ("`./check-rate-limit.sh` → passes", false),
        ("`curl -s localhost/big` → \"too large\"", false),
        ("`./app import huge.csv` → exit 2", false),
        ("`git diff --stat tests/` → empty", true),
        ("`du -k dist/app.js` → < 200", true),
        ("`npm test` → no fewer than base", true),
        ("`proofboard guard`", true),
        ("limit `pytest tests/test_frozen.py` → passes", true),
    ] {
        let report = lint(&with_criteria(&format!("{WORKS}\n{STILL_WORKS}\n\n### Limits\n- {criterion}")));

        assert_eq!(report.classes.limit == Checked, is_checked, "{criterion}");
    }
}
