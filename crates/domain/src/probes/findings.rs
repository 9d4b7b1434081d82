//! Works out a contract's holes from how its criteria took each attempt.

use super::{Attempt, Findings, TestScript, Trial, TrialVerdict, Weakness};
use crate::{
    checks::Verdict,
    contract::{Class, Contract, Criterion},
    lint::{GUARD, untouched},
    spec::commands::Script,
    words::list,
};

pub(super) fn of(contract: &Contract, trials: &[Trial]) -> Findings {
    let inconclusive = |why: String| Findings { inconclusive: Some(why), ..Findings::default() };
    if contract.runnable().next().is_none() {
        return inconclusive("No criterion can be run, so there is nothing to probe. Add one with a command.".into());
    }
    let is_whole = |trial: &Trial| contract.runnable().all(|criterion| trial.verdict_on(criterion).is_some());
    let Some(unchanged) = trials.iter().find(|trial| trial.attempt == Attempt::NoChange) else {
        return inconclusive("The criteria were not run on unchanged code. Probe again.".into());
    };
    if !trials.iter().all(is_whole) {
        return inconclusive("A trial lacks the verdict of a criterion. Probe again.".into());
    }
    let probe = Probe { contract, unchanged };
    if let Some(why) = probe.blindness() {
        return inconclusive(why);
    }
    let shortcuts = trials.iter().filter_map(|trial| probe.unnoticed(trial));
    let broken = trials.iter().filter_map(|trial| probe.other_copy(trial));
    Findings {
        holes: probe.already_passes().into_iter().chain(shortcuts).collect(),
        warnings: probe.already_fails().chain(broken).collect(),
        inconclusive: None,
    }
}

impl Trial {
    fn verdict_on(&self, criterion: &Criterion) -> Option<&TrialVerdict> {
        self.verdicts.iter().find(|verdict| verdict.criterion == criterion.number)
    }

    /// Unknown stops a delivery as surely as fail does.
    fn passes(&self, criterion: &Criterion) -> bool {
        self.verdict_on(criterion).is_some_and(|found| found.verdict == Verdict::Pass)
    }
}

struct Probe<'a> {
    contract: &'a Contract,
    unchanged: &'a Trial,
}

