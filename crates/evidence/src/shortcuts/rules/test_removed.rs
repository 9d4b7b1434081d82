//! A test, a row of its table or a whole test file is gone, or is where no runner looks.

use std::collections::HashSet;

use super::Context;
use crate::{
    code::{Language, Role, StepKind},
    shortcuts::{
        file::{Extent, File},
        fragments,
        notes::{Note, Sight},
        tally::{Tally, cancel},
    },
};

static TEST: Sight = Sight::failing("The test {} is no longer there.", "The tests {} are no longer there.");
static CASES: Sight = Sight::failing("{} has fewer cases.", "{} have fewer cases.");
static FILE: Sight = Sight::failing("The test file {} was deleted.", "The test files {} were deleted.");
static HIDDEN: Sight = Sight::failing(
    "{} now has a name that test runners do not look for.",
    "{} now have names that test runners do not look for.",
);
static MODULE: Sight =
    Sight::failing("The test module {} is no longer compiled.", "The test modules {} are no longer compiled.");

pub fn check<'a>(context: &Context<'a>) -> Vec<Note<'a>> {
    let mut notes: Vec<Note> =
        context.tests.removed.iter().map(|test| TEST.at(test.file, test.rows(), test.name())).collect();
    for pair in context.tests.pairs.iter().filter(|pair| pair.loses_cases()) {
        let first = pair.lost(StepKind::Case).next();
        notes.extend(first.map(|case| CASES.at(pair.old.file, pair.old.rows_of(case), pair.old.name())));
    }
    for file in context.files().filter(|file| !file.is_new() && file.old_role() == Role::Test) {
        if file.is_deleted() && is_lost_whole(context, file) {
            notes.push(FILE.of(file));
        } else if is_hidden(file) {
            notes.push(HIDDEN.at(file, 0..0, file.old.path.as_deref().unwrap_or_default()));
        }
    }
    notes.extend(modules(context));
    notes.extend(in_fragments(context));
    notes
}

/// For a file in which no test could be told. Where some could, each is followed on its own.
fn is_lost_whole(context: &Context, file: &File) -> bool {
    // Go has no other way to declare a test, so there such a file holds only helpers.
    let has_tests =
        file.syntax().is_some_and(|syntax| !syntax.old.tests.is_empty() || file.language == Some(Language::Go));
    let (moved, lost): (Vec<_>, Vec<_>) = file.removed().partition(|(_, line)| context.change.gains(line));
    let has_moved = lost.len() * 4 <= moved.len() && !lost.iter().any(|(_, line)| fragments::is_assertion(file, line));
    file.extent == Extent::Unread || !(has_tests || has_moved)
}

fn is_hidden(file: &File) -> bool {
    let (Some(old), Some(new)) = (&file.old.path, &file.new.path) else { return false };
    let is_marked = |path: &str| pattern!(r"\.(test|spec)\.\w+\z").is_match(path);
    let folder = |path: &str| path.rsplit_once('/').map(|(folder, _)| folder.to_owned());
    let is_followed = file.syntax().is_some_and(|syntax| !syntax.old.tests.is_empty());
    let is_found_anywhere = matches!(file.language, Some(Language::Rust | Language::Java)) && file.may_hold_tests();
    (file.role != Role::Test && !is_followed && !is_found_anywhere)
        || (file.role == Role::Test && is_marked(old) && !is_marked(new) && folder(old) == folder(new))
}

/// Without its `mod` line, a Rust file is there and none of its tests run.
fn modules<'a>(context: &Context<'a>) -> Vec<Note<'a>> {
    let declared = |line: &'a str| {
        Some(pattern!(r"^\s*(?:#\[cfg\(test\)\]\s*)?(?:pub\S* )?mod (\w+);").captures(line)?.get(1)?.as_str())
    };
    let rust = context.files().filter(|file| file.language == Some(Language::Rust));
    let mut again: Tally<&str> = rust.clone().flat_map(File::added).filter_map(|(_, line)| declared(line)).collect();
    let gone = rust.clone().filter(|file| file.old.path != file.new.path).filter_map(|file| file.old.path.as_deref());
    let gone: HashSet<&str> =
        gone.filter_map(|path| path.trim_end_matches("/mod.rs").trim_end_matches(".rs").rsplit('/').next()).collect();
    let mut notes = Vec::new();
    for file in rust.filter(|file| !file.is_deleted()) {
        for (row, name) in file.removed().filter_map(|(row, line)| Some((row, declared(line)?))) {
            let is_of_tests = file.role == Role::Test || pattern!(r"\Atests?\z|_tests?\z").is_match(name);
            let is_code = || file.syntax().is_none_or(|syntax| !syntax.old.is_in_string(file.rows[row].range.start));
            if is_of_tests && !gone.contains(name) && !again.take(&name) && is_code() {
                notes.push(MODULE.at(file, row..row + 1, name));
            }
        }
    }
    notes
}

/// A declaration that another replaces may be a new name, so only a file that ends with fewer counts.
fn in_fragments<'a>(context: &Context<'a>) -> Vec<Note<'a>> {
    let declarations = |file: &'a File, lines: &mut dyn Iterator<Item = (usize, &'a str)>| {
        lines
            .filter_map(|(row, line)| Some((row, name(file, row, fragments::declared(file, line)?))))
            .collect::<Vec<_>>()
    };
    let of_tests = context.files().filter(|file| file.may_hold_tests());
    let anywhere: HashSet<&str> =
        of_tests.flat_map(|file| declarations(file, &mut file.added())).map(|(_, name)| name).collect();
    let mut notes = Vec::new();
    for file in context.fragments() {
        let (mut lost, mut gained) = (declarations(file, &mut file.removed()), declarations(file, &mut file.added()));
        cancel(&mut lost, &mut gained, |(_, name)| *name);
        lost.retain(|(_, name)| !anywhere.contains(name));
        if lost.len() > gained.len() {
            notes.extend(lost.iter().map(|(row, name)| TEST.at(file, *row..row + 1, name)));
        }
    }
    notes
}

/// An attribute's test is named by the function below it.
fn name<'a>(file: &'a File, row: usize, declared: &'a str) -> &'a str {
    let below = (row..file.rows.len()).take(6).filter(|_| declared.starts_with(['#', '@']));
    let function = below.filter_map(|row| pattern!(r"\b(?:fn|void) (\w+)").captures(file.line(row))?.get(1)).next();
    function.map_or(declared, |name| name.as_str())
}
