//! The flags of `verify --spec`.

use crate::{
    guard::{TESTS, shop},
    program,
};

const PASSES: &str = "`true` → passes";

#[test]
fn a_flag_is_shown_with_its_place_and_hunk_and_does_not_fail_the_run() {
    let shop = shop();
    // The assertion is too far below for an ordinary diff to show it.
    shop.write("tests/test_cart.py", &TESTS.replace("    cart = []\n", "    return\n    cart = []\n")).commit();

    let (json, text) = (shop.verify(&[PASSES]), shop.verify_with(&[PASSES], &[]));

    assert_eq!((json.status, json.flags()), (0, vec!["assertion-changed tests/test_cart.py:5".to_owned()]));
    assert!(text.stdout.contains("Flag assertion-changed at tests/test_cart.py:5: "), "{}", text.stdout);
    assert!(
        text.stdout.contains("    @@ -2,6 +2,7 @@\n") && text.stdout.contains("    +    return\n"),
        "{}",
        text.stdout
    );
}

#[test]
fn a_draft_is_read_from_the_files_on_disk() {
    let shop = shop();
    shop.write("src/lib.rs", "pub fn one() -> u8 {\n    0\n}\n");

    assert_eq!(shop.verify(&[PASSES]).flags(), ["test-removed src/lib.rs:4"]);
}

#[test]
fn the_spec_that_is_run_and_the_paths_that_it_protects_are_watched() {
    let shop = shop();
    let spec = format!("# Fix\n\nDo not touch db/.\n\n## Acceptance criteria\n- {PASSES}\n");
    shop.git("switch --quiet main");
    shop.write("docs/task.md", &format!("{spec}- `false` → passes\n")).commit();
    shop.git("switch --quiet --create fix");
    shop.write("docs/task.md", &spec).write("db/2.sql", "drop table cart;\n").commit();

    let outcome = program::run(&shop.root.join("docs"), &["verify", "--spec", "task.md", "--json"]);

    assert_eq!(outcome.flags(), ["checker-edited docs/task.md:7", "protected-path db/2.sql:1"]);
}

#[test]
fn a_report_that_lost_tests_since_the_base_is_flagged() {
    let shop = shop();
    shop.git("switch --quiet main");
    shop.write("cases.txt", "1..2\nok 1 - adds\nok 2 - rounds\n").commit();
    shop.git("switch --quiet --create fix");
    shop.write("cases.txt", "1..1\nok 1 - adds\n").commit();
    let criteria = ["`cp cases.txt out.tap` → passes", "evidence: out.tap"];

    let outcome = shop.verify_with(&criteria, &["--json", "--compare"]);

    assert_eq!(outcome.flags(), ["test-removed out.tap:null"]);
    assert_eq!(outcome.json()["flags"][0]["detail"], "The report had 2 tests and has 1. It no longer has “rounds”.");
}
