//! Criteria in tables, fences, front matter and scenarios.

use proofboard_domain::{contract::Class, lint::lint, spec::Spec};

use crate::{codes, criteria, with_criteria};

#[test]
fn a_fence_holds_no_headings_and_an_example_satisfies_no_rule() {
    let text = with_criteria(
        "```bash\n# run it\ncargo test search\n```\n\n```\n## Regression\n- regression `npm test` → 0 failures\n\
         npm test\n```",
    );

    assert_eq!(criteria(&text), ["cargo test search"]);
    assert!(codes(&text).contains(&"missing-regression"));
}

#[test]
fn a_table_has_a_criterion_in_each_row() {
    let text = with_criteria(
        "| # | Class | Command | Expected |\n| - | - | - | - |\n\
         | 1 | limit | `git diff --numstat tests/ \\| awk '$2 > 0'` | empty |\n\
         | 2 | Regression | `ls tests | wc -l` | ≥ 48 |\n\
         | 3 | | npm run bench | < 200 ms |\n\
         | 4 | manual | Open the page | It fits a phone |",
    );

    assert_eq!(
        criteria(&text),
        [
            "git diff --numstat tests/ | awk '$2 > 0' → empty",
            "ls tests | wc -l → ≥ 48",
            "npm run bench → < 200 ms",
            "manual: manual · Open the page · It fits a phone",
        ]
    );
    assert!(lint(&text).ready);
}

#[test]
fn a_fence_has_a_criterion_on_each_line_and_expectations_in_its_comments() {
    let text = with_criteria(
        "```sh\n# regression\nnpm test # expect: 0 failures\ngrep -c '#' a.txt \\\n  b.txt\n# → 2\n\
         npm run build  # takes a minute\ncd web\nnpm run e2e\n```\nExpected: 3 passed",
    );

    assert_eq!(
        criteria(&text),
        ["npm test → 0 failures", "grep -c '#' a.txt b.txt → 2", "npm run build", "cd web && npm run e2e → 3 passed"]
    );
    assert_eq!(Spec::parse(&text).contract.criteria[0].classes, [Class::Regression]);
}

#[test]
fn a_script_stays_whole_and_a_transcript_gives_only_its_commands() {
    let script = "for page in *.html; do\n  tidy -q \"$page\"\ndone";

    assert_eq!(criteria(&with_criteria(&format!("```bash\n{script}\n```"))), [script]);
    assert_eq!(criteria(&with_criteria("```console\n$ make check\ngo test ./...\nok\n```")), ["make check"]);
}

#[test]
fn front_matter_may_hold_the_title_and_the_command() {
    let text = "---\ntitle: 'It''s faster'\ngoal: Search is faster\ntest_command: \"pytest -k \\\"a or b\\\"\"\n\
        verify: true\n---\n";

    let spec = Spec::parse(text);

    assert_eq!((spec.title.as_deref(), spec.outcome.as_deref()), (Some("It's faster"), Some("Search is faster")));
    assert_eq!(criteria(text), [r#"pytest -k "a or b""#]);
}

#[test]
fn the_steps_of_a_scenario_are_one_criterion() {
    let text =
        "#### Scenario: Empty cart\n- **WHEN** the cart is empty\n- **THEN** checkout is off\n- **AND** it says why";

    assert_eq!(criteria(text).len(), 1);
}

#[test]
fn setup_may_be_a_list_a_fence_or_bare_lines() {
    for lines in [
        "- `python -m venv .venv`\n- `. .venv/bin/activate`",
        "```sh\npython -m venv .venv\n. .venv/bin/activate\n```",
        "python -m venv .venv\n. .venv/bin/activate",
    ] {
        let contract = Spec::parse(&format!("## Setup\n{lines}\n")).contract;

        assert_eq!(contract.setup, ["python -m venv .venv", ". .venv/bin/activate"]);
        assert_eq!(contract.criteria, []);
    }
}
