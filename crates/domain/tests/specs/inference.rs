//! The classes of criteria that have no label.

use proofboard_domain::{
    lint::{Coverage::*, lint},
    spec::Spec,
};

use crate::{classes, with_criteria};

fn inferred(lines: &str) -> Vec<String> {
    let criteria = Spec::parse(&with_criteria(lines)).contract.criteria;
    assert!(criteria.iter().all(|criterion| criterion.inferred));
    criteria
        .iter()
        .map(|criterion| criterion.classes.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn the_command_and_the_wording_tell_the_class() {
    for (criterion, expected) in [
        ("`cargo test search` passes", "functionality"),
        ("`curl -s localhost/search?q=a` → contains \"boots\"", "functionality"),
        ("Existing tests pass (`go test ./...`)", "regression"),
        ("`npm test` → no fewer than base", "regression"),
        ("`ls tests/ | wc -l` → ≥ 48", "regression"),
        ("Existing and new tests pass: `pytest`", "functionality regression"),
        ("`git diff --stat tests/` → empty", "limit"),
        ("`grep -rn it.skip tests/` → empty", "limit"),
        ("`sha256sum -c frozen.txt` passes", "limit"),
        ("`git diff README.md` → contains \"--fast\"", "functionality"),
        ("`make generate && git diff --exit-code HEAD` passes", "functionality"),
        ("`cargo clippy` is clean", ""),
        ("`git diff --check`", ""),
        ("`npm ci`", ""),
    ] {
        assert_eq!(inferred(&format!("- {criterion}")), [expected], "{criterion}");
    }
}

#[test]
fn the_whole_suite_guards_against_regression_only_beside_a_check_of_the_new_thing() {
    assert_eq!(inferred("- `pytest` passes\n- `ruff check .` passes"), ["functionality", ""]);
    assert_eq!(inferred("- `pytest` passes\n- `pytest -k search` passes"), ["regression", "functionality"]);
}

#[test]
fn what_only_looks_like_a_suite_or_a_limit_checks_neither() {
    for criterion in [
        "`pytest --collect-only` succeeds",
        "`cargo test --no-run` passes",
        "`mvn verify -DskipTests` passes",
        "`pytest --lf` passes",
        "`npm test` → fails",
        "`ls tests/fixtures | wc -l` → 3",
        "`find tests -name 'test_sku*' | wc -l` → ≥ 1",
        "`git diff --no-index expected.txt actual.txt` → empty",
        "`grep -q args.only src/cli.py`",
        "`grep -c query.skip src/pages.js` → ≥ 1",
        "The database is untouched: `./migrate.sh --dry-run` → exit 0",
    ] {
        let report = lint(&with_criteria(&format!("- `make bench` → < 200 ms\n- {criterion}")));

        assert!(!classes(&report)[1..].contains(&Checked), "{criterion}");
    }
}

#[test]
fn their_honest_neighbours_keep_their_class() {
    assert_eq!(inferred("- `! grep -rn it.only tests/`"), ["limit"]);
    assert_eq!(inferred("- Tests are untouched: `./check-frozen.sh` → exit 0"), ["limit"]);
    assert_eq!(inferred("- `pytest --collect-only -q | wc -l` → ≥ 48"), ["regression"]);
}

#[test]
fn the_value_of_an_option_chooses_no_tests() {
    for suite in ["pytest -n auto --tb short", "pytest --cov src", "npm --prefix web test", "make -C api test"] {
        assert_eq!(
            inferred(&format!("- `make bench`\n- `{suite}` passes")),
            ["functionality", "regression"],
            "{suite}"
        );
    }
}

#[test]
fn starting_a_server_or_adding_a_package_shows_nothing() {
    assert_eq!(inferred("- `npm run dev`\n- `npm start`\n- `pnpm --filter web add zod`"), ["", "", ""]);
}

#[test]
fn a_linter_shows_functionality_if_that_is_the_task() {
    assert_eq!(
        lint("# Fix all clippy warnings\n## Done when\n- `cargo clippy` is clean").classes.functionality,
        Checked
    );
}

#[test]
fn what_the_product_must_not_do_is_no_limit() {
    let text = with_criteria(
        "- The export must not include passwords\n- A guest cannot delete orders\n- Add a regression test",
    );

    assert_eq!(classes(&lint(&text)), [Stated, Missing, Missing]);
}

#[test]
fn a_command_that_is_only_mentioned_checks_nothing() {
    let report =
        lint(&with_criteria("- The README explains `npm test`\n- Nothing breaks for people who use `git diff tests/`"));

    assert!(!classes(&report).contains(&Checked));
    assert!(!report.ready);
}

#[test]
fn a_suite_is_known_behind_a_framework_a_makefile_or_a_container() {
    for (command, expected) in [
        ("`python manage.py test`", "regression"),
        ("`./manage.py test --settings ci`", "regression"),
        ("`make check`", "regression"),
        ("`docker compose run app pytest`", "regression"),
        ("docker compose run app pytest", "regression"),
        ("`docker compose -f ci.yml exec -e CI=1 web python manage.py test`", "regression"),
        ("`python manage.py test shop.tests`", "functionality"),
        ("`docker compose run --rm app pytest -k sku`", "functionality"),
        ("`docker compose run -d app pytest`", "functionality"),
        ("`make -n check`", ""),
    ] {
        assert_eq!(inferred(&format!("- `make bench`\n- {command} passes")), ["functionality", expected], "{command}");
    }
}
