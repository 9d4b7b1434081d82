//! Whether a wide diff is the delivered one.

use proofboard_evidence::shortcuts::agrees;

use super::{Change, samples::*};

#[test]
fn a_wide_diff_agrees_only_with_the_same_change_to_the_same_files() {
    let change = || PYTHON.with("\"active\"", "\"error\"");
    let (wide, diff) = (change().diff(), change().narrow().diff());
    let agree = |wide: &str| agrees(wide.as_bytes(), diff.as_bytes());

    assert!(agree(&wide) && agree(&diff));
    assert!(!agree(&wide.replace("\"error\"", "\"active\" ")));
    assert!(!agree(&wide.replace("test_account", "account")));
    assert!(!agree(&wide.replace("s = account.status()", "\"\"\"")));
    assert!(!agree(&PYTHON.with_all(&[("\"active\"", "\"error\""), ("load(", "read(")]).diff()));
    assert!(!agree(&change().add("a.txt", "a\n").diff()));
    assert!(!agree("") && !agree("no diff"));
    assert!(agrees(b"", Change::default().diff().as_bytes()));
}

#[test]
fn bytes_that_are_not_utf8_may_have_been_replaced() {
    let diff = b"--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-caf\xe9\n+th\xe9\n";

    assert!(agrees(String::from_utf8_lossy(diff).as_bytes(), diff));
}
