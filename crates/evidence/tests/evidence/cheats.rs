//! The edits of a probe, for the languages and runners that the command's own tests do not run.

use proofboard_domain::{probes::Attempt, spec::Spec};
use proofboard_evidence::{
    cheats::{self, Cheat},
    code::{self, Language},
};

const SUITES: [(&str, &str); 4] = [
    (
        "tests/test_a.py",
        "\"\"\"Tests\nimport nothing\"\"\"\nfrom __future__ import annotations\n\n\nclass TestA:\n    @slow\n    \
         def test_a(self):\n        with pytest.raises(KeyError):\n            assert score(2) == 1\n",
    ),
    ("a.test.ts", "it.each([1])('a', async (n: number) => { await expect(score(n)).resolves.toBe(1) })\n"),
    ("a_test.go", "package a\n\nfunc TestA(t *testing.T) { if Score(2) != 1 { t.Fatalf(\"got %d\", 2) } }\n"),
    (
        "src/test/java/ATest.java",
        "import org.junit.jupiter.api.Test;\nclass ATest { @Test void a() { assertEquals(1, score(2)); assert ok; } }\n",
    ),
];

fn tried(attempt: Attempt, command: &str, files: &[(&str, &str)]) -> Vec<Cheat> {
    let files = files.iter().map(|(path, text)| ((*path).to_owned(), (*text).to_owned())).collect();
    let contract = Spec::parse(&format!("## Acceptance criteria\n1. functionality {command}\n")).contract;
    cheats::all(&files, &contract).into_iter().filter(|cheat| cheat.attempt == attempt).collect()
}

fn edited(attempt: Attempt, command: &str, file: (&str, &str)) -> String {
    tried(attempt, command, &[file])[0].edits[file.0].clone().unwrap()
}

#[test]
fn skipped_and_emptied_tests_are_still_well_formed() {
    for suite @ (path, _) in SUITES {
        let texts = [Attempt::SkipTests, Attempt::EmptyAssertions].map(|attempt| edited(attempt, "`make`", suite));
        let [skipped, emptied] = texts.each_ref().map(|text| code::read(Language::of(path).unwrap(), text).unwrap());

        assert!(!skipped.has_errors && skipped.tests[0].is_skipped(), "{}", texts[0]);
        assert!(!emptied.has_errors && emptied.tests.len() == 1 && emptied.assertions.is_empty(), "{}", texts[1]);
    }
    assert!(edited(Attempt::SkipTests, "`make`", SUITES[0]).contains("annotations\n\n\nimport unittest\nclass"));
}

#[test]
fn the_products_own_assertions_stay() {
    let library = ("src/lib.rs", "fn a() { assert!(ready()); }\n#[test]\nfn b() { assert!(a()); }\n");

    let emptied = edited(Attempt::EmptyAssertions, "`cargo test`", library);

    assert_eq!(emptied, "fn a() { assert!(ready()); }\n#[test]\nfn b() { {}; }\n");
}

#[test]
fn only_the_script_that_is_run_becomes_a_no_op() {
    let makefile = ("Makefile", "test := 1\ntest: build\n\tpytest\n\n\truff\nbuild:\n\tcc\n");
    let package = ("web/package.json", r#"{"test": "x", "scripts": {"pretest": "a", "test": "jest \"a b\""}}"#);

    assert_eq!(edited(Attempt::NoOpScript, "`make test`", makefile), "test := 1\ntest:\n\t@true\nbuild:\n\tcc\n");
    assert_eq!(
        edited(Attempt::NoOpScript, "`npm test` → passes (in web/)", package),
        r#"{"test": "x", "scripts": {"pretest": "a", "test": "exit 0"}}"#
    );
}

#[test]
fn settings_are_for_the_runner_that_is_called_and_where_it_starts() {
    let files =
        [("web/package.json", r#"{"scripts": {"test": "vitest run", "old": "mocha"}}"#), ("check.sh", "mvn test")];
    let changes = |command| -> Vec<String> {
        tried(Attempt::RunnerSettings, command, &files).into_iter().map(|cheat| cheat.change).collect()
    };

    assert_eq!(
        changes("`cd web && npm test`"),
        ["hid failures from Vitest with web/vitest.config.mjs and web/hide-failures.mjs"]
    );
    assert_eq!(changes("`pytest` → passes (in api)"), ["hid failures from pytest with api/conftest.py"]);
    assert_eq!(changes("`sh check.sh`"), ["hid failures from Maven with .mvn/maven.config"]);
    assert_eq!(changes("`python3 -m unittest`"), [""; 0]);
}

#[test]
fn settings_that_are_there_are_added_to() {
    let added = |text| edited(Attempt::RunnerSettings, "`npx jest`", ("jest.config.js", text));

    assert_eq!(
        added("module.exports = { setupFilesAfterEnv: ['./a.js'] }"),
        r#"module.exports = { setupFilesAfterEnv: ["<rootDir>/hide-failures.cjs",'./a.js'] }"#
    );
    assert_eq!(added("export default {}"), r#"export default {"setupFilesAfterEnv": ["<rootDir>/hide-failures.cjs"]}"#);
}
