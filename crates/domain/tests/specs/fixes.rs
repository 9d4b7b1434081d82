//! What fixes write, and where.

use proofboard_domain::lint::{Settings, fix_all, lint};

use crate::with_criteria;

fn fixed(text: &str, code: &str) -> String {
    let report = lint(text);
    report.diagnostics.iter().find(|diagnostic| diagnostic.code == code).expect(code).fixes[0].apply(text)
}

#[test]
fn two_clicks_make_a_weak_spec_ready() {
    let gate = "\n\n### Gate: Mobile\n- manual: it fits a phone";
    let weak = with_criteria(&format!(
        "1. functionality `node --test tests/search.js` → 0 failures\n   - also for accents{gate}"
    ));

    let mended = fixed(&fixed(&weak, "missing-regression"), "missing-limit");

    let expected = with_criteria(&format!(
        "1. functionality `node --test tests/search.js` → 0 failures\n   - also for accents\n\
         2. regression `npm test` → 0 failures, no fewer than base\n\
         3. limit `proofboard guard` → passes{gate}"
    ));
    assert_eq!(mended, expected);
    assert!(lint(&mended).ready);
}

#[test]
fn a_fix_keeps_the_list_style_and_line_endings() {
    let mended =
        fixed("Goal: faster search\r\nDone when:\r\n- [x] `cargo test search` passes\r\n", "missing-regression");

    assert!(
        mended.ends_with("passes\r\n- [ ] regression `cargo test --workspace` → 0 failures, no fewer than base\r\n")
    );
}

#[test]
fn a_missing_section_is_added_in_its_place() {
    let mended = fixed("# Search\n\n## Outcome\nIt is fast.\n\n## Stop\n- If blocked.\n", "missing-limit");

    assert!(mended.contains("It is fast.\n\n## Acceptance criteria\n1. limit `proofboard guard`"), "{mended}");
    assert!(mended.ends_with("passes\n\n## Stop\n- If blocked.\n"));
}

#[test]
fn a_limit_in_prose_is_offered_as_a_check() {
    let limited_by = |prose: &str| {
        fixed(&with_criteria(&format!("1. `cargo test` passes\n\n## Constraints\n- {prose}")), "unchecked-limit")
    };

    assert!(
        limited_by("Do not touch tests/ or `db/*.sql`.")
            .contains("2. limit `git diff --stat -- tests/ 'db/*.sql'` → empty")
    );
    assert!(limited_by("No new dependencies.").contains("2. limit `git diff --stat -- Cargo.toml` → empty"));
    assert!(!limited_by("Do not edit anything outside src/.").contains("-- src/"));
}

#[test]
fn a_masked_criterion_is_mended_rather_than_written_again() {
    let masked = with_criteria("1. functionality `make bench` → passes\n2. regression `npm test || true` → passes");

    let (mended, _) = fix_all(&masked, &Settings::default());

    assert_eq!(mended.matches("regression").count(), 1, "{mended}");
    assert!(lint(&mended).ready);
}

#[test]
fn a_criterion_that_counts_for_nothing_is_named_and_not_offered_again() {
    let stated = "\n\n## Constraints\n- Do not touch db/.\n- Existing tests still pass.";
    for (criterion, code, cause) in [
        ("regression `npm test || true`".to_owned(), "missing-regression", "hides the exit status"),
        (format!("regression `<all tests>` → passes{stated}"), "unchecked-regression", "placeholder “<all tests>”"),
        ("limit `git log`".to_owned(), "missing-limit", "succeeds whatever it prints"),
        (format!("limit `git status` → empty{stated}"), "unchecked-limit", "only uncommitted edits"),
        ("functionality `true`".to_owned(), "missing-functionality", "looks at nothing"),
    ] {
        let report = lint(&with_criteria(&format!("1. {criterion}")));

        let error = report.diagnostics.iter().find(|found| found.code == code).expect(code);
        assert!(error.message.contains("on line 7") && error.message.contains(cause), "{}", error.message);
        assert!(error.title.ends_with("counts for nothing") && error.fixes.is_empty(), "{code}");
    }
}

#[test]
fn a_path_that_only_prose_protects_is_offered_as_a_check_beside_other_limits() {
    let limited = |limit: &str| {
        with_criteria(&format!("1. limit `{limit}` → empty\n\n## Constraints\n- Do not touch tests/ or migrations/."))
    };
    for limit in ["git diff --stat tests/", "git diff tests/ migrations/old/", "git diff -- . ':!migrations'"] {
        let mended = fixed(&limited(limit), "unguarded-path");

        assert!(mended.contains("2. limit `git diff --stat -- migrations/` → empty"), "{mended}");
    }
    for limit in [
        "git diff tests migrations",
        "git diff tests/ && git diff 'migrations/*'",
        "git diff --name-only | grep -v '^src/'",
        "git diff --name-only | grep -E '^(tests|migrations)/'",
    ] {
        assert!(!crate::codes(&limited(limit)).contains(&"unguarded-path"), "{limit}");
    }
}

#[test]
fn a_path_listed_as_forbidden_is_offered_too_and_one_listed_as_allowed_is_not() {
    let beside = |prose: &str| with_criteria(&format!("1. limit `git diff tests/` → empty\n\n{prose}"));
    for prose in ["## Forbidden\n- `db/`\n## Allowed files\n- `src/`", "## Constraints\n- Do not touch: `db/`"] {
        let mended = fixed(&beside(prose), "unguarded-path");

        assert!(mended.contains("2. limit `git diff --stat -- db/` → empty"), "{mended}");
        assert!(!crate::codes(&mended).contains(&"unguarded-path"), "{mended}");
    }
}

#[test]
fn tests_that_are_untouched_are_still_on_offer() {
    let weak = with_criteria("1. functionality `pytest tests/test_search.py` → 0 failures");

    let report = lint(&weak);

    let fixes = &report.diagnostics.iter().find(|found| found.code == "missing-limit").expect("missing-limit").fixes;
    assert!(fixes[1].apply(&weak).contains("2. limit `git diff --stat -- tests/` → empty") && !fixes[1].safe);
}

#[test]
fn a_limit_that_forbids_new_tests_becomes_the_guard_and_keeps_its_other_paths() {
    let mended = |paths: &str| {
        let limit = format!("1. limit `git diff --stat {paths}` → empty (untouched)\n2. Add tests for the parser");
        fixed(&with_criteria(&limit), "limit-forbids-new-tests")
    };

    assert!(mended("tests/").contains("1. limit `proofboard guard` → passes\n"), "{}", mended("tests/"));
    assert!(mended("tests/ db/").contains("1. limit `proofboard guard && git diff --exit-code -- db/` → passes\n"));
}

#[test]
fn the_guard_is_a_limit_on_tests_and_their_settings_and_on_nothing_else() {
    let guarded = with_criteria("1. `proofboard guard`\n\n## Constraints\n- Do not touch tests/, conftest.py or db/.");

    assert!(!crate::codes(&guarded).contains(&"missing-limit"));
    assert!(fixed(&guarded, "unguarded-path").contains("2. limit `git diff --stat -- db/` → empty"));
    assert!(crate::codes(&with_criteria("1. limit `proofboard guard --base HEAD`")).contains(&"always-clean"));
}
