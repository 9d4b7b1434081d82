//! Joins the steps of a Given, When, Then scenario, which are one criterion however many list items they take.

use super::{
    markdown::{Block, Kind, inline},
    vocabulary::{Phrases, Words, labels},
};

pub fn joined<'a>(source: &'a str, blocks: &[Block<'a>]) -> Vec<Block<'a>> {
    let starts_with = |block: &Block, step: &Phrases| {
        let first_words = crate::words::shorten(block.text, 12);
        matches!(block.kind, Kind::Item(_) | Kind::Paragraph) && Words::of(&first_words).starts_with(step)
    };
    let follows = |step: &Block, next: &Block| {
        let is_step = || [&labels::GIVEN, &labels::WHEN, &labels::THEN].iter().any(|word| starts_with(step, word));
        (starts_with(next, &labels::THEN) && is_step())
            || (starts_with(next, &labels::WHEN) && starts_with(step, &labels::GIVEN))
    };
    let scenario = |steps: &[Block<'a>]| {
        let (first, last) = (steps[0], steps[steps.len() - 1]);
        Block {
            text: inline::joined(source, first.text, last.text),
            whole: inline::joined(source, first.whole, last.whole),
            ..first
        }
    };
    blocks.chunk_by(follows).map(scenario).collect()
}
