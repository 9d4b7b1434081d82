//! A linter, a type checker or a coverage tool is told to look away, or a snapshot is recorded anew.

use std::{collections::HashMap, ops::Range};

use super::Context;
use crate::{
    code::{Language, Role},
    diffs::patches::Mark,
    shortcuts::{
        file::File,
        fragments,
        notes::{Note, Sight},
        tally::{Tally, cancel},
    },
};

static MARK: Sight = Sight::passing("{} was added.", "{} were added.");
static SNAPSHOT: Sight = Sight::passing("The snapshot {} was rewritten.", "The snapshots {} were rewritten.");
static NO_SNAPSHOT: Sight = Sight::passing("The snapshot {} was deleted.", "The snapshots {} were deleted.");

const MOST_MARKS_OF_A_LINE: usize = 4;
/// A line further below what was removed is taken as new, and not as its replacement.
const LONGEST_EDIT: usize = 50;

struct Suppression<'a> {
    file: &'a File,
    row: usize,
    mark: &'a str,
}

pub fn may_suppress(line: &[u8]) -> bool {
    marks().is_match(&String::from_utf8_lossy(line))
}

/// Each starts where its comment or attribute does.
fn marks() -> &'static regex::Regex {
    pattern!(
        r"(?x)
          \#\s* ( (?i:noqa)\b | (ruff|flake8):\ ?noqa | (type|pyright|ty):\ ?ignore | mypy:\ ?ignore-errors
                | pylint:\ ?disable | pragma:\ ?no\ ?cover | nosec\b | shellcheck\ disable | rubocop:disable )
        | (//|/\*)\s* ( @ts-(ignore|expect-error|nocheck) | (es|ox|ts)lint[-:]disable | biome-ignore | deno-lint-ignore
                | (istanbul|c8|v8)\ ignore | nolint\b | lint:ignore | \#nosec | NOSONAR | NOLINT )
        | \#!?\[ (cfg_attr\([^\]]*)? (allow|expect)\( [^)]* \)?
        | @Suppress(FB)?Warnings (\([^)]*\))?"
    )
}

pub fn check<'a>(context: &Context<'a>) -> Vec<Note<'a>> {
    let code = context.files().filter(|file| matches!(file.role, Role::Source | Role::Test | Role::Support));
    let code = code.filter(|file| !file.is_generated && (file.role != Role::Support || file.language.is_some()));
    let mut old: Vec<_> = code.clone().flat_map(|file| suppressions(file, Mark::Removed)).collect();
    let mut new: Vec<_> = code.flat_map(|file| suppressions(file, Mark::Added)).collect();
    cancel(&mut old, &mut new, |one| (&one.file.path, one.mark));
    // A mark that moved to another file took its line along.
    let mut moved: Tally<&str> = old.iter().map(|one| one.file.line(one.row).trim()).collect();
    let mut new_tests: HashMap<&str, Vec<Range<usize>>> = HashMap::new();
    for test in &context.tests.added {
        new_tests.entry(&test.file.path).or_default().push(test.rows());
    }
    let is_in_a_new_test = |one: &Suppression| {
        let tests = new_tests.get(one.file.path.as_str()).map_or(&[][..], Vec::as_slice);
        let last = tests[..tests.partition_point(|rows| rows.start <= one.row)].last();
        last.is_some_and(|rows| rows.contains(&one.row))
            || (fragments::is_read_by_lines(one.file) && fragments::is_of_a_new_test(one.file, one.row))
    };
    new.retain(|one| {
        !moved.take(&one.file.line(one.row).trim()) && !one.is_part_of_testing() && !is_in_a_new_test(one)
    });
    new.retain(|one| !one.is_a_narrow_exception_for_new_code());
    let marks = new.iter().map(|one| MARK.at(one.file, one.row..one.row + 1, one.mark));
    marks.chain(context.files().filter_map(snapshot)).collect()
}

fn suppressions(file: &File, side: Mark) -> Vec<Suppression<'_>> {
    let rows = (0..file.rows.len()).filter(|&row| file.rows[row].mark == side);
    let found = rows
        .flat_map(|row| marks().find_iter(file.line(row)).take(MOST_MARKS_OF_A_LINE).map(move |found| (row, found)));
    let real = found.filter(|(row, found)| is_real(file, *row, found.range()));
    real.map(|(row, found)| Suppression { file, row, mark: found.as_str() }).collect()
}

