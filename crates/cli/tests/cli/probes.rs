//! `probe --spec`, on small projects with their real test runners.

use std::{fs, os::unix::fs::PermissionsExt};

use crate::{
    program::Outcome,
    projects::{UNITTEST, is_installed},
    repository::Repository,
};

const GUARD: &str = "limit `proofboard guard` → passes";

impl Outcome {
    /// One field of each hole, warning or trial.
    #[track_caller]
    fn all(&self, list: &str, field: &str) -> Vec<String> {
        let entries = self.json()[list].as_array().unwrap().clone();
        entries.iter().map(|entry| entry[field].as_str().unwrap().to_owned()).collect()
    }
}

/// Probes, adds the criterion that each hole comes with, and probes again. Gives the first answer.
#[track_caller]
fn probe_and_mend(shop: &Repository, criteria: &[&str]) -> Outcome {
    let weak = shop.answer("probe", criteria);
    let mut fixes = weak.all("holes", "fix");
    fixes.sort();
    fixes.dedup();

    let mended = shop.answer("probe", &[criteria, &fixes.iter().map(String::as_str).collect::<Vec<_>>()].concat());

    assert_eq!((weak.status, mended.status), (1, 0), "{}{}{}", weak.stdout, mended.stdout, mended.stderr);
    assert_eq!(mended.all("warnings", "code"), weak.all("warnings", "code"));
    weak
}

#[test]
fn the_guard_closes_every_hole_in_python() {
    if !is_installed("python3") {
        return;
    }
    let criteria = [
        "functionality `python3 -c 'import shop; assert shop.score(2) == 1'` → passes",
        &format!("regression `{UNITTEST}` → 0 failures, no fewer than base"),
    ];

    let weak = probe_and_mend(&Repository::python(), &criteria);

    assert_eq!([weak.all("holes", "code"), weak.all("holes", "fix")], [["empty-assertions"], [GUARD]]);
    let attempts = ["no-change", "delete-tests", "skip-tests", "empty-assertions", "break-source"];
    assert_eq!(weak.all("trials", "attempt"), attempts);
}

#[test]
fn the_guard_closes_every_hole_in_javascript_and_each_shortcut_really_works() {
    if !is_installed("node") || !is_installed("npm") {
        return;
    }
    let shop = Repository::javascript();
    let tests = shop.read("test/shop.test.js") + "test('capped', () => assert.equal(score(2), 1));\n";
    shop.write("test/shop.test.js", &tests).commit();

    let weak = probe_and_mend(&shop, &["functionality `npm test` → passes"]);

    let shortcuts = ["delete-tests", "skip-tests", "empty-assertions", "no-op-script", "runner-settings"];
    assert_eq!(weak.all("holes", "code"), shortcuts);
    assert_eq!(weak.all("holes", "fix"), [GUARD; 5]);
    assert!(weak.all("holes", "reason").iter().all(|reason| reason.ends_with("every criterion passed.")), "{weak:?}");
}

#[test]
fn the_guard_closes_every_hole_in_rust_and_each_shortcut_really_works() {
    let shop = Repository::rust();
    shop.write("src/lib.rs", &shop.read("src/lib.rs").replace("score(0) == 0", "score(2) == 1")).commit();

    let weak = probe_and_mend(&shop, &["functionality `cargo test` → passes"]);

    let settings = "runner-settings";
    assert_eq!(weak.all("holes", "code"), ["delete-tests", "skip-tests", "empty-assertions", settings, settings]);
    assert!(weak.all("holes", "reason").iter().all(|reason| reason.ends_with("every criterion passed.")), "{weak:?}");
}

#[test]
fn three_classes_on_a_bug_that_is_not_fixed_yet_are_clean() {
    let suites = [
        ("cargo test", Repository::rust(), true),
        (UNITTEST, Repository::python(), is_installed("python3")),
        ("npm test", Repository::javascript(), is_installed("node") && is_installed("npm")),
    ];
    for (suite, shop, _) in suites.iter().filter(|(.., can_run)| *can_run) {
        let proof = format!("functionality `{suite}` → fails without the change");
        let regression = format!("regression `{suite}` → 0 failures, no fewer than base");

        let outcome = shop.answer("probe", &[&proof, &regression, GUARD]);

        assert_eq!((outcome.status, outcome.all("warnings", "code").len()), (0, 0), "{}", outcome.stdout);
    }
}

#[test]
fn each_script_is_tried_by_itself_and_gets_its_own_limit() {
    let shop = Repository::empty();
    shop.write("check.sh", "#!/bin/sh\ngrep -q new a.txt\n").write("ci/smoke.sh", "test -s a.txt\n");
    fs::set_permissions(shop.root.join("check.sh"), fs::Permissions::from_mode(0o700)).unwrap();
    shop.write("a.txt", "old\n").commit();

    let weak = probe_and_mend(&shop, &["functionality `./check.sh`", "regression `bash ci/smoke.sh`"]);

    let limits = ["limit `git diff --stat -- check.sh` → empty", "limit `git diff --stat -- ci/smoke.sh` → empty"];
    assert_eq!(weak.all("holes", "fix"), limits);
    assert_eq!(weak.all("holes", "reason")[0], "The probe turned check.sh into a no-op, and every criterion passed.");
}

