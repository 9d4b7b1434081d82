//! Cuts a spec into blocks, line by line.
//!
//! A CommonMark parser would lose what authors mean: it joins `Result: …` and `Proof: …` into one paragraph, takes
//! the `*` of a command for emphasis, and sees no list after a no-break space. Every block here is a slice of the text.

mod comments;
mod front_matter;
pub mod inline;
pub mod lines;

pub use comments::Uncommented;
use lines::{Fence, Marker};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind<'a> {
    Heading(usize),
    Item(Marker<'a>),
    Paragraph,
    Quote,
    TableHeader,
    TableRow,
    Code {
        language: &'a str,
    },
    /// One value of the front matter.
    Field {
        key: &'a str,
    },
}

#[derive(Debug, Clone, Copy)]
pub struct Block<'a> {
    pub kind: Kind<'a>,
    pub indent: usize,
    /// Without its `#`, list marker, checkbox or fences.
    pub text: &'a str,
    /// From its first visible character to its last.
    pub whole: &'a str,
}

pub fn blocks(source: &str) -> Vec<Block<'_>> {
    let lines: Vec<&str> = lines::split(source).collect();
    let (blocks, body) = front_matter::read(&lines);
    let mut scanner = Scanner { source, blocks, open: None };
    let mut rest = body;
    while !rest.is_empty() {
        rest = &rest[scanner.take(rest)..];
    }
    scanner.blocks
}

struct Scanner<'a> {
    source: &'a str,
    blocks: Vec<Block<'a>>,
    /// The line before this one, if the last block can still grow.
    open: Option<&'a str>,
}

impl<'a> Scanner<'a> {
    /// Reads the first of the lines, or the code block that it starts, and says how many lines that took.
    fn take(&mut self, lines: &[&'a str]) -> usize {
        let (whole, indent) = (lines[0].trim(), lines::indent(lines[0]));
        let block = |kind, text| Block { kind, indent, text, whole };
        let above = self.open.take();
        if whole.is_empty() {
            return 1;
        }
        if let Some(fence) = Fence::opened_by(whole) {
            return self.fenced(fence, lines);
        }
        if lines::is_rule(whole) {
            self.underline(above, whole);
        } else if let Some((level, text)) = lines::heading(whole) {
            self.blocks.push(block(Kind::Heading(level), text));
        } else if let Some((marker, text)) = Marker::of(whole) {
            self.blocks.push(block(Kind::Item(marker), text));
            self.open = Some(whole);
        } else if whole.starts_with('>') {
            self.blocks.push(block(Kind::Quote, whole.trim_start_matches('>').trim_start()));
        } else if whole.contains('|') && lines.get(1).is_some_and(|next| lines::is_table_rule(next)) {
            let rows = lines[2..].iter().take_while(|row| row.contains('|')).map(|row| row.trim());
            let before = self.blocks.len();
            self.blocks.push(block(Kind::TableHeader, whole));
            self.blocks.extend(rows.map(|row| Block { kind: Kind::TableRow, indent, text: row, whole: row }));
            return self.blocks.len() - before + 1;
        } else if above.is_none() && is_indented_code(lines[0]) {
            let count = lines.iter().take_while(|line| is_indented_code(line)).count();
            let whole = inline::joined(self.source, whole, lines[count - 1].trim_end());
            self.blocks.push(Block { kind: Kind::Code { language: "" }, indent, text: whole, whole });
            return count;
        } else {
            self.prose(above, block(Kind::Paragraph, whole));
        }
        1
    }

    fn fenced(&mut self, fence: Fence<'a>, lines: &[&'a str]) -> usize {
        let inside = lines[1..].iter().take_while(|line| !fence.is_closed_by(line)).count();
        let taken = lines.len().min(inside + 2);
        let whole = inline::joined(self.source, lines[0], lines[taken - 1]).trim();
        let text = if inside == 0 { &whole[..0] } else { inline::joined(self.source, lines[1], lines[inside]) };
        let kind = Kind::Code { language: fence.language };
        self.blocks.push(Block { kind, indent: lines::indent(lines[0]), text, whole });
        taken
    }

    /// `===` or `---` under a paragraph of one line makes it a heading.
    fn underline(&mut self, above: Option<&str>, rule: &'a str) {
        if let (Some(above), Some(last)) = (above, self.blocks.last_mut())
            && last.kind == Kind::Paragraph
            && last.text.len() == above.len()
            && rule.starts_with(['=', '-'])
        {
            last.kind = Kind::Heading(if rule.starts_with('=') { 1 } else { 2 });
            last.whole = inline::joined(self.source, last.whole, rule);
        }
    }

    fn prose(&mut self, above: Option<&str>, line: Block<'a>) {
        match (above, self.blocks.last_mut()) {
            (Some(above), Some(last)) if line.indent > last.indent || wraps(above, line.text) => {
                last.text = inline::joined(self.source, last.text, line.text).trim_start();
                last.whole = inline::joined(self.source, last.whole, line.text);
            }
            _ => self.blocks.push(line),
        }
        self.open = Some(line.text);
    }
}

/// Whether a line goes on with the sentence above it, or stands for itself.
fn wraps(above: &str, line: &str) -> bool {
    let is_complete = |value: &str| value.is_empty() || (!value.contains(' ') && line.starts_with(char::is_uppercase));
    let is_a_field = inline::label(above).is_some_and(|(_, value)| is_complete(value));
    let both_have_arrows = inline::arrow(above).is_some() && inline::arrow(line).is_some();
    !(is_a_field || both_have_arrows || inline::label(line).is_some())
}

fn is_indented_code(line: &str) -> bool {
    let text = line.trim();
    let is_prose = text.is_empty() || text.contains(['`', '→']) || Marker::of(text).is_some();
    lines::indent(line) >= 4 && !is_prose && Fence::opened_by(text).is_none()
}
