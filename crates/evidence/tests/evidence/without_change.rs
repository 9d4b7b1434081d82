//! `fails without the change`, from a run here and one on the base with this revision's tests.

use proofboard_domain::checks::{
    Exit, Judgement,
    Verdict::{Fail, Pass, Unknown},
};

use crate::{Ran, printed};

const GREEN: &str = "2 passed in 0.1s\n";
const RED: &str =
    "=== short test summary info ===\nFAILED t.py::test_cap - assert 2 == 1\n1 failed, 1 passed in 0.1s\n";

fn judged(head: &Ran, base: &Ran) -> Judgement {
    head.judged("fails without the change", Some(base))
}

#[test]
fn both_runs_are_shown_and_the_test_that_failed_is_named() {
    let judged = judged(&printed(GREEN), &printed(RED).exiting(1));

    assert_eq!((judged.verdict, &*judged.shown), (Pass, "2 passed"));
    assert_eq!(judged.shown_on_base.unwrap(), "1 passed, 1 failed");
    assert_eq!(judged.reason, "it passes here, and without the change “t.py::test_cap” failed");
}

#[test]
fn it_must_pass_here_and_not_there() {
    let red = printed(RED).exiting(1);

    assert_eq!(judged(&printed(GREEN), &printed(GREEN)).verdict, Fail);
    for head in [printed(RED).exiting(1), printed(RED), printed(""), printed("2 skipped in 0.1s\n")] {
        assert_eq!(judged(&head, &red).verdict, Fail);
    }
}

#[test]
fn a_script_needs_no_summary_and_a_crash_is_a_failure() {
    assert_eq!(judged(&printed(""), &printed("expected 1, got 2\n").exiting(1)).verdict, Pass);
    let fixed = printed("running 1 test\ntest result: ok. 1 passed; 0 failed; 0 ignored\n");
    assert_eq!(
        judged(&fixed, &printed("running 1 test\nfatal runtime error: stack overflow\n").exiting(101)).verdict,
        Pass
    );
}

#[test]
fn a_run_that_never_reached_the_tests_proves_nothing() {
    for (output, code) in [
        ("bash: line 1: pytest: command not found\n", 127),
        ("/usr/bin/python3: No module named pytest\n", 1),
        ("ERROR: file or directory not found: t.py\nno tests ran in 0.0s\n", 4),
        ("2 skipped in 0.1s\n", 0),
        ("=== short test summary info ===\nERROR t.py\n1 error in 0.1s\n", 2),
        ("error[E0425]: cannot find function `cap`\nerror: could not compile `shop` (lib test)\n", 101),
        ("src/a.ts(1,1): error TS2305\n", 2),
        ("2 passed in 0.1s\nlint failed\n", 1),
    ] {
        assert_eq!(judged(&printed(GREEN), &printed(output).exiting(code)).verdict, Unknown, "{output}");
    }
    let no_script = printed("python3: can't open file 'check.py': [Errno 2] No such file or directory\n").exiting(2);
    assert_eq!(judged(&printed(""), &no_script).verdict, Unknown);
    assert_eq!(judged(&printed(""), &printed("").exiting(137)).verdict, Unknown);
    for exit in [Exit::TimedOut { seconds: 60 }, Exit::NotRun { reason: "the set-up failed".to_owned() }] {
        assert_eq!(judged(&printed(GREEN), &Ran { exit, ..printed("") }).verdict, Unknown);
    }
    assert_eq!(printed(GREEN).verdict("fails without the change"), Unknown);
}

#[test]
fn one_test_that_ran_and_failed_is_enough_beside_a_file_that_did_not_load() {
    let base = printed(&RED.replace("\nFAILED", "\nERROR new.py - No module named 'cap'\nFAILED")).exiting(1);

    assert_eq!(judged(&printed(GREEN), &base).verdict, Pass);
}

#[test]
fn a_module_that_only_the_base_lacks_is_no_proof() {
    let lacking = |output: &str| printed(&format!("No module named 'yaml'\n{output}"));

    assert_eq!(judged(&printed(GREEN), &lacking(RED).exiting(1)).verdict, Unknown);
    assert_eq!(judged(&lacking(GREEN), &lacking(RED).exiting(1)).verdict, Pass);
}
