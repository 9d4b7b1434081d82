//! Where things stand in a spec's text, for the linter to point at and to mend. All ranges are in bytes.

use std::ops::Range;

use super::{
    Role,
    markdown::{inline, lines},
    vocabulary::Words,
};
use crate::contract::Class;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Layout {
    pub title: Option<Range<usize>>,
    pub outcome: Option<Range<usize>>,
    pub sections: Vec<Section>,
    /// One for each criterion of the contract, in the same order.
    pub places: Vec<Place>,
    /// The prose that asks for something, criteria with a command aside.
    pub statements: Vec<Statement>,
    pub allowances: Vec<Allowance>,
    pub comments: Vec<Range<usize>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Section {
    pub role: Role,
    /// The text of its heading or label.
    pub name: Range<usize>,
    /// From its heading to the end of its last block.
    pub whole: Range<usize>,
    pub has_content: bool,
    /// Opened by a heading of its own, not by a label or the title.
    pub is_heading: bool,
    pub is_gate: bool,
}

/// Where a criterion stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// Without its list marker and labels.
    pub text: Range<usize>,
    pub command: Option<Range<usize>>,
    pub expectation: Option<Range<usize>>,
    /// The list item, paragraph, row or code block that holds it.
    pub block: Range<usize>,
    pub form: Form,
    /// The author wrote `manual:`.
    pub marked_manual: bool,
    /// Its sentence only names the command, as in "the README documents `npm start`".
    pub is_mention: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Form {
    Item {
        sign: String,
        checkbox: bool,
    },
    Paragraph,
    /// A table's row or a line of a code block.
    Enclosed,
    Field,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement {
    pub role: Role,
    pub range: Range<usize>,
    pub words: Words,
    /// Regression or limit, if it speaks of them.
    pub classes: Vec<Class>,
}

/// A `<!-- proofboard: allow CODE: reason -->` comment. With a reason it is an exemption.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Allowance {
    pub code: String,
    pub reason: String,
    pub range: Range<usize>,
}

impl Form {
    /// Whether words can be written into it.
    pub fn is_prose(&self) -> bool {
        matches!(self, Self::Item { .. } | Self::Paragraph)
    }
}

impl Layout {
    pub fn section(&self, role: Role) -> Option<&Section> {
        self.sections.iter().find(|section| section.role == role)
    }

    /// Whether a section of this role says anything.
    pub fn has(&self, role: Role) -> bool {
        self.sections.iter().any(|section| section.role == role && section.has_content)
    }
}

/// Turns byte offsets into lines and columns, both from 1. A column counts characters.
pub struct Positions<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        let starts = lines::split(text).map(|line| inline::range(text, line).start);
        Self { text, starts: starts.collect() }
    }

    pub fn line(&self, offset: usize) -> u32 {
        saturated(self.starts.partition_point(|&start| start <= offset).max(1))
    }

    pub fn column(&self, offset: usize) -> u32 {
        saturated(self.text.get(self.line_start(offset)..offset).map_or(0, |before| before.chars().count()) + 1)
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.starts[self.line(offset) as usize - 1]
    }
}

pub(super) fn saturated(count: usize) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}
