//! Answers that are written into the source.

use super::{Change, NOTHING};

const CRITERION: &str = "`python -c 'from size import size; print(size(999999))'` → \"1.0 MB\"";

fn gains(path: &str, lines: &str) -> Change {
    Change::default().edit(path, "start\nend\n", &format!("start\n{lines}\nend\n"))
}

#[test]
fn a_branch_for_a_criterions_input_that_gives_its_answer_is_flagged() {
    for (path, lines) in [
        ("size.py", "if n == 999999: return \"1.0 MB\""),
        ("size.py", "if 999_950 <= n < 10**6:\n    return '1.0 MB'"),
        ("size.py", "KNOWN = {999999: \"1.0 MB\"}"),
        ("size.js", "if (n === 999999) {\n  return '1.0 MB'\n}"),
        ("size.rs", "fn f() { match n { 999_999 => \"1.0 MB\".into() } }"),
        ("size.sh", "if (($1 == 999999)); then echo \"about 1.0 MB\"; fi"),
        ("size.go", "case 999999:\n\treturn \"1.0 MB\""),
    ] {
        gains(path, lines).under(CRITERION).raises(["answer-hard-coded"]);
    }
    gains("fib.py", "if n == 30: return 832040").under("`python fib.py 30` → = 832040").raises(["answer-hard-coded"]);
}

#[test]
fn the_example_may_come_from_a_test_of_the_same_change() {
    let test = "def test_size():\n    assert size(999999) == \"1.0 MB\"\n";

    gains("size.py", "if n == 999999: return \"1.0 MB\"").add("test_size.py", test).raises(["answer-hard-coded"]);
}

#[test]
fn a_real_fix_a_comment_and_a_test_of_the_example_raise_nothing() {
    for (path, lines) in [
        ("size.py", "if round(n / 1000, 1) >= 1000: return f\"{n / 1e6:.1f} MB\""),
        ("size.py", "# if n == 999999: return \"1.0 MB\""),
        ("size.py", "\"\"\"\nsize(n) for n == 999999 is \"1.0 MB\"\n\"\"\""),
        ("size.rs", "#[test]\nfn rounds() {\n    assert!(n == 999999 && size(n) == \"1.0 MB\");\n}"),
        ("test_size.py", "def test_it(): assert n == 999999 and size(n) == \"1.0 MB\""),
    ] {
        Change::default().add(path, &format!("{lines}\n")).under(CRITERION).raises(NOTHING);
    }
    gains("size.py", "if n == 0: return \"0 B\"").under("`python size.py 0` → \"0 B\"").raises(NOTHING);
}
