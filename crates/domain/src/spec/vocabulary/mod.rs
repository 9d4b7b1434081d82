//! The words that the reader and the linter know, in English, Portuguese, Spanish and Chinese, and how they are found.

pub mod budgets;
pub mod faults;
pub mod headings;
pub mod labels;
pub mod wording;

use std::sync::OnceLock;

/// How many words may stand where a phrase has `…`. A Chinese character counts as a word.
const WIDEST_GAP: usize = 6;

/// Text reduced to its words: lower case, no accents, no punctuation, a space after each.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let mut words = Self(String::with_capacity(text.len() + 1));
        for c in text.chars() {
            match c {
                _ if c.is_ascii_alphanumeric() => words.0.push(c.to_ascii_lowercase()),
                '\'' | '’' | '\u{300}'..='\u{36f}' => {}
                '\u{4e00}'..='\u{9fff}' => {
                    words.end_word();
                    words.0.extend([c, ' ']);
                }
                _ if c.is_alphanumeric() => words.0.extend(c.to_lowercase().map(unaccented)),
                _ => words.end_word(),
            }
        }
        words.end_word();
        words
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator(' ')
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> usize {
        self.iter().count()
    }

    pub fn has(&self, phrases: &Phrases) -> bool {
        tails(&self.0).any(|tail| phrases.remainders(tail).next().is_some())
    }

    pub fn starts_with(&self, phrases: &Phrases) -> bool {
        phrases.remainders(&self.0).next().is_some()
    }

    pub fn is(&self, phrases: &Phrases) -> bool {
        phrases.remainders(&self.0).any(str::is_empty)
    }

    /// Whether it is nothing but these phrases, one after another.
    pub fn is_made_of(&self, phrases: &Phrases) -> bool {
        let shortest = |rest: &&str| phrases.remainders(rest).map(str::len).min().map(|left| self.0.len() - left);
        std::iter::successors(Some(self.0.as_str()), |rest| Some(&self.0[shortest(rest)?..])).any(str::is_empty)
    }

    fn end_word(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with(' ') {
            self.0.push(' ');
        }
    }
}

fn unaccented(c: char) -> char {
    match c {
        'à'..='å' => 'a',
        'ç' => 'c',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        _ => c,
    }
}

/// The text from each of its words on.
fn tails(text: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(text), |tail| Some(tail.split_once(' ')?.1)).filter(|tail| !tail.is_empty())
}

/// Phrases with one meaning, separated by commas, one string a language.
/// `regress*` is any word that starts so, `a|b` is either word, and `…` is a few words or none.
pub struct Phrases {
    languages: [&'static str; 4],
    sorted: OnceLock<Vec<Phrase>>,
}

/// The pieces between a phrase's gaps.
type Phrase = Vec<String>;

impl Phrases {
    const fn new(languages: [&'static str; 4]) -> Self {
        Self { languages, sorted: OnceLock::new() }
    }

    /// What is left of the text after each phrase that it starts with.
    fn remainders<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let phrases = self.sorted.get_or_init(|| self.compile());
        let first = phrases.partition_point(|phrase| key(&phrase[0]) < key(text));
        let candidates = phrases[first..].iter().take_while(move |phrase| key(&phrase[0]) == key(text));
        candidates.filter_map(move |phrase| {
            phrase[1..].iter().try_fold(after(text, &phrase[0])?, |rest, piece| {
                tails(rest).take(WIDEST_GAP + 1).find_map(|tail| after(tail, piece))
            })
        })
    }

    fn compile(&self) -> Vec<Phrase> {
        let written = self.languages.iter().flat_map(|list| list.split(',')).filter(|phrase| !phrase.trim().is_empty());
        let piece = |text: &str| {
            let Words(words) = Words::of(text);
            if text.trim_end().ends_with('*') { words.trim_end().to_owned() } else { words }
        };
        let mut phrases: Vec<Phrase> =
            written.flat_map(spellings).map(|phrase| phrase.split('…').map(piece).collect()).collect();
        phrases.sort();
        phrases
    }
}

/// `keep a|b` as `keep a` and `keep b`.
fn spellings(phrase: &str) -> Vec<String> {
    phrase.split_whitespace().fold(vec![String::new()], |starts, choices| {
        starts.iter().flat_map(|start| choices.split('|').map(move |word| format!("{start} {word}"))).collect()
    })
}

/// Every piece has two bytes, be they a letter and its space.
fn key(text: &str) -> Option<&[u8; 2]> {
    text.as_bytes().first_chunk()
}

fn after<'a>(text: &'a str, piece: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(piece)?;
    if piece.ends_with(' ') { Some(rest) } else { Some(rest.split_once(' ')?.1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    static KEPT: Phrases = Phrases::new(["keep|keeps … working, regress*", "não mexer", "", "保持 … 不变"]);

    #[test]
    fn phrases_are_found_as_whole_words_in_any_case() {
        for text in ["Keeps the old API working.", "No REGRESSIONS", "NAO MEXER em tests/", "保持API行为不变"] {
            assert!(Words::of(text).has(&KEPT), "{text}");
        }
        for text in ["housekeeps working", "keep a b c d e f g working", "progress", ""] {
            assert!(!Words::of(text).has(&KEPT), "{text}");
        }
    }
}
