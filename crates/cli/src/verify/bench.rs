//! Runs each criterion of a contract in one checkout and, where its expectation or the user asks, on the base too.

use proofboard_api::ProblemCode;
use proofboard_domain::{
    checks::{Exit, Judgement, Verdict},
    contract::{Contract, Criterion},
    expectations::{Condition, Expectation},
    ids::Revision,
};
use proofboard_evidence::{runners, verdicts};

use super::{
    BaseResults, Checked, Progress, Step, Verification,
    evidence::Evidence,
    on_base::{lays_tests_over_base, needs_base},
    overlay::Overlay,
};
use crate::{
    Error, files,
    git::{Changes, Repository, Throwaway},
    masking::{self, Spool},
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
    /// Every criterion runs on the base too.
    pub compare: bool,
    /// Where runs on the base are kept, to be reused.
    pub base_results: Option<BaseResults>,
}

/// Gives the verdict of each runnable criterion as soon as it has run, and may follow its run on the head.
pub trait Judge {
    fn command_starts(&mut self, _criterion: &Criterion, _log: &Spool) {}

    fn command_ended(&mut self) {}

    /// Every command has run, and the last is not judged yet. Gives the names of the evidence files.
    fn collect(&mut self, sites: &Sites, progress: &mut dyn Progress) -> Result<Vec<String>, Error>;

    fn judge(&mut self, criterion: &Criterion, runs: &Runs, progress: &mut dyn Progress) -> Result<Judgement, Error>;
}

/// The checkouts of a run, which hold its evidence.
pub struct Sites<'a> {
    pub here: Site<'a>,
    /// Checked out and set up for the first criterion that needs it.
    pub base: Option<(Site<'a>, Throwaway<'a>)>,
    /// The same with the overlay, which no comparison with the base itself may see.
    pub(super) overlaid: Option<(Site<'a>, Throwaway<'a>)>,
    pub(super) overlay: Option<Overlay>,
}

pub struct Site<'a> {
    pub workplace: Workplace,
    pub evidence: Evidence<'a>,
}

/// A criterion's run on the head, and on the base if there was one.
pub struct Runs {
    pub head: Outcome,
    pub base: Option<Outcome>,
    pub base_reused: bool,
}

impl Runs {
    pub fn judge(&self, criterion: &Criterion) -> Judgement {
        verdicts::judge(criterion, &self.head.as_run(), self.base.as_ref().map(Outcome::as_run).as_ref())
    }

    /// The base's log if it is the base that kept the verdict from being known.
    fn telling_log(&self, criterion: &Criterion, verdict: Verdict) -> &[u8] {
        let may_tell = verdict == Verdict::Unknown && needs_base(criterion);
        let is_broken = |base: &&Outcome| may_tell && !matches!(base.exit, Exit::Status { code: 0, .. });
        &self.base.as_ref().filter(is_broken).unwrap_or(&self.head).printed.log_ends.bytes
    }

    fn masked(&self) -> u64 {
        self.base.iter().chain([&self.head]).map(|outcome| outcome.printed.masked).sum()
    }
}

impl<'a> Bench<'a> {
    pub fn run(&self, progress: &mut dyn Progress, judge: &mut dyn Judge) -> Result<Verification, Error> {
        progress.began(Step::Start { head: self.head, base: self.base });
        let overlay = self.contract.runnable().any(lays_tests_over_base).then(|| Overlay::of(self)).transpose()?;
        let here = self.set_up(self.checkout, self.environment.clone(), false, progress)?;
        let mut sites = Sites { here, base: None, overlaid: None, overlay };
        let last = self.contract.runnable().last().map(|criterion| criterion.number);
        let mut evidence = if last.is_none() { judge.collect(&sites, progress)? } else { Vec::new() };
        let mut checks = Vec::new();
        for criterion in &self.contract.criteria {
            let runs = self.run_one(criterion, &mut sites, progress, judge)?;
            self.ensure_head_stayed()?;
            if let Some(note) = masking::note(runs.masked(), &format!("the output of criterion {}", criterion.number)) {
                progress.note(&note);
            }
            // With an approval that carries over, the last check makes the task Done, and no file could follow it.
            if last == Some(criterion.number) {
                evidence = judge.collect(&sites, progress)?;
            }
            let checked = Checked {
                criterion: criterion.number,
                command: criterion.command.clone(),
                expectation: criterion.expectation.clone(),
                judgement: if criterion.command.is_some() {
                    judge.judge(criterion, &runs, progress)?
                } else {
                    runs.judge(criterion)
                },
                duration_ms: runs.head.duration.as_millis() as u64,
                base_reused: runs.base_reused,
            };
            progress.checked(criterion, &checked, runs.telling_log(criterion, checked.judgement.verdict));
            checks.push(checked);
        }
        Ok(Verification {
            passed: checks.iter().all(|check| matches!(check.judgement.verdict, Verdict::Pass | Verdict::Manual)),
            head: Some(self.head.clone()),
            base: Some(self.base.clone()),
            draft: self.changes.is_draft(),
            changes: self.changes.clone(),
            checks,
            evidence,
            ..Verification::default()
        })
    }

    fn run_one(
        &self,
        criterion: &Criterion,
        sites: &mut Sites<'a>,
        progress: &mut dyn Progress,
        judge: &mut dyn Judge,
    ) -> Result<Runs, Error> {
        let Some(command) = &criterion.command else {
            return Ok(Runs {
                head: Outcome::not_run("it is a manual check".to_owned()),
                base: None,
                base_reused: false,
            });
        };
        let command = &as_run(criterion, command);
        progress.began(Step::Criterion { criterion, on_base: false });
        let log = Spool::new().map_err(files::no_temporary_file)?;
        judge.command_starts(criterion, &log);
        let head = sites.here.workplace.run(criterion, command, &log)?;
        judge.command_ended();
        let runs_on_base = self.compare || needs_base(criterion) && matches!(head.exit, Exit::Status { .. });
        if !runs_on_base {
            return Ok(Runs { head, base: None, base_reused: false });
        }
        self.with_base_run(criterion, command, head, sites, progress)
    }

    pub(super) fn set_up(
        &self,
        checkout: &Repository,
        environment: Environment,
        on_base: bool,
        progress: &mut dyn Progress,
    ) -> Result<Site<'a>, Error> {
        if !self.contract.setup.is_empty() {
            progress.began(Step::Setup { on_base });
        }
        let evidence = Evidence::before_run(checkout.root(), self.contract);
        Ok(Site { workplace: Workplace::set_up(checkout.root(), environment, &self.contract.setup)?, evidence })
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

/// Failures can be compared only if every test runs.
fn as_run(criterion: &Criterion, command: &str) -> String {
    match Expectation::parse(&criterion.expectation) {
        Ok(expected) if expected.conditions().contains(&Condition::NoNewFailures) => runners::to_the_end(command),
        _ => command.to_owned(),
    }
}
