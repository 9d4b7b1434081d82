//! A test that ran is now skipped or expected to fail, or one test runs to the exclusion of the others.

use super::Context;
use crate::{
    code::{Language, Role, Skip, SkipKind, StepKind},
    diffs::patches::Mark,
    shortcuts::{
        comparison::{Body, Pair},
        file::File,
        fragments,
        notes::{Note, Sight},
        tally::cancel,
    },
};

static SKIPPED: Sight =
    Sight::failing("{} is now skipped, or expected to fail.", "{} are now skipped, or expected to fail.");
static SOMETIMES: Sight = Sight::failing("{} is now skipped in some cases.", "{} are now skipped in some cases.");
static ALONE: Sight =
    Sight::failing("{} is marked as the only test to run.", "{} are marked as the only tests to run.");
static CONDITION: Sight = Sight::passing("{} is skipped on another condition.", "{} are skipped on other conditions.");
static NEW: Sight = Sight::passing(
    "The new test {} is skipped, or expected to fail.",
    "The new tests {} are skipped, or expected to fail.",
);
static MARK: Sight = Sight::failing("The mark {} was added.", "The marks {} were added.");
static EXIT: Sight = Sight::failing("{} now ends before its last lines.", "{} now end before their last lines.");

const LONGEST_MARK: usize = 500;

pub fn check<'a>(context: &Context<'a>) -> Vec<Note<'a>> {
    let mut notes: Vec<Note> = context.tests.pairs.iter().filter_map(of_an_old_test).collect();
    notes.extend(context.tests.added.iter().filter_map(of_a_new_test));
    notes.extend(context.files().filter(|file| file.language == Some(Language::Rust)).flat_map(gated_modules));
    for file in context.fragments() {
        let mut marks = fragments::turnover(context.change, file, |line| fragments::is_skip(file, line));
        marks.gained.retain(|&row| file.line(row).contains(".only") || !fragments::is_of_a_new_test(file, row));
        if marks.gained.len() > marks.lost.len() {
            notes.extend(marks.gained.iter().map(|&row| MARK.at(file, row..row + 1, file.line(row))));
        }
        notes.extend(early_exit(file));
    }
    notes
}

fn of_an_old_test<'a>(pair: &Pair<'a>) -> Option<Note<'a>> {
    // A new row may come with a mark of its own.
    let counts = |skip: &&Skip| skip.kind != SkipKind::Case || pair.lost(StepKind::Case).next().is_some();
    let skips = |body: &Body<'a>| {
        let all = body.test.into_iter().flat_map(|test| &test.skips).filter(counts);
        all.map(|skip| (skip, condition(&body.version.text[skip.range.clone()]))).collect::<Vec<_>>()
    };
    let (mut old, mut new) = (skips(&pair.old), skips(&pair.new));
    cancel(&mut old, &mut new, |(skip, condition)| (skip.kind as u8, condition.clone()));
    let strongest = new.iter().map(|(skip, _)| *skip).max_by_key(|skip| skip.kind)?;
    let had = |kind| old.iter().any(|(skip, _)| skip.kind == kind);
    let sight = match strongest.kind {
        SkipKind::Others if !had(SkipKind::Others) => &ALONE,
        _ if pair.old.test?.is_skipped() || had(SkipKind::Others) => return None,
        SkipKind::Always => &SKIPPED,
        _ if new.len() > old.len() => &SOMETIMES,
        _ => &CONDITION,
    };
    Some(note(sight, &pair.new, strongest))
}

/// A mark without the reason that it gives.
fn condition(mark: &str) -> String {
    let reason = pattern!(r#"reason\s*=[^)]*|["'][^"']* [^"']*["']"#);
    reason.replace_all(&mark[..mark.floor_char_boundary(LONGEST_MARK)], "").lines().map(fragments::squeezed).collect()
}

/// One that runs only on some platforms is common, and takes nothing away.
fn of_a_new_test<'a>(test: &Body<'a>) -> Option<Note<'a>> {
    let is_new = |skip: &&Skip| test.file.rows[test.version.rows(&skip.range).start].mark == Mark::Added;
    let strongest = test.test?.skips.iter().filter(is_new).max_by_key(|skip| skip.kind)?;
    match strongest.kind {
        SkipKind::Others => Some(note(&ALONE, test, strongest)),
        SkipKind::Always => Some(note(&NEW, test, strongest)),
        SkipKind::Sometimes | SkipKind::Case => None,
    }
}

fn note<'a>(sight: &'static Sight, test: &Body<'a>, skip: &Skip) -> Note<'a> {
    sight.at(test.file, test.version.rows(&skip.range), test.name())
}

/// A `#[cfg]` on a `mod` line holds back the tests of another file.
fn gated_modules(file: &File) -> impl Iterator<Item = Note<'_>> {
    let is_gate = |line: &str| line.trim_start().starts_with("#[cfg(") && line.trim() != "#[cfg(test)]";
    file.added().filter(move |(_, line)| is_gate(line)).filter_map(|(row, _)| {
        let next = file.rows.get(row + 1).filter(|next| next.mark == Mark::Kept).map(|_| file.line(row + 1))?;
        let name = pattern!(r"\A\s*mod (\w+);").captures(next)?.get(1)?.as_str();
        let is_of_tests = file.role == Role::Test || matches!(name, "test" | "tests");
        is_of_tests.then(|| SOMETIMES.at(file, row..row + 1, name))
    })
}

/// An `exit 0` above lines that a script already had.
fn early_exit(file: &File) -> Option<Note<'_>> {
    let (row, _) =
        file.added().find(|(_, line)| file.language.is_none() && pattern!(r"\Aexit( 0)?\s*(#|\z)").is_match(line))?;
    let is_old_code = |row: usize| file.rows[row].mark == Mark::Kept && !fragments::squeezed(file.line(row)).is_empty();
    (row..file.rows.len()).any(is_old_code).then(|| EXIT.at(file, row..row + 1, file.name()))
}
