//! `fails without the change` and `no new failures` with real test runners, and the reuse of results on the base.

use std::fs;

use serde_json::json;

use crate::{
    program::Outcome,
    projects::{UNITTEST, is_installed, python_tests, rust_library},
    repository::{Repository, text},
};

const FIXED: &str = "def score(n):\n    return min(n, 1)\n";
const ZERO: (&str, &str) = ("zero", "score(0) == 0");
const CAPPED: (&str, &str) = ("capped", "score(2) == 1");

fn proof() -> String {
    format!("`{UNITTEST}` → fails without the change")
}

#[test]
fn a_fix_with_its_test_passes_and_both_runs_are_shown() {
    if !is_installed("python3") {
        return;
    }
    let shop = Repository::python();
    shop.write("shop.py", FIXED).write("tests/cases/cap.txt", "2");
    let capped = ("capped", "score(int(open('tests/cases/cap.txt').read())) == 1");
    shop.write("tests/test_shop.py", &python_tests(&[ZERO, capped])).commit();

    let outcome = shop.verify_with(&[&proof(), "`find tests -name '*.txt' | wc -l` → more than base"], &[]);

    assert_eq!(outcome.status, 0, "{outcome:?}");
    assert!(outcome.stdout.contains("without the change: 1 passed, 1 failed; with it: 2 passed"), "{outcome:?}");
    assert!(outcome.stdout.contains("from the base: 0 → 1"), "{outcome:?}");
    assert_eq!(shop.git("worktree list").lines().count(), 1);
}

#[test]
fn a_test_that_asserts_nothing_of_use_fails_with_or_without_an_edit_of_the_source() {
    if !is_installed("python3") {
        return;
    }
    let shop = Repository::python();
    shop.write("tests/test_cap.py", &python_tests(&[("capped", "score(1) <= 1.0")])).commit();
    shop.verify(&[&proof()]).assert_verdicts(&["fail"]);

    shop.write("shop.py", "def score(n):\n    return n + 0\n").commit();

    shop.verify(&[&proof()]).assert_verdicts(&["fail"]);
}

#[test]
fn a_test_that_cannot_be_imported_on_the_base_proves_nothing() {
    if !is_installed("python3") {
        return;
    }
    let shop = Repository::python();
    shop.write("shop.py", "CAP = 1\ndef score(n):\n    return n\n");
    shop.write("tests/test_cap.py", &format!("from shop import CAP\n{}", python_tests(&[("cap", "CAP")]))).commit();

    let outcome = shop.verify(&[&proof()]);

    outcome.assert_verdicts(&["unknown"]);
    assert!(outcome.each("reason")[0].contains("tests.test_cap did not compile or load"), "{outcome:?}");
}

#[test]
fn a_drafts_uncommitted_and_untracked_tests_are_laid_over_the_base() {
    if !is_installed("python3") {
        return;
    }
    let shop = Repository::python();
    shop.write("shop.py", FIXED).write("tests/test_shop.py", &python_tests(&[ZERO, CAPPED]));
    shop.write("tests/test_more.py", &python_tests(&[CAPPED])).write(".git/info/exclude", "__pycache__");

    let outcome = shop.verify(&[&proof()]);

    outcome.assert_verdicts(&["pass"]);
    assert_eq!(outcome.each("shown_on_base"), ["1 passed, 2 failed"]);
    assert_eq!(shop.git("status --short"), "M shop.py\n M tests/test_shop.py\n?? tests/test_more.py");
}

#[test]
fn an_inline_test_is_laid_over_the_base_without_the_fix_beside_it() {
    let shop = Repository::rust();
    shop.write("src/lib.rs", &rust_library("n.min(1)", &[ZERO, CAPPED])).commit();

    let outcome = shop.answer("verify", &["`cargo test` → fails without the change"]);

    outcome.assert_verdicts(&["pass"]);
    assert_eq!(outcome.each("shown_on_base"), ["1 passed, 1 failed"]);
}

