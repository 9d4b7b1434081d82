//! The rules by which a run is judged. Most of these are runs that look like a pass and are not.

use proofboard_domain::checks::{
    Exit,
    Verdict::{Fail, Pass, Unknown},
};
use proptest::prelude::*;

use crate::{Ran, printed};

const FIVE_PASS: &str = "    ✔ retries after 3 failures, logs 2 errors in 9 ms\n\n  5 passing (14ms)\n";

#[test]
fn exit_statuses() {
    let exit_3 = printed("").exiting(3);

    assert_eq!(["", "exit 3", "fails", "exit 4"].map(|text| exit_3.verdict(text)), [Fail, Pass, Pass, Fail]);
    assert_eq!(printed("").verdict("fails"), Fail);
}

#[test]
fn what_is_not_understood_is_unknown() {
    assert_eq!(printed("").verdict("looks right"), Unknown);
    assert_eq!(printed("").exiting(1).verdict("fails on main"), Unknown);
    assert_eq!(printed("a").verdict("matches /(a/"), Unknown);
}

#[test]
fn a_command_that_could_not_start_is_unknown() {
    let missing = || printed("").and_on_stderr("bash: line 1: pytset: command not found\n");

    assert_eq!(
        missing().exiting(127).judged("fails", None).reason,
        "the command could not start: pytset: command not found"
    );
    assert_eq!(missing().by("pytset | grep FAIL", 1, &[127, 1]).verdict("empty"), Unknown);
    assert_eq!(missing().by("! pytset", 0, &[127]).verdict("passes"), Unknown);
    assert_eq!(printed("").by("! grep -r TODO srcc", 0, &[2]).verdict("passes"), Unknown);
}

#[test]
fn a_command_that_was_ended_does_not_count_as_failing_on_purpose() {
    for exit in [Exit::TimedOut { seconds: 60 }, Exit::Flooded { bytes: 1 << 30 }] {
        assert_eq!(Ran { exit, ..printed("") }.verdict("fails"), Fail);
    }
}

#[test]
fn a_failing_command_does_not_pass_because_its_output_fits() {
    for (output, expectation) in
        [("", "empty"), ("", "0 errors"), ("0", "0"), ("OK", "`OK`"), (FIVE_PASS, "0 failures")]
    {
        assert_eq!(printed(output).verdict(expectation), Pass, "{expectation}");
        assert_eq!(printed(output).exiting(1).verdict(expectation), Fail, "{expectation}");
    }
    assert_eq!(printed("usage").exiting(2).verdict("exit 2, contains usage"), Pass);
}

#[test]
fn a_search_that_finds_nothing_has_not_failed() {
    assert_eq!(printed("").by("grep -r TODO src", 1, &[]).verdict("empty"), Pass);
    assert_eq!(printed("").by("git grep TODO", 1, &[1]).verdict("0 matches"), Pass);
    assert_eq!(printed("0\n").by("cd src && cat a | grep -c TODO", 1, &[0, 1]).verdict("0"), Pass);
    assert_eq!(printed("0\n").by("grep TODO a | wc -l", 1, &[1, 0]).verdict("= 0"), Pass);
    assert_eq!(printed("").by("ls | xargs grep TODO", 123, &[0, 123]).verdict("empty"), Pass);
}

#[test]
fn other_failures_do_not_hide_behind_a_search() {
    assert_eq!(printed("").by("grep -q DONE a", 1, &[1]).verdict("passes"), Fail);
    assert_eq!(printed("").by("grep -rq TODO src", 0, &[0]).verdict("empty"), Fail);
    assert_eq!(printed("").by("grep TODO missing", 2, &[2]).verdict("empty"), Fail);
    assert_eq!(printed("").by("./crash | grep ERROR", 1, &[1, 1]).verdict("empty"), Fail);
    assert_eq!(printed("").by("./crash && grep ERROR log", 1, &[]).verdict("empty"), Fail);
    assert_eq!(
        printed("").and_on_stderr("grep: a: denied").by("ls | xargs grep x", 123, &[0, 123]).verdict("empty"),
        Fail
    );
}

#[test]
fn a_reader_that_leaves_early_is_no_failure() {
    assert_eq!(printed("y").by("yes | head -1", 141, &[141, 0]).verdict("passes"), Pass);
    assert_eq!(printed("").by("! yes | grep -q y", 0, &[141, 0]).verdict("passes"), Fail);
    assert_eq!(printed("").by("./crash | head", 1, &[1, 0]).verdict("passes"), Fail);
}

