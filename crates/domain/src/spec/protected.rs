//! The paths that a spec's prose says to leave alone.

use std::ops::Range;

use super::{
    Role,
    layout::{Layout, Section},
    markdown::inline,
    vocabulary::{Words, faults},
};

/// How many lines above a listed path its heading is looked for, so that the cost stays linear.
const LONGEST_LIST: usize = 50;
const MOST_PATHS_OF_A_CLAUSE: usize = 32;
const MOST_PATHS: usize = 200;

/// A part of a sentence that says to leave something alone.
pub struct Clause<'a> {
    pub text: &'a str,
    /// Its heading or label has said so.
    is_listed: bool,
}

/// Those of which no part may change, as written.
pub fn paths(text: &str, layout: &Layout) -> Vec<String> {
    let statements = layout.statements.iter().filter(|statement| !matches!(statement.role, Role::Stop | Role::Budget));
    let telling = statements.filter(|one| one.role == Role::Forbidden || one.words.has(&faults::LEAVE_ALONE));
    let clauses = telling.flat_map(|statement| clauses(text, layout, &statement.range));
    let mut paths = Vec::new();
    for path in clauses.flat_map(Clause::whole_paths).take(MOST_PATHS) {
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    paths.into_iter().map(str::to_owned).collect()
}

pub fn clauses<'a>(text: &'a str, layout: &Layout, range: &Range<usize>) -> impl Iterator<Item = Clause<'a>> + use<'a> {
    let sections = &layout.sections;
    let section = sections[..sections.partition_point(|section| section.whole.start <= range.start)].last();
    // "Allowed files" has the same role, and may follow in the same section.
    let forbids = |section: &Section| {
        let mut before = text[section.whole.start..range.end].lines().rev().take(LONGEST_LIST);
        section.role == Role::Forbidden && !before.any(|line| Words::of(line).has(&faults::ALLOWED))
    };
    let prose = &text[range.clone()];
    let first_word = path_words(prose).find(|word| !word.is_empty());
    let is_listed = first_word.is_some_and(|word| names_a_path(prose, word)) && section.is_some_and(forbids);
    let clauses = prose.split([';', '；', '。']).flat_map(|clause| clause.split(". ")).enumerate();
    clauses.map(move |(index, text)| Clause { text, is_listed: is_listed && index == 0 }).filter(|clause| {
        let words = Words::of(clause.text);
        (clause.is_listed || words.has(&faults::LEAVE_ALONE)) && !words.has(&faults::EXCEPT)
    })
}

impl<'a> Clause<'a> {
    /// Not `a.py` in "fix a.py without changing b.py", nor in "do not change the behaviour of a.py".
    fn whole_paths(self) -> impl Iterator<Item = &'a str> {
        let Self { text, is_listed } = self;
        let paths = path_words(text).filter(move |word| names_a_path(text, word)).take(MOST_PATHS_OF_A_CLAUSE);
        paths.filter(move |path| {
            let at = inline::range(text, path);
            let (before, after) = (Words::of(&text[..at.start]), Words::of(&text[at.end..]));
            let is_forbidden = before.has(&faults::LEAVE_ALONE)
                || (after.has(&faults::IS_LEFT_ALONE) && !before.starts_with(&faults::ASKS_FOR_AN_EDIT));
            is_listed || (is_forbidden && !before.has(&faults::PART_OF_A_FILE))
        })
    }
}

/// As code, `src/api` and `**/*.sql` are paths too.
fn names_a_path(text: &str, word: &str) -> bool {
    let at = inline::range(text, word);
    let is_code = text[..at.start].ends_with('`') && text[at.end..].starts_with('`');
    is_path(word) || (is_code && (word.contains('/') || word.ends_with("file")) && !word.starts_with(['-', '/']))
}

pub fn path_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !"_-./*".contains(c)).map(|word| word.trim_end_matches('.'))
}

/// `tests/`, `src/api/**` or `Cargo.lock`, but not "and/or", "e.g" or "v1.2".
pub fn is_path(word: &str) -> bool {
    let ending = word.rsplit_once('.').map(|(_, ending)| ending);
    let is_file =
        ending.is_some_and(|ending| (2..=9).contains(&ending.len()) && ending.chars().all(|c| c.is_ascii_lowercase()));
    let is_folder =
        word.ends_with('/') || word.ends_with("/**") || word.ends_with("/*") || word.matches('/').count() > 1;
    (is_file || is_folder) && !word.starts_with(['-', '/']) && !word.starts_with("**") && !word.starts_with("..")
}
