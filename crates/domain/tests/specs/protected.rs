//! Which paths a spec's prose protects.

use proofboard_domain::spec::Spec;

fn protected(sections: &str) -> Vec<String> {
    Spec::parse(&format!("# Fix the cart\n\n{sections}\n")).contract.protected
}

#[test]
fn files_folders_and_globs_are_protected_in_each_language() {
    let english =
        "## Constraints\n- Do not touch migrations/, `src/api` or `**/*.sql`.\n- Cargo.lock must not be changed.";
    assert_eq!(protected(english), ["migrations/", "src/api", "**/*.sql", "Cargo.lock"]);
    for sentence in ["Não altere `db/`.", "No modifiques db/.", "不要修改 `db/`。", "Leave db/ untouched."] {
        assert_eq!(protected(sentence), ["db/"], "{sentence}");
    }
}

#[test]
fn a_list_is_protected_by_its_heading() {
    let lists = "## Do not touch\n- `db/`\n- `Makefile`\n- db/\n\n## Allowed files\n- `src/cart.py`";

    assert_eq!(protected(lists), ["db/", "Makefile"]);
}

#[test]
fn a_file_that_the_work_may_edit_is_not_protected() {
    assert_eq!(protected("Fix src/cart.py without changing src/tax.py."), ["src/tax.py"]);
    for sentence in [
        "Fix src/cart.py without changing the totals.",
        "Do not change the behaviour of src/cart.py.",
        "Do not modify the existing tests in tests/.",
        "Do not touch anything outside src/.",
        "```\nDo not touch db/.\n```",
    ] {
        assert_eq!(protected(sentence), [""; 0], "{sentence}");
    }
}
