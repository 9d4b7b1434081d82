//! One file of a change: its rows, and as much of its text before and after as the diff shows.

use std::{cell::OnceCell, ops::Range, rc::Rc};

use super::renames::Renames;
use crate::{
    code::{self, Contents, Language, Role},
    diffs::patches::{Mark, Patch},
};

/// What `git diff` shows after the last changed line, if the file goes on.
const USUAL_CONTEXT: usize = 3;

pub struct File {
    /// Where it is now, or where it was if it was deleted.
    pub path: String,
    pub role: Role,
    pub language: Option<Language>,
    pub rows: Vec<Row>,
    pub old: Version,
    pub new: Version,
    pub extent: Extent,
    pub is_generated: bool,
    /// Also known of a file that was not read. One that is binary may have.
    pub loses_lines: bool,
    /// Those of the whole change.
    pub renames: Rc<Renames>,
    may_be_parsed: bool,
    syntax: OnceCell<Option<Syntax>>,
}

/// How much of a file its rows show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// From its first line to one that may be its last.
    Start,
    Fragments,
    /// It is binary or too large.
    Unread,
}

pub struct Row {
    pub mark: Mark,
    pub old: u32,
    pub new: u32,
    /// In the old text for a removed row, and else in the new.
    pub range: Range<usize>,
}

#[derive(Default)]
pub struct Version {
    /// None on a side that has no such file.
    pub path: Option<String>,
    pub text: String,
    /// Where each line starts in the text, and its row.
    lines: Vec<(usize, usize)>,
}

pub struct Syntax {
    pub old: Contents,
    pub new: Contents,
}

impl File {
    pub fn unread(patch: &Patch) -> Self {
        let path = patch.path().to_owned();
        let version = |path: &Option<String>| Version { path: path.clone(), ..Version::default() };
        Self {
            role: Role::of(&path),
            language: Language::of(&path),
            rows: Vec::new(),
            old: version(&patch.old_path),
            new: version(&patch.new_path),
            extent: Extent::Unread,
            is_generated: false,
            loses_lines: patch.old_path.is_some()
                && (patch.is_binary() || patch.lines().any(|line| line.mark == Mark::Removed)),
            renames: Rc::default(),
            may_be_parsed: false,
            syntax: OnceCell::new(),
            path,
        }
    }

    pub fn read(patch: &Patch, may_be_parsed: bool) -> Self {
        let mut file = Self::unread(patch);
        if patch.is_binary() {
            return file;
        }
        for (row, line) in patch.lines().enumerate() {
            let text = String::from_utf8_lossy(line.text.strip_suffix(b"\r").unwrap_or(line.text));
            let old = (line.mark != Mark::Added).then(|| file.old.push(&text, row));
            let new = (line.mark != Mark::Removed).then(|| file.new.push(&text, row));
            file.rows.push(Row {
                mark: line.mark,
                old: line.old,
                new: line.new,
                range: new.or(old).unwrap_or_default(),
            });
        }
        file.extent = file.extent_of_rows();
        file.is_generated = patch.is_generated();
        file.may_be_parsed =
            may_be_parsed && file.language.is_some() && file.role != Role::Other && file.extent != Extent::Fragments;
        file
    }

    fn extent_of_rows(&self) -> Extent {
        let starts_at_the_top = self.rows.first().is_some_and(|first| first.old <= 1 && first.new <= 1);
        let has_no_gap = self.rows.windows(2).all(|pair| pair[1].follows(&pair[0]));
        let context_at_the_end = self.rows.iter().rev().take_while(|row| row.mark == Mark::Kept).count();
        match (starts_at_the_top && has_no_gap, context_at_the_end) {
            (true, USUAL_CONTEXT) => Extent::Start,
            (true, _) => Extent::Whole,
            (false, _) => Extent::Fragments,
        }
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_new(&self) -> bool {
        self.old.path.is_none()
    }

    pub fn is_deleted(&self) -> bool {
        self.new.path.is_none()
    }

    pub fn old_role(&self) -> Role {
        self.old.path.as_deref().filter(|&old| old != self.path).map_or(self.role, Role::of)
    }

    pub fn may_hold_tests(&self) -> bool {
        match self.role {
            Role::Test => true,
            Role::Support => self.language.is_some(),
            Role::Source => self.language == Some(Language::Rust),
            _ => false,
        }
    }

    pub fn may_be_parsed(&self) -> bool {
        self.may_be_parsed
    }

    /// Parsed when it is first asked for. None if the diff shows too little, or the text cannot be read.
    pub fn syntax(&self) -> Option<&Syntax> {
        let parse = || {
            let language = self.language.filter(|_| self.may_be_parsed)?;
            let read = |version: &Version| {
                let is_sound = |contents: &Contents| self.extent == Extent::Whole || !contents.has_errors;
                code::read(version.path.as_deref().and_then(Language::of).unwrap_or(language), &version.text)
                    .filter(is_sound)
                    .map(|contents| self.renames.undo(contents))
            };
            Some(Syntax { old: read(&self.old)?, new: read(&self.new)? })
        };
        self.syntax.get_or_init(parse).as_ref()
    }

    /// Whether it could be parsed before the change, and cannot be after it.
    pub fn became_unreadable(&self) -> bool {
        let language = self.language.filter(|_| self.may_be_parsed && self.extent == Extent::Whole && !self.is_new());
        language.is_some_and(|language| self.syntax().is_none() && code::read(language, &self.old.text).is_some())
    }

    pub fn line(&self, row: usize) -> &str {
        let Row { mark, range, .. } = &self.rows[row];
        &if *mark == Mark::Removed { &self.old } else { &self.new }.text[range.clone()]
    }

    pub fn added(&self) -> impl Iterator<Item = (usize, &str)> {
        self.marked(Mark::Added)
    }

    pub fn removed(&self) -> impl Iterator<Item = (usize, &str)> {
        self.marked(Mark::Removed)
    }

    fn marked(&self, mark: Mark) -> impl Iterator<Item = (usize, &str)> {
        (0..self.rows.len()).filter(move |&row| self.rows[row].mark == mark).map(|row| (row, self.line(row)))
    }

    /// The runs of changed rows.
    pub fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        let runs = self.rows.chunk_by(|one, next| (one.mark == Mark::Kept) == (next.mark == Mark::Kept));
        let ranges = runs.scan(0, |start, run| Some(std::mem::replace(start, *start + run.len())..*start));
        ranges.filter(|range| self.rows[range.start].mark != Mark::Kept)
    }
}

impl Row {
    pub fn follows(&self, before: &Self) -> bool {
        self.old == before.old + u32::from(before.mark != Mark::Added)
            && self.new == before.new + u32::from(before.mark != Mark::Removed)
    }
}

impl Version {
    fn push(&mut self, line: &str, row: usize) -> Range<usize> {
        let start = self.text.len();
        self.lines.push((start, row));
        self.text.extend([line, "\n"]);
        start..start + line.len()
    }

    /// The rows from the first to the last line of a stretch of the text.
    pub fn rows(&self, range: &Range<usize>) -> Range<usize> {
        let row = |offset: usize| {
            let line = self.lines.partition_point(|(start, _)| *start <= offset).saturating_sub(1);
            self.lines.get(line).map_or(0, |(_, row)| *row)
        };
        row(range.start)..row(range.end.saturating_sub(1).max(range.start)) + 1
    }

    /// Each line with its row.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.lines.iter().map(|(_, row)| *row).zip(self.text.split('\n'))
    }
}
