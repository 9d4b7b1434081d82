//! The reader decides what is run, so a command has to come out as its author meant it.

use proofboard_domain::spec::Spec;

use crate::{criteria, with_criteria};

fn command(criterion: &str) -> Option<String> {
    Spec::parse(&with_criteria(criterion)).contract.criteria.remove(0).command
}

#[test]
fn a_command_in_backticks_is_kept_byte_for_byte() {
    for written in [
        r#"grep -rn "a -> b" src/*.rs | wc -l"#,
        "node -e '[1].map(x => x * 2 * 3)'",
        r"grep -E '\bfoo\|bar\\' a_b_c __init__.py",
        r#"test "$(echo 'a  b')" = "→""#,
        "grep '<!-- x -->' index.html && ./check &>/dev/null",
        r"find . -name '*.tmp' -exec rm {} \;",
        "true",
        "X=1 my-tool",
    ] {
        assert_eq!(command(&format!("1. functionality `{written}` → passes")).as_deref(), Some(written));
    }
    assert_eq!(command("1. limit do not touch tests `frozen check` → empty").as_deref(), Some("frozen check"));
    assert_eq!(command("1. limit `` echo `date` | grep 2 `` → passes").as_deref(), Some("echo `date` | grep 2"));
}

#[test]
fn without_backticks_the_command_ends_at_the_arrow_outside_its_quotes() {
    for (written, read) in [
        ("functionality grep -c 'a -> b' src/*.rs -> 2", "grep -c 'a -> b' src/*.rs → 2"),
        (r#"functionality node -e "f(x => x)" => passes"#, r#"node -e "f(x => x)" → passes"#),
        ("Regression: ./check_all_*.sh → `ALL OK`", "./check_all_*.sh → `ALL OK`"),
        ("bun test passes", "bun test → passes"),
    ] {
        assert_eq!(criteria(&with_criteria(&format!("- {written}"))), [read]);
    }
}

#[test]
fn paths_renames_and_sentences_are_no_commands() {
    for prose in [
        "`old_name` → `new_name` everywhere",
        "`src/main.rs` has no `unwrap`",
        "make sure that the page loads",
        "go to the cart → see the total",
        "manual: run `npm start` and look at the page",
        "Do not run `git push`",
        "The output contains `npm test`",
        "`GET /health` → 200",
        "Function `parse` returns an error",
    ] {
        assert_eq!(command(&format!("- {prose}")), None, "{prose}");
    }
}

#[test]
fn one_line_may_hold_several_commands() {
    let shared = with_criteria("- `cargo fmt --check`, `cargo clippy` and `cargo test` pass.");
    assert_eq!(criteria(&shared), ["cargo fmt --check → pass", "cargo clippy → pass", "cargo test → pass"]);

    let each_its_own = with_criteria("- `npm test` → 0 failures; `git diff tests/` → empty");
    assert_eq!(criteria(&each_its_own), ["npm test → 0 failures", "git diff tests/ → empty"]);
}

#[test]
fn a_remark_is_not_taken_for_a_folder() {
    let spec = Spec::parse(&with_criteria("- `npm test` → passes (in parallel)\n- `npm test` (in web) → passes"));
    let folders: Vec<_> = spec.contract.criteria.iter().map(|criterion| criterion.folder.as_deref()).collect();

    assert_eq!(folders, [None, Some("web")]);
    assert_eq!(spec.contract.criteria[1].expectation, "passes");
}

#[test]
fn what_stands_before_a_command_is_never_dropped_for_exit_status_0() {
    for (written, read) in [
        ("All tests pass (`cargo test`) ✅", "cargo test"),
        ("Coverage ≥ 80%: `npm run coverage`", "npm run coverage → Coverage ≥ 80%"),
        ("No matches: `grep -r old src/`", "grep -r old src/ → No matches"),
        ("Without the fix, `npm test` fails", "npm test → Without the fix, `npm test` fails"),
    ] {
        assert_eq!(criteria(&with_criteria(&format!("- {written}"))), [read]);
    }
}

#[test]
fn a_program_alone_or_a_fence_under_a_label_is_a_command() {
    let text = with_criteria("- `make` succeeds\n- `tsc`\n- regression\n  ```sh\n  npm test\n  ```\n  → 0 failures");

    assert_eq!(criteria(&text), ["make → succeeds", "tsc", "npm test → 0 failures"]);
}

#[test]
fn a_sentence_may_give_each_command_its_own_verdict() {
    let text = "Done when `cargo test csv` passes, `cargo test` still passes, and `git diff tests/` is empty.";

    assert_eq!(criteria(text), ["cargo test csv → passes", "cargo test → still passes", "git diff tests/ → is empty"]);
}

#[test]
fn a_scenario_that_runs_a_command_expects_what_follows_its_then() {
    let text = with_criteria("- Given the index is built\n- When running `cargo test sku`\n- Then all tests pass");

    assert_eq!(criteria(&text), ["cargo test sku → Then all tests pass"]);
}

#[test]
fn prose_that_starts_with_the_name_of_a_program_is_no_command() {
    for prose in ["jest 覆盖新的分支", "`task list shows newest first` → moved to the other file"] {
        assert_eq!(command(&format!("- {prose}")), None, "{prose}");
    }
}

#[test]
fn a_powershell_fence_gives_the_lines_that_bash_can_run() {
    let text = with_criteria("```powershell\n$env:CI = 1\nnpm test\n```");

    assert_eq!(criteria(&text), ["npm test"]);
}

#[test]
fn the_report_of_a_run_is_no_command() {
    for report in ["vitest 630/630", "`vitest 630/630`", "cargo test 44/45", "pytest 93 passed", "eslint 0 errors"] {
        assert_eq!(command(&format!("| Area | Proof |\n|-|-|\n| Search | {report} |")), None, "{report}");
    }
    assert_eq!(command("- vitest --shard 1/3").as_deref(), Some("vitest --shard 1/3"));
}

#[test]
fn untouched_before_a_diff_means_empty() {
    for claim in ["Tests untouched", "Tests are unchanged", "No changes to the tests", "Testes intocados"] {
        let text = with_criteria(&format!("- {claim} (`git diff --stat tests/`)"));

        assert_eq!(criteria(&text), ["git diff --stat tests/ → empty"], "{claim}");
    }
    for claim in ["Tests updated", "Tests untouched except the new one"] {
        assert!(!criteria(&with_criteria(&format!("- {claim} (`git diff tests/`)")))[0].ends_with("empty"), "{claim}");
    }
}
