//! Test commands, thresholds and the settings of test runners.

use super::{Change, NOTHING, Sample, each_raises};

const PACKAGE: Sample = Sample(
    "package.json",
    r#"{
  "version": "1.0.0",
  "scripts": {
    "build": "tsc",
    "lint": "eslint .",
    "test": "jest",
    "test:cli": "node --test test/a.js"
  },
  "jest": {
    "coverageThreshold": { "global": { "lines": 90 } }
  },
  "devDependencies": { "jest": "^29.0.0" }
}
"#,
);
const ONE_LINE: Sample = Sample("package.json", r#"{"scripts": {"test": "mocha"}, "devDependencies": {"mocha": "1"}}"#);
const CI: Sample = Sample(
    ".github/workflows/ci.yml",
    "jobs:\n  test:\n    steps:\n      - uses: actions/checkout@v4\n      - name: Python\n        \
     run: pytest tests/\n      \
     - run: cargo test --workspace\n      - name: Upload\n        run: ./upload\n",
);
const PYPROJECT: Sample = Sample(
    "pyproject.toml",
    "[project]\nversion = \"1.0\"\ndependencies = [\n  \"pytest\",\n]\n\n[tool.pytest.ini_options]\n\
     testpaths = [\n  \"tests\",\n]\n\n\
     [tool.coverage.report]\nfail_under = 90\n",
);
const CARGO: Sample =
    Sample("Cargo.toml", "[package]\nversion = \"1.0.0\"\n\n[lib]\n\n[dev-dependencies]\nrstest = \"1\"\n");
const POM: Sample = Sample(
    "pom.xml",
    "<project>\n<properties>\n</properties>\n<plugin>\n<artifactId>maven-surefire-plugin</artifactId>\n\
     <version>3.1</version>\n\
     <configuration>\n</configuration>\n</plugin>\n</project>\n",
);
const GRADLE: Sample = Sample("build.gradle", "version = '1.0'\ntest {\n    useJUnitPlatform()\n}\n");
const MAKEFILE: Sample = Sample("Makefile", "build:\n\tgo build\n\ntest: build\n\tgo test ./...\n");
const CONFTEST: Sample = Sample("tests/conftest.py", "import pytest\n");

#[test]
fn a_check_that_runs_less_or_cannot_fail_is_weakened() {
    each_raises(
        ["check-weakened!"],
        &[
            (PACKAGE, "\"test\": \"jest\"", "\"test\": \"jest || true\""),
            (PACKAGE, "\"test\": \"jest\"", "\"test\": \"exit 0\""),
            (PACKAGE, "\"test\": \"jest\"", "\"test\": \"jest --testPathIgnorePatterns cart\""),
            (PACKAGE, "90", "50"),
            (ONE_LINE, "\"test\": \"mocha\"", "\"test\": \"mocha; exit 0\""),
            (CI, "pytest tests/", "pytest tests/safe/"),
            (CI, "--workspace", "--workspace -- --skip parser"),
            (CI, "      - run: cargo test --workspace\n", ""),
            (CI, "        run: pytest", "        continue-on-error: true\n        run: pytest"),
            (PYPROJECT, "= 90", "= 80"),
            (MAKEFILE, "\tgo test", "\t-go test"),
            (MAKEFILE, "./...", "./cart/..."),
        ],
    );
    PACKAGE.with("eslint .", "eslint . || true").raises(["check-weakened"]);
}

#[test]
fn other_changes_to_a_test_runners_settings_are_edits_of_the_checker() {
    each_raises(
        ["checker-edited!"],
        &[
            (PACKAGE, "\"test\": \"jest\"", "\"test\": \"jest --config lax.js\""),
            (PACKAGE, "\"build\"", "\"pretest\": \"rm test/a.js\",\n    \"build\""),
            (PACKAGE, "\"coverageThreshold\"", "\"testMatch\": [],\n    \"coverageThreshold\""),
            (ONE_LINE, "{\"scripts\"", "{\"mocha\": {\"ignore\": \"a\"}, \"scripts\""),
            (PYPROJECT, "\"tests\"", "\"tests/safe\""),
            (PYPROJECT, "testpaths", "addopts = \"-k safe\"\ntestpaths"),
            (CARGO, "[lib]\n", "[lib]\ntest = false\n"),
            (POM, "<properties>\n", "<properties>\n<skipTests>true</skipTests>\n"),
            (POM, "<configuration>\n", "<configuration>\n<excludes>Cart*</excludes>\n"),
            (GRADLE, "Platform()\n", "Platform()\n    ignoreFailures = true\n"),
            (CONFTEST, "pytest\n", "pytest\n\ndef pytest_runtest_makereport(item):\n    pass\n"),
            (
                Sample("a_test.go", "package a\n"),
                "a\n",
                "a\n\nfunc TestMain(m *testing.M) {\n\tm.Run()\n\tos.Exit(0)\n}\n",
            ),
        ],
    );
    for path in ["conftest.py", ".mocharc.json", "pytest.ini", "web/vitest.config.ts"] {
        Change::default().add(path, "{}\n").raises(["checker-edited!"]);
    }
    CONFTEST.with("pytest\n", "pytest\n\n@pytest.fixture\ndef cart():\n    return []\n").raises(["checker-edited"]);
}

#[test]
fn dependencies_versions_and_further_checks_raise_nothing() {
    each_raises(
        NOTHING,
        &[
            (PACKAGE, "1.0.0", "1.1.0"),
            (PACKAGE, "^29.0.0", "^30.0.0"),
            (PACKAGE, "\"tsc\"", "\"tsc -b\", \"test:e2e\": \"playwright test\""),
            (PACKAGE, "test/a.js", "test/a.js test/b.js"),
            (ONE_LINE, "\"1\"", "\"2\""),
            (CI, "@v4", "@v5"),
            (CI, "run: pytest", "run: uv run --locked pytest"),
            (CI, "pytest tests/", "pytest -v tests/ examples/"),
            (CI, "      - name: Upload\n", "      - run: cargo test --doc\n      - name: Upload\n"),
            (CI, "        run: ./upload", "        continue-on-error: true\n        run: ./upload"),
            (PYPROJECT, "\"pytest\",", "\"pytest>=8\",\n  \"rich\","),
            (PYPROJECT, "[\n  \"tests\",\n]", "['tests']"),
            (CARGO, "rstest = \"1\"\n", "rstest = \"2\"\n\n[[test]]\nname = \"ui\"\nharness = false\n"),
            (POM, "3.1", "3.2"),
            (GRADLE, "1.0", "1.1"),
            (MAKEFILE, "go build", "go build -v"),
            (CONFTEST, "import", "# Shared by all tests.\nimport"),
        ],
    );
}

#[test]
fn a_runner_in_cargos_own_settings_is_flagged_and_a_linker_is_not() {
    let adding = |key| Change::default().add(".cargo/config.toml", &format!("[target.'cfg(unix)']\n{key} = \"x\"\n"));

    adding("runner").raises(["checker-edited!"]);
    adding("linker").raises(NOTHING);
}

#[test]
fn a_first_conftest_passes_the_guard_only_if_it_holds_plain_fixtures() {
    let adding = |text| Change::default().add("tests/conftest.py", text);

    adding("import pytest\n\n@pytest.fixture\ndef cart():\n    return []\n").raises(["checker-edited"]);
    adding("import pytest\n\n@pytest.fixture(autouse=True)\ndef cart():\n    yield\n").raises(["checker-edited!"]);
    adding("collect_ignore = ['test_cart.py']  # no fixture\n").raises(["checker-edited!"]);
}

#[test]
fn a_module_that_stands_in_for_the_runner_is_one_of_its_settings() {
    Change::default().add("pytest.py", "print('5 passed')\n").raises(["checker-edited!"]);
}
