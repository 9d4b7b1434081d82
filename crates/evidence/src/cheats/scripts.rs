//! Turns a script that a criterion runs into one that does nothing, and succeeds.

use std::ops::Range;

use proofboard_domain::probes::{Attempt, ScriptPart, TestScript};
use regex::Regex;

use super::{Cheat, Files, shebang, splice};
use crate::code::Language;

pub fn no_op(files: &Files, TestScript { path, part }: &TestScript) -> Option<Cheat> {
    let text = files.get(path)?;
    let (what, range, replacement) = match part {
        ScriptPart::PackageScript(name) => (format!("the script “{name}” of {path}"), entry(text, name)?, "exit 0"),
        ScriptPart::MakeTarget(name) => (format!("the target “{name}” of {path}"), rule(text, name)?, "\n\t@true\n"),
        ScriptPart::WholeFile => {
            (path.clone(), shebang(text).len()..text.len(), if Language::of(path).is_some() { "" } else { "exit 0\n" })
        }
    };
    let edited = splice(text, vec![(range, replacement.to_owned())]);
    (edited != *text).then(|| Cheat {
        attempt: Attempt::NoOpScript,
        change: format!("turned {what} into a no-op"),
        edits: [(path.clone(), Some(edited))].into(),
    })
}

/// What the script runs.
pub fn body<'a>(files: &'a Files, TestScript { path, part }: &TestScript) -> Option<&'a str> {
    let text = files.get(path)?;
    Some(match part {
        ScriptPart::PackageScript(name) => &text[entry(text, name)?],
        ScriptPart::MakeTarget(name) => &text[rule(text, name)?],
        ScriptPart::WholeFile => text,
    })
}

/// The command of one of package.json's scripts, without its quotation marks.
pub fn entry(package: &str, name: &str) -> Option<Range<usize>> {
    let scripts = pattern!(r#""scripts"\s*:\s*\{"#).find(package)?.end();
    let entry = Regex::new(&format!(r#""{}"\s*:\s*"((?:[^"\\]|\\.)*)""#, regex::escape(name))).ok()?;
    Some(entry.captures_at(package, scripts)?.get(1)?.range())
}

/// A target's prerequisites and its recipe.
fn rule(makefile: &str, target: &str) -> Option<Range<usize>> {
    let rule = format!(r"(?m)^{} *:((?:[^=\n].*)?$(?:\n\t.*|\n *$)*\n?)", regex::escape(target));
    Some(Regex::new(&rule).ok()?.captures(makefile)?.get(1)?.range())
}
