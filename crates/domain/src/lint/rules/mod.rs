//! The rules, one a file, named for the fault.

mod always_clean;
mod cannot_fail;
mod countable_files;
mod dangerous_command;
mod duplicate_criterion;
mod editable_checker;
mod invalid_exemption;
mod invisible_character;
mod limit_forbids_new_tests;
mod masked_failure;
mod missing_budget;
mod missing_functionality;
mod missing_limit;
mod missing_out_of_scope;
mod missing_outcome;
mod missing_regression;
mod missing_stop_condition;
pub(super) mod no_criteria;
mod no_read_back;
mod placeholder;
mod rewrites_snapshots;
pub(super) mod secret;
mod task_too_large;
mod tests_left_out;
mod unchecked_limit;
mod unchecked_regression;
mod unguarded_path;
pub(super) mod unjudgeable_expectation;
mod unread_option;
mod vague_criterion;

use super::{Context, MOST_PER_RULE, Rule, Severity, rule::Finding};

/// In the order in which findings on one line are shown, and safe fixes applied.
pub static RULES: &[&Rule] = &[
    &missing_outcome::RULE,
    &no_criteria::RULE,
    &missing_functionality::RULE,
    &missing_regression::RULE,
    &unchecked_regression::RULE,
    &missing_limit::RULE,
    &unchecked_limit::RULE,
    &unjudgeable_expectation::RULE,
    &secret::RULE,
    &invisible_character::RULE,
    &placeholder::RULE,
    &cannot_fail::RULE,
    &masked_failure::RULE,
    &rewrites_snapshots::RULE,
    &tests_left_out::RULE,
    &always_clean::RULE,
    &dangerous_command::RULE,
    &vague_criterion::RULE,
    &countable_files::RULE,
    &unguarded_path::RULE,
    &editable_checker::RULE,
    &limit_forbids_new_tests::RULE,
    &no_read_back::RULE,
    &duplicate_criterion::RULE,
    &unread_option::RULE,
    &invalid_exemption::RULE,
    &missing_out_of_scope::RULE,
    &missing_stop_condition::RULE,
    &missing_budget::RULE,
    &task_too_large::RULE,
];
