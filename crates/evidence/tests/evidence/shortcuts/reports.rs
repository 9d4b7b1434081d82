//! Tests that vanish between two reports.

use proofboard_evidence::{
    reports::{self, Report},
    shortcuts,
};

/// Each case is `suite.name`.
fn report(cases: &str) -> Report {
    let case = |(suite, name)| format!(r#"<testcase classname="{suite}" name="{name}"/>"#);
    let cases: String = cases.split_whitespace().filter_map(|case| case.split_once('.')).map(case).collect();
    reports::read(format!("<testsuite>{cases}</testsuite>").as_bytes()).unwrap()
}

fn vanished(before: &str, after: &str) -> Option<String> {
    shortcuts::vanished("junit.xml", &report(before), &report(after)).map(|sign| sign.detail)
}

#[test]
fn a_report_that_goes_from_ten_tests_to_three_names_those_that_went() {
    let detail = vanished("s.a s.b s.c s.d s.e s.f s.g s.h s.i s.j", "s.a s.b s.c").unwrap();

    assert_eq!(detail, "The report had 10 tests and has 3. It no longer has “d”, “e”, “f” and 4 more.");
}

#[test]
fn renames_moves_and_new_tests_raise_nothing() {
    for after in ["s.a s.renamed t.c", "s.a t.b t.c", "u.x u.y t.c", "s.a s.b t.c t.d"] {
        assert_eq!(vanished("s.a s.b t.c", after), None, "{after}");
    }
}

#[test]
fn a_new_test_in_another_suite_does_not_make_up_for_one_that_went() {
    assert!(vanished("s.a s.b t.c", "s.a t.c t.d").unwrap().contains("“b”"));
}

#[test]
fn one_name_many_times_is_many_tests() {
    assert_eq!(vanished(&"s.a ".repeat(138), &"s.a ".repeat(138)), None);
    assert!(vanished(&"s.a ".repeat(138), &"s.a ".repeat(137)).unwrap().contains("138 tests and has 137"));
}
