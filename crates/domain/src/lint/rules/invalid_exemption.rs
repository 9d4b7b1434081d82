//! An exemption lacks its reason, or names no rule that can be switched off.

use super::{Context, Finding, Rule, Severity};
use crate::spec::layout::Allowance;

pub static RULE: Rule = Rule {
    code: "invalid-exemption",
    severity: Severity::Warning,
    title: "This exemption has no effect",
    explanation: "An exemption is shown at handoff and at review, where people decide by its reason whether to accept \
        it.",
    bad: "<!-- proofboard: allow missing-regression -->",
    good: "<!-- proofboard: allow missing-regression: new repository -->",
    check,
};

fn check(context: &Context) -> Vec<Finding> {
    context.layout.allowances.iter().filter_map(finding).collect()
}

fn finding(allowance: &Allowance) -> Option<Finding> {
    let code = crate::words::shorten(&allowance.code, 60);
    let message = match Rule::with_code(&code) {
        None => format!("No rule has the code “{code}”. Write `<!-- proofboard: allow CODE: reason -->`."),
        Some(rule) if !rule.is_optional() => format!("{code} cannot be switched off. Mend the criterion instead."),
        Some(_) if allowance.reason.is_empty() => {
            format!("Give the reason: `<!-- proofboard: allow {code}: reason -->`.")
        }
        Some(_) => return None,
    };
    Some(Finding::at(allowance.range.clone(), message))
}
