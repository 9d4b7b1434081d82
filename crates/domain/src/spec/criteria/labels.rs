//! The class and `manual:` labels of a criterion, however they are dressed: `limit`, `**Limit:**`, `[limit]`.

use crate::{
    contract::Class,
    spec::{
        commands::{Likeness, likeness, starts_a_command},
        markdown::inline,
        vocabulary::{Words, labels},
    },
};

#[derive(Debug, Clone, Default)]
pub struct Labelled<'a> {
    pub classes: Vec<Class>,
    pub manual: bool,
    /// The labels as they were written.
    pub marks: Vec<&'a str>,
    pub rest: &'a str,
}

pub fn class_named(name: &Words) -> Option<Class> {
    let names = [
        (Class::Functionality, &labels::FUNCTIONALITY),
        (Class::Regression, &labels::REGRESSION),
        (Class::Limit, &labels::LIMIT),
    ];
    names.into_iter().find(|(_, names)| name.is(names)).map(|(class, _)| class)
}

impl<'a> Labelled<'a> {
    pub fn none(text: &'a str) -> Self {
        Self { rest: text, ..Self::default() }
    }

    pub fn read(text: &'a str) -> Self {
        let (mut found, mut sure) = (Self::none(without_id(text)), Self::none(text));
        // Three classes and `manual`, at the most.
        for _ in 0..4 {
            let Some(is_set_off) = found.take_first() else { break };
            if is_set_off || found.rest.is_empty() || (!found.manual && leads_with_a_command(found.rest)) {
                sure = found.clone();
            }
            found.rest = found.rest.trim_start_matches([',', '+', '/', '&']).trim_start();
            found.rest = found.rest.strip_prefix("and ").unwrap_or(found.rest);
        }
        sure.take_last();
        sure.classes.sort();
        sure.classes.dedup();
        sure
    }

    /// Takes a label from the start, and says whether punctuation set it off: "Limit uploads to 5 MB" has none.
    fn take_first(&mut self) -> Option<bool> {
        let text = self.rest;
        // `**After the run (human):** …`
        let in_remark = |name: &'a str| name.split_once('(').and_then(|(_, remark)| remark.split([',', ')']).next());
        if let Some((_, rest)) = inline::label(text)
            .filter(|(name, _)| self.note(name) || in_remark(name).is_some_and(|word| self.note(word)))
        {
            self.marks.push(text[..inline::range(text, rest).start].trim_end());
            self.rest = without_dash(rest);
            return Some(true);
        }
        let start = text.trim_start_matches(['*', '_', '[', '(', '【']);
        let after = start.trim_start_matches(|c: char| c.is_alphabetic() || ('\u{300}'..='\u{36f}').contains(&c));
        let closed = after.trim_start_matches(['*', '_', ']', ')', '】', ':', '：']);
        if closed.starts_with(['-', '.']) || !self.note(&start[..start.len() - after.len()]) {
            return None;
        }
        self.marks.push(&text[..text.len() - closed.len()]);
        self.rest = without_dash(closed.trim_start());
        Some(closed.len() < after.len() || self.rest.len() < closed.trim_start().len())
    }

    /// `… (regression)`
    fn take_last(&mut self) {
        let text = self.rest;
        if let Some((before, name)) = text.strip_suffix([')', ']']).and_then(|text| text.rsplit_once(['(', '[']))
            && before.ends_with(char::is_whitespace)
            && self.note(name)
        {
            self.marks.push(&text[before.len()..]);
            self.rest = before.trim_end();
        }
    }

    fn note(&mut self, label: &str) -> bool {
        let name = Words::of(label);
        let (class, manual) = (class_named(&name), name.is(&labels::MANUAL));
        self.classes.extend(class);
        self.manual |= manual;
        class.is_some() || manual
    }
}

fn leads_with_a_command(text: &str) -> bool {
    let span = inline::code_spans(text).into_iter().next().filter(|span| text.starts_with(span.whole));
    let is_command = |span: inline::CodeSpan| span.whole == text || likeness(span.code) == Likeness::Sure;
    inline::arrow(text).is_some() || span.is_some_and(is_command) || starts_a_command(text)
}

fn without_dash(text: &str) -> &str {
    text.strip_prefix(['—', '–', '-', '·'])
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .map_or(text, str::trim_start)
}

/// The text after an identifier such as `#2`, `AC-1:` or `**R1.2**`.
pub fn without_id(text: &str) -> &str {
    let Some((first, rest)) = text.split_once(char::is_whitespace) else { return text };
    let id = first.trim_matches(['*', '[', ']', '(', ')', ':', '.']);
    let is_id = id.starts_with(|c: char| c == '#' || c.is_ascii_uppercase())
        && id.ends_with(|c: char| c.is_ascii_digit())
        && id.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || "#-.".contains(c));
    if is_id { without_dash(rest.trim_start()) } else { text }
}
