//! `no new failures`, on what each runner prints when the named tests fail.

use proofboard_domain::checks::{
    Judgement,
    Verdict::{self, Fail, Pass, Unknown},
};

use crate::{Ran, printed};

/// A runner's report. Its rank, its line and its duration differ with `run`, as they do between real runs.
fn report(runner: &str, failing: &[&str], run: usize) -> Ran {
    let (n, rule) = (failing.len(), "=".repeat(70));
    let each = |line: &dyn Fn(usize, &str) -> String| -> String {
        failing.iter().enumerate().map(|(index, name)| line(index + run, name)).collect()
    };
    let node = |mark| format!("{mark} pass 2\n{mark} fail {n}\n{mark} cancelled 0\n{mark} skipped 0\n{mark} todo 0\n");
    let output = match runner {
        "cargo" => format!(
            "running 4 tests\n\nfailures:\n{}\ntest result: FAILED. 2 passed; {n} failed; 0 ignored; finished in 0.{run}s\n\n\
             error: doctest failed, to rerun pass `--doc`\nerror: 1 target failed:\n    `--doc`\n",
            each(&|i, name| format!("    src/lib.rs - {name} (line {i})\n"))
        ),
        "nextest" => format!(
            "     Summary [   0.{run}s] 4 tests run: 2 passed, {n} failed, 0 skipped\n{}",
            each(&|i, name| format!("        FAIL [   0.0{i}s] ({i}/4) shop {name}\n"))
        ),
        "pytest" => format!(
            "=== short test summary info ===\n{}{n} failed, 2 passed in 0.{run}s\n",
            each(&|i, name| format!("FAILED tests/test_a.py::test_it[a - {name}] - assert {i} == [0]\n"))
        ),
        "unittest" => format!(
            "{}Ran 4 tests in 0.{run}s\n\nFAILED (failures={n})\n",
            each(&|_, name| format!("{rule}\nFAIL: {name} (test_a.Cart.{name})\n"))
        ),
        "jest" => format!(
            "FAIL a.test.js (5.{run} s)\n{}\nTest Suites: 1 failed, 1 total\nTests:       {n} failed, 2 passed, 4 total\n",
            each(&|_, name| format!("  ● cart › {name}\n\n"))
        ),
        "vitest" => format!(
            "⎯⎯ Failed Tests {n} ⎯⎯\n\n{}\n      Tests  {n} failed | 2 passed (4)\n",
            each(&|_, name| format!(" FAIL  a.test.js > cart > {name}\n"))
        ),
        "mocha" => format!(
            "  2 passing ({run}ms)\n  {n} failing\n{}",
            each(&|i, name| format!("\n  {i}) cart\n       {name}:\n     Error: expected {i}:\n"))
        ),
        "node" => format!(
            "# Subtest: cart\n{}not ok {run} - cart\n{}",
            each(&|i, name| format!("    # Subtest: {name}\n    not ok {i} - {name}\n")),
            node("#")
        ),
        "node spec" => {
            format!("▶ cart\n{}✖ cart ({run}ms)\n{}", each(&|i, name| format!("  ✖ {name} (0.{i}ms)\n")), node("ℹ"))
        }
        "go" => format!("{}FAIL\nFAIL\tshop/cart\t0.{run}s\n", each(&|i, name| format!("--- FAIL: {name} (0.{i}s)\n"))),
        "maven" => format!(
            "{}[ERROR] Tests run: 4, Failures: {n}, Errors: 0, Skipped: 0\n",
            each(&|i, name| format!("[ERROR] shop.CartTest.{name} -- Time elapsed: 0.{i} s <<< FAILURE!\n"))
        ),
        "playwright" => format!(
            "Running 4 tests using 1 worker\n  {n} failed\n{}  2 passed (1.{run}s)\n",
            each(&|i, name| format!("    [chromium] › a.spec.ts:{i}:5 › {name} ───\n"))
        ),
        "rspec" => {
            format!("4 examples, {n} failures\n\n{}", each(&|i, name| format!("rspec ./a_spec.rb:{i} # {name}\n")))
        }
        _ => format!("1..{n}\n{}", each(&|i, name| format!("not ok {i} - {name}\n"))),
    };
    printed(&output).exiting(1)
}

