//! The text holds a character that people cannot see, and a shell or an agent obeys.

use super::{Context, Finding, Rule, Severity};
use crate::lint::Fix;

pub static RULE: Rule = Rule {
    code: "invisible-character",
    severity: Severity::Warning,
    title: "An invisible character",
    explanation: "What a person hands off should be what they read. A zero-width space from a web page breaks a \
        command, a colour code hides a heading, and a direction mark makes a line show in another order than \
        it runs. The example has a zero-width space after `npm`.",
    bad: "## Acceptance criteria\n1. functionality `npm\u{200b} test` → passes",
    good: "## Acceptance criteria\n1. functionality `npm test` → passes",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    let finding = |(start, c): (usize, char)| {
        let range = start..start + colour_code(&context.text[start..]).unwrap_or(c.len_utf8());
        let message =
            format!("U+{:04X} stands here, so the line may not be read or run as it looks. Remove it.", u32::from(c));
        Finding::at(range.clone(), message).offering([Fix::replacing(range, "Remove", "")])
    };
    context.text.char_indices().filter(|&(at, c)| is_invisible(c) && (at, c) != (0, '\u{feff}')).map(finding).collect()
}

/// Joiners and single direction marks are left out: emoji and some scripts need them.
fn is_invisible(c: char) -> bool {
    let is_hidden = matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    is_hidden || reorders || (c.is_control() && !c.is_whitespace())
}

/// The length of the terminal's colour code that the text starts with.
fn colour_code(text: &str) -> Option<usize> {
    let rest =
        text.strip_prefix("\x1b[")?.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m')?;
    Some(text.len() - rest.len())
}