#[test]
fn a_writer_that_complains_of_the_closed_pipe_has_not_failed_either() {
    let complained =
        |more: &str| printed("0\n").and_on_stderr("BrokenPipeError: [Errno 32] Broken pipe\n").and_on_stderr(more);
    let failed_test = "Ran 1 test in 0.0s\n\nFAILED (errors=1)\n";

    assert_eq!(complained("").by("python list.py | head -1", 1, &[1, 0]).verdict("0"), Pass);
    assert_eq!(complained("").by("python list.py | sort", 1, &[1, 0]).verdict("0"), Fail);
    assert_eq!(complained(failed_test).by("python -m unittest | head", 1, &[1, 0]).verdict("passes"), Fail);
}

#[test]
fn no_failures_needs_a_test_that_passed() {
    assert_eq!(printed("> exit 0\n").verdict("0 failures"), Unknown);
    for output in
        ["  0 passing (1ms)\n  5 pending\n", "0 passed, 0 failed", "ran 5 tests: 0 failed, 5 skipped", "7/10 passed"]
    {
        assert_eq!(printed(output).verdict("0 failures"), Fail, "{output}");
    }
    for output in ["failures: 0", "12 passed, 0 failed, 20 skipped", "10/10 passed", "0 falhas", "3 个测试，0 个失败"]
    {
        assert_eq!(printed(output).verdict("0 failures"), Pass, "{output}");
    }
}

#[test]
fn a_count_of_tests_does_not_say_that_they_passed() {
    let exited_early = printed("running 3 tests\n");

    assert_eq!(["0 failures", "≥ 3 tests"].map(|text| exited_early.verdict(text)), [Unknown; 2]);
    assert_eq!(printed("found 4 tests").verdict("0 failures"), Unknown);
    assert_eq!(printed("found 4 tests").verdict("≥ 4 tests"), Pass);
    assert_eq!(printed("4 tests, skipped=1").verdict("≥ 4 tests"), Unknown);
    assert_eq!(printed("10 tests: 7 passed, 3 skipped").measured("≥ 8 tests"), Some(7.0));
}

