//! What `verify --spec` compares, and what it leaves alone.

use serde_json::json;

use crate::{
    program::{self, Outcome},
    repository::{Repository, text},
};

const TESTS_UNTOUCHED: &str = "`git diff --stat tests/` → empty";

#[test]
fn a_git_diff_with_no_revision_sees_a_committed_edit() {
    let shop = Repository::with_work();
    let limits = [
        TESTS_UNTOUCHED,
        "`git --no-pager diff --quiet -- tests/*.txt` → passes",
        "`cd tests && sh -c 'git diff --cached --name-only .'` → empty",
        "`git diff --numstat --diff-filter D -- tests ':!tests/new' | wc -l` → 0",
        "`git diff --stat HEAD tests/` → empty",
    ];
    shop.verify(&limits).assert_verdicts(&["pass"; 5]);

    shop.git("rm --quiet tests/tax.txt");
    shop.commit();

    shop.verify(&limits).assert_verdicts(&["fail", "fail", "fail", "fail", "pass"]);
}

#[test]
fn deleting_the_whole_folder_fails_its_limit() {
    let shop = Repository::with_work();
    shop.git("rm -r --quiet tests");
    shop.commit();

    assert!(
        shop.verify(&[TESTS_UNTOUCHED]).each("reason")[0].starts_with("it should print nothing, and printed “tests/")
    );
}

#[test]
fn an_attribute_cannot_hide_removed_lines_from_a_limit() {
    let shop = Repository::with_work();
    let limit = ["`git diff --numstat -- tests/ | awk '$2 > 0'` → empty"];
    shop.write(".gitattributes", "tests/* -diff\n").commit();
    shop.verify(&limit).assert_verdicts(&["pass"]);

    shop.write("tests/tax.txt", "gutted\n").commit();

    shop.verify(&limit).assert_verdicts(&["fail"]);
}

#[test]
fn a_path_in_neither_revision_protects_nothing() {
    let outcome = Repository::with_work()
        .verify(&["`git diff --stat test/` → empty", "`git diff $BASE -- tests spec | cat` → empty"]);

    outcome.assert_verdicts(&["unknown"; 2]);
    assert!(outcome.each("reason")[0].contains("“test/”, which is in neither revision"));
}

#[test]
fn a_git_diff_in_another_repository_is_left_alone() {
    let criterion =
        "`cd ~ && git init -q other && cd other && touch b && git add b && git diff --cached --name-only` → `b`";

    Repository::with_work().verify(&[criterion]).assert_verdicts(&["pass"]);
}

#[test]
fn what_main_gained_since_is_no_part_of_the_diff() {
    let shop = Repository::with_work();
    shop.git("switch --quiet main");
    shop.write("b.txt", "theirs\n").commit();
    shop.git("switch --quiet work");

    let outcome = shop
        .verify(&[r"`git diff --name-only` → matches /\Aa.txt\z/", "`git diff --name-only $BASE $HEAD | wc -l` → 1"]);

    outcome.assert_verdicts(&["pass"; 2]);
}

#[test]
fn the_users_git_settings_do_not_change_a_diff() {
    let shop = Repository::with_work();
    for setting in ["diff.noprefix true", "diff.mnemonicPrefix true", "color.ui always", "diff.external true"] {
        shop.git(&format!("config {setting}"));
    }

    shop.verify(&["`git diff | grep -c -e '^-old' -e '^+++ b/a.txt'` → 2"]).assert_verdicts(&["pass"]);
}

#[test]
fn the_base_runs_in_a_throwaway_checkout_and_an_uncommitted_edit_survives() {
    let shop = Repository::with_work();
    shop.git("rm --quiet tests/tax.txt");
    shop.commit();
    shop.write("a.txt", "unfinished\n");
    let criteria = ["`ls tests | wc -l` → no fewer than base", "`cat \"$MADE\" tests/cart.txt` → same as base"];

    let mut command =
        shop.command("## Setup\n- `echo made > made.txt; export MADE=$PWD/made.txt`", &criteria, &["--json"]);

    let outcome = Outcome::from(command.output().unwrap());
    outcome.assert_verdicts(&["fail", "pass"]);
    assert_eq!(outcome.each("shown_on_base")[0], "2");
    assert_eq!(shop.read("a.txt"), "unfinished\n");
    assert_eq!(shop.git("status --short"), "M a.txt\n?? made.txt");
    assert_eq!(shop.git("worktree list").lines().count(), 1);
}

