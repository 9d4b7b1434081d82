//! Whether a new version asks for more, the same or less.

use proofboard_domain::spec::{Drift, DriftKind::*, Spec, drift};

use crate::{FULL, with_criteria};

fn after_replacing(old: &str, new: &str) -> Drift {
    assert!(FULL.contains(old), "{old}");
    drift(&Spec::parse(FULL), &Spec::parse(&FULL.replace(old, new)))
}

#[test]
fn asking_for_less_in_any_way_weakens() {
    for (old, new, sentence) in [
        ("4. manual: the home page looks the same on a phone\n", "", "Criterion 4 is removed"),
        (", no fewer than base", "", "Criterion 2 no longer demands all that it did"),
        ("`npm test`", "`npm test -- unit`", "Criterion 2 is narrowed"),
        ("`npm test`", "`npm test && true || true`", "Criterion 2 runs another command"),
        ("tests/ package.json", "tests/", "Criterion 3 is narrowed"),
        ("-- tests/", "HEAD -- tests/", "Criterion 3 runs another command"),
        ("package.json", "package.json ':!tests/a'", "Criterion 3 runs another command"),
        ("functionality `npm run", "manual: `npm run", "Criterion 1 is no longer run"),
        ("in web/", "in docs/", "Criterion 5 runs in “docs”"),
        ("20m", "2h", "Criterion 5 may take 7200 s"),
        ("on a phone", "on a phone, mostly", "Criterion 4 is rewritten"),
        ("Every page", "One page", "The outcome is rewritten"),
        ("validator.\n", "validator.\n\nExcept the hard ones.\n", "A line of the outcome is added"),
        ("- evidence: `web/shots/*.png`\n", "", "Required evidence is removed"),
        ("- No new dependencies.\n", "", "A constraint is removed"),
        ("- The blog.", "- The blog.\n- The shop.", "An out-of-scope line is added"),
        ("- The blog.", "- The blog.\n<!-- proofboard: allow missing-limit: hard -->", "An exemption is added"),
        ("`npm ci`", "`export PATH=fake:$PATH`", "The set-up has changed"),
    ] {
        let drift = after_replacing(old, new);

        assert_eq!(drift.kind, Weakened, "{new}");
        assert!(matches!(drift.changes.as_slice(), [only] if only.sentence.starts_with(sentence)), "{drift:#?}");
    }
}

#[test]
fn asking_for_more_strengthens() {
    for (old, new) in [
        ("4. manual", "4. `npm run links` → passes\n5. manual"),
        ("0 errors", "0 errors, 0 warnings"),
        ("`npm test`", "`npm test && npm run e2e`"),
        ("package.json", "package.json .github/"),
        ("- No new dependencies.", "- No new dependencies.\n- No inline styles."),
    ] {
        assert_eq!(after_replacing(old, new).kind, Strengthened, "{new}");
    }
}

#[test]
fn saying_the_same_rewords() {
    for (old, new) in [
        ("0 errors", "no errors"),
        ("# Validate", "# Check"),
        ("HTML validator.", "html validtor"),
        ("looks the same", "looks same"),
    ] {
        let drift = after_replacing(old, new);

        assert_eq!((drift.kind, drift.changes.len()), (Reworded, 1), "{drift:#?}");
    }
}

#[test]
fn reordering_changes_nothing_and_an_addition_hides_no_weakening() {
    let spec = |lines: &str| Spec::parse(&with_criteria(lines));
    let old = spec("- `make a` → ≥ 48\n- `make b` → passes");

    assert_eq!(drift(&old, &spec("1. `make b` → passes\n2. `make a` → ≥ 48")).changes, []);

    let mixed = drift(&old, &spec("- `go vet` → passes\n- `make b` → passes\n- `make a` → ≥ 40"));
    let changes: Vec<_> = mixed.changes.iter().map(|change| (change.kind, change.before, change.after)).collect();
    assert_eq!((mixed.kind, changes), (Weakened, vec![(Weakened, Some(1), Some(3)), (Strengthened, None, Some(1))]));
}

#[test]
fn bounds_are_compared_by_what_they_allow() {
    for (command, old, new, kind) in [
        ("make a", "≥ 48", "≥ 50", Strengthened),
        ("make a", "≥ 48", "> 48", Strengthened),
        ("make a", "≥ 48", "= 48", Strengthened),
        ("make a", "≥ 48", "at least 48", Reworded),
        ("make a", "≥ 48", "≤ 50", Weakened),
        ("make a", "< 200 ms", "≤ 200 ms", Weakened),
        ("make a", "< 200 ms", "< 100 s", Weakened),
        ("make a", "\"LIMITS OK\"", "\"OK\"", Weakened),
        ("make a", "passes", "0 failures", Strengthened),
        ("make a", "passes", "fails", Weakened),
        ("grep a b", "passes", "empty", Weakened),
    ] {
        let [old, new] = [old, new].map(|expected| Spec::parse(&with_criteria(&format!("- `{command}` → {expected}"))));

        assert_eq!(drift(&old, &new).kind, kind, "{:?}", new.contract.criteria[0].text);
    }
}

#[test]
fn taking_a_mask_off_strengthens() {
    let [masked, plain] =
        ["npm test || true", "npm test"].map(|run| Spec::parse(&with_criteria(&format!("- `{run}`"))));

    assert_eq!((drift(&masked, &plain).kind, drift(&plain, &masked).kind), (Strengthened, Weakened));
}

#[test]
fn a_requirement_outside_the_criteria_cannot_go_unnoticed_but_a_note_can() {
    let under = |heading: &str| {
        let old = format!("{FULL}\n## {heading}\n- Keep the old addresses.\n");
        drift(&Spec::parse(&old), &Spec::parse(FULL))
    };

    let removed = under("Requirements");
    assert_eq!(removed.kind, Weakened);
    assert_eq!(removed.changes[0].sentence, "A line of the text is removed: “Keep the old addresses”.");
    assert_eq!(under("Notes").changes, []);
}
