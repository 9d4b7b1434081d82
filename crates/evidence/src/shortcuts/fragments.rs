//! Reads test code by its lines, where there is no syntax tree: in a few hunks, or in another language.
//!
//! A line shows little, so only what is plain counts.

use std::{collections::HashSet, ops::Range};

use super::{
    change::Change,
    comparison::is_compared,
    file::{Extent, File},
};
use crate::{
    code::{Language, Role},
    diffs::patches::Mark,
};

/// How many lines a formatter may have spread one line over.
const MOST_JOINED: usize = 12;
const LONGEST_TEST: usize = 60;
/// How far above its test a decorator or an attribute may stand.
const ROWS_OF_MARKS: usize = 4;

/// The rows that lose and gain one sort of line.
#[derive(Default)]
pub struct Turnover {
    pub lost: Vec<usize>,
    pub gained: Vec<usize>,
}

pub fn is_read_by_lines(file: &File) -> bool {
    let may_hold_tests = is_compared(file) || (file.may_hold_tests() && file.extent == Extent::Fragments);
    may_hold_tests && file.extent != Extent::Unread && (!is_compared(file) || file.syntax().is_none())
}

/// A line without its comment, and without what a formatter may change.
pub fn squeezed(line: &str) -> String {
    let code = pattern!(r"(^|\s)(//|#[\s!]([^\[]|$)|/\*|^\s*\* ).*").replace(line, "");
    code.chars().filter(|c| !c.is_whitespace() && !"\"'`,;()".contains(*c)).collect()
}

/// The name of the test that a line declares. In Rust and Java that is the attribute, which has none.
pub fn declared<'a>(file: &File, line: &'a str) -> Option<&'a str> {
    let pattern = match file.language {
        Some(Language::Rust) => pattern!(r"^\s*(#\[(?:\w+::)*(?:test|rstest)\b)"),
        Some(Language::Java) => pattern!(r"^\s*(@(?:Parameterized|Repeated)?Test)\b"),
        Some(Language::Python) => pattern!(r"^\s*(?:async\s+)?def\s+(test\w*)"),
        Some(Language::Go) => pattern!(r#"^func (?:\([^)]*\) )?(Test\w*)|^\s*t\.Run\("([^"]*)"#),
        Some(Language::JavaScript | Language::TypeScript) => {
            pattern!(r#"^\s*[xf]?(it|test)(?:\.(?:only|skip|todo|concurrent|each))*\((?:\s*["'`]([^"'`]*))?"#)
        }
        None => pattern!(
            r#"^\s*(?:(?:function |def |void )?(test_?\w+)\s*(?:\(\)|$)|(?:@test|it|test|Scenario:) ["']?([^"']+))"#
        ),
    };
    Some(pattern.captures(line)?.iter().skip(1).flatten().last()?.as_str())
}

pub fn is_assertion(file: &File, line: &str) -> bool {
    let usual =
        pattern!(r"^\s*(await |self\.|\w+::|Assertions?\.|t\.)?(assert|expect[(.]|require\.|Errorf?\(|Fatalf?\()");
    let of_scripts = pattern!(
        r"^\s*(if )?(! )?(\[\[? |(test|expect|check|is|ok) |grep -q|diff |cmp |(ASSERT|EXPECT)_|\$this->assert)|\|\| (exit 1|fail)"
    );
    usual.is_match(line) || (file.language.is_none() && of_scripts.is_match(line))
}

pub fn is_skip(file: &File, line: &str) -> bool {
    let usual = pattern!(
        r"(?x) ^\s* ( \#\[ignore\b | @(Disabled|Ignore)\b | @(pytest\.mark|unittest)\.(skip|xfail|expectedFailure)\b
        | (pytest\.(skip|xfail)|self\.skipTest|t\.Skip(f|Now)?|this\.skip)\( | x(it|test|describe)[(\ ]
        | (it|test|describe)\.(skip|only|todo|fixme)\b )"
    );
    usual.is_match(line) || (file.language.is_none() && pattern!(r"^\s*skip\b").is_match(line))
}

/// The lines of one sort that went or came, but for those that only moved or were laid out anew.
pub fn turnover(change: &Change, file: &File, is_of_the_sort: impl Fn(&str) -> bool) -> Turnover {
    let mut turnover = Turnover::default();
    for block in file.blocks() {
        let (removed, added) = (Side::of(file, &block, Mark::Removed), Side::of(file, &block, Mark::Added));
        if removed.text == added.text {
            continue;
        }
        let (old, new) = (removed.runs(), added.runs());
        let rows = |side: &Side, others: &HashSet<&str>| {
            let of_the_sort = side.lines.iter().enumerate().filter(|(_, (row, _))| is_of_the_sort(file.line(*row)));
            let changed = of_the_sort.filter(|(index, _)| !side.runs_from(*index).any(|run| others.contains(run)));
            changed.map(|(_, (row, _))| *row).collect::<Vec<_>>()
        };
        turnover.lost.extend(rows(&removed, &new).into_iter().filter(|&row| !change.gains(file.line(row))));
        turnover.gained.extend(rows(&added, &old));
    }
    turnover
}

/// Whether an added row came along with the declaration of a test, and in the place of nothing.
pub fn is_of_a_new_test(file: &File, row: usize) -> bool {
    let is_added = |row: &usize| file.rows[*row].mark == Mark::Added;
    let start = (0..=row).rev().take(LONGEST_TEST).take_while(is_added).last().unwrap_or(row);
    let replaces = start.checked_sub(1).is_some_and(|before| file.rows[before].mark == Mark::Removed);
    let mut run = (start..file.rows.len().min(row + ROWS_OF_MARKS)).take_while(is_added);
    !replaces && run.any(|row| declared(file, file.line(row)).is_some())
}

/// In the source of a Rust crate, an `assert!` belongs to a test only if the hunks show one above it.
pub fn first_row_of_tests(file: &File) -> usize {
    let shows_tests =
        |row: &usize| declared(file, file.line(*row)).is_some() || file.line(*row).contains("#[cfg(test)]");
    if file.role == Role::Source { (0..file.rows.len()).find(shows_tests).unwrap_or(usize::MAX) } else { 0 }
}

/// The removed or the added lines of a block, squeezed into one text.
struct Side {
    text: String,
    lines: Vec<(usize, Range<usize>)>,
}

impl Side {
    fn of(file: &File, block: &Range<usize>, mark: Mark) -> Self {
        let mut side = Self { text: String::new(), lines: Vec::new() };
        for row in block.clone().filter(|&row| file.rows[row].mark == mark) {
            let start = side.text.len();
            side.text += &squeezed(file.line(row));
            side.lines.push((row, start..side.text.len()));
        }
        side
    }

    /// A line alone, and joined with each number of those that follow.
    fn runs_from(&self, index: usize) -> impl Iterator<Item = &str> {
        let start = self.lines[index].1.start;
        self.lines[index..].iter().take(MOST_JOINED).map(move |(_, last)| &self.text[start..last.end])
    }

    fn runs(&self) -> HashSet<&str> {
        (0..self.lines.len()).flat_map(|index| self.runs_from(index)).collect()
    }
}
