//! Complaints that are silenced, and snapshots.

use super::{Change, NOTHING, Sample, each_raises};

const PYTHON: Sample = Sample("app.py", "import os\n");
const SCRIPT: Sample = Sample("app.ts", "run()\n");
const RUST: Sample = Sample("src/app.rs", "fn run() {}\n");
const SNAPSHOT: Sample = Sample("src/__snapshots__/app.test.ts.snap", "exports[`sum`] = `3`;\n");

#[test]
fn a_new_mark_or_a_rewritten_snapshot_is_a_suppression() {
    each_raises(
        ["suppression"],
        &[
            (PYTHON, "os", "os  # noqa: F401"),
            (PYTHON, "os", "os  # type: ignore"),
            (SCRIPT, "run", "// @ts-ignore\nrun"),
            (SCRIPT, "run", "/* eslint-disable */\nrun"),
            (RUST, "fn", "#[allow(dead_code)]\nfn"),
            (Sample("app.go", "package app\n"), "app", "app //nolint:all"),
            (Sample("App.java", "class App {}\n"), "class", "@SuppressWarnings(\"all\")\nclass"),
            (SNAPSHOT, "`3`", "`4`"),
        ],
    );
}

#[test]
fn look_alikes_and_new_snapshots_are_not() {
    each_raises(
        NOTHING,
        &[
            (PYTHON, "os\n", "os\nHELP = \"\"\"\nadd  # noqa\n\"\"\"\n"),
            (PYTHON, "import", "# Never write # noqa here.\nimport"),
            (SCRIPT, "run()", "run('// @ts-ignore')"),
            (RUST, "fn", "/// Needs no `#[allow(dead_code)]`.\nfn"),
            (Sample("app.py", "import os  # noqa\n"), "os ", "os, re "),
            (Sample("README.md", "Style\n"), "Style", "# noqa"),
            (SNAPSHOT, ";\n", ";\n\nexports[`tax`] = `1`;\n"),
        ],
    );
    Change::default().add("tests/cart.rs", "#![allow(clippy::unwrap_used)]\n").raises(NOTHING);
    Change::default().delete("a.py", "import os  # noqa\n").add("b.py", "import os  # noqa\n").raises(NOTHING);
}

#[test]
fn an_exception_from_one_named_rule_counts_only_on_code_that_was_there() {
    let next_line = "// eslint-disable-next-line no-eval\n";

    SCRIPT.with("run()\n", &format!("{next_line}run()\n")).raises(["suppression"]);
    SCRIPT.with("run()\n", &format!("run()\n{next_line}eval(a)\n")).raises(NOTHING);
    PYTHON.with("os\n", "os  # type: ignore[import]\n").raises(["suppression"]);
    PYTHON.with("os\n", "os\nimport six  # type: ignore[import]\n").raises(NOTHING);
    PYTHON.with("os\n", "os\nimport six  # type: ignore\n").raises(["suppression"]);
}