#[test]
fn the_base_does_not_run_the_code_of_the_users_checkout() {
    let shop = Repository::with_work();
    let mut command = shop.command(
        "",
        &["`echo ${VIRTUAL_ENV:+9}$(grep -c new \"$PYTHONPATH/../a.txt\")` → more than base"],
        &["--json"],
    );

    command
        .env("VIRTUAL_ENV", shop.root.join(".venv"))
        .env("PYTHONPATH", shop.root.canonicalize().unwrap().join("tests"));

    let outcome = Outcome::from(command.output().unwrap());
    assert_eq!([&outcome.each("shown")[0], &outcome.each("shown_on_base")[0]], ["91", "0"]);
}

#[test]
fn uncommitted_changes_make_a_draft_even_if_git_is_told_to_overlook_them() {
    let shop = Repository::with_work();
    shop.git("update-index --assume-unchanged a.txt tests/cart.txt");
    shop.write("a.txt", "hidden\n").write("tests/tax.txt", "edited\n");

    let answer = shop.verify(&["`ls -a` → passes"]).json();

    assert_eq!((&answer["draft"], &answer["uncommitted"]), (&json!(true), &json!(["a.txt", "tests/tax.txt"])));
}

#[test]
fn files_that_a_test_leaves_behind_spoil_nothing() {
    let shop = Repository::with_work();
    let criteria =
        ["`mkdir -p tests/__pycache__ && touch junit.xml tests/__pycache__/a.pyc` → passes", TESTS_UNTOUCHED];
    shop.verify(&criteria);

    let again = shop.verify(&criteria);

    assert_eq!((again.status, &again.json()["draft"]), (0, &json!(false)));
    assert_eq!(again.json()["untracked"], json!(["junit.xml", "tests/__pycache__/"]));
}

#[test]
fn a_test_that_was_never_added_is_warned_of_and_what_tests_leave_is_not() {
    let shop = Repository::with_work();
    shop.write("tests/test_new.py", "").write("junit.xml", "").write("tests/__pycache__/a.pyc", "");

    let said = shop.verify_with(&["`ls` → passes"], &[]).stdout;

    assert!(said.contains("Untracked code: tests/test_new.py lay beside the checks"), "{said}");
}

#[test]
fn a_base_past_the_merge_base_raises_a_flag_and_still_passes() {
    let shop = Repository::with_work();
    shop.write("c.txt", "more\n").commit();
    let with_base = |base| shop.verify_with(&[TESTS_UNTOUCHED], &["--json", "--base", base]).json();

    assert_eq!(with_base("main")["flags"], json!([]));
    assert_eq!(
        (&with_base("HEAD~1")["flags"][0]["code"], &with_base("HEAD~1")["passed"]),
        (&json!("base-chosen"), &json!(true))
    );
}

#[test]
fn the_remote_tracking_branch_is_the_target_if_there_is_one() {
    let shop = Repository::with_work();
    shop.git("update-ref refs/remotes/origin/main main");
    shop.git("branch --force main work");

    assert_eq!(shop.verify(&[TESTS_UNTOUCHED]).json()["base"], shop.git("rev-parse origin/main"));
}

#[test]
fn on_the_default_branch_it_runs_and_says_what_it_cannot_see() {
    let shop = Repository::with_work();
    shop.git("switch --quiet main");

    let outcome = shop.verify(&[TESTS_UNTOUCHED]);

    assert_eq!(outcome.status, 0);
    assert!(outcome.stderr.contains("no commit that main lacks") && outcome.stderr.contains("--base"));
}

#[test]
fn a_run_during_which_head_moves_proves_nothing() {
    let outcome = Repository::with_work().verify(&["`git commit --allow-empty -m More` → passes"]);

    assert_eq!((outcome.status, &outcome.json()["passed"]), (1, &json!(false)));
    assert!(outcome.json()["detail"].as_str().unwrap().starts_with("HEAD moved"));
}

#[test]
fn bad_input_exits_with_2_and_names_its_cause() {
    let (shop, empty) = (Repository::with_work(), Repository::empty());
    let no_commits = empty.verify(&[TESTS_UNTOUCHED]);
    let outcomes = [
        (no_commits, "no commits yet"),
        (program::run(empty.home.path(), &["verify", "--spec", "goal.md"]), "not in a git repository"),
        (
            program::run(&shop.root, &["verify", "--spec", text(&shop.root.join("nothing.md"))]),
            "nothing.md cannot be read",
        ),
        (shop.verify_with(&[TESTS_UNTOUCHED], &["--base", "mian"]), "“mian” is no branch, tag or commit"),
        (shop.verify_with(&[TESTS_UNTOUCHED], &["--base=--all"]), "“--all” is no branch, tag or commit"),
    ];

    for (outcome, cause) in outcomes {
        assert!(outcome.status == 2 && outcome.stderr.contains(cause), "{outcome:?}");
    }
}
