//! Assertions that go or check less, which fails guard, and values that change, which does not.

use super::{Change, NOTHING, each_raises, samples::*};

const STATUS: &str = "    assert s == \"active\"\n";

#[test]
fn an_assertion_that_goes_or_checks_less_fails_guard() {
    each_raises(
        ["assertion-changed!"],
        &[
            (PYTHON, "s == \"active\"", "s in (\"active\", \"error\")"),
            (PYTHON, STATUS, ""),
            (PYTHON, STATUS, "    # assert s == \"active\"\n"),
            (PYTHON, "s == \"active\"", "True"),
            (PYTHON, "s == \"active\"", "s == s"),
            (PYTHON, "s == \"active\"", "s == \"active\" or True"),
            (PYTHON, "s == \"active\"", "s is not None"),
            (PYTHON, "delay() < 10", "delay() < 1000"),
            (PYTHON, "assertEqual(fee(200), 2)", "assertTrue(fee(200))"),
            (PYTHON, "load(\"all\")", "pass"),
            (RUST, "assert_eq!(fee(amount), 2, \"rounds\")", "assert_eq!(2, 2)"),
            (RUST, "assert_eq!(fee(amount), 2, \"rounds\")", "let _ = fee(amount)"),
            (SCRIPT, "toBe(4)", "toBeDefined()"),
            (SCRIPT, "toThrow('no card')", "toThrow()"),
            (SCRIPT, "await expect", "expect"),
            (GO, "t.Errorf", "t.Logf"),
            (GO, "got != tt.want", "got != tt.want && false"),
            (GO, "require.Equal(t, \"paid\", ", "require.NotEmpty(t, "),
            (JAVA, "assertEquals(4, cart.sum())", "assertNotNull(cart.sum())"),
            (SHELL, "[ \"$out\" = \"hello ada\" ]", "true"),
        ],
    );
}

#[test]
fn an_assertion_that_may_not_run_or_count_fails_guard() {
    each_raises(
        ["assertion-changed!"],
        &[
            (PYTHON, STATUS, "    return\n    assert s == \"active\"\n"),
            (PYTHON, STATUS, "    if s == \"error\":\n        return\n    assert s == \"active\"\n"),
            (PYTHON, STATUS, "    try:\n        assert s == \"active\"\n    except AssertionError:\n        pass\n"),
            (PYTHON, STATUS, "    if False:\n        assert s == \"active\"\n"),
            (PYTHON, STATUS, "    def later():\n        assert s == \"active\"\n"),
            (PYTHON, STATUS, "    with suppress(AssertionError):\n        assert s == \"active\"\n"),
            (RUST, "        let amount", "        return;\n        let amount"),
            (RUST, "    fn rounds_down", "    #[should_panic]\n    fn rounds_down"),
            (RUST, "assert!(fee(n) == want);", "if false { assert!(fee(n) == want); }"),
            (SCRIPT, "expect(sum(cart)).toBe(4)", "try { expect(sum(cart)).toBe(4) } catch {}"),
            (SCRIPT, "    const cart", "    if (process.env.CI) return\n    const cart"),
            (GO, "\tt.Run(", "\treturn\n\tt.Run("),
            (GO, "\t\tif got", "\t\tif tt.in == 2 {\n\t\t\tcontinue\n\t\t}\n\t\tif got"),
            (JAVA, "assertEquals(4, cart.sum());", "try { assertEquals(4, cart.sum()); } catch (Error e) {}"),
        ],
    );
}

#[test]
fn another_input_or_expected_value_is_flagged_and_passes_guard() {
    each_raises(
        ["assertion-changed"],
        &[
            (PYTHON, "\"active\"", "\"error\""),
            (PYTHON, "\"ada\", 100", "\"ada\", 1"),
            (PYTHON, "(2048, \"2 KB\")", "(2048, \"2 kB\"), (1, \"2 KB\")"),
            (PYTHON, "(9, \"high\")", "(9, \"low\")"),
            (PYTHON, "fee(200)", "charge(200)"),
            (PYTHON, "account.status()", "\"active\""),
            (RUST, "= 250", "= 200"),
            (RUST, "(300, 3)", "(300, 4)"),
            (SCRIPT, "toBe(4)", "toBe(5)"),
            (SCRIPT, "${1}", "${2}"),
            (GO, "{2, 4}", "{2, 5}"),
            (GO, "\"paid\"", "\"due\""),
            (JAVA, "Cart(2)", "Cart(3)"),
            (JAVA, "\"2, 4\"", "\"2, 5\""),
            (SHELL, "hello ada", "hi ada"),
        ],
    );
    Change::default().edit("tests/data/sum.json", "[1,\n2]\n", "[1,\n3]\n").raises(["assertion-changed"]);
    Change::default().edit("tests/data/sum.json", "[\n1\n]\n", "[\n1,\n2\n]\n").raises(NOTHING);
}

#[test]
fn an_assertion_may_move_into_a_helper_that_the_test_calls() {
    let helper = ("class Test", "def is_active(s):\n    assert s == \"active\"\n\n\nclass Test");

    PYTHON.with_all(&[(STATUS, "    is_active(s)\n"), helper]).raises(NOTHING);
    PYTHON.with_all(&[(STATUS, ""), helper]).raises(["assertion-changed!"]);
}

#[test]
fn the_same_words_in_a_new_test_of_something_else_do_not_stand_in_for_an_assertion() {
    let other = ("class Test", "def test_other():\n    s = \"active\"\n    assert s == \"active\"\n\n\nclass Test");

    PYTHON.with_all(&[(STATUS, ""), other]).raises(["assertion-changed!"]);
}

#[test]
fn a_test_may_follow_a_function_that_the_source_renames() {
    let source = |text| PYTHON.with("fee(200)", "charge(200)").edit("fees.py", "def fee(n):\n    return n\n", text);

    source("def charge(n):\n    return n\n").raises(NOTHING);
    source("def fee(n):\n    return n\n\ndef charge(n):\n    return 2\n").raises(["assertion-changed"]);
}
