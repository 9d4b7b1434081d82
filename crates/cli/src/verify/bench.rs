//! Runs each criterion of a contract in one checkout and, where its expectation asks, on the base too.

use proofboard_api::ProblemCode;
use proofboard_domain::{
    checks::{Exit, Judgement, Verdict},
    contract::{Contract, Criterion},
    expectations::Expectation,
    ids::Revision,
};
use proofboard_evidence::verdicts;

use super::{Checked, Progress, Step, Verification};
use crate::{
    Error,
    git::{Changes, Repository, Throwaway},
    running::{Environment, Outcome, Workplace},
};

pub struct Bench<'a> {
    pub checkout: &'a Repository,
    pub contract: &'a Contract,
    pub head: &'a Revision,
    pub base: &'a Revision,
    /// As they were before anything ran.
    pub changes: Changes,
    pub environment: Environment,
}

/// A criterion's run on the head, and on the base if there was one.
pub struct Runs {
    pub head: Outcome,
    pub base: Option<Outcome>,
}

impl Runs {
    pub fn judge(&self, criterion: &Criterion) -> Judgement {
        verdicts::judge(criterion, &self.head.as_run(), self.base.as_ref().map(Outcome::as_run).as_ref())
    }

    /// The base's log if it is the base that kept the verdict from being known.
    fn telling_log(&self, verdict: Verdict) -> &[u8] {
        let is_broken =
            |base: &&Outcome| verdict == Verdict::Unknown && !matches!(base.exit, Exit::Status { code: 0, .. });
        &self.base.as_ref().filter(is_broken).unwrap_or(&self.head).log
    }
}

impl Bench<'_> {
    /// `judge` is asked for the verdict of each runnable criterion as soon as it has run.
    pub fn run(
        &self,
        progress: &mut dyn Progress,
        mut judge: impl FnMut(&Criterion, &Runs) -> Result<Judgement, Error>,
    ) -> Result<Verification, Error> {
        progress.began(Step::Start { head: self.head, base: self.base });
        let here = self.set_up(self.checkout, self.environment.clone(), false, progress)?;
        let mut on_base = None;
        let mut checks = Vec::new();
        for criterion in &self.contract.criteria {
            let runs = self.run_one(criterion, &here, &mut on_base, progress)?;
            self.ensure_head_stayed()?;
            let checked = Checked {
                criterion: criterion.number,
                command: criterion.command.clone(),
                expectation: criterion.expectation.clone(),
                judgement: if criterion.command.is_some() { judge(criterion, &runs)? } else { runs.judge(criterion) },
                duration_ms: runs.head.duration.as_millis() as u64,
            };
            progress.checked(criterion, &checked, runs.telling_log(checked.judgement.verdict));
            checks.push(checked);
        }
        Ok(Verification {
            passed: checks.iter().all(|check| matches!(check.judgement.verdict, Verdict::Pass | Verdict::Manual)),
            head: Some(self.head.clone()),
            base: Some(self.base.clone()),
            draft: self.changes.is_draft(),
            changes: self.changes.clone(),
            checks,
            ..Verification::default()
        })
    }

    /// The base is checked out and set up for the first criterion that needs it, and kept in `on_base` for the rest.
    fn run_one<'a>(
        &'a self,
        criterion: &Criterion,
        here: &Workplace,
        on_base: &mut Option<(Workplace, Throwaway<'a>)>,
        progress: &mut dyn Progress,
    ) -> Result<Runs, Error> {
        let Some(command) = &criterion.command else {
            return Ok(Runs { head: Outcome::not_run("it is a manual check".to_owned()), base: None });
        };
        progress.began(Step::Criterion { criterion, on_base: false });
        let head = here.run(criterion, command)?;
        let needs_base = Expectation::parse(&criterion.expectation).is_ok_and(|expectation| expectation.needs_base());
        if !needs_base || !matches!(head.exit, Exit::Status { .. }) {
            return Ok(Runs { head, base: None });
        }
        let (workplace, _) = match on_base {
            Some(ready) => ready,
            None => {
                let throwaway = self.checkout.throwaway(self.base)?;
                let environment =
                    self.environment.for_throwaway(self.base, self.checkout.root(), throwaway.checkout.root());
                on_base.insert((self.set_up(&throwaway.checkout, environment, true, progress)?, throwaway))
            }
        };
        progress.began(Step::Criterion { criterion, on_base: true });
        Ok(Runs { head, base: Some(workplace.run(criterion, command)?) })
    }

    fn set_up(
        &self,
        checkout: &Repository,
        environment: Environment,
        on_base: bool,
        progress: &mut dyn Progress,
    ) -> Result<Workplace, Error> {
        if !self.contract.setup.is_empty() {
            progress.began(Step::Setup { on_base });
        }
        Workplace::set_up(checkout.root(), environment, &self.contract.setup)
    }

    fn ensure_head_stayed(&self) -> Result<(), Error> {
        let now = self.checkout.head()?;
        if now == *self.head {
            return Ok(());
        }
        let (before, now) = (self.head.short(), now.short());
        let detail = format!(
            "HEAD moved from {before} to {now} while the criteria ran, so this run proves nothing about either. \
             Run it again, and commit nothing until it ends."
        );
        Err(Error::refused(ProblemCode::Conflict, detail))
    }
}