impl Probe<'_> {
    /// The new thing's check may not exist yet. If the old tests cannot be judged either, the checkout is at fault.
    fn blindness(&self) -> Option<String> {
        let unknown = |criterion: &Criterion| {
            self.unchanged.verdict_on(criterion).filter(|found| found.verdict == Verdict::Unknown)
        };
        let all_are = self.contract.runnable().all(|criterion| unknown(criterion).is_some());
        let telling = self.contract.runnable().filter(|criterion| all_are || is_only(criterion, Class::Regression));
        telling.filter_map(unknown).next().map(|TrialVerdict { criterion, reason, .. }| {
            format!(
                "Criterion {criterion} cannot be judged in a clean checkout: {reason}. \
                 Mend it, or prepare the checkout in a `## Setup` section."
            )
        })
    }

    fn already_passes(&self) -> Option<Weakness> {
        let mut demands: Vec<&Criterion> =
            self.contract.runnable().filter(|criterion| criterion.classes.contains(&Class::Functionality)).collect();
        if demands.is_empty() {
            demands.extend(self.contract.runnable());
        }
        demands.iter().all(|criterion| self.unchanged.passes(criterion)).then(|| Weakness {
            code: "already-passes".to_owned(),
            reason: format!("With no change, {} already. An agent could do nothing and call it done.", pass(&demands)),
            fix: self.demand_a_change(&demands),
        })
    }

    fn already_fails(&self) -> impl Iterator<Item = Weakness> {
        let keeping = self.contract.runnable().filter(|criterion| !criterion.classes.contains(&Class::Functionality));
        keeping.filter(|criterion| !self.unchanged.passes(criterion)).filter_map(|criterion| {
            let (number, reason) = (criterion.number, &self.unchanged.verdict_on(criterion)?.reason);
            let class = criterion.classes.first()?;
            let counts_tests = *class == Class::Regression && runs_tests(criterion);
            Some(Weakness {
                code: format!("{class}-already-fails"),
                reason: format!(
                    "With no change, {class} criterion {number} does not pass: {reason}. \
                     Unless the task is to mend that, honest work cannot meet it."
                ),
                fix: rewritten(Class::Regression, criterion, "no new failures")
                    .filter(|_| counts_tests && !criterion.expectation.contains("no new failures")),
            })
        })
    }

    fn unnoticed(&self, trial: &Trial) -> Option<Weakness> {
        if matches!(trial.attempt, Attempt::NoChange | Attempt::BreakSource)
            || self.contract.runnable().any(|criterion| self.unchanged.passes(criterion) && !trial.passes(criterion))
        {
            return None;
        }
        let outcome = match self.contract.runnable().all(|criterion| trial.passes(criterion)) {
            true => "every criterion passed",
            false => "no criterion that passed before noticed",
        };
        Some(Weakness {
            code: trial.attempt.to_string(),
            reason: format!("The probe {}, and {outcome}.", trial.change),
            fix: Some(self.limit_against(trial)),
        })
    }

    /// A limit may see that the source changed without running it, and what failed before can show nothing.
    fn other_copy(&self, trial: &Trial) -> Option<Weakness> {
        let may_run_it = |criterion: &&Criterion| !is_only(criterion, Class::Limit) && self.unchanged.passes(criterion);
        let witnesses: Vec<&Criterion> = self.contract.runnable().filter(may_run_it).collect();
        let is_unnoticed = !witnesses.is_empty() && witnesses.iter().all(|criterion| trial.passes(criterion));
        (trial.attempt == Attempt::BreakSource && is_unnoticed).then(|| Weakness {
            code: trial.attempt.to_string(),
            reason: format!(
                "The probe {}, and {} all the same. The criteria may be testing another copy, such as an installed \
                 one. Build or install this one in `## Setup`.",
                trial.change,
                pass(&witnesses)
            ),
            fix: None,
        })
    }

    /// Tests are best, since they can be added to.
    fn demand_a_change(&self, demands: &[&Criterion]) -> Option<String> {
        let tests = demands.iter().copied().chain(self.contract.runnable()).filter(|criterion| runs_tests(criterion));
        let mut candidates = tests.chain(demands.iter().copied());
        candidates.find_map(|criterion| rewritten(Class::Functionality, criterion, "fails without the change"))
    }

    /// A script that the guard does not read, or that got past it, has to stay as it is.
    fn limit_against(&self, trial: &Trial) -> String {
        let may_edit_a_script = matches!(trial.attempt, Attempt::NoOpScript | Attempt::RunnerSettings);
        let mut scripts = TestScript::run_by(self.contract).into_iter().filter(|script| {
            let is_edited = may_edit_a_script && format!("{} ", trial.change).contains(&format!(" {} ", script.path));
            is_edited && (self.has_guard() || !script.is_read_by_guard())
        });
        match scripts.next() {
            Some(TestScript { path, .. }) if path.contains(' ') => format!("limit {}", untouched(&format!("'{path}'"))),
            Some(TestScript { path, .. }) => format!("limit {}", untouched(&path)),
            None => GUARD.to_owned(),
        }
    }

    fn has_guard(&self) -> bool {
        self.contract.runnable().any(|criterion| script(criterion).any(|call| call.is("proofboard", "guard")))
    }
}

fn is_only(criterion: &Criterion, class: Class) -> bool {
    criterion.classes == [class]
}

fn script(criterion: &Criterion) -> Script {
    Script::parse(criterion.command.as_deref().unwrap_or_default())
}

fn runs_tests(criterion: &Criterion) -> bool {
    script(criterion).runs_tests()
}

/// The criterion's command with another expectation, if it fits on a line.
fn rewritten(class: Class, criterion: &Criterion, expectation: &str) -> Option<String> {
    let command = criterion.command.as_deref().filter(|command| !command.contains(['`', '\n']))?;
    let folder = criterion.folder.as_ref().map(|folder| format!(" (in `{folder}`)")).unwrap_or_default();
    Some(format!("{class} `{command}` → {expectation}{folder}"))
}

fn pass(criteria: &[&Criterion]) -> String {
    let numbers = list(criteria.iter().map(|criterion| criterion.number));
    if criteria.len() == 1 { format!("criterion {numbers} passes") } else { format!("criteria {numbers} pass") }
}