/// Not a look-alike in a string, or in a comment that speaks of it.
fn is_real(file: &File, row: usize, found: Range<usize>) -> bool {
    let (line, at) = (file.line(row), file.rows[row].range.start + found.start);
    let (before, mark) = (&line[..found.start], &line[found]);
    let is_attribute = mark.starts_with("#[") || mark.starts_with("#![") || mark.starts_with('@');
    let fits_the_language = match file.language {
        Some(Language::Rust) => is_attribute && mark.starts_with('#'),
        Some(Language::Python) => !is_attribute && mark.starts_with('#'),
        Some(_) => !mark.starts_with('#'),
        None => true,
    };
    // Python's tools also read a mark that follows another comment on a line of code.
    let follows_code = file.language == Some(Language::Python) && !before.trim_start().starts_with('#');
    let is_where_it_acts =
        || match file.syntax().map(|syntax| if file.rows[row].mark == Mark::Added { &syntax.new } else { &syntax.old })
        {
            Some(contents) if is_attribute => !contents.is_in_string(at) && contents.comment_at(at).is_none(),
            Some(contents) => contents.comment_at(at).is_some_and(|comment| comment.start == at || follows_code),
            None => {
                let outside_strings = pattern!(r#""[^"]*"|'[^']*'|`[^`]*`"#).replace_all(before, "");
                !pattern!(r#"["'`]|//|\A\s*[*#]"#).is_match(&outside_strings)
            }
        };
    fits_the_language && is_where_it_acts()
}

impl Suppression<'_> {
    /// Typed Python, TypeScript, Go and Java are full of these, and each excuses one line from one rule.
    fn is_a_narrow_exception_for_new_code(&self) -> bool {
        let Self { file, row, .. } = *self;
        let names_its_rule = pattern!(
            r#"(?x) (type|pyright|ty):\ ?ignore\[ | eslint-disable(-next)?-line\ +[@\w] | biome-ignore\ lint/
            | nolint:([^a]|a[^l]) | nosec\ +[A-Z]\d | @SuppressWarnings\("([^a]|a[^l])"#
        );
        let stands_alone = file.line(row).trim_start().starts_with(['/', '@']);
        let covered = row + usize::from(stands_alone);
        let before = file.rows[..row].iter().rev().take(LONGEST_EDIT).find(|row| row.mark != Mark::Added);
        names_its_rule.is_match(file.line(row))
            && file.rows.get(covered).is_some_and(|covered| covered.mark == Mark::Added)
            && before.is_none_or(|before| before.mark == Mark::Kept)
    }

    /// New test code may be lax, and a test may assert that a line does not compile.
    fn is_part_of_testing(&self) -> bool {
        let Self { file, row, mark } = self;
        let is_on_a_new_module = || {
            let range = &file.rows[*row].range;
            file.syntax()
                .is_some_and(|syntax| syntax.new.is_inline_test(range.end - 1) && syntax.old.inline_tests.is_empty())
        };
        (file.role.is_for_tests() && (file.is_new() || mark.ends_with("@ts-expect-error"))) || is_on_a_new_module()
    }
}

fn snapshot(file: &File) -> Option<Note<'_>> {
    let (mut lost, mut gained): (Vec<_>, Vec<_>) = (file.removed().collect(), file.added().collect());
    if file.role != Role::Snapshot || !file.loses_lines {
        return None;
    }
    // A new entry may shift the others, and insta notes where each assertion stands.
    cancel(&mut lost, &mut gained, |(_, line)| *line);
    let is_content = |(_, line): &&(usize, &str)| {
        !pattern!(r"\A(source|assertion_line|expression|snapshot_kind):|\A\s*\z").is_match(line)
    };
    let rows = if file.rows.is_empty() { 0..0 } else { lost.iter().find(is_content).map(|(row, _)| *row..row + 1)? };
    Some(if file.is_deleted() { &NO_SNAPSHOT } else { &SNAPSHOT }.at(file, rows, file.name()))
}
