//! `node --test`: a block from `# tests 5` to `# duration_ms 742`, with `ℹ` for `#` under the spec reporter.

use super::{Summary, number};

pub(super) fn read(output: &str) -> Vec<Summary> {
    let summary = pattern!(
        r"(?x)^[\#ℹ]\ pass\ ([0-9]+)\n
        [\#ℹ]\ fail\ ([0-9]+)\n
        [\#ℹ]\ cancelled\ ([0-9]+)\n
        [\#ℹ]\ skipped\ ([0-9]+)\n
        [\#ℹ]\ todo\ ([0-9]+)$"
    );
    let read = |found: regex::Captures| {
        let [passed, failed, errors, skipped, todo] = found.extract().1.map(number);
        Summary { passed, failed, errors, skipped: skipped.saturating_add(todo), ..Summary::of(&found) }
    };
    summary.captures_iter(output).map(read).collect()
}
