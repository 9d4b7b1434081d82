//! Says what an agent could get away with under a spec, and how to close each gap.

mod blind_spots;
mod context;
mod coverage;
mod edits;
mod guards;
mod inheritance;
mod placeholders;
mod rule;
mod rules;
mod settings;
mod stack;
mod suggestions;
mod void;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use crate::{
    contract::Contract,
    spec::{Spec, layout::Positions},
};
use context::Context;
pub use coverage::{Classes, Coverage};
pub use inheritance::Inheritance;
pub use rule::Rule;
pub use rules::RULES;
pub use settings::{Enforcement, Settings};
pub use stack::Stack;
pub(crate) use suggestions::{GUARD, untouched};

/// More findings of one rule would tell the author nothing new.
const MOST_PER_RULE: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    pub spec: Spec,
    /// What a handoff would bind: the spec's own contract, and what it inherits from the project.
    pub contract: Contract,
    /// From 0, no criteria, to 4, every class checked and an outside check too.
    pub level: u8,
    /// No error, and each class is checked or exempt.
    pub ready: bool,
    pub classes: Classes,
    /// Errors first, each kind in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: &'static str,
    pub severity: Severity,
    pub title: String,
    /// What an agent could get away with, and what to do.
    pub message: String,
    /// Bytes of the text as given.
    pub range: Range<usize>,
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    pub fixes: Vec<Fix>,
}

/// Replaces `range` by `text`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fix {
    /// The button.
    pub label: String,
    pub range: Range<usize>,
    pub text: String,
    /// It only adds protection and needs no further words, so it may be applied unasked.
    pub safe: bool,
}

impl Report {
    /// Where the text holds what looks like a secret, for whoever shows it to hide.
    pub fn secrets(&self) -> impl Iterator<Item = &Range<usize>> {
        self.diagnostics.iter().filter(|found| found.code == rules::secret::RULE.code).map(|found| &found.range)
    }
}

impl Diagnostic {
    pub fn safe_fix(&self) -> Option<&Fix> {
        self.fixes.iter().find(|fix| fix.safe)
    }
}

impl Fix {
    /// The text that was linted, mended.
    pub fn apply(&self, text: &str) -> String {
        let mut mended = text.to_owned();
        mended.replace_range(self.range.clone(), &self.text);
        mended
    }
}

pub fn lint(text: &str) -> Report {
    lint_with(text, &Settings::default())
}

pub fn lint_with(text: &str, settings: &Settings) -> Report {
    let spec = Spec::parse(text);
    let inherited = settings.inherited.specs();
    let context = Context::new(text, &spec, &inherited, settings);
    let positions = Positions::new(text);
    let mut diagnostics = Vec::new();
    for rule in RULES.iter().filter(|rule| !context.exempts(rule)) {
        let Some(severity) = settings.severity(rule) else { continue };
        diagnostics.extend((rule.check)(&context).into_iter().take(MOST_PER_RULE).map(|finding| Diagnostic {
            code: rule.code,
            severity,
            title: finding.title.unwrap_or_else(|| rule.title.to_owned()),
            message: finding.message,
            line: positions.line(finding.range.start),
            column: positions.column(finding.range.start),
            range: finding.range,
            fixes: finding.fixes,
        }));
    }
    diagnostics.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.line));

    let (classes, level) = (context.classes, coverage::level(&context));
    let ready = classes.are_covered() && diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error);
    Report { contract: settings.inherited.add_to(&spec.contract, &inherited), spec, level, ready, classes, diagnostics }
}

/// Applies safe fixes until none is left. Returns the text and the code of each finding that was mended.
pub fn fix_all(text: &str, settings: &Settings) -> (String, Vec<&'static str>) {
    let (mut text, mut mended) = (text.to_owned(), Vec::new());
    while mended.len() < MOST_PER_RULE {
        let report = lint_with(&text, settings);
        let mut safe: Vec<_> =
            report.diagnostics.iter().filter_map(|found| Some((found.code, found.safe_fix()?))).collect();
        // Mending a criterion may cover the class for which another would be added.
        safe.sort_by_key(|(_, fix)| fix.range.is_empty());
        let mut fixes = safe.into_iter().map(|(code, fix)| (code, fix.apply(&text)));
        // In a broken text, such as one with an unclosed fence, a fix may not take.
        let count = |report: &Report, code| report.diagnostics.iter().filter(|found| found.code == code).count();
        let helps = |(code, fixed): &(_, String)| count(&lint_with(fixed, settings), *code) < count(&report, *code);
        let Some((code, fixed)) = fixes.find(helps) else { break };
        text = fixed;
        mended.push(code);
    }
    (text, mended)
}

/// The edit that adds a criterion to a spec, in the form of those that it has.
pub fn adding_criterion(text: &str, criterion: &str) -> Fix {
    Context::new(text, &Spec::parse(text), &[], &Settings::default()).add_criterion("Add it", criterion)
}

pub fn adding_constraint(text: &str, constraint: &str) -> Fix {
    let (spec, settings) = (Spec::parse(text), Settings::default());
    Context::new(text, &spec, &[], &settings).add_line(
        "Add it",
        crate::spec::Role::Constraints,
        "Constraints",
        constraint,
    )
}
