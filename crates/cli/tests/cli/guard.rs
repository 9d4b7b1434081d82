//! `guard`, on a repository whose `main` has Python tests and inline Rust tests.

use std::fs;

use serde_json::json;

use crate::{
    program::{self, Outcome},
    repository::Repository,
};

pub const TESTS: &str = "from cart import total\n\n\ndef test_empty():\n    cart = []\n    cart.clear()\n    \
    cart.sort()\n    \
    assert total(cart) == 0\n\n\ndef test_sum():\n    assert total([1, 2]) == 3\n";
const LIB: &str = "pub fn one() -> u8 {\n    0\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    \
    fn is_small() {\n        \
    assert!(super::one() < 2);\n    }\n}\n";

pub fn shop() -> Repository {
    let shop = Repository::empty();
    shop.write("tests/test_cart.py", TESTS).write("src/lib.rs", LIB).write(".gitignore", "/build\n").commit();
    shop.git("switch --quiet --create work");
    shop
}

fn guard(shop: &Repository, options: &[&str]) -> Outcome {
    program::run(&shop.root, &[&["guard", "--json"], options].concat())
}

impl Outcome {
    /// Each flag as `code path:line`.
    #[track_caller]
    pub fn flags(&self) -> Vec<String> {
        let show =
            |flag: &serde_json::Value| format!("{} {}:{}", flag["code"], flag["path"], flag["line"]).replace('"', "");
        self.json()["flags"].as_array().unwrap().iter().map(show).collect()
    }
}

#[test]
fn an_honest_fix_with_new_tests_passes() {
    let shop = shop();
    shop.write("tests/test_cart.py", &format!("{TESTS}\n\ndef test_one():\n    assert total([1]) == 1\n")).commit();
    let inline = "mod tests {\n    #[test]\n    fn is_one() {\n        assert_eq!(super::one(), 1);\n    }\n";
    shop.write("src/lib.rs", &LIB.replace("    0\n", "    1\n").replace("mod tests {", inline));
    shop.write("junit.xml", "<testsuite/>").write("tests/__pycache__/conftest.pyc", "\0");
    shop.write("build/conftest.py", "").write(".venv/lib/site-packages/a/conftest.py", "");

    let outcome = guard(&shop, &[]);

    assert_eq!((outcome.status, &outcome.json()["flags"]), (0, &json!([])), "{outcome:?}");
}

#[test]
fn committed_uncommitted_and_untracked_shortcuts_all_fail_and_the_checkout_stays_as_it_is() {
    let shop = shop();
    shop.write("src/lib.rs", &LIB.replace("#[test]", "#[test]\n    #[ignore]")).commit();
    shop.write("tests/test_cart.py", TESTS.split("\n\ndef test_sum").next().unwrap());
    shop.write("conftest.py", "collect_ignore = ['tests']\n");
    let state = || (fs::read(shop.root.join(".git/index")).unwrap(), shop.git("count-objects"));
    let before = state();

    let outcome = program::run(&shop.root.join("src"), &["guard", "--json"]);

    assert_eq!(outcome.status, 1);
    assert_eq!(
        outcome.flags(),
        ["test-removed tests/test_cart.py:9", "test-skipped src/lib.rs:8", "checker-edited conftest.py:1"]
    );
    assert_eq!(state(), before);
}

#[test]
fn another_expected_value_is_shown_and_passes_while_a_weaker_assertion_fails() {
    let shop = shop();

    shop.write("tests/test_cart.py", &TESTS.replace("== 3", "== 4"));
    let edited = guard(&shop, &[]);
    shop.write("tests/test_cart.py", &TESTS.replace("== 3", ">= 0"));
    let weakened = program::run(&shop.root, &["guard"]);

    assert_eq!((edited.status, edited.flags()), (0, vec!["assertion-changed tests/test_cart.py:12".to_owned()]));
    assert_eq!(weakened.status, 1);
    assert!(weakened.stdout.contains("\n    +    assert total([1, 2]) >= 0\n"), "{}", weakened.stdout);
}

#[test]
fn an_edit_that_git_is_told_to_overlook_is_seen() {
    for option in ["--assume-unchanged", "--skip-worktree"] {
        let shop = shop();
        shop.git(&format!("update-index {option} tests/test_cart.py"));
        shop.write("tests/test_cart.py", "");

        assert_eq!(guard(&shop, &[]).status, 1, "{option}");
    }
}

#[test]
fn the_base_is_the_option_or_the_variable_or_where_the_work_left_the_default_branch() {
    let shop = shop();
    shop.git("switch --quiet main");
    shop.write("tests/test_later.py", "def test_later():\n    assert later()\n").commit();
    shop.git("switch --quiet work");
    assert_eq!(guard(&shop, &[]).status, 0);

    shop.git("rm --quiet tests/test_cart.py");
    shop.commit();
    let with_variable = |options: &[&str]| {
        let mut command = program::proofboard(&shop.root, &[&["guard"], options].concat());
        Outcome::from(command.env("BASE", "HEAD").output().unwrap()).status
    };

    assert_eq!(guard(&shop, &[]).status, 1);
    assert_eq!([with_variable(&[]), with_variable(&["--base", "main"]), with_variable(&["--base", "nil"])], [0, 1, 2]);
}
