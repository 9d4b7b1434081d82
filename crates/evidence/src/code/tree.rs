//! A syntax tree laid out flat, so that nothing recurses and a node finds its parent at once.

use std::{
    collections::HashSet,
    ops::{ControlFlow, Range},
};

use tree_sitter::{ParseOptions, ParseState, Parser};

use super::{Language, MAX_BYTES};

/// A node at this depth is taken as a leaf.
const DEEPEST: usize = 400;
/// The parser reports after each hundred operations. Counting those, unlike a clock, gives one answer everywhere.
const BYTES_PER_REPORT: usize = 16;
const REPORTS_WHILE_LOST: usize = 1_000;
/// Each comment or string that never closes is scanned to the end of the text, in one operation.
const MOST_READINGS: usize = 32;
const CHUNK: usize = 1_024;
/// Python's scanner overruns its buffer at about 380 levels of indentation. Python itself allows 100.
const MOST_INDENTS: usize = 300;

pub fn parse(language: Language, text: &str) -> Option<tree_sitter::Tree> {
    if text.len() > MAX_BYTES || (language == Language::Python && indents(text) > MOST_INDENTS) {
        return None;
    }
    let mut parser = Parser::new();
    parser.set_language(&language.grammar()).ok()?;
    let (mut reports, mut while_lost) = (0, 0);
    let mut within_budget = |state: &ParseState| {
        reports += 1;
        while_lost += usize::from(state.has_error());
        let is_spent = reports > 100 + text.len() / BYTES_PER_REPORT || while_lost > REPORTS_WHILE_LOST;
        if is_spent { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut within_budget);
    let mut chunks_left = MOST_READINGS * (text.len() / CHUNK + 8);
    let mut chunk = |at: usize, _| {
        chunks_left = chunks_left.saturating_sub(1);
        let end = if chunks_left > 0 { text.ceil_char_boundary(at + CHUNK) } else { at };
        text.as_bytes().get(at..end).unwrap_or_default()
    };
    parser.parse_with_options(&mut chunk, None, Some(options)).filter(|_| chunks_left > 0)
}

fn indents(text: &str) -> usize {
    let width = |line: &str| line.bytes().map_while(|byte| [1, 8].get(b" \t".iter().position(|&b| b == byte)?)).sum();
    let joined = text.replace("\\\r\n", "").replace("\\\n", "");
    joined.split(['\n', '\r', '\x0c']).map(width).collect::<HashSet<usize>>().len()
}

pub struct Tree<'a> {
    pub text: &'a str,
    /// Each node comes before its children.
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    kind: &'a str,
    field: &'a str,
    is_named: bool,
    range: Range<usize>,
    parent: Option<usize>,
    previous: Option<usize>,
    /// The index that follows its last descendant.
    after: usize,
}

impl<'a> Tree<'a> {
    pub fn new(parsed: &'a tree_sitter::Tree, text: &'a str) -> Self {
        let mut entries: Vec<Entry> = Vec::new();
        let (mut cursor, mut open, mut previous) = (parsed.walk(), Vec::new(), None);
        loop {
            let node = cursor.node();
            entries.push(Entry {
                kind: node.kind(),
                field: cursor.field_name().unwrap_or_default(),
                is_named: node.is_named(),
                range: node.byte_range(),
                parent: open.last().copied(),
                previous: previous.take(),
                after: 0,
            });
            open.push(entries.len() - 1);
            if open.len() < DEEPEST && cursor.goto_first_child() {
                continue;
            }
            loop {
                let Some(closed) = open.pop() else { return Self { text, entries } };
                entries[closed].after = entries.len();
                if cursor.goto_next_sibling() {
                    previous = Some(closed);
                    break;
                }
                cursor.goto_parent();
            }
        }
    }

    pub fn nodes(&'a self) -> impl Iterator<Item = Node<'a>> {
        (0..self.entries.len()).map(|index| Node { tree: self, index })
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree<'a>,
    index: usize,
}

impl<'a> Node<'a> {
    pub fn kind(self) -> &'a str {
        self.entry().kind
    }

    /// What it is to its parent, such as `body`.
    pub fn role(self) -> &'a str {
        self.entry().field
    }

    pub fn is_named(self) -> bool {
        self.entry().is_named
    }

    pub fn is_leaf(self) -> bool {
        self.entry().after == self.index + 1
    }

    pub fn is_comment(self) -> bool {
        matches!(self.kind(), "comment" | "line_comment" | "block_comment")
    }

    pub fn range(self) -> Range<usize> {
        self.entry().range.clone()
    }

    pub fn text(self) -> &'a str {
        self.file().get(self.range()).unwrap_or_default()
    }

    pub fn file(self) -> &'a str {
        self.tree.text
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.at(self.entry().parent?))
    }

    pub fn parent_kind(self) -> &'a str {
        self.parent().map_or("", Self::kind)
    }

    /// Nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// The siblings before it, nearest first.
    pub fn before(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| Some(node.at(node.entry().previous?))).skip(1)
    }

    /// The siblings after it.
    pub fn after(self) -> impl Iterator<Item = Self> {
        self.run(self.entry().after, self.parent().map_or(0, |parent| parent.entry().after))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.run(self.index + 1, self.entry().after)
    }

    /// Its children without punctuation, keywords and comments.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_named() && !child.is_comment())
    }

    pub fn field(self, role: &str) -> Option<Self> {
        self.children().find(|child| child.role() == role)
    }

    pub fn text_of(self, role: &str) -> &'a str {
        self.field(role).map_or("", Self::text)
    }

    fn run(self, first: usize, end: usize) -> impl Iterator<Item = Self> {
        let within = move |index: usize| (index < end).then(|| self.at(index));
        std::iter::successors(within(first), move |node| within(node.entry().after))
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    fn entry(self) -> &'a Entry<'a> {
        &self.tree.entries[self.index]
    }
}