fn against(head: &Ran, base: &Ran) -> Judgement {
    head.judged("no new failures", Some(base))
}

#[test]
fn failures_are_compared_by_name_for_each_runner() {
    let runners = "cargo|nextest|pytest|unittest|jest|vitest|mocha|node|node spec|go|maven|playwright|rspec|tap";
    for runner in runners.split('|') {
        let base = report(runner, &["rounds", "taxes"], 1);
        let judged = |failing: &[&str]| against(&report(runner, failing, 5), &base);

        assert_eq!(judged(&["taxes", "rounds"]).verdict, Pass, "{runner}");
        assert_eq!(judged(&["taxes"]).verdict, Pass, "{runner}");
        assert_eq!(judged(&["taxes", "taxes"]).verdict, Fail, "{runner}");
        let swapped = judged(&["taxes", "refunds"]);
        assert_eq!(swapped.verdict, Fail, "{runner}");
        assert!(swapped.reason.starts_with("1 new failure") && swapped.reason.contains("refunds"), "{swapped:?}");
    }
}

#[test]
fn old_failures_excuse_the_exit_status_for_the_other_conditions_too() {
    let (head, base) = (report("pytest", &["taxes"], 2), report("pytest", &["taxes"], 1));

    assert_eq!(head.judged("no new failures, no fewer than base", Some(&base)).verdict, Pass);
    assert_eq!(head.judged("passes, no new failures", Some(&base)).verdict, Fail);
}

#[test]
fn a_crash_a_file_that_does_not_load_and_no_test_never_pass_even_if_the_base_has_the_same() {
    for (output, code) in [
        ("=== short test summary info ===\nERROR tests/test_a.py\n1 error in 0.1s\n", 2),
        (
            "FAIL a.test.js\n  ● Test suite failed to run\n\nTest Suites: 1 failed, 2 total\nTests:  2 passed, 2 total\n",
            1,
        ),
        ("--- FAIL: TestA (0.0s)\npanic: nil\nFAIL\tshop\t0.1s\n", 1),
        ("error: could not compile `shop` (lib test)\n", 101),
        ("running 2 tests\nfatal runtime error: stack overflow\n", 101),
        ("no tests ran in 0.01s\n", 5),
        ("3 skipped in 0.01s\n", 0),
        ("3 passed in 0.01s\nCoverage is too low\n", 1),
    ] {
        let run = printed(output).exiting(code);

        assert_eq!(against(&run, &run).verdict, Fail, "{output}");
    }
    assert_eq!(against(&report("pytest", &["a"], 1).exiting(139), &report("pytest", &["a"], 1)).verdict, Fail);
}

#[test]
fn without_names_it_is_unknown_unless_one_side_has_no_failure() {
    let verdict = |head: &Ran, base: &Ran| -> Verdict { against(head, base).verdict };
    let (red, green) = (printed("1 failed, 2 passed in 0.1s\n").exiting(1), printed("3 passed, 0 failed\n"));

    assert_eq!([verdict(&red, &red), verdict(&green, &red), verdict(&red, &green)], [Unknown, Pass, Fail]);
    assert_eq!(verdict(&report("pytest", &["a"], 1), &red), Unknown);
    assert_eq!(verdict(&printed(""), &printed("")), Unknown);
}

#[test]
fn a_run_that_stops_at_an_old_failure_may_hide_a_new_one() {
    let stopped = printed(
        "running 1 test\n\nfailures:\n    taxes\n\ntest result: FAILED. 0 passed; 1 failed; 0 ignored\n\n\
         error: test failed, to rerun pass `--lib`\n",
    )
    .exiting(101);

    let judged = against(&stopped, &stopped);

    assert_eq!(judged.verdict, Unknown);
    assert!(judged.reason.ends_with("add `--no-fail-fast` to `cargo test`"), "{judged:?}");
}
