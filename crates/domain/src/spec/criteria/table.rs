//! Criteria written as the rows of a table.

use super::{check::Check, labels::Labelled, sentence};
use crate::spec::{
    markdown::inline,
    vocabulary::{Phrases, Words, headings, labels},
};

/// Which columns hold the command and the expectation, by the table's header.
#[derive(Debug, Clone, Copy, Default)]
pub struct Columns {
    command: Option<usize>,
    expectation: Option<usize>,
}

impl Columns {
    pub fn of(header: &str) -> Self {
        let names: Vec<Words> = inline::cells(header).into_iter().map(Words::of).collect();
        let column = |phrases: &Phrases| names.iter().position(|name| name.has(phrases));
        let command = column(&headings::COMMAND_COLUMN);
        let result =
            || names.iter().position(|name| name.is(&headings::OUTCOME)).filter(|&result| Some(result) > command);
        Self {
            command,
            expectation: column(&headings::EXPECTATION_COLUMN).or_else(result).filter(|&found| Some(found) != command),
        }
    }

    pub fn read<'a>(self, row: &'a str) -> (Labelled<'a>, Vec<Check<'a>>) {
        let cells = inline::cells(row);
        let mut labelled = Labelled::none(row);
        for cell in &cells {
            let name = Words::of(cell);
            let own = Labelled::read(cell);
            labelled.classes.extend(super::labels::class_named(&name).into_iter().chain(own.classes));
            labelled.manual |= own.manual || name.is(&labels::MANUAL);
        }
        labelled.classes.sort();
        labelled.classes.dedup();

        let read = |cell: &&'a str| {
            sentence::checks(Labelled::read(cell).rest, !labelled.classes.is_empty() && self.command.is_some())
        };
        let mut checks = match self.command.and_then(|column| cells.get(column)) {
            Some(cell) => read(cell),
            None => cells.iter().map(read).find(|checks| !checks.is_empty()).unwrap_or_default(),
        };
        let expected = self.expectation.and_then(|column| cells.get(column)).filter(|cell| !cell.is_empty());
        for check in &mut checks {
            // In a table a pipe has to be escaped, even within backticks.
            check.command = check.command.replace("\\|", "|");
            if let Some(expected) = expected.filter(|_| !check.has_arrow) {
                *check = Check { has_arrow: true, is_mention: false, ..std::mem::take(check).expecting(expected) };
            }
        }
        (labelled, checks)
    }
}
