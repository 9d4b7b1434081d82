//! Expectations as people write them, and what each is read as.

use proptest::prelude::*;

use super::{Comparison::*, Condition::*, Quantity::*, *};

#[track_caller]
fn all_read_as(texts: &str, conditions: &[Condition]) {
    for text in texts.split(" | ") {
        assert_eq!(Expectation::parse(text).as_ref().map(Expectation::conditions), Ok(conditions), "{text}");
    }
}

fn named(subject: Option<&str>, unit: Option<&str>) -> Quantity {
    Named { subject: subject.map(Into::into), unit: unit.map(Into::into) }
}

#[test]
fn exit_statuses() {
    all_read_as(" | passes | Succeeds. | **green** | clean | exit 0 | exits with code `0` | must pass", &[Exits(0)]);
    all_read_as("passa | código de saída 0 | codigo de salida: 0 | pasa | 通过 | 退出码为 0 | 全部通过。", &[Exits(0)]);
    all_read_as("exit 3 | exit code = 3 | sai com 3 | 退出码3", &[Exits(3)]);
    all_read_as("fails | exit code != 0 | exits non-zero | falha | falla | 失败", &[Fails]);
}

#[test]
fn empty_output() {
    all_read_as("empty | no output | prints nothing | empty (tests/ untouched) | output is empty", &[Empty]);
    all_read_as("vazio | saída vazia | sin salida | vacio | 输出为空 | 无输出（未改动）", &[Empty]);
}

#[test]
fn no_failures_errors_or_warnings() {
    all_read_as(
        "0 failures | no failures | 0 failed | failures: 0 | all tests pass | zero failing tests",
        &[NoFailures],
    );
    all_read_as("0 falhas | nenhuma falha | 0 fallos | sin fallos | 0 个失败 | 无失败 | 失败数为0", &[NoFailures]);
    all_read_as("0 errors | sem erros | 0 errores | 0个错误", &[NoErrors]);
    all_read_as("passes without errors | passa sem erros", &[Exits(0), NoErrors]);
    all_read_as("no errors or warnings | 0 errors, 0 warnings", &[NoErrors, NoWarnings]);
}

#[test]
fn everyday_ways_to_ask_for_success() {
    all_read_as("runs green | must not fail | completes | builds successfully | exits zero | has to pass", &[Exits(0)]);
    all_read_as("continues to pass | passes as before | and verify that it passes", &[Exits(0)]);
    all_read_as("fica verde | não deve falhar | no falla | pasa correctamente | 构建成功 | 正常退出", &[Exits(0)]);
    all_read_as("completes without errors | termina sem erros | compila sin errores", &[Exits(0), NoErrors]);
    all_read_as("has 0 failures | all existing tests continue to pass | then all tests are green", &[NoFailures]);
    all_read_as("os testes existentes passam | las pruebas siguen pasando | 所有现有测试均通过", &[NoFailures]);
    all_read_as("produces no output | não mostra nada | no devuelve nada", &[Empty]);
    all_read_as("exits with a non-zero status", &[Fails]);
}

#[test]
fn what_the_output_contains_none_of_is_not_looked_for() {
    all_read_as("contains no errors | runs without errors", &[NoErrors]);
    all_read_as("output contains no `TODO`", &[Lacks("TODO".into())]);
    assert!(Expectation::parse("contains no secrets").is_err());
}

#[test]
fn counts_of_tests() {
    let at_least_48 = [Number(Passed, AtLeast, 48.0)];
    all_read_as("still ≥ 48 tests | >=48 tests | 48+ tests | 48 or more tests | tests stay at least 48", &at_least_48);
    all_read_as("no fewer than 48 passing tests | continua ≥ 48 testes | no mínimo 48 testes", &at_least_48);
    all_read_as("al menos 48 pruebas | no menos de 48 pruebas | 至少 48 个测试 | 测试数不少于48", &at_least_48);
    all_read_as("at least 1,200 tests | pelo menos 1.200 testes", &[Number(Passed, AtLeast, 1200.0)]);
    all_read_as("93 passed | all 93 tests pass | 93 个测试通过", &[Number(Passed, Exactly, 93.0)]);
}

