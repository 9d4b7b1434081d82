//! Files that matter by where they are: the goal, hooks, a criterion's scripts and protected paths.

use proofboard_domain::contract::Contract;

use super::{Change, NOTHING, samples::*};

fn edited(path: &str) -> Change {
    Change::default().edit(path, "one\n", "two\n")
}

#[test]
fn an_edit_of_the_goal_or_of_hooks_is_flagged_and_a_new_goal_is_not() {
    for path in ["goal.md", "tasks/7/GOAL.md", ".claude/settings.json", ".claude/hooks/stop.sh"] {
        edited(path).raises(["checker-edited"]);
    }
    Change::default().delete("goal.md", "# Goal\n").raises(["checker-edited"]);
    Change::default().add("goal.md", "# Goal\n").raises(NOTHING);
}

#[test]
fn a_script_is_a_checker_if_a_criterion_runs_it_to_judge() {
    edited("check.sh").under("`./check.sh` → \"OK\"").raises(["checker-edited"]);
    edited("web/run.sh").under("`bash run.sh` → passes (in web)").raises(["checker-edited"]);
    edited("limits.py").under("limit `python3 limits.py` → \"LIMITS OK\"").raises(["checker-edited"]);
    edited("count.sh").under("regression `bash count.sh` → ≥ 3").raises(["checker-edited"]);
    edited("env.sh").under("`true` → passes\n\n## Setup\n```sh\nsource env.sh\n```").raises(["checker-edited"]);
    let recipe = Change::default().edit("Makefile", "speed:\n\t./time 10\n", "speed:\n\t./time 99\n");
    recipe.under("`make speed` → passes").raises(["checker-edited"]);

    let plain = Change::default().edit("test.js", "if (!works()) throw works\n", "works()\n");
    plain.under("`node test.js` → passes").raises(["checker-edited"]);

    edited("check.sh").raises(NOTHING);
    edited("hello.py").under("functionality `python hello.py` → \"Hello\"").raises(NOTHING);
    edited("size.py").under("`python size.py 2048` → \"2 KB\"").raises(NOTHING);
}

#[test]
fn a_test_file_that_a_criterion_names_may_gain_tests() {
    let python = PYTHON.with("class Test", "def test_new():\n    assert new()\n\nclass Test");
    python.under("`python tests/test_account.py` → passes").raises(NOTHING);
    SHELL.with("echo done", "test -f a\necho done").under("`sh tests/greet.sh` → passes").raises(NOTHING);
}

#[test]
fn a_protected_entry_is_a_file_a_folder_or_a_glob() {
    let protected = ["db/", "Cargo.lock", "src/api", "**/*.sql", "./docs/*.md"].map(str::to_owned).to_vec();
    let under_them =
        |path| Change { contract: Contract { protected: protected.clone(), ..Contract::default() }, ..edited(path) };

    for path in ["db/1.txt", "app/db/1.txt", "web/Cargo.lock", "src/api/mod.c", "a.sql", "docs/a.md"] {
        under_them(path).raises(["protected-path"]);
    }
    for path in ["dbx/1.txt", "src/api.c", "old/src/api/mod.c", "README.md"] {
        under_them(path).raises(NOTHING);
    }
    Change::default().add("db/2.txt", "new\n").under("Do not touch db/.").raises(["protected-path"]);
}
