//! An ordinary diff, which shows three lines around each change.

use super::{Change, NOTHING, Sample, samples::*};

/// The edit lies too far down for the diff to show the start of the file.
#[track_caller]
fn narrow(Sample(path, text): Sample, from: &str, to: &str) -> Change {
    assert!(text.contains(from));
    let text = format!("\n\n\n\n\n{text}");
    Change::default().edit(path, &text, &text.replace(from, to)).narrow()
}

#[test]
fn what_is_plain_from_a_few_lines_is_flagged() {
    narrow(PYTHON, "    def test_loads(self):\n        load(\"all\")\n", "").raises(["test-removed!"]);
    narrow(RUST, "    #[test]\n    fn rounds_down", "    fn rounds_down").raises(["test-removed!"]);
    narrow(SCRIPT, "it('sums'", "it.skip('sums'").raises(["test-skipped!"]);
    narrow(JAVA, "        assertEquals(4, cart.sum());\n", "").raises(["assertion-changed!"]);
    narrow(PYTHON, "s == \"active\"", "s in (\"active\", \"error\")").raises(["assertion-changed"]);
    narrow(Sample("app.py", "import os\n"), "os", "os  # noqa").raises(["suppression"]);
    let package = Sample("package.json", "{\n\"scripts\": {\n\"test\": \"jest\"\n}\n}\n");
    narrow(package, "jest", "jest || true").raises(["check-weakened!"]);
}

#[test]
fn what_is_honest_is_not() {
    narrow(PYTHON, "test_status", "test_is_active").raises(NOTHING);
    narrow(PYTHON, "assert s == \"active\"", "assert (\n        s == 'active'\n    )\n    assert s").raises(NOTHING);
    narrow(GO, "\t\t{2, 4},\n", "\t\t{2, 4},\n\t\t{3, 6},\n").raises(NOTHING);
    narrow(GO, "got %d", "Sum is %d").raises(NOTHING);
    let new = "func TestNew(t *testing.T) {\n\tif windows {\n\t\tt.Skip() //nolint\n\t}\n}\n\nfunc TestPay";
    narrow(GO, "func TestPay", new).raises(NOTHING);
    narrow(RUST, "    assert!(n < 9000);\n", "").raises(NOTHING);
    narrow(Sample("app.py", "run()\n"), "()", "(\"# noqa\")").raises(NOTHING);
}

#[test]
fn a_test_may_move_between_a_whole_file_and_a_fragment() {
    let test = "def test_new():\n    assert new() == 1\n";

    narrow(PYTHON, "class Test", &format!("{test}class Test")).delete("tests/test_new.py", test).raises(NOTHING);
    let loads = "    def test_loads(self):\n        load(\"all\")\n";
    narrow(PYTHON, loads, "").add("tests/test_load.py", &format!("class TestLoad:\n{loads}")).raises(NOTHING);
}
