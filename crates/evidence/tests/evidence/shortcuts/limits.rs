//! How flags are grouped and shown, and input that is huge or is no code.

use proofboard_domain::contract::Contract;
use proofboard_evidence::{diffs, shortcuts};
use proptest::prelude::*;

use super::{Change, codes_of, samples::*};

#[test]
fn a_file_has_one_flag_of_a_code_which_names_the_first_few_and_shows_a_real_hunk() {
    let tests: String = (1..=30).map(|n| format!("def test_{n}():\n    assert f({n})\n")).collect();
    let change = Change::default().edit("test_f.py", &format!("import f\n{tests}"), "import f\n");

    let [found] = &change.findings()[..] else { panic!() };

    assert_eq!(found.sign.detail, "The tests “test_1”, “test_2”, “test_3” and 27 more are no longer there.");
    assert_eq!((found.sign.path.as_deref(), found.sign.line), (Some("test_f.py"), Some(2)));
    let hunk = found.sign.hunk.as_ref().unwrap();
    assert!(hunk.starts_with("@@ -1,20 +1,1 @@\n import f\n-def test_1():\n"), "{hunk}");
    diffs::outline(format!("--- a/f\n+++ b/f\n{hunk}").as_bytes(), Default::default()).unwrap();
}

#[test]
fn five_hundred_deleted_test_files_make_six_flags_whatever_their_order() {
    let deleted =
        |change: Change, n: u32| change.delete(&format!("test_{n:03}.py"), &format!("def test_a():\n    f({n})\n"));

    let findings = (0..500).fold(Change::default(), deleted).findings();

    assert_eq!(codes_of(&findings), ["test-removed!"; 6]);
    assert!(findings[5].sign.detail.contains("also stands for 494 more files"), "{}", findings[5].sign.detail);
    assert_eq!((0..500).rev().fold(Change::default(), deleted).findings(), findings);
}

#[test]
fn padding_a_test_file_or_making_it_binary_hides_nothing() {
    let padded = format!("# {}\n", "x".repeat(2 << 20));
    let removed = PYTHON.with("    def test_loads(self):\n        load(\"all\")\n", &padded);
    removed.raises(["test-removed!", "assertion-changed!"]);
    assert!(removed.findings()[0].sign.hunk.as_ref().unwrap().len() < 1_000);
    PYTHON.with("        load(\"all\")\n", &padded.repeat(3)).raises(["assertion-changed!"]);

    let binary =
        b"diff --git a/test_a.py b/test_a.py\nindex 1..2 100644\nBinary files a/test_a.py and b/test_a.py differ\n";
    assert_eq!(codes_of(&shortcuts::findings(binary, &Contract::default(), None).unwrap()), ["assertion-changed!"]);
}

#[test]
fn minified_deep_and_badly_encoded_tests_are_read() {
    let minified: String = (0..5_000).map(|n| format!("it('t{n}',()=>{{expect(f({n})).toBe(1)}});")).collect();
    Change::default()
        .edit("a.test.js", &minified, &minified.replace("toBe(1)", "toBe(2)"))
        .raises(["assertion-changed"]);

    let deep = format!("it('a',()=>{{expect({}1{}).toBe(1)}})\n", "[".repeat(20_000), "]".repeat(20_000));
    Change::default().edit("a.test.js", &deep, "\n").raises(["test-removed!"]);

    let latin = b"--- a/test_a.py\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-def test_a():\r\n-    assert f() == 'caf\xe9'\r\n";
    assert_eq!(codes_of(&shortcuts::findings(latin, &Contract::default(), None).unwrap()), ["test-removed!"]);
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_damage_to_a_file_gives_the_same_flags_twice(
        sample in 0..6usize,
        path in prop::option::of(prop::sample::select(vec!["package.json", "Makefile", "tox.ini", "pom.xml"])),
        at in any::<prop::sample::Index>(),
        length in 0..80usize,
        junk in "[\"'`(){}\\[\\]#/,;é결\n\t a1\\\\]{0,6}",
    ) {
        let sample = [PYTHON, RUST, SCRIPT, GO, JAVA, SHELL][sample];
        let (text, start) = (sample.1, at.index(sample.1.len()));
        let damaged = format!("{}{junk}{}", &text[..start], &text[text.len().min(start + length)..]);
        let change = Change::default().edit(path.unwrap_or(sample.0), text, &damaged);

        prop_assert_eq!(change.findings(), change.findings());
    }
}