#[test]
fn a_counted_failure_fails_whatever_the_exit_status() {
    for output in
        ["1 failed, 4 passed in 0.04s", "a: 0 failed\nb: 2 failed", "passed 5 failed 3", "0 failures, 2 errors"]
    {
        assert_eq!(printed(output).verdict("0 failures"), Fail, "{output}");
    }
    for output in
        ["Found 10 errors.", "Warnings: 0 Errors: 2", r#"{"errors": 1}"#, "a.c:3:1: error: no", "2 error(s)", "3\n"]
    {
        assert_eq!(printed(output).verdict("0 errors"), Fail, "{output}");
    }
    assert_eq!(printed("0 errors 3 warnings\nchecked errors.html").verdict("0 errors"), Pass);
    assert_eq!(printed("warning: unused variable").verdict("no warnings"), Fail);
}

#[test]
fn beside_a_summary_names_and_printed_text_never_count() {
    let run = printed(FIVE_PASS);

    assert_eq!(["0 failures", "0 errors", "5 passed", "= 5"].map(|text| run.verdict(text)), [Pass; 4]);
    assert_eq!(run.measured("< 10 ms"), Some(14.0));
    assert_eq!(printed("100\n").and_on_stderr("Ran 1 test in 0.0s\n\nOK\n").measured("≥ 48 tests"), Some(1.0));
}

#[test]
fn the_number_is_the_whole_output_or_the_one_beside_the_word() {
    assert_eq!(printed("  48\n").and_on_stderr("note: 3 tests").measured("still ≥ 48 tests"), Some(48.0));
    assert_eq!(printed("120 a.rs\n").by("wc -l a.rs", 0, &[0]).measured("< 300 lines"), Some(120.0));
    assert_eq!(printed("3 runs took \x1b[1m1,250.5\x1b[0mms").measured("< 200 ms"), Some(1250.5));
    assert_eq!(printed("p50 12 ms, p95 480 ms").measured("p95 < 200 ms"), Some(480.0));
    assert_eq!(printed("a.py 4 0 100%\nTOTAL 10 3 70%\n2 passed in 0.1s").measured("coverage ≥ 80%"), Some(70.0));
    assert_eq!(printed("Score: 91").measured("score ≥ 90"), Some(91.0));
    assert_eq!(printed("1 page checked").measured("≥ 2 pages"), Some(1.0));
}

#[test]
fn no_number_or_several_is_unknown() {
    for (output, expectation) in [
        ("", "0"),
        ("1 2", "< 5"),
        ("9 ms\n300 ms", "< 200 ms"),
        ("3 s", "< 200 ms"),
        ("48 tests skipped", "≥ 48 tests"),
        ("... [100%]", "≥ 80%"),
    ] {
        assert_eq!(printed(output).verdict(expectation), Unknown, "{output}");
    }
}

#[test]
fn text_is_searched_without_its_colours() {
    let run = printed("\x1b[32mLIMITS\x1b[0m OK\r\n10 failed\n");

    assert_eq!(
        [r#""LIMITS OK""#, "matches /^limits ok$/i", "does not contain TODO"].map(|text| run.verdict(text)),
        [Pass; 3]
    );
    assert_eq!(["`0 failed`", "does not contain LIMITS OK", "matches /^$/"].map(|text| run.verdict(text)), [Fail; 3]);
}

#[test]
fn output_with_a_gap_proves_only_what_is_in_it() {
    let run = Ran { omitted: 1, ..printed(FIVE_PASS) };

    assert_eq!(["passes", "contains passing"].map(|text| run.verdict(text)), [Pass; 2]);
    assert_eq!(
        ["0 failures", "0 errors", "≥ 5 tests", "does not contain TODO"].map(|text| run.verdict(text)),
        [Unknown; 4]
    );
}

#[test]
fn fewer_tests_than_the_base_fail() {
    let judgement =
        printed("4 passed in 0.1s").judged("0 failures, no fewer than base", Some(&printed("5 passed in 0.1s")));

    assert_eq!((judgement.verdict, judgement.reason.as_str()), (Fail, "4 is not at least the base's 5"));
    assert_eq!((judgement.shown.as_str(), judgement.shown_on_base.as_deref()), ("4 passed", Some("5 passed")));
}

#[test]
fn tests_may_fail_on_the_base_but_must_have_run() {
    let against = |base: Option<Ran>| printed("5 passed in 0.1s").judged("no fewer than base", base.as_ref()).verdict;

    assert_eq!(against(Some(printed("1 failed, 4 passed in 0.1s").exiting(1))), Pass);
    assert_eq!(against(Some(printed("1 error in 0.1s").exiting(2))), Unknown);
    assert_eq!(against(Some(printed("0").exiting(1))), Unknown);
    assert_eq!(against(None), Unknown);
}

#[test]
fn same_as_base_looks_past_timings_only() {
    let same = |now, before| printed(now).judged("same as base", Some(&printed(before))).verdict;

    assert_eq!([same("5 passed in 0.1s", "5 passed in 0.9s"), same("a\n", "a\n"), same(" 7", "7")], [Pass; 3]);
    assert_eq!([same("5 passed in 0.1s", "6 passed in 0.1s"), same("a\nb\n", "a\n"), same("7", "8")], [Fail; 3]);
}

#[test]
fn any_expectation_shows_its_value_on_the_base_and_keeps_its_verdict() {
    let timed_out = Ran { exit: proofboard_domain::checks::Exit::TimedOut { seconds: 1 }, ..printed("") };
    for (expectation, now, before, shown) in [
        ("0 failures", "0 failures", printed("3 failures").exiting(1), Some("3 failures")),
        ("≥ 50", "52", printed("48"), Some("48")),
        ("empty", "a", printed(""), Some("empty")),
        ("empty", "", printed("").exiting(2), Some("exit 2")),
        ("passes", "", printed("").exiting(1), Some("exit 1")),
        ("passes", "", timed_out, None),
    ] {
        let judgement = printed(now).judged(expectation, Some(&before));

        assert_eq!(judgement.shown_on_base.as_deref(), shown, "{expectation}");
        assert_eq!(judgement.verdict, printed(now).verdict(expectation), "{expectation}");
    }
}

#[test]
fn two_passing_logs_that_differ_only_in_timings_get_the_same_judgement() {
    let [quick, slow] = ["5 passed in 0.1s", "5 passed in 93.2s"].map(|log| printed(log).judged("0 failures", None));

    assert_eq!((quick.verdict, &quick), (Pass, &slow));
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn no_output_makes_a_crash_pass(output in "([0-9]{1,25}| |\n|\r|passed|failed|errors|İ|测试|[:/.,%-]|ms|in 0.1s){0,20}") {
        for expectation in ["empty", "0 failures", "0 errors", "≥ 0 tests", "p95 < 9 ms", "does not contain TODO"] {
            prop_assert_eq!(printed(&output).exiting(139).verdict(expectation), Fail);
        }
    }
}
