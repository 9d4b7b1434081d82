//! What the editor colours. It comes from the reader, so a label is coloured only where it counts as one.

use std::ops::Range;

use super::{
    criteria::{self, Found},
    markdown::{Kind, inline},
    outline::Part,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Heading,
    Code,
    Comment,
    /// A class, `manual:` or `evidence:`.
    Label,
}

pub(super) fn highlights(
    text: &str,
    comments: &[Range<usize>],
    parts: &[Part],
    found: &[Found],
) -> Vec<(Range<usize>, Token)> {
    let mut tokens: Vec<(Range<usize>, Token)> = comments.iter().map(|range| (range.clone(), Token::Comment)).collect();
    let mut mark = |slice: &str, token| tokens.push((inline::range(text, slice), token));

    for part in parts {
        match (part.block.kind, part.opener) {
            (Kind::Heading(_), _) => mark(part.block.whole, Token::Heading),
            (Kind::Code { .. }, _) => mark(part.block.whole, Token::Code),
            (Kind::Field { .. }, _) | (_, None) => {}
            (_, Some(label)) => mark(label, if part.scope.class.is_some() { Token::Label } else { Token::Heading }),
        }
        if !matches!(part.block.kind, Kind::Code { .. }) {
            inline::code_spans(part.text).iter().for_each(|span| mark(span.whole, Token::Code));
        }
        criteria::evidence(part).into_iter().for_each(|(label, _)| mark(label, Token::Label));
    }
    for found in found {
        found.labelled.marks.iter().for_each(|label| mark(label, Token::Label));
        found.check.iter().for_each(|check| mark(check.command_at, Token::Code));
    }

    tokens.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    let mut end = 0;
    tokens.retain_mut(|(range, _)| {
        range.start = range.start.max(end);
        end = end.max(range.end);
        range.start < range.end
    });
    tokens
}
