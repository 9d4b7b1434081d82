//! What a template leaves to be filled in.

use super::context::Entry;
use crate::{
    spec::{
        markdown::inline,
        vocabulary::{Words, faults},
    },
    words::shorten,
};

/// The first thing in a criterion that is still to be filled in.
pub fn placeholder(entry: &Entry) -> Option<String> {
    let criterion = entry.criterion;
    let Some(command) = &criterion.command else { return placeholder_in_prose(&criterion.text) };
    if criterion.text.starts_with('<') && criterion.text.ends_with('>') {
        return Some(shorten(&criterion.text, 60));
    }
    let unquoted = &entry.script.unquoted;
    let is_unwritten = Words::of(command).is(&faults::PLACEHOLDER)
        || (command.starts_with('[') && !command.starts_with("[ ") && !command.starts_with("[["));
    let has_ellipsis = unquoted.split_whitespace().any(|word| matches!(word, "..." | "…"));
    let found = angled(unquoted).or_else(|| between(unquoted, "{{", "}}").filter(|name| !name.contains('.')));
    let in_command = found.or(is_unwritten.then_some(command)).or(has_ellipsis.then_some("…"));
    in_command
        .map(str::to_owned)
        .or_else(|| placeholder_in_prose(&criterion.expectation).filter(|_| entry.expectation.is_err()))
}

pub fn placeholder_in_prose(text: &str) -> Option<String> {
    let text = text.trim();
    let shouts = |word: &&str| matches!(*word, "TODO" | "TBD" | "FIXME");
    let is_bracketed = between(text, "[", "]") == Some(text) || between(text, "<", ">") == Some(text);
    let is_all = is_bracketed || Words::of(text).is(&faults::PLACEHOLDER) || matches!(text, "..." | "…");
    let in_part = |part| {
        let marked = between(part, "[NEEDS CLARIFICATION:", "]").or_else(|| between(part, "{{", "}}"));
        let blank = part.split_whitespace().find(|word| matches!(*word, "___" | "<...>" | "<…>"));
        let phrase = angled(part).filter(|name| name.contains(' ') && !part.contains('"'));
        marked
            .or(blank)
            .or(phrase)
            .or_else(|| part.split([':', '：']).map(|clause| clause.trim().trim_end_matches('.')).find(shouts))
    };
    let arrowed = || inline::arrow(text).filter(|_| !text.contains('`')).and_then(|_| angled(text));
    let found = if is_all { Some(text) } else { inline::prose(text).into_iter().find_map(in_part).or_else(arrowed) };
    found.map(|found| shorten(found, 60))
}

/// `<test command>`, but not the redirections in `sort <in >out`.
fn angled(text: &str) -> Option<&str> {
    text.split_inclusive('>').find_map(|piece| {
        let found = &piece[piece.rfind('<')?..];
        let name = found.strip_prefix('<')?.strip_suffix('>')?;
        let is_name = name.chars().all(|c| c.is_alphanumeric() || " _-/,'’".contains(c));
        (is_name && name.starts_with(char::is_alphabetic) && !name.ends_with([' ', '2'])).then_some(found)
    })
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    let rest = &text[text.find(open)?..];
    Some(&rest[..rest.find(close)? + close.len()])
}
