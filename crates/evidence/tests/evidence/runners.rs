//! Each runner's summary, and text that only looks like one.

use proofboard_evidence::runners::Summary;

#[track_caller]
fn reads(output: &str, expected: &str) {
    assert_eq!(Summary::read(output).map(|summary| summary.to_string()).as_deref(), Some(expected));
}

#[test]
fn cargo_is_summed_over_binaries() {
    let binary = "running 3 tests\ntest result: ok. 2 passed; 0 failed; 1 ignored; 0 measured; 9 filtered out\n";

    reads(&binary.repeat(2), "4 passed, 2 skipped");
    reads(&format!("{binary}running 2 tests\nthread 'a' has overflowed its stack\n"), "2 passed, 1 failed, 1 skipped");
}

#[test]
fn nextest_hides_the_harness_but_not_the_doc_tests_after_it() {
    let harness = "running 1 test\ntest result: ok. 1 passed; 0 failed; 0 ignored\n";
    let summary = "     Summary [   1.2s] 3 tests run: 2 passed (1 flaky), 1 timed out, 4 skipped\n";

    reads(&format!("{harness}{summary}{harness}"), "3 passed, 1 failed, 4 skipped");
}

#[test]
fn pytest() {
    reads(
        "=== 1 failed, 7 passed, 1 xfailed, 2 warnings, 1 error in 61.20s (0:01:01) ===\n",
        "7 passed, 2 failed, 1 skipped",
    );
    reads("3 deselected in 0.01s\n", "0 passed");
    reads("2 passed, 6 subtests passed in 0.01s\n", "2 passed");
    reads("=== test session starts ===\n99 passed in 0.01s\n=== 1 passed in 0.01s ===\n", "1 passed");
}

#[test]
fn unittest() {
    reads(
        "Ran 7 tests in 0.1s\n\nFAILED (failures=1, errors=2, expected failures=1)\n",
        "3 passed, 3 failed, 1 skipped",
    );
    reads("Ran 0 tests in 0.000s\n\nNO TESTS RAN  \n", "0 passed");
}

#[test]
fn jest_and_vitest_count_a_file_that_did_not_load() {
    reads(
        "Test Suites: 1 failed, 1 passed, 2 total\nTests:       1 todo, 2 passed, 3 total\n",
        "2 passed, 1 failed, 1 skipped",
    );
    reads(" Test Files  1 failed | 1 passed (2)\n      Tests  2 passed (2)\n", "2 passed, 1 failed");
    reads(" Test Files  1 passed (1)\n      Tests  2 passed (2)\n     Errors  1 error\n", "2 passed, 1 failed");
    reads("No tests found, exiting with code 0\n", "0 passed");
}

#[test]
fn mocha_is_not_misled_by_a_suite_named_like_a_count() {
    reads("  3 failing\n    ✔ are retried\n\n  1 passing (2s)\n  2 pending\n", "1 passed, 2 skipped");
}

#[test]
fn node_counts_its_summary_and_not_its_tap() {
    reads(
        "TAP version 13\nok 1 - suite\n1..1\n# tests 4\n# pass 3\n# fail 0\n# cancelled 1\n# skipped 0\n# todo 0\n",
        "3 passed, 1 failed",
    );
}

#[test]
fn node_does_not_count_a_file_with_no_tests() {
    let counts = "ℹ pass 2\nℹ fail 0\nℹ cancelled 0\nℹ skipped 0\nℹ todo 0\n";

    reads(&format!("✔ test/cart.js (9.1ms)\n✔ loads config.js (1ms)\n{counts}"), "1 passed");
    reads(&format!("# Subtest: /a b/c.mjs\nok 1 - /a b/c.mjs\n{}", counts.replace('ℹ', "#")), "1 passed");
}

#[test]
fn tap_must_keep_to_its_plan() {
    reads("1..3\nok 1\nok 2 # SKIP no network\nnot ok 3 # TODO later\n", "1 passed, 2 skipped");
    reads("1..3\nok 1\nok 2\n", "2 passed, 1 failed");
    reads("TAP version 14\nok 1\nBail out! no database\n", "1 passed, 1 failed");
}

#[test]
fn go_counts_leaves_and_says_when_it_cannot_count() {
    let verbose = "=== RUN   TestA\n--- PASS: TestA (0.00s)\n    --- SKIP: TestA/x (0.00s)\n--- PASS: TestB (0.00s)\nok  \tshop\t0.1s\n";
    let as_event = |line: &str| format!("{{\"Action\":\"output\",\"Output\":\"{}\\n\"}}\n", line.replace('\t', "\\t"));

    reads(verbose, "1 passed, 1 skipped");
    reads(&verbose.lines().map(as_event).collect::<String>(), "1 passed, 1 skipped");
    reads(
        "ok  \tshop\t(cached)\n?   \tshop/cmd\t[no test files]\nFAIL\tshop/tax [build failed]\n",
        "1 package passed, 1 failed",
    );
    reads("ok  \tshop\t0.002s [no tests to run]\n", "0 passed");
}

#[test]
fn maven_is_summed_over_modules_and_not_over_classes() {
    let module = "[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 1, Time elapsed: 0.1 s -- in CartTest\n\
                  [WARNING] Tests run: 4, Failures: 0, Errors: 0, Skipped: 1\n";

    reads(&module.repeat(2), "6 passed, 2 skipped");
    reads("[INFO] Tests are skipped.\n", "0 passed");
}

#[test]
fn playwright_and_rspec() {
    reads(
        "Running 3 tests using 1 worker\n  1 failed\n    a.spec.ts:3:1 › b\n  2 passed (3.2s)\n",
        "2 passed, 1 failed",
    );
    reads("5 examples, 0 failures, 5 pending\n", "0 passed, 5 skipped");
    reads("4 runs, 9 assertions, 0 failures, 1 errors, 0 skips\n", "3 passed, 1 failed");
}

#[test]
fn prose_is_no_summary() {
    assert_eq!(Summary::read("ok so far\n5 passed\nTests: many\n"), None);
}
