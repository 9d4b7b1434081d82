//! What a single line is, by how it starts.

/// The lines of a text, whichever way they end, without a byte-order mark.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_start_matches('\u{feff}');
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

pub fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum()
}

/// The level and the text of `## Heading`.
pub fn heading(line: &str) -> Option<(usize, &str)> {
    let text = line.trim_start_matches('#');
    let level = line.len() - text.len();
    let is_spaced = text.starts_with(char::is_whitespace) || (level > 1 && text.starts_with(char::is_alphabetic));
    let unclosed = text.trim_end_matches('#');
    let text = if unclosed.ends_with(char::is_whitespace) { unclosed } else { text };
    ((1..=6).contains(&level) && is_spaced).then(|| (level, text.trim()))
}

pub fn is_rule(line: &str) -> bool {
    line.len() >= 3 && ['-', '=', '*', '_'].iter().any(|&mark| line.chars().all(|c| c == mark || c == ' '))
}

pub fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| matches!(c, '|' | '-' | ':') || c.is_whitespace())
}

/// What starts a list item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Marker<'a> {
    /// `-` or `3.`
    pub sign: &'a str,
    pub checkbox: bool,
}

impl<'a> Marker<'a> {
    /// The marker and the text after it.
    pub fn of(line: &'a str) -> Option<(Self, &'a str)> {
        let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let rest = match line.len() - unnumbered.len() {
            0 if without_checkbox(line).is_some() => Some(line),
            0 => line.strip_prefix(['-', '*', '+', '•', '–']).filter(|rest| is_spaced(rest)),
            1..=6 => (unnumbered.strip_prefix(['.', ')']).filter(|rest| is_spaced(rest)))
                .or_else(|| unnumbered.strip_prefix(['、', '）', '．'])),
            _ => None,
        }?;
        let (sign, text) = (&line[..line.len() - rest.len()], rest.trim_start());
        let unboxed = without_checkbox(text);
        Some((Self { sign, checkbox: unboxed.is_some() }, unboxed.unwrap_or(text).trim_start()))
    }
}

fn is_spaced(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(char::is_whitespace)
}

fn without_checkbox(text: &str) -> Option<&str> {
    let tick = |c: char| c.is_whitespace() || matches!(c, 'x' | 'X' | '~' | '-');
    let bracketed = text.strip_prefix('[').and_then(|rest| rest.strip_prefix(tick)?.strip_prefix(']'));
    bracketed.filter(|rest| is_spaced(rest)).or_else(|| text.strip_prefix(['✅', '☐', '☑', '⬜', '✓']))
}

#[derive(Debug, Clone, Copy)]
pub struct Fence<'a> {
    marks: &'a str,
    pub language: &'a str,
}

impl<'a> Fence<'a> {
    pub fn opened_by(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
        let info = line.trim_start_matches(mark);
        let marks = &line[..line.len() - info.len()];
        let language = info.split_whitespace().next().unwrap_or(info);
        (marks.len() >= 3 && !info.contains('`')).then_some(Self { marks, language })
    }

    pub fn is_closed_by(self, line: &str) -> bool {
        line.trim().strip_prefix(self.marks).is_some_and(|rest| rest.chars().all(|c| self.marks.starts_with(c)))
    }
}
