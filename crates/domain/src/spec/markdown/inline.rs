//! What stands inside a block: code spans, labels, arrows and table cells.

use std::{collections::BTreeMap, ops::Range};

/// A label longer than this is a sentence.
const LONGEST_LABEL: usize = 60;

/// Where `part`, a slice of `text`, stands in it.
pub fn range(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    debug_assert!(start <= text.len(), "{part:?} is not a slice of the text");
    start.min(text.len())..start.saturating_add(part.len()).min(text.len())
}

/// The slice of `text` from the start of `first` to the end of `last`.
pub fn joined<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    let start = range(text, first).start;
    &text[start..range(text, last).end.max(start)]
}

/// The text on one line, with ordinary spaces. Runs of spaces within a line are kept: in a command they can matter.
pub fn one_line(text: &str) -> String {
    let lines: Vec<&str> = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    lines.join(" ").replace(['\u{a0}', '\u{202f}', '\u{2007}'], " ")
}

/// The text within its quotation marks, if it has any.
pub fn unquoted(text: &str) -> &str {
    ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

#[derive(Debug, Clone, Copy)]
pub struct CodeSpan<'a> {
    /// With its backticks.
    pub whole: &'a str,
    pub code: &'a str,
}

pub fn code_spans(text: &str) -> Vec<CodeSpan<'_>> {
    let runs: Vec<&str> = text.split(|c| c != '`').filter(|run| !run.is_empty()).collect();
    let mut next_of_length = BTreeMap::new();
    let mut closers = vec![None; runs.len()];
    for (index, run) in runs.iter().enumerate().rev() {
        closers[index] = next_of_length.insert(run.len(), index);
    }
    let mut spans = Vec::new();
    let mut index = 0;
    while let Some(open) = runs.get(index) {
        let is_escaped = text[..range(text, open).start].ends_with('\\');
        if let Some(close) = closers[index].filter(|_| !is_escaped) {
            let whole = joined(text, open, runs[close]);
            spans.push(CodeSpan { whole, code: whole[open.len()..whole.len() - open.len()].trim() });
            index = close;
        }
        index += 1;
    }
    spans
}

/// The stretches of text between code spans.
pub fn prose(text: &str) -> Vec<&str> {
    let mut from = 0;
    let mut parts = Vec::new();
    for span in code_spans(text) {
        let span = range(text, span.whole);
        parts.push(&text[from..span.start]);
        from = span.end;
    }
    parts.push(&text[from..]);
    parts
}

pub const ARROWS: [&str; 7] = ["→", "⇒", "⟶", "➜", "-->", "->", "=>"];

/// The first arrow that is neither in a code span nor in a command's quotes.
pub fn arrow(text: &str) -> Option<&str> {
    prose(text).into_iter().find_map(|part| {
        let mut quote = None;
        let last_quotes = ['"', '\''].map(|mark| part.rfind(mark));
        part.char_indices().find_map(|(at, c)| {
            let is_apostrophe = c == '\'' && part[..at].ends_with(char::is_alphanumeric);
            match quote {
                Some(open) => quote = quote.filter(|_| c != open),
                None if matches!(c, '"' | '\'') && !is_apostrophe && !last_quotes.contains(&Some(at)) => {
                    quote = Some(c)
                }
                None => return arrow_at(part, at),
            }
            None
        })
    })
}

fn arrow_at(text: &str, at: usize) -> Option<&str> {
    let arrow = ARROWS.iter().find(|arrow| text[at..].starts_with(**arrow))?;
    // `$user->name` and `x=>y` are code.
    let stands_alone = at == 0 || text[..at].ends_with(char::is_whitespace);
    (!arrow.is_ascii() || stands_alone).then(|| &text[at..at + arrow.len()])
}

/// The name and the rest of `Name: rest`, `**Name:** rest` or `**Name** rest`.
pub fn label(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = match ["**", "__"].into_iter().find_map(|bold| text.strip_prefix(bold)?.split_once(bold)) {
        Some((bold, rest)) => (bold.trim_end().trim_end_matches([':', '：']), rest.trim_start_matches([':', '：'])),
        None => {
            let (colon, mark) = text.char_indices().take(LONGEST_LABEL).find(|(_, c)| matches!(c, ':' | '：'))?;
            let (name, rest) = (&text[..colon], &text[colon + mark.len_utf8()..]);
            let is_spaced =
                mark == '：' || !name.is_ascii() || !rest.starts_with(|c: char| !c.is_whitespace() && c != '`');
            (is_spaced && !name.contains(['`', '\n', '"', '\'', '|'])).then_some((name, rest))?
        }
    };
    (!name.trim().is_empty() && !name.starts_with('`')).then(|| (name.trim(), rest.trim()))
}

pub fn cells(row: &str) -> Vec<&str> {
    let row = row.strip_prefix('|').unwrap_or(row);
    let mut from = 0;
    let mut cells = Vec::new();
    for (_, bar) in prose(row).into_iter().flat_map(|part| part.match_indices('|')) {
        let at = range(row, bar).start;
        if !row[..at].ends_with('\\') {
            cells.push(row[from..at].trim());
            from = at + 1;
        }
    }
    cells.extend(Some(row[from..].trim()).filter(|last| !last.is_empty()));
    cells
}
