//! The rules, one a file, named for the fault.

use super::{Context, Rule, Severity, rule::Finding};

mod always_clean;
mod cannot_fail;
mod masked_failure;
mod missing_functionality;
mod missing_limit;
mod missing_out_of_scope;
mod missing_outcome;
mod missing_regression;
mod missing_stop_condition;
mod placeholder;
mod unchecked_limit;
mod unchecked_regression;
pub(super) mod unjudgeable_expectation;
mod vague_criterion;

/// In the order in which findings on one line are shown, and safe fixes applied.
pub static RULES: &[&Rule] = &[
    &missing_outcome::RULE,
    &missing_functionality::RULE,
    &missing_regression::RULE,
    &unchecked_regression::RULE,
    &missing_limit::RULE,
    &unchecked_limit::RULE,
    &unjudgeable_expectation::RULE,
    &placeholder::RULE,
    &cannot_fail::RULE,
    &masked_failure::RULE,
    &always_clean::RULE,
    &vague_criterion::RULE,
    &missing_out_of_scope::RULE,
    &missing_stop_condition::RULE,
];
