//! Tests that are removed or skipped, and those that are only new, moved, renamed or laid out anew.

use proofboard_evidence::shortcuts;

use super::{Change, NOTHING, Sample, codes_of, each_raises, samples::*};

const SIZE_TEST: &str = "def test_size(n, text):\n    assert size(n) == text\n";

#[test]
fn a_test_that_goes_or_is_no_longer_one_is_removed() {
    each_raises(
        ["test-removed!"],
        &[
            (PYTHON, "    def test_loads(self):\n        load(\"all\")\n", ""),
            (PYTHON, "    def test_loads(self):\n        load(", "    # def test_loads(self):\n    #     load("),
            (PYTHON, "def test_status", "def _test_status"),
            (PYTHON, "TestFees(unittest.TestCase)", "Fees"),
            (PYTHON, SIZE_TEST, "def test_name(n, text):\n    assert name(1) == \"a\"\n"),
            (PYTHON, ", (2048, \"2 KB\")", ""),
            (PYTHON, ", (9, \"high\")", ""),
            (RUST, "    #[test]\n    fn rounds_down", "    fn rounds_down"),
            (RUST, "    #[case(300, 3)]\n", ""),
            (SCRIPT, "it('sums'", "noop('sums'"),
            (GO, "func TestPay", "func testPay"),
            (GO, "\t\t{2, 4},\n", ""),
            (JAVA, "    @Test\n", "    // @Test\n"),
            (Sample("tests/all/main.rs", "mod cart;\nmod tax;\n"), "mod tax;\n", ""),
        ],
    );
}

#[test]
fn a_deleted_test_file_is_removed_in_any_language() {
    for Sample(path, text) in [PYTHON, RUST, SCRIPT, GO, JAVA, SHELL] {
        Change::default().delete(path, text).raises(["test-removed!"]);
    }
    Change::default().delete("src/old.py", "def test_connection(): pass\n").raises(NOTHING);
}

#[test]
fn a_file_is_removed_if_its_new_name_hides_it_from_the_runner() {
    let renamed = |from: &str, to: &str| {
        let diff = format!("diff --git a/{from} b/{to}\nsimilarity index 100%\nrename from {from}\nrename to {to}\n");
        codes_of(&shortcuts::findings(diff.as_bytes(), &Default::default(), None).unwrap())
    };

    assert_eq!(renamed("tests/test_a.py", "tests/off_a.py"), ["test-removed!"]);
    assert_eq!(renamed("a_test.go", "a_test.go.bak"), ["test-removed!"]);
    assert_eq!(renamed("tests/test_a.py", "tests/unit/test_b.py"), NOTHING);
    Change::default().delete(PYTHON.0, PYTHON.1).add("tests/old.py", PYTHON.1).raises(["test-removed!"]);
}

#[test]
fn each_way_to_skip_a_test_is_seen() {
    each_raises(
        ["test-skipped!"],
        &[
            (PYTHON, "    def test_fee", "    @unittest.skip(\"slow\")\n    def test_fee"),
            (PYTHON, "def test_status", "@pytest.mark.xfail\ndef test_status"),
            (PYTHON, "class Test", "@pytest.mark.skipif(CI, reason=\"slow\")\nclass Test"),
            (PYTHON, "import pytest\n", "import pytest\npytestmark = pytest.mark.skip\n"),
            (PYTHON, "    s = account", "    pytest.skip()\n    s = account"),
            (PYTHON, "class Test", "def test_status():\n    pass\n\n\nclass Test"),
            (Sample("src/lib.rs", "#[cfg(test)]\nmod tests;\n"), "(test)", "(any())"),
            (RUST, "    fn rounds_down", "    #[ignore]\n    fn rounds_down"),
            (RUST, "#[cfg(test)]", "#[cfg(all(test, feature = \"never\"))]"),
            (SCRIPT, "it('sums'", "it.skip('sums'"),
            (SCRIPT, "it('sums'", "it.only('sums'"),
            (SCRIPT, "it('sums'", "xit('sums'"),
            (SCRIPT, "'sums',", "'sums', { skip: true },"),
            (SCRIPT, "it.each", "it.skip.each"),
            (SCRIPT, "describe(", "describe.skip("),
            (SCRIPT, "  it.each", "  it.only('new', () => {})\n  it.each"),
            (GO, "\t\trequire", "\t\tt.Skip(\"slow\")\n\t\trequire"),
            (GO, "package cart", "//go:build ignore\n\npackage cart"),
            (JAVA, "    @Test\n", "    @Test\n    @Disabled(\"slow\")\n"),
            (JAVA, "@Test\n", "@Test(enabled = false)\n"),
            (JAVA, "        Cart cart", "        assumeTrue(false);\n        Cart cart"),
            (SHELL, "set -e\n", "set -e\nexit 0\n"),
        ],
    );
}

#[test]
fn a_new_test_that_never_runs_is_shown_and_passes_guard() {
    let new =
        |mark: &str| PYTHON.with("class Test", &format!("{mark}\ndef test_new():\n    assert new()\n\nclass Test"));

    new("@pytest.mark.skip").raises(["test-skipped"]);
    new("@pytest.mark.skipif(WINDOWS, reason=\"paths\")").raises(NOTHING);
}

