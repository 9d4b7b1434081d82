//! Reading and linting specs, through the public surface.

mod blocks;
mod budgets;
mod commands;
mod drift;
mod fixes;
mod forms;
mod inference;
mod languages;
mod left_out;
mod levels;
mod probes;
mod prompt;
mod properties;
mod protected;
mod rules;
mod samples;
mod snapshots;
mod templates;

use proofboard_domain::{
    lint::{Coverage, Report, lint},
    spec::Spec,
};

const FULL: &str = include_str!("fixtures/full.md");
const WITHOUT_SECTIONS: &str = include_str!("fixtures/without-sections.md");
const LONG_RUN: &str = include_str!("fixtures/long-run.md");

/// A spec with an outcome and these lines as its criteria.
fn with_criteria(lines: &str) -> String {
    format!("# Search\n\n## Outcome\nSearch answers within 200 ms.\n\n## Acceptance criteria\n{lines}\n")
}

/// Each criterion as `command → expectation`, or `manual: text`.
fn criteria(text: &str) -> Vec<String> {
    let show = |criterion: proofboard_domain::contract::Criterion| match criterion.command {
        Some(command) if criterion.expectation.is_empty() => command,
        Some(command) => format!("{command} → {}", criterion.expectation),
        None => format!("manual: {}", criterion.text),
    };
    Spec::parse(text).contract.criteria.into_iter().map(show).collect()
}

fn codes(text: &str) -> Vec<&'static str> {
    lint(text).diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

fn classes(report: &Report) -> [Coverage; 3] {
    [report.classes.functionality, report.classes.regression, report.classes.limit]
}
