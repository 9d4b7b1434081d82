//! Diffs that mislead a reader, and what a rebase may change in one.

use proofboard_domain::diffs::{Change, FileDiff, LineKind};
use proofboard_evidence::diffs::{fingerprint, parse};

const EDIT: &str = "\
diff --git a/cart.py b/cart.py
index 1111111..2222222 100644
--- a/cart.py
+++ b/cart.py
@@ -10,2 +10,2 @@ def total(items):
     tax = 0
-    return 1
+    return 2
";

fn files(diff: &str) -> Vec<FileDiff> {
    parse(diff.as_bytes()).unwrap()
}

fn outline(diff: &str) -> Vec<String> {
    files(diff)
        .iter()
        .map(|file| format!("{:?} {} +{} -{}", file.change, file.path, file.added, file.removed))
        .collect()
}

#[test]
fn lines_carry_their_numbers_on_both_sides() {
    let hunk = &files(EDIT)[0].hunks[0];
    let lines: Vec<_> = hunk.lines.iter().map(|line| (line.kind, line.old, line.new)).collect();

    assert_eq!(hunk.header, "@@ -10,2 +10,2 @@ def total(items):");
    assert_eq!(hunk.lines[2].text, "    return 2");
    assert_eq!(
        lines,
        [
            (LineKind::Context, Some(10), Some(10)),
            (LineKind::Removed, Some(11), None),
            (LineKind::Added, None, Some(11))
        ]
    );
}

#[test]
fn changed_lines_that_look_like_headers_are_lines() {
    let plain = "--- a/notes\n+++ b/notes\n@@ -1 +1 @@\n--- old\n+++ new\n";

    assert_eq!(outline(plain), ["Modified notes +1 -1"]);
    assert_eq!(outline(&format!("diff --git a/notes b/notes\n{plain}")), ["Modified notes +1 -1"]);
}

#[test]
fn a_pure_rename_does_not_swallow_the_next_file() {
    let rename =
        "diff --git a/a - b.json b/a - c.json\nsimilarity index 100%\nrename from a - b.json\nrename to a - c.json\n";
    let files = files(&format!("{rename}{EDIT}"));

    assert_eq!((files[0].change, files[0].old_path.as_deref()), (Change::Renamed, Some("a - b.json")));
    assert_eq!([&files[0].path, &files[1].path], ["a - c.json", "cart.py"]);
}

#[test]
fn a_quoted_path_is_decoded() {
    let diff = "diff --git \"a/caf\\303\\251.md\" \"b/caf\\303\\251.md\"\nnew file mode 100644\n\
                --- /dev/null\n+++ \"b/caf\\303\\251.md\"\n@@ -0,0 +1 @@\n+hi\n\\ No newline at end of file\n";

    assert_eq!(outline(diff), ["Added café.md +1 -0"]);
}

#[test]
fn a_commit_or_a_mail_around_the_diff_is_passed_over() {
    let show = format!("commit 4be1f0a\nAuthor: A <a@example.com>\n\n    Mend the total\n\n{EDIT}");
    let mail = format!(
        "From 4be1f0a Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Mend\n\n---\n cart.py | 2 +-\n\n{EDIT}-- \n2.47.3\n"
    );

    assert_eq!(outline(&show), ["Modified cart.py +1 -1"]);
    assert_eq!(outline(&mail), ["Modified cart.py +1 -1"]);
}

#[test]
fn nothing_is_no_files_and_other_text_is_an_error() {
    assert_eq!(files(""), []);
    assert!(parse(b"fatal: bad revision").is_err());
    assert!(parse(EDIT.trim_end_matches("+    return 2\n").as_bytes()).is_err());
    assert!(parse(b"diff --cc a\n").unwrap_err().to_string().contains("merge"));
}

#[test]
fn a_rebase_keeps_the_fingerprint() {
    let rebased = EDIT.replace("10,2", "42,2").replace("1111111..2222222", "3333333..4444444");

    assert_eq!(fingerprint(rebased.as_bytes()), fingerprint(EDIT.as_bytes()));
}

#[test]
fn white_space_modes_and_binary_content_change_the_fingerprint() {
    let binary = "diff --git a/a.png b/a.png\nindex 1111111..2222222 100644\nBinary files a/a.png and b/a.png differ\n";
    let edits = [
        (EDIT, "+    return", "+\treturn"),
        (EDIT, "2\n", "2\r\n"),
        (EDIT, "100644", "100755"),
        (binary, "2222222", "3333333"),
    ];

    assert!(files(binary)[0].binary);
    for (diff, from, to) in edits {
        assert_ne!(fingerprint(diff.replace(from, to).as_bytes()), fingerprint(diff.as_bytes()), "{to}");
    }
}
