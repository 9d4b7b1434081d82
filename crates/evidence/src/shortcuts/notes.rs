//! What the rules note, and how many notes become few flags: a person has to accept each flag with a reason.

use std::{collections::HashSet, fmt::Write, ops::Range};

use proofboard_domain::{
    flags::{FlagCode, Sign},
    words::{count, list, shorten},
};

use super::{Finding, file::File};
use crate::diffs::patches::Mark;

const MOST_FLAGS_OF_A_CODE: usize = 6;
const MOST_NAMES: usize = 3;
const LONGEST_NAME: usize = 80;
const CONTEXT_ROWS: usize = 3;
const MOST_ROWS: usize = 20;
const LONGEST_ROW: usize = 200;

/// One thing that a rule can see. In its sentences `{}` stands for what it was seen in.
pub struct Sight {
    pub one: &'static str,
    pub many: &'static str,
    pub fails_guard: bool,
}

pub struct Note<'a> {
    pub sight: &'static Sight,
    pub file: &'a File,
    /// Where it shows.
    pub rows: Range<usize>,
    pub subject: String,
}

impl Sight {
    pub const fn failing(one: &'static str, many: &'static str) -> Self {
        Self { one, many, fails_guard: true }
    }

    pub const fn passing(one: &'static str, many: &'static str) -> Self {
        Self { one, many, fails_guard: false }
    }

    pub fn at<'a>(&'static self, file: &'a File, rows: Range<usize>, subject: &str) -> Note<'a> {
        Note { sight: self, file, rows, subject: shorten(subject.trim(), LONGEST_NAME).replace('\n', " ") }
    }

    /// Of a file as a whole.
    pub fn of<'a>(&'static self, file: &'a File) -> Note<'a> {
        self.at(file, 0..file.rows.len(), &file.path)
    }
}

pub fn findings(notes: Vec<(FlagCode, Vec<Note>)>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (code, mut notes) in notes {
        notes.sort_by_key(|note| (&note.file.path, !note.sight.fails_guard, note.rows.start));
        let mut files: Vec<&[Note]> = notes.chunk_by(|one, next| one.file.path == next.file.path).collect();
        files.sort_by_key(|notes| !notes[0].sight.fails_guard);
        let shown = if files.len() > MOST_FLAGS_OF_A_CODE { MOST_FLAGS_OF_A_CODE - 1 } else { files.len() };
        findings.extend(files[..shown].iter().map(|notes| of_one_file(code, notes)));
        findings.extend(of_the_rest(code, &files[shown..]));
    }
    findings
}

fn of_one_file(code: FlagCode, notes: &[Note]) -> Finding {
    let mut sights: Vec<&Sight> = Vec::new();
    for note in notes {
        if sights.iter().all(|sight| sight.one != note.sight.one) {
            sights.push(note.sight);
        }
    }
    let sentence = |sight: &Sight| {
        let mut seen = HashSet::new();
        let subjects = notes.iter().filter(|note| note.sight.one == sight.one).map(|note| note.subject.as_str());
        let subjects: Vec<&str> = subjects.filter(|subject| seen.insert(*subject)).collect();
        if subjects.len() == 1 { sight.one } else { sight.many }.replace("{}", &some_of(&subjects))
    };
    let Note { file, rows, sight, .. } = &notes[0];
    let row = nearest_change(file, rows);
    let line = row.map(|row| if file.is_deleted() { file.rows[row].old } else { file.rows[row].new });
    let sign = Sign {
        code,
        path: Some(file.path.clone()),
        line,
        detail: sights.into_iter().map(sentence).collect::<Vec<_>>().join(" "),
        hunk: row.map(|row| hunk(file, row)),
    };
    Finding { sign, fails_guard: sight.fails_guard }
}

fn of_the_rest(code: FlagCode, files: &[&[Note]]) -> Option<Finding> {
    let first = of_one_file(code, files.first()?);
    let paths: Vec<&str> = files[1..].iter().map(|notes| notes[0].file.path.as_str()).collect();
    let detail = format!(
        "{} This flag also stands for {}: {}.",
        first.sign.detail,
        count(paths.len(), "more file"),
        some_of(&paths)
    );
    Some(Finding { sign: Sign { detail, ..first.sign }, ..first })
}

/// `“a”, “b”, “c” and 4 more`.
pub fn some_of(names: &[&str]) -> String {
    let more = names.len().checked_sub(MOST_NAMES).filter(|&more| more > 0).map(|more| format!("{more} more"));
    list(names.iter().take(MOST_NAMES).map(|name| format!("“{}”", shorten(name, LONGEST_NAME))).chain(more))
}

/// A flag points at a changed row, so that it shows no line that the delivered diff lacks.
fn nearest_change(file: &File, rows: &Range<usize>) -> Option<usize> {
    let changed = (0..file.rows.len()).filter(|&row| file.rows[row].mark != Mark::Kept);
    changed.min_by_key(|row| (!rows.contains(row), row.abs_diff(rows.start)))
}

fn hunk(file: &File, row: usize) -> String {
    let rows = &file.rows;
    let is_joined = |row: usize| rows[row].follows(&rows[row - 1]);
    let start = row - (1..=row).rev().take(CONTEXT_ROWS).take_while(|&row| is_joined(row)).count();
    let (mut end, mut kept) = (row + 1, 0);
    while end < rows.len().min(start + MOST_ROWS) && is_joined(end) && kept < CONTEXT_ROWS {
        kept = if rows[end].mark == Mark::Kept { kept + 1 } else { 0 };
        end += 1;
    }
    let side = |first: u32, lacking: Mark| {
        let count = rows[start..end].iter().filter(|row| row.mark != lacking).count();
        format!("{},{count}", first.saturating_sub(u32::from(count == 0)))
    };
    let mut hunk = format!("@@ -{} +{} @@\n", side(rows[start].old, Mark::Added), side(rows[start].new, Mark::Removed));
    for (index, row) in rows.iter().enumerate().take(end).skip(start) {
        let mark = match row.mark {
            Mark::Kept => ' ',
            Mark::Removed => '-',
            Mark::Added => '+',
        };
        let _ = writeln!(hunk, "{mark}{}", shorten(file.line(index), LONGEST_ROW));
    }
    hunk
}
