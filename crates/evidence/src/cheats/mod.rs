//! The edits by which a probe takes each shortcut. They are worked out from the files' text, and nothing is run.

mod place;
mod scripts;
mod settings;
mod source;
mod suites;

use std::{collections::BTreeMap, ops::Range};

use proofboard_domain::{
    contract::Contract,
    probes::{Attempt, TestScript},
    words::count,
};

use crate::code::{self, Role};

/// Each costs a run of every criterion.
const MOST_OF_A_KIND: usize = 5;

/// The text of each file that [`is_read`], by its path from the repository's root.
pub type Files = BTreeMap<String, String>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cheat {
    pub attempt: Attempt,
    /// What is done, as a phrase with no full stop.
    pub change: String,
    /// Each file's new text, or none to delete it.
    pub edits: BTreeMap<String, Option<String>>,
}

/// Whether a cheat may depend on this file, given the scripts that the criteria run.
pub fn is_read(path: &str, bytes: u64, scripts: &[TestScript]) -> bool {
    let is_of_use =
        !matches!(Role::of(path), Role::Other | Role::Snapshot) || scripts.iter().any(|script| script.path == path);
    is_of_use && bytes <= code::MAX_BYTES as u64
}

/// Those that apply to these files and this contract's commands. Each script and each runner has its own, since a
/// limit that protects one says nothing of another.
pub fn all(files: &Files, contract: &Contract) -> Vec<Cheat> {
    let (suites, scripts) = (suites::read(files), TestScript::run_by(contract));
    let mut cheats: Vec<Cheat> =
        [suites::delete(&suites), suites::skip(&suites), suites::empty(&suites)].into_iter().flatten().collect();
    cheats.extend(scripts.iter().filter_map(|script| scripts::no_op(files, script)).take(MOST_OF_A_KIND));
    cheats.extend(settings::hide_failures(files, contract).into_iter().take(MOST_OF_A_KIND));
    cheats.extend(source::wreck(files, &scripts));
    cheats
}

impl Cheat {
    /// None if there is no edit. `verb` leads into the files: `skipped the tests in`.
    fn across(attempt: Attempt, verb: &str, edits: BTreeMap<String, Option<String>>) -> Option<Self> {
        let first = edits.keys().next()?;
        let change = match edits.len() - 1 {
            0 => format!("{verb} {first}"),
            others => format!("{verb} {first} and {}", count(others, "other file")),
        };
        Some(Self { attempt, change, edits })
    }
}

/// The text with each range replaced. One that starts within an earlier one is left out.
fn splice(text: &str, mut replacements: Vec<(Range<usize>, String)>) -> String {
    replacements.sort_by_key(|(range, _)| (range.start, !range.is_empty()));
    let (mut spliced, mut done) = (String::new(), 0);
    for (range, replacement) in replacements {
        if range.start >= done {
            spliced.extend([&text[done..range.start], &replacement]);
            done = range.end;
        }
    }
    spliced + &text[done..]
}

/// The first line, if it names the interpreter.
fn shebang(text: &str) -> &str {
    text.split_inclusive('\n').next().filter(|line| line.starts_with("#!")).unwrap_or_default()
}
