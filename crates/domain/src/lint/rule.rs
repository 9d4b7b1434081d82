//! What every rule consists of.

use std::ops::Range;

use super::{
    Context, Fix, RULES, Severity,
    rules::{no_criteria, unjudgeable_expectation},
};

#[derive(Debug)]
pub struct Rule {
    pub code: &'static str,
    /// Unless the project sets another.
    pub severity: Severity,
    pub title: &'static str,
    /// Why it matters.
    pub explanation: &'static str,
    /// A piece of a spec that breaks the rule, and the same piece mended.
    pub bad: &'static str,
    pub good: &'static str,
    pub(super) check: fn(&Context) -> Vec<Finding>,
}

impl Rule {
    pub fn with_code(code: &str) -> Option<&'static Self> {
        RULES.iter().copied().find(|rule| rule.code == code)
    }

    /// Whether a project may change its severity. A class that is not covered holds a spec back whatever is set,
    /// so only an exemption, with its reason in the file, gets past the rules about classes.
    pub fn is_adjustable(&self) -> bool {
        let class = self.code.strip_prefix("missing-").or(self.code.strip_prefix("unchecked-"));
        self.is_optional() && !matches!(class, Some("functionality" | "regression" | "limit"))
    }

    /// Whether a spec may exempt itself from it. A criterion that cannot be judged would never pass, and a
    /// spec with none would always.
    pub fn is_optional(&self) -> bool {
        ![unjudgeable_expectation::RULE.code, no_criteria::RULE.code].contains(&self.code)
    }
}

pub(super) struct Finding {
    pub range: Range<usize>,
    /// Where the rule's own would mislead.
    pub title: Option<String>,
    pub message: String,
    pub fixes: Vec<Fix>,
}

impl Finding {
    pub fn at(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { range, title: None, message: message.into(), fixes: Vec::new() }
    }

    pub fn offering(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }
}
