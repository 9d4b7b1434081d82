//! Whether two sentences are the same but for case, punctuation, articles and slips of the finger.

use crate::spec::vocabulary::{Words, labels};

/// In a shorter word one letter makes another word: "now" and "not".
const SHORTEST_MISTYPED: usize = 6;

pub fn says_the_same(old: &str, new: &str) -> bool {
    let (old, new) = (words(old), words(new));
    old.len() == new.len() && old.iter().zip(&new).all(|(old, new)| old == new || is_a_slip(old, new))
}

fn words(text: &str) -> Vec<Vec<char>> {
    let trimmed =
        text.split_whitespace().map(|word| word.trim_matches(|c| "*_`\"“”,;:。，".contains(c)).trim_end_matches('.'));
    let meant = trimmed.filter(|word| !word.is_empty() && !Words::of(word).is(&labels::ARTICLE));
    meant.map(|word| word.to_lowercase().chars().collect()).collect()
}

/// One letter missing, or two swapped.
fn is_a_slip(old: &[char], new: &[char]) -> bool {
    let is_word = |word: &[char]| word.len() >= SHORTEST_MISTYPED && word.iter().all(char::is_ascii_alphabetic);
    let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let is_near = match (&old[same..], &new[same..]) {
        ([a, b, old @ ..], [c, d, new @ ..]) if (a, b) == (d, c) && old == new => true,
        (old, new) => old.get(1..) == Some(new) || new.get(1..) == Some(old),
    };
    is_word(old) && is_word(new) && same > 0 && is_near
}