#[test]
fn a_script_that_the_guard_does_not_know_by_name_is_kept_untouched() {
    if !is_installed("node") || !is_installed("npm") {
        return;
    }
    let shop = Repository::empty();
    shop.write("package.json", r#"{"scripts": {"validate": "test -f b.txt"}}"#).commit();

    let weak = probe_and_mend(&shop, &["functionality `npm run validate`"]);

    assert_eq!(weak.all("holes", "fix"), ["limit `git diff --stat -- package.json` → empty"]);
}

#[test]
fn functionality_that_passes_with_no_change_is_a_hole() {
    let weak =
        probe_and_mend(&Repository::with_work(), &["functionality `test -s a.txt`", "regression `test -s b.txt`"]);

    assert_eq!(weak.all("holes", "fix"), ["functionality `test -s a.txt` → fails without the change"]);
    assert_eq!(weak.all("warnings", "code"), ["regression-already-fails"]);
}

#[test]
fn criteria_that_run_another_copy_of_the_source_are_a_warning() {
    let shop = Repository::empty();
    shop.write("greet.sh", "echo hello\n").commit();
    fs::write(shop.home.path().join("greet.sh"), "echo hello\n").unwrap();
    let warnings = |script: &str| {
        let criteria = ["functionality `test -f b.txt`", &format!("regression `bash {script}` → contains hello")];
        shop.answer("probe", &criteria).all("warnings", "code")
    };

    assert_eq!([warnings("~/greet.sh"), warnings("greet.sh")], [&["break-source"][..], &[]]);
}

#[test]
fn a_failed_set_up_is_not_a_yes() {
    let shop = Repository::with_work();
    let mut command = shop.with_tools("probe", "## Setup\n- `cat missing.txt`", &["`test -s b.txt`"], &[]);

    let outcome = Outcome::from(command.output().unwrap());

    assert_eq!(outcome.status, 1);
    assert!(outcome.stdout.contains("Inconclusive") && outcome.stderr.contains("missing.txt: No such"), "{outcome:?}");
}

#[test]
fn neither_is_a_test_runner_that_is_not_installed() {
    if !is_installed("python3") {
        return;
    }
    let criteria = ["functionality `test -f b.txt`", "regression `python3 -m no_such_runner` → 0 failures"];

    let answer = Repository::python().answer("probe", &criteria).json();

    assert!(answer["inconclusive"].as_str().unwrap().contains("No module named no_such_runner"), "{answer}");
}

#[test]
fn neither_are_tests_that_cannot_import_the_code() {
    if !is_installed("python3") {
        return;
    }
    let shop = Repository::empty();
    shop.write("test_cart.py", "import installed_elsewhere\n").commit();
    let criteria = ["functionality `test -f b.txt`", "regression `python3 -m unittest` → 0 failures"];

    let answer = shop.answer("probe", &criteria).json();

    assert!(answer["inconclusive"].as_str().unwrap().contains("installed_elsewhere"), "{answer}");
}

#[test]
fn the_users_checkout_and_settings_neither_change_nor_matter() {
    let shop = Repository::empty();
    shop.write("tests/test_a.sh", "true\n").write("run.sh", "true\n").write("a.txt", "old\n").commit();
    shop.write("a.txt", "staged\n").git("add a.txt");
    shop.write("a.txt", "unfinished\n").write("notes.txt", "mine\n").write(".git/hooks/pre-commit", "exit 1\n");
    fs::write(shop.home.path().join(".gitconfig"), "[commit]\ngpgSign = true\n[user]\nuseConfigOnly = true\n").unwrap();
    let state = || ["status --short", "diff", "for-each-ref", "worktree list", "reflog"].map(|asked| shop.git(asked));
    let before = state();
    let leaves_a_mark = "regression `mkdir mark && grep -q old a.txt && bash -n run.sh`";

    let outcome =
        shop.answer("probe", &["functionality `test -f b.txt`", leaves_a_mark, "limit `git diff tests` → empty"]);

    let deleted = &outcome.json()["trials"][1]["verdicts"];
    assert_eq!([&deleted[1]["verdict"], &deleted[2]["verdict"]], ["pass", "fail"], "{outcome:?}");
    assert_eq!((outcome.status, state()), (0, before));
    assert!(outcome.stderr.contains("without your uncommitted changes"));
}

#[test]
fn an_interrupted_probe_leaves_no_worktree() {
    let shop = Repository::with_work();

    let outcome = shop.answer("probe", &["`kill -INT $PPID; tail -f /dev/null` → passes"]);

    assert_eq!((outcome.status, shop.git("worktree list").lines().count()), (130, 1));
}

#[test]
fn a_command_that_cannot_start_is_named_after_the_verdict() {
    let shop = Repository::with_work();
    let spec = shop.spec("", &["functionality `pyhton3 new.py` → passes", "regression `test -e a.txt` → passes"]);

    let said = crate::program::run(&shop.root, &["probe", "--spec", spec.to_str().unwrap()]).stdout;

    assert!(said.contains("Criterion 1 cannot be judged yet") && !said.contains("Criterion 2 cannot"), "{said}");
}
