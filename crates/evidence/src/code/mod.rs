//! What a source file holds: its tests, their assertions, and what keeps either from running.

mod found;
mod go;
mod java;
mod javascript;
mod language;
mod paths;
mod python;
mod rust;
mod steps;
mod tables;
mod tokens;
mod tree;

use std::ops::Range;

pub use language::Language;
pub use paths::{Role, is_foreign, is_own_code};
pub use steps::{Step, StepKind};
pub use tokens::{Token, TokenKind};

use self::{found::Found, tree::Tree};

/// The longest text that is parsed.
pub const MAX_BYTES: usize = 1 << 20;

/// Every range is in bytes, and every list is in the text's order.
#[derive(Debug, Clone, Default)]
pub struct Contents {
    /// A subtest lies within its parent. A class or a `describe` is no test.
    pub tests: Vec<Test>,
    /// Each call, macro or statement that can fail a test, without its `;`. Also those outside tests.
    pub assertions: Vec<Range<usize>>,
    /// Rust's `#[cfg(test)]` items and `#[test]` functions, with their attributes. None lies within another.
    pub inline_tests: Vec<Range<usize>>,
    pub steps: Vec<Step>,
    pub comments: Vec<Range<usize>>,
    pub strings: Vec<Range<usize>>,
    /// The grammar could not read all of it.
    pub has_errors: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Test {
    pub name: String,
    /// The classes, modules or `describe`s around it, outermost first.
    pub suites: Vec<String>,
    /// With its attributes, decorators or annotations.
    pub range: Range<usize>,
    /// With its braces, where it has any.
    pub body: Range<usize>,
    /// Its own marks, and those of its suites and its file.
    pub skips: Vec<Skip>,
}

/// A mark or a call that keeps tests from running, or from counting when they fail.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skip {
    pub range: Range<usize>,
    pub kind: SkipKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SkipKind {
    /// On one row of a table.
    Case,
    /// On some platforms, or with some features.
    Sometimes,
    Always,
    /// `it.only`, which skips every other test.
    Others,
}

/// None if the text is over [`MAX_BYTES`], or so far from the language that reading it would take long.
pub fn read(language: Language, text: &str) -> Option<Contents> {
    let parsed = tree::parse(language, text)?;
    let tree = Tree::new(&parsed, text);
    let mut found = Found::default();
    let visit = match language {
        Language::Rust => rust::visit,
        Language::Python => python::visit,
        Language::JavaScript | Language::TypeScript => javascript::visit,
        Language::Go => go::visit,
        Language::Java => java::visit,
    };
    let tables = tables::Tables::of(text);
    for node in tree.nodes().filter(|node| node.is_named()) {
        steps::visit(node, &mut found);
        tables.visit(node, &mut found);
        visit(node, &mut found);
    }
    Some(Contents { has_errors: parsed.root_node().has_error(), ..found.into_contents(&tree) })
}

impl Contents {
    pub fn is_inline_test(&self, offset: usize) -> bool {
        holding(&self.inline_tests, offset).is_some()
    }

    pub fn comment_at(&self, offset: usize) -> Option<Range<usize>> {
        holding(&self.comments, offset)
    }

    pub fn is_in_string(&self, offset: usize) -> bool {
        holding(&self.strings, offset).is_some()
    }
}

impl Test {
    pub fn is_skipped(&self) -> bool {
        self.skips.iter().any(|skip| skip.kind == SkipKind::Always)
    }
}

/// Of ranges that are sorted and do not overlap.
fn holding(ranges: &[Range<usize>], offset: usize) -> Option<Range<usize>> {
    ranges.get(ranges.partition_point(|range| range.end <= offset)).filter(|range| range.contains(&offset)).cloned()
}
