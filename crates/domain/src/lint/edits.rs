//! Writes the fixes that rules offer, in the spec's own numbering and line endings.

use std::ops::Range;

use super::{
    Fix,
    context::{Context, Entry},
};
use crate::spec::{
    Role,
    layout::Form,
    markdown::{inline, lines},
};

impl Fix {
    pub(super) fn replacing(range: Range<usize>, label: &str, text: impl Into<String>) -> Self {
        Self { label: label.to_owned(), range, text: text.into(), safe: false }
    }

    pub(super) fn inserting(at: usize, label: &str, text: impl Into<String>) -> Self {
        Self::replacing(at..at, label, text)
    }

    pub(super) fn safe_if(self, safe: bool) -> Self {
        Self { safe, ..self }
    }
}

impl Context<'_> {
    /// Adds a criterion at the end of the spec's own list, outside any named gate.
    pub fn add_criterion(&self, label: &str, criterion: &str) -> Fix {
        let in_body = |entry: &&Entry| entry.criterion.gate.is_none() && entry.place.form != Form::Field;
        let candidates = || self.entries.iter().filter(in_body);
        let listed = candidates().filter(|entry| matches!(entry.place.form, Form::Item { .. }));
        let last_outermost = listed.rev().min_by_key(|entry| lines::indent(self.margin(entry)));
        let heading = self.layout.section(Role::Criteria).filter(|section| !section.is_gate && section.is_heading);
        match (last_outermost.or_else(|| candidates().next_back()), heading) {
            (Some(last), _) => self.insert(self.end_of(last), label, &self.following(last, criterion)),
            (None, Some(section)) => self.insert(self.line_end(section.name.end), label, &format!("\n1. {criterion}")),
            (None, None) => self.add_section(label, Role::Criteria, &format!("## Acceptance criteria\n1. {criterion}")),
        }
    }

    /// Adds a section where the templates have it.
    pub fn add_section(&self, label: &str, role: Role, section: &str) -> Fix {
        const ORDER: [Role; 5] = [Role::Outcome, Role::Criteria, Role::Constraints, Role::OutOfScope, Role::Stop];
        let later: Vec<Role> = ORDER.into_iter().skip_while(|earlier| *earlier != role).collect();
        match self.layout.sections.iter().find(|next| next.is_heading && later.contains(&next.role)) {
            Some(next) => self.insert(next.whole.start, label, &format!("{section}\n\n")),
            None => self.append(label, &format!("\n{section}")),
        }
    }

    /// Adds a line to a section, or the section with that line.
    pub fn add_line(&self, label: &str, role: Role, heading: &str, line: &str) -> Fix {
        match self.layout.section(role).filter(|section| section.is_heading) {
            Some(section) => self.insert(self.line_end(section.whole.end), label, &format!("\n- {line}")),
            None => self.add_section(label, role, &format!("## {heading}\n- {line}")),
        }
    }

    pub fn mark_as_manual(&self, entry: &Entry) -> Option<Fix> {
        entry
            .place
            .form
            .is_prose()
            .then(|| Fix::inserting(entry.place.text.start, "Mark as a manual check", "manual: "))
    }

    /// Gives a criterion this expectation, in place of the one that it has.
    pub fn expect_instead(&self, entry: &Entry, label: &str, expectation: &str) -> Option<Fix> {
        let command_end = entry.command_range().end;
        let after = &self.text[command_end..];
        let end = command_end + after.len() - after.trim_start_matches('`').len();
        match (&entry.place.expectation, &entry.place.form) {
            (Some(range), _) => Some(Fix::replacing(range.clone(), label, expectation)),
            (None, Form::Item { .. } | Form::Paragraph) => {
                Some(Fix::inserting(end, label, format!(" → {expectation}")))
            }
            (None, _) => None,
        }
    }

    fn append(&self, label: &str, text: &str) -> Fix {
        match self.text.trim_end().trim_start_matches('\u{feff}') {
            "" => self.insert(self.text.len(), label, &format!("{}\n", text.trim_start())),
            _ => self.insert(self.line_end(self.text.trim_end().len()), label, &format!("\n{text}")),
        }
    }

    fn insert(&self, at: usize, label: &str, text: &str) -> Fix {
        Fix::inserting(at, label, if self.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text.to_owned() })
    }

    /// The criterion, written to follow `last`.
    fn following(&self, last: &Entry, criterion: &str) -> String {
        let Form::Item { sign, checkbox } = &last.place.form else { return format!("\n\n{criterion}") };
        let punctuation = sign.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = sign[..sign.len() - punctuation.len()].parse::<u32>().map(|number| (number + 1).to_string());
        let sign = if sign.is_empty() { "-".to_owned() } else { number.unwrap_or_default() + punctuation };
        format!("\n{}{sign} {}{criterion}", self.margin(last), if *checkbox { "[ ] " } else { "" })
    }

    /// The white space before a criterion's block.
    fn margin(&self, entry: &Entry) -> &str {
        let before = &self.text[..entry.place.block.start];
        &before[before.trim_end_matches([' ', '\t']).len()..]
    }

    /// The end of a criterion's block, and of all that is nested in it or continues its table.
    fn end_of(&self, entry: &Entry) -> usize {
        let end = self.line_end(entry.place.block.end);
        let depth = lines::indent(self.margin(entry));
        let rest = lines::split(&self.text[end..]).filter(|line| !line.trim().is_empty());
        let nested = rest.take_while(|line| lines::indent(line) > depth || line.trim_start().starts_with('|'));
        nested.last().map_or(end, |line| self.line_end(inline::range(self.text, line).end))
    }

    /// The end of the line, or of a comment that starts on it.
    fn line_end(&self, from: usize) -> usize {
        let end = self.text[from..].find(['\n', '\r']).map_or(self.text.len(), |length| from + length);
        self.layout
            .comments
            .iter()
            .find(|comment| comment.start < end && end < comment.end)
            .map_or(end, |comment| comment.end)
    }
}