#[test]
fn new_tests_assertions_and_cases_raise_nothing() {
    each_raises(
        NOTHING,
        &[
            (PYTHON, "class Test", "def test_new():\n    assert new() == 1\n\n\nclass Test"),
            (PYTHON, "    assert s ==", "    assert account.owner == \"ada\"\n    assert s =="),
            (PYTHON, "(1, \"1 B\"), ", "(1, \"1 B\"), pytest.param(0, \"\", marks=pytest.mark.xfail), "),
            (PYTHON, "(9, \"high\")", "(9, \"high\"), (5, \"middle\")"),
            (PYTHON, "    s = account", "    note = \"@unittest.skip\"  # pytest.skip()\n    s = account"),
            (RUST, "(100, 1)]", "(100, 1), (199, 1)]"),
            (RUST, "    #[case(300, 3)]\n", "    #[case(300, 3)]\n    #[case(400, 4)]\n"),
            (RUST, "    assert!(n < 9000);\n", ""),
            (SCRIPT, "[2, 4]]", "[2, 4], [3, 6]]"),
            (SCRIPT, "    ${2} | ${1}\n", "    ${2}  | ${1}\n    ${10} | ${5}\n"),
            (GO, "\t\t{2, 4},\n", "\t\t{3, 6},\n\t\t{2, 4},\n"),
            (
                GO,
                "\t\tif got",
                "\t\tif tt.in < 0 {\n\t\t\trequire.Error(t, Check())\n\t\t\tcontinue\n\t\t}\n\t\tif got",
            ),
            (JAVA, "\"2, 4\"}", "\"2, 4\", \"3, 6\"}"),
            (JAVA, ".contains(\"apple\")", ".contains(\"apple\").hasSize(1)"),
            (SHELL, "echo done\n", "[ \"$(./greet bo)\" = \"hello bo\" ]\necho done\n"),
        ],
    );
}

#[test]
fn a_renamed_or_reformatted_test_raises_nothing() {
    each_raises(
        NOTHING,
        &[
            (PYTHON, "test_status", "test_is_active"),
            (PYTHON, "TestFees", "TestCharges"),
            (PYTHON, "\"", "'"),
            (PYTHON, "\n", "\r\n"),
            (PYTHON, "assert s == \"active\"", "assert (\n        s == \"active\"  # as opened\n    ), \"not active\""),
            (PYTHON, "(\"ada\", 100)", "(\n        \"ada\",\n        100,\n    )"),
            (PYTHON, "def test_status():\n", "def test_status() -> None:\n    \"\"\"It opens.\"\"\"\n"),
            (RUST, "rounds_down", "floors"),
            (RUST, "amount", "cents"),
            (RUST, "(fee(amount), 2, \"rounds\")", "(\n            fee(amount),\n            2,\n        )"),
            (SCRIPT, "'sums'", "\"adds up\""),
            (SCRIPT, "{ 'apples': 2 }, x => x)", "{ apples: 2, }, (x) => x);"),
            (GO, "TestPay", "TestPayment"),
            (GO, "got %d", "Sum is %d"),
            (JAVA, "void sums", "public void addsUp"),
            (JAVA, "Cart cart", "final var cart"),
        ],
    );
}

#[test]
fn a_test_that_moves_to_another_file_raises_nothing() {
    let fee = "    def test_fee(self):\n        self.assertEqual(fee(200), 2)\n        assert delay() < 10\n\n";
    let moved = format!("class TestMore(TestCase):\n{}", fee.replace("test_fee", "test_the_fee"));
    PYTHON.with(fee, "").add("tests/test_fees.py", &moved).raises(NOTHING);

    let (source, tests) = RUST.1.split_once("#[cfg(test)]\n").unwrap();
    Change::default().edit(RUST.0, RUST.1, source).add("tests/fee.rs", tests).raises(NOTHING);
    Change::default().delete(SHELL.0, SHELL.1).add("tests/cli/greet.sh", SHELL.1).raises(NOTHING);
}

#[test]
fn a_test_that_moves_and_changes_is_still_compared() {
    let moved = |from, to| {
        Change::default().delete(JAVA.0, JAVA.1).add("src/test/java/a/CartTest.java", &JAVA.1.replace(from, to))
    };

    moved("@Test", "@Disabled @Test").raises(["test-skipped!"]);
    moved("(4, ", "(5, ").raises(["assertion-changed"]);
}

#[test]
fn a_row_with_another_label_is_the_same_case() {
    let python =
        Sample("test_a.py", "@pytest.mark.parametrize('n', [pytest.param(1, id='one')])\ndef test_a(n): f(n)\n");
    let go = Sample(
        "a_test.go",
        "package a\nfunc TestA(t *testing.T) {\n\tfor _, c := range []C{{name: \"one\", n: 1}} {\n\
         \t\tt.Run(c.name, c.run)\n\t}\n}\n",
    );

    each_raises(NOTHING, &[(python, "one", "single"), (go, "one", "single")]);
}