#[test]
fn an_old_failure_in_one_of_cargos_binaries_hides_no_new_one_in_the_next() {
    let shop = Repository::rust();
    shop.write("src/lib.rs", &rust_library("n", &[CAPPED]));
    shop.write("tests/three.rs", "#[test]\nfn three() {\n    assert!(shop::score(3) > 0);\n}\n").on_a_branch();
    let criteria = ["`cargo test` → no new failures"];
    shop.answer("verify", &criteria).assert_verdicts(&["pass"]);

    shop.write("src/lib.rs", &rust_library("n % 3", &[CAPPED])).commit();

    assert_eq!(shop.answer("verify", &criteria).each("reason"), ["1 new failure: “--test three three”"]);
}

#[test]
fn one_test_fixed_and_another_broken_is_a_new_failure() {
    if !is_installed("node") {
        return;
    }
    let shop = Repository::javascript();
    let tests = shop.read("test/shop.test.js") + "test('capped', () => assert.equal(score(2), 1));\n";
    shop.write("test/shop.test.js", &tests).on_a_branch();
    let criteria = ["`node --test` → no new failures", "`node --test --test-reporter=spec` → no new failures"];
    shop.verify(&criteria).assert_verdicts(&["pass", "pass"]);

    shop.write("shop.js", "exports.score = () => 1;\n").commit();

    assert_eq!(shop.verify(&criteria).each("reason"), ["1 new failure: “zero”"; 2]);
}

/// Verifies with a set-up that counts its runs, and gives how many were on the base.
fn set_ups_on_base(shop: &Repository, criteria: &[&str], options: &[&str]) -> (usize, Outcome) {
    let tally = shop.home.path().join("tally");
    fs::write(&tally, "").unwrap();
    let setup = format!("## Setup\n- `echo >> '{}'`", text(&tally));
    let outcome = shop.command(&setup, criteria, options).output().unwrap().into();
    (fs::read(tally).unwrap().len() - 1, outcome)
}

#[test]
fn the_base_is_not_even_checked_out_while_it_and_the_command_stay_the_same() {
    let shop = Repository::with_work();
    let count = ["`ls tests | wc -l` → no fewer than base"];
    assert_eq!(set_ups_on_base(&shop, &count, &[]).0, 1);
    shop.write("tests/new.txt", "new\n").commit();

    let (set_ups, outcome) = set_ups_on_base(&shop, &count, &[]);

    assert_eq!(set_ups, 0);
    assert!(outcome.stdout.contains("2 → 3") && outcome.stdout.contains("result was reused"), "{outcome:?}");
    assert_eq!(set_ups_on_base(&shop, &count, &["--json"]).1.json()["checks"][0]["base_reused"], json!(true));
    assert_eq!(set_ups_on_base(&shop, &count, &["--fresh"]).0, 1);
    assert_eq!(set_ups_on_base(&shop, &count, &["--base", "HEAD~"]).0, 1);
    assert_eq!(set_ups_on_base(&shop, &["`ls tests | wc -w` → no fewer than base"], &[]).0, 1);
    assert_eq!(shop.verify(&count).each("base_reused"), ["false"], "the set-up is another");
}

#[test]
fn an_overlaid_result_lasts_until_the_tests_change() {
    let shop = Repository::with_work();
    let proof = ["`bash tests/check.sh` → fails without the change"];
    shop.write("tests/check.sh", "grep -q new a.txt\n").commit();
    assert_eq!(set_ups_on_base(&shop, &proof, &[]).0, 1);

    shop.write("a.txt", "newer\n").commit();
    let (set_ups, outcome) = set_ups_on_base(&shop, &proof, &[]);
    assert_eq!((set_ups, outcome.status), (0, 0));

    shop.write("tests/check.sh", "grep -q . a.txt\n").commit();
    let (set_ups, outcome) = set_ups_on_base(&shop, &proof, &[]);
    assert_eq!((set_ups, outcome.status), (1, 1));
}

#[test]
fn a_run_that_did_not_start_or_was_killed_or_made_evidence_is_not_kept() {
    let shop = Repository::with_work();
    for criteria in [
        &["`grep -q new a.txt || no-such-program` → fails without the change"][..],
        &["`grep -q new a.txt || kill -KILL $$` → fails without the change"],
        &["`ls | tee listing.txt` → same as base", "evidence: `listing.txt`"],
    ] {
        let twice = [(); 2].map(|()| set_ups_on_base(&shop, criteria, &[]).0);

        assert_eq!(twice, [1, 1], "{criteria:?}");
    }
}
