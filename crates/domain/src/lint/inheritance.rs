//! What a project adds to every spec, so that a small task needs only one criterion of its own.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::context::Entry;
use crate::{
    budgets::Budget,
    contract::{Contract, Criterion},
    spec::{Spec, read_budget},
    words,
};

const MOST_LINES: usize = 50;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Inheritance {
    /// Commands that prepare a checkout. They run before the spec's own.
    pub setup: Vec<String>,
    /// Each is written as in a spec: ``regression `npm test` → 0 failures``.
    pub criteria: Vec<String>,
    /// Files, folders and globs. A delivery that changes one raises a flag.
    pub protected: Vec<String>,
    /// For what a spec's own budget leaves open, and written as there: `6 cycles, 2M tokens`.
    pub budget: String,
    /// Standing rules, which every brief lists. Unlike the rest, a change reaches tasks that are handed off.
    pub rules: Vec<String>,
}

impl Inheritance {
    /// The first thing in it that would hold every task back, or prove nothing of any.
    pub fn fault(&self) -> Option<String> {
        if [&self.setup, &self.criteria, &self.protected, &self.rules].iter().any(|lines| lines.len() > MOST_LINES) {
            return Some(format!(
                "A project has at most {MOST_LINES} each of set-up commands, criteria, paths and rules."
            ));
        }
        if !self.budget.trim().is_empty() && self.budget() == Budget::default() {
            return Some(format!(
                "“{}” is no budget. Write it as: {}.",
                words::shorten(&self.budget, 80),
                Budget::EXAMPLE
            ));
        }
        if let Some(path) = self.protected.iter().find(|path| path.contains(['\\', '`']) || path.contains("../")) {
            let path = words::shorten(path.trim(), 80);
            return Some(format!(
                "“{path}” would protect nothing. Write it from the repository's root, as in db/*.sql."
            ));
        }
        self.criteria.iter().zip(self.specs()).find_map(|(line, spec)| {
            let why = match &Entry::all(&spec).collect::<Vec<_>>()[..] {
                [entry] if entry.criterion.command.is_none() && entry.place.marked_manual => return None,
                [Entry { criterion, expectation: Err(cause), .. }] if criterion.command.is_some() => {
                    format!("cannot be judged: {cause}")
                }
                [entry] if entry.counts() => return None,
                [entry] if entry.criterion.command.is_some() => "cannot fail, or holds a placeholder".to_owned(),
                _ => "is not one criterion. Write CLASS `COMMAND` → EXPECTATION, or start it with “manual:”".to_owned(),
            };
            Some(format!("“{}” {why}.", words::shorten(line.trim(), 80)))
        })
    }

    pub fn budget(&self) -> Budget {
        read_budget(&self.budget)
    }

    /// Each criterion as a spec of its own, so that none changes how another is read.
    pub(super) fn specs(&self) -> Vec<Spec> {
        let item = |line: &str| if line.starts_with("- ") { line.to_owned() } else { format!("- {line}") };
        self.criteria
            .iter()
            .map(|line| Spec::parse(&format!("## Acceptance criteria\n{}\n", item(line.trim()))))
            .collect()
    }

    /// The spec's own criteria keep their numbers. One that it repeats is not run twice.
    pub(super) fn add_to(&self, own: &Contract, inherited: &[Spec]) -> Contract {
        let mut contract = own.clone();
        contract.setup.splice(..0, self.setup.iter().cloned());
        contract.budget = own.budget.or(self.budget());
        contract.protected.extend(self.protected.iter().map(|path| path.trim().to_owned()));
        for criterion in inherited.iter().flat_map(|spec| &spec.contract.criteria) {
            if !contract.criteria.iter().any(|known| known.text == criterion.text) {
                let number = contract.criteria.len() as u32 + 1;
                contract.criteria.push(Criterion { number, line: 0, inherited: true, ..criterion.clone() });
            }
        }
        contract
    }
}