#[test]
fn other_numbers() {
    all_read_as("= 3 | 3 | exactly 3 | prints 3.", &[Number(Unnamed, Exactly, 3.0)]);
    all_read_as(
        "< 200 ms | under 200ms | menos de 200 ms | 小于200ms",
        &[Number(named(None, Some("ms")), Below, 200.0)],
    );
    all_read_as("≤ 1,5 s | 1.5 s or less", &[Number(named(None, Some("s")), AtMost, 1.5)]);
    all_read_as("Coverage ≥ 80%", &[Number(named(Some("coverage"), Some("%")), AtLeast, 80.0)]);
    all_read_as("覆盖率不低于80%", &[Number(named(Some("覆盖率"), Some("%")), AtLeast, 80.0)]);
    all_read_as("0 broken links", &[Number(named(None, Some("broken links")), Exactly, 0.0)]);
}

#[test]
fn texts_and_patterns() {
    let limits_ok = [Contains("LIMITS OK".into())];
    all_read_as(
        r#""LIMITS OK" | `LIMITS OK` | prints “LIMITS OK” | contains LIMITS OK. | 包含「LIMITS OK」"#,
        &limits_ok,
    );
    all_read_as(r#""no new failures, and more""#, &[Contains("no new failures, and more".into())]);
    all_read_as("contains salt and pepper, exit 1", &[Contains("salt and pepper".into()), Exits(1)]);
    all_read_as("does not contain TODO | não contém `TODO` | no contiene TODO | 不包含 TODO", &[Lacks("TODO".into())]);
    all_read_as(r#"must not contain "a" or "b""#, &[Lacks("a".into()), Lacks("b".into())]);
    all_read_as(r"matches /^a{1,2}/b \(c$/i, exit 0", &[Matches(r"(?i)^a{1,2}/b \(c$".into()), Exits(0)]);
}

#[test]
fn comparisons_with_the_base() {
    all_read_as("same as base | igual à base | igual que la base | 与基线相同", &[SameAsBase]);
    all_read_as("no more warnings than the base", &[Base(Warnings, AtMost)]);
    all_read_as(
        "0 failures, no fewer than base | 0 failures and ≥ base | 0 falhas e não menos que a base | \
         0 fallos y no menos que la base | 0 失败，不少于基线",
        &[NoFailures, Base(Unnamed, AtLeast)],
    );
    assert!(Expectation::parse("0 failures, no fewer than base").unwrap().needs_base());
    assert!(!Expectation::parse("0 failures").unwrap().needs_base());
}

#[test]
fn no_issues_are_no_errors_no_warnings_and_no_count_of_issues() {
    let counted = Mismatches(r"(?i)\b[1-9]\d* (issue|problem)|(issue|problem)s?: *[1-9]".into());
    all_read_as("reports no issues | no problems found | sem problemas | 没有问题", &[NoErrors, NoWarnings, counted]);
}

#[test]
fn a_full_tally_is_that_many_passed_and_none_failed() {
    all_read_as(
        "12/12 pass | 12 of 12 tests pass | 12/12 passam | 12/12 通过",
        &[Number(Passed, Exactly, 12.0), NoFailures],
    );
    assert!(Expectation::parse("11/12 pass").is_err() && Expectation::parse("12/12 fail").is_err());
}

#[test]
fn a_further_sentence_explains_or_binds() {
    all_read_as("passes. This covers quoting | passa. Isso cobre aspas | 通过。这覆盖了引号", &[Exits(0)]);
    all_read_as("passes. This covers quoting. The output contains `OK`", &[Exits(0), Contains("OK".into())]);
    all_read_as("does not contain TODO. This covers the docs", &[Lacks("TODO".into())]);
    for more in [
        "This must print OK",
        "This covers pages that load in under 2 s",
        "This gives 0 warnings",
        "The page looks good",
    ] {
        assert!(Expectation::parse(&format!("passes. {more}")).is_err(), "{more}");
    }
}

#[test]
fn a_bound_in_parentheses_binds() {
    all_read_as("passes (≥ 48 tests) | passes with at least 48 tests", &[Exits(0), Number(Passed, AtLeast, 48.0)]);
    all_read_as("passes (48 tests) | passes (see `docs/`)", &[Exits(0)]);
}

#[test]
fn what_is_not_understood_is_refused() {
    let texts = "looks good | passes quickly | passes or fails | not empty | does not pass | no regressions | ... | \
                 (see below) | exit 300 | exit ≥ 2 | ≥ 2k | ≥ 1万 | 3 more than base | 10x faster | about 48 | \
                 0 failures except on Windows | ≥ N tests | stderr is empty | contains | \"\" | 不通过 | não passa | \
                 must not pass | tests do not pass | does not fail often | runs | new tests pass | \
                 produces `dist/app.js` | then `npm test` | and verify the `out` | \
                 passes (the slowest page loads in under 2 s)";
    for text in texts.split(" | ") {
        assert!(matches!(Expectation::parse(text), Err(Unjudgeable::NotUnderstood(_))), "{text}");
    }
}

#[test]
fn what_could_mean_two_things_is_refused() {
    assert_eq!(Expectation::parse("≥ 1.200"), Err(Unjudgeable::AmbiguousNumber("1.200".into())));
    for text in ["does not contain TODO or FIXME", "does not contain any secrets", r#"does not contain "a", "b""#] {
        assert!(matches!(Expectation::parse(text), Err(Unjudgeable::AmbiguousText(_))), "{text}");
    }
}

#[test]
fn no_new_failures() {
    all_read_as(
        "no new failures | 0 new failures | has no new test failures | sem novas falhas | sin fallos nuevos | 无新增失败",
        &[NoNewFailures],
    );
    all_read_as("passes (no new failures) | passes without new failures", &[Exits(0), NoNewFailures]);
    all_read_as("no new failures, no fewer than base", &[NoNewFailures, Base(Unnamed, AtLeast)]);
    for text in ["≤ 2 new failures", "passes (no new failures on Linux)"] {
        assert!(matches!(Expectation::parse(text), Err(Unjudgeable::NotUnderstood(_))), "{text}");
    }
}

#[test]
fn fails_without_the_change() {
    all_read_as(
        "fails without the change | must fail without the fix | falha sem a mudança | falla sin el cambio | 没有改动时失败",
        &[FailsWithoutChange],
    );
    all_read_as(
        "passes, and fails without the change | passes (fails without the change)",
        &[Exits(0), FailsWithoutChange],
    );
    for text in ["fails (before the fix)", "fails on main", "fails, fails without the change"] {
        assert_eq!(Expectation::parse(text), Err(Unjudgeable::AmbiguousFailure), "{text}");
    }
}

#[test]
fn one_criterion_has_one_run_on_the_base() {
    for other in ["no new failures", "no fewer than base", "same as base"] {
        assert_eq!(Expectation::parse(&format!("fails without the change, {other}")), Err(Unjudgeable::TwoBases));
    }
}

#[test]
fn a_description_says_what_is_implied() {
    let describe = |text| Expectation::parse(text).unwrap().describe();

    assert_eq!(describe("≥ 48 tests"), "the number of tests passed is at least 48 and the command succeeds");
    assert_eq!(describe("exit 2, `usage`"), "the exit status is 2 and the output contains “usage”");
}

proptest! {
    #[test]
    fn an_unknown_word_is_never_read_as_a_pass(text in "(passes|exit|0|no|≥|and|, | |\\(|\\)|个|测试|é|1\\.|/){0,8}") {
        let read = Expectation::parse(&format!("zzz {text}"));

        prop_assert!(read.is_err() || read.unwrap().conditions() != [Exits(0)]);
    }
}
