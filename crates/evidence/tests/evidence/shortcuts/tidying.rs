//! Edits of existing tests that take nothing from them.

use super::{Change, NOTHING};

#[test]
fn inline_tests_that_move_out_of_the_crate_may_name_it() {
    let (code, test) = ("pub fn size(n: u8) -> u8 { n }\n", "#[test]\nfn small() { assert_eq!(size(5), 5); }\n");
    let moved = |test: &str| {
        let inline =
            format!("{code}#[cfg(test)]\nmod tests {{\n#[test]\nfn small() {{ assert_eq!(size(5), 5); }}\n}}\n");
        Change::default().edit("src/lib.rs", &inline, code).add("tests/size.rs", test)
    };

    moved(&test.replace("size(", "shop::size(")).raises(NOTHING);
    moved(&test.replace("5)", "6)")).raises(["assertion-changed"]);
}

#[test]
fn the_type_of_a_limit_is_no_mere_qualifier() {
    let test = "#[test]\nfn most() { assert_eq!(most(), u16::MAX.into()); }\n";

    Change::default().edit("tests/most.rs", test, &test.replace("u16", "u8")).raises(["assertion-changed"]);
}

#[test]
fn a_result_that_is_drawn_out_into_a_variable_passes_the_guard() {
    let edit = |body| {
        let before = "def test_size():\n    assert size(5) == '5 B'\n";
        Change::default().edit("test_size.py", before, &format!("def test_size():\n{body}"))
    };

    edit("    got = size(5)\n    assert got == '5 B'\n").raises(["assertion-changed"]);
    edit("    got = '5 B'\n    assert got == '5 B'\n").raises(["assertion-changed!"]);
}
