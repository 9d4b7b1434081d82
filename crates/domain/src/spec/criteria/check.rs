//! A command with what is expected of it, and where and how long it may run.

use std::fmt;

use crate::{
    expectations::{Condition, Expectation},
    spec::{
        markdown::inline,
        vocabulary::{Words, labels},
    },
};

#[derive(Debug, Clone, Default)]
pub struct Check<'a> {
    pub command: String,
    pub command_at: &'a str,
    pub expectation: String,
    pub expectation_at: Option<&'a str>,
    pub folder: Option<String>,
    pub timeout_seconds: Option<u64>,
    pub has_arrow: bool,
    /// The sentence only names the command, as in "the README documents `npm start`".
    pub is_mention: bool,
    /// Its sentence holds other checks, or its expectation stands in the next block.
    pub shares_its_block: bool,
}

impl fmt::Display for Check<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let command = inline::one_line(&self.command);
        if command.contains('`') { write!(f, "`` {command} ``") } else { write!(f, "`{command}`") }?;
        if self.expectation.is_empty() { Ok(()) } else { write!(f, " → {}", self.expectation) }
    }
}

impl<'a> Check<'a> {
    pub fn new(command: &'a str) -> Self {
        let text = inline::one_line(command);
        Self { command: text.strip_prefix("$ ").unwrap_or(&text).to_owned(), command_at: command, ..Self::default() }
    }

    /// Reads the words that follow the command.
    pub fn expecting(mut self, tail: &'a str) -> Self {
        let options =
            inline::prose(tail).into_iter().flat_map(|part| part.match_indices(['(', '（'])).find_map(|(_, open)| {
                let remark = remark(&tail[inline::range(tail, open).start..])?;
                self.take_options(remark).then(|| inline::range(tail, remark))
            });
        let (before, after) = options.map_or((tail, &tail[tail.len()..]), |at| (&tail[..at.start], &tail[at.end..]));
        let pieces: Vec<&str> = [before, after].into_iter().map(|piece| self.trimmed(piece)).collect();
        let pieces: Vec<&str> = pieces.into_iter().filter(|piece| !piece.is_empty()).collect();
        self.expectation = inline::one_line(&pieces.join(" "));
        self.expectation_at = pieces.first().copied();
        self
    }

    /// Whether the author said what to expect, in words that can be judged.
    pub fn has_verdict(&self) -> bool {
        !self.is_mention && !self.expectation.is_empty() && Expectation::parse(&self.expectation).is_ok()
    }

    pub fn asks_only_for_success(&self) -> bool {
        Expectation::parse(&self.expectation).is_ok_and(|expected| expected.conditions() == [Condition::Exits(0)])
    }

    pub fn expects_failure(&self) -> bool {
        Expectation::parse(&self.expectation).is_ok_and(|expected| expected.conditions().contains(&Condition::Fails))
    }

    /// The expectation without what joins it to the command and to the next sentence.
    fn trimmed(&mut self, tail: &'a str) -> &'a str {
        let mut text = tail.trim_start_matches(['*', ')', '）']).trim();
        if let Some(arrow) = inline::arrow(text) {
            let (between, after) = (text[..inline::range(text, arrow).start].trim(), inline::range(text, arrow).end);
            if Words::of(between).is_empty() || remark(between) == Some(between) {
                self.has_arrow = true;
                text = &text[after..];
            }
        }
        text = text.trim_start_matches(|c: char| c.is_whitespace() || ":：,，.;—–".contains(c));
        text = text.strip_prefix("- ").unwrap_or(text);
        if let Some((_, rest)) = inline::label(text).filter(|(name, _)| Words::of(name).is(&labels::EXPECTED)) {
            self.has_arrow = true;
            text = rest;
        }
        text = text.trim_end_matches(|c: char| c.is_whitespace() || ".,;。，；✅✓✔".contains(c));
        text.strip_suffix(')').filter(|rest| !rest.contains('(')).unwrap_or(text)
    }

    /// Takes `(in web/, timeout 20m)`, but only if all of it is understood.
    fn take_options(&mut self, remark: &str) -> bool {
        let (mut folder, mut timeout) = (None, None);
        for option in inline::one_line(remark.trim_matches(['(', ')', '（', '）'])).split([',', ';', '，']) {
            let Some((key, value)) = option.trim().split_once([' ', ':', '=']) else { return false };
            let (key, value) = (Words::of(key), value.trim());
            let quoted = value.starts_with(['`', '"']).then(|| value.trim_matches(['`', '"']));
            let is_folder = value.contains('/') || !Words::of(value).is(&labels::NO_FOLDER);
            if key.is(&labels::FOLDER) && (quoted.is_some() || (is_folder && !value.contains(' '))) {
                folder = Some(quoted.unwrap_or(value).to_owned());
            } else if let Some(time) = duration(value).filter(|_| key.is(&labels::TIMEOUT)) {
                timeout = Some(time);
            } else {
                return false;
            }
        }
        (self.folder, self.timeout_seconds) = (folder, timeout);
        true
    }
}

fn duration(text: &str) -> Option<u64> {
    let seconds = humantime::parse_duration(&text.to_lowercase().replace(' ', "")).ok()?.as_secs();
    (seconds > 0).then_some(seconds)
}

/// The short remark in parentheses that the text starts with.
fn remark(text: &str) -> Option<&str> {
    const LONGEST: usize = 300;
    let (end, close) = text.char_indices().take(LONGEST).find(|(_, c)| matches!(c, ')' | '）'))?;
    text.starts_with(['(', '（']).then(|| &text[..end + close.len_utf8()])
}
