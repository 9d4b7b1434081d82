//! A place in an expectation's text. It is `Copy`, so trying a reading and going back is an assignment.

use super::vocabulary::{AND, Phrases, WITHOUT};

const QUOTES: [(char, char); 7] =
    [('"', '"'), ('`', '`'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('«', '»'), ('「', '」')];

/// The first byte of the accented letters that `fold` makes plain.
const ACCENTED: u8 = "á".as_bytes()[0];

#[derive(Debug, Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start_matches(|c: char| c.is_whitespace() || c == '*') }
    }

    pub fn rest(self) -> &'a str {
        self.rest
    }

    pub fn advance(&mut self, bytes: usize) {
        *self = Self::new(&self.rest[bytes..]);
    }

    pub fn at_end(self) -> bool {
        self.rest.chars().all(|c| c.is_whitespace() || ".。!*✅✓✔".contains(c))
    }

    /// Whether a condition may end here.
    pub fn at_boundary(self) -> bool {
        self.at_end() || self.sees(&AND) || self.sees(&WITHOUT) || { self }.remark().is_some() || { self }.full_stop()
    }

    /// Passes the point between two sentences.
    pub fn full_stop(&mut self) -> bool {
        let after_point = self.rest.strip_prefix('.').filter(|after| after.starts_with(char::is_whitespace));
        after_point.or_else(|| self.rest.strip_prefix('。')).map(|after| *self = Self::new(after)).is_some()
    }

    pub fn sees(self, phrases: &Phrases) -> bool {
        self.longest(phrases).is_some()
    }

    /// Passes the longest of the phrases that stands here.
    pub fn eat(&mut self, phrases: &Phrases) -> bool {
        self.longest(phrases).map(|length| self.advance(length)).is_some()
    }

    /// Passes the longest phrase of a table, and gives what it stands for.
    pub fn choose<T: Clone>(&mut self, table: &[(T, Phrases)]) -> Option<T> {
        let found = table.iter().filter_map(|(meaning, phrases)| Some((meaning, self.longest(phrases)?)));
        let (meaning, length) = found.max_by_key(|&(_, length)| length)?;
        self.advance(length);
        Some(meaning.clone())
    }

    /// Passes text in quotation marks or backticks.
    pub fn quoted(&mut self) -> Option<&'a str> {
        let &(open, close) = QUOTES.iter().find(|(open, _)| self.rest.starts_with(*open))?;
        let (inside, after) =
            self.rest[open.len_utf8()..].split_once(close).filter(|(inside, _)| !inside.is_empty())?;
        *self = Self::new(after);
        Some(inside)
    }

    /// Passes text in parentheses.
    pub fn remark(&mut self) -> Option<&'a str> {
        let inside = self.rest.strip_prefix(['(', '（'])?;
        let mut depth = 1;
        let (end, close) = inside.char_indices().find(|&(_, c)| {
            depth += i32::from(matches!(c, '(' | '（')) - i32::from(matches!(c, ')' | '）'));
            depth == 0
        })?;
        *self = Self::new(&inside[end + close.len_utf8()..]);
        Some(&inside[..end])
    }

    /// Passes one word, or one character of anything else. Chinese has no spaces, so it goes by characters too.
    pub fn step(&mut self) -> Option<&'a str> {
        let first = self.rest.chars().next()?;
        let length = match self.rest.find(|c| !in_word(c)) {
            Some(0) => first.len_utf8(),
            end => end.unwrap_or(self.rest.len()),
        };
        let passed = &self.rest[..length];
        self.advance(length);
        Some(passed)
    }

    /// Every place from here on where a phrase could start, outside quotation marks.
    pub fn places(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |&(mut place)| place.quoted().or_else(|| place.step()).map(|_| place))
    }

    /// The text between here and a later place.
    pub fn up_to(self, later: Self) -> &'a str {
        self.rest[..self.rest.len() - later.rest.len()].trim_end()
    }

    fn longest(self, phrases: &Phrases) -> Option<usize> {
        // The editor lints on each keystroke, and most of that time is spent here. Nearly every phrase fails at once.
        let first = fold(self.rest.chars().next()?);
        let may_fit = |phrase: &&[u8]| match phrase.first() {
            Some(letter) if letter.is_ascii() => char::from(*letter) == first,
            Some(lead) => *lead == ACCENTED || !first.is_ascii(),
            None => false,
        };
        let all = phrases.iter().flat_map(|language| language.as_bytes().split(|byte| *byte == b'|'));
        all.filter(may_fit).filter_map(|phrase| self.length_of(str::from_utf8(phrase).ok()?)).max()
    }

    fn length_of(self, phrase: &str) -> Option<usize> {
        let mut rest = self.rest;
        for wanted in phrase.chars() {
            if !in_word(wanted) || !self.rest.starts_with(in_word) {
                rest = rest.trim_start();
            }
            if wanted != ' ' {
                rest = rest.strip_prefix(|c| fold(c) == fold(wanted))?;
            }
        }
        let inside_a_word = phrase.ends_with(in_word) && rest.starts_with(in_word);
        (!inside_a_word).then_some(self.rest.len() - rest.len())
    }
}

/// Whether it is a letter or digit of a script that puts spaces between words.
fn in_word(c: char) -> bool {
    c == '_' || c < '\u{2E80}' && c.is_alphanumeric()
}

fn fold(c: char) -> char {
    if c.is_ascii() {
        return c.to_ascii_lowercase();
    }
    match c.to_lowercase().next().unwrap_or(c) {
        'á' | 'à' | 'â' | 'ã' => 'a',
        'é' | 'ê' => 'e',
        'í' => 'i',
        'ó' | 'ô' | 'õ' => 'o',
        'ú' => 'u',
        'ç' => 'c',
        other => other,
    }
}
