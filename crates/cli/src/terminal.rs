//! Output for a terminal. Whatever users and agents wrote stays text: the only escape codes are our own colours.

use std::{fmt::Display, io::Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARN: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// The text with each character that a terminal would obey, but for newline and tab, spelled out as `\u001b`.
pub fn plain(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() && !matches!(c, '\n' | '\t') || reorders_text {
            // JSON's spelling, so that JSON which passes through here means the same.
            shown.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            shown.push(c);
        }
    }
    shown
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("answers have only string keys")
}

/// Something that the user should know, on standard error.
pub(crate) fn note(note: impl Display) {
    Text::new().styled(WARN, "note: ").say(note).end().eprint();
}

/// Lines to be printed. Everything that is put in goes through [`plain`].
#[derive(Debug, Clone, Default)]
pub struct Text(String);

impl Text {
    pub fn new() -> Self {
        Self::default()
    }

    /// One whole line.
    pub fn line(text: impl Display) -> Self {
        Self(plain(&text.to_string()) + "\n")
    }

    pub fn say(&mut self, text: impl Display) -> &mut Self {
        self.styled(Style::new(), text)
    }

    pub fn styled(&mut self, style: Style, text: impl Display) -> &mut Self {
        self.0.push_str(&format!("{style}{}{style:#}", plain(&text.to_string())));
        self
    }

    /// Ends the line.
    pub fn end(&mut self) -> &mut Self {
        self.0.push('\n');
        self
    }

    /// Whole lines, each set in by so many spaces that none can pass for a line of ours.
    pub fn indented(&mut self, spaces: usize, style: Style, text: &str) -> &mut Self {
        for line in text.lines() {
            self.styled(style, format!("{:spaces$}{line}", "").trim_end()).end();
        }
        self
    }

    pub fn without_colours(&self) -> String {
        anstream::adapter::strip_str(&self.0).to_string()
    }

    /// To standard output, with colours only for a terminal. A reader that has gone away is not an error.
    pub fn print(&self) {
        let _ = anstream::stdout().write_all(self.0.as_bytes());
    }

    /// To standard error.
    pub fn eprint(&self) {
        let _ = anstream::stderr().write_all(self.0.as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_are_spelled_out() {
        assert_eq!(plain("a\x1b[2J\rb\u{9b}\u{202e}\r\n\t결제 🛒"), "a\\u001b[2J\\u000db\\u009b\\u202e\n\t결제 🛒");
    }

    #[test]
    fn json_means_the_same_after_it() {
        let title = "\x1b\u{9b}\u{7f}\u{202e}\r\n";

        assert_eq!(serde_json::from_str::<String>(&plain(&json(&title))).unwrap(), title);
    }
}
