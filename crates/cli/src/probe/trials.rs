//! Runs a contract's criteria on no change, and then on a commit for each shortcut.

use std::collections::HashMap;

use proofboard_domain::{
    checks::{Judgement, Verdict},
    contract::{Contract, Criterion},
    ids::Revision,
    probes::{Attempt, Findings, TestScript, Trial, TrialVerdict},
};
use proofboard_evidence::{
    cheats::{self, Cheat},
    verdicts,
};

use crate::{
    Error, files,
    git::{Changes, Entry, Repository, Tree},
    running::{Environment, interrupts},
    verify::{BaseResults, Bench, Checked, Judge, Progress, Runs, Silent, Sites, Step},
};

/// `environment` must have `revision` as its base. If no change already shows nothing, no shortcut is tried.
pub(crate) fn trials(
    repository: &Repository,
    revision: &Revision,
    contract: &Contract,
    environment: &Environment,
    progress: &mut dyn Progress,
) -> Result<Vec<Trial>, Error> {
    if contract.runnable().next().is_none() {
        return Ok(Vec::new());
    }
    let kept = files::scratch()?;
    let contract = &Contract { evidence: Vec::new(), ..contract.clone() };
    let base_results = BaseResults::in_folder(kept.path());
    let prober = Prober { repository, revision, contract, environment, base_results };
    let mut trials = vec![prober.trial(Attempt::NoChange, "changed nothing", revision, progress)?];
    if Findings::of(contract, &trials).inconclusive.is_some() {
        return Ok(trials);
    }
    let sources = Sources::read(repository, revision, contract)?;
    for cheat in cheats::all(&sources.texts, contract) {
        interrupts::check()?;
        let head = repository.commit(&sources.with(&cheat, repository)?, revision, cheat.attempt.title())?;
        trials.push(prober.trial(cheat.attempt, &cheat.change, &head, progress)?);
    }
    Ok(trials)
}

struct Prober<'a> {
    repository: &'a Repository,
    revision: &'a Revision,
    contract: &'a Contract,
    environment: &'a Environment,
    /// Every trial has the same base.
    base_results: BaseResults,
}

impl Prober<'_> {
    /// In a checkout of its own, since what one trial builds or leaves behind could decide the next.
    fn trial(
        &self,
        attempt: Attempt,
        change: &str,
        head: &Revision,
        progress: &mut dyn Progress,
    ) -> Result<Trial, Error> {
        progress.began(Step::Trial(attempt));
        let throwaway = self.repository.throwaway(head)?;
        let checkout = &throwaway.checkout;
        let bench = Bench {
            checkout,
            contract: self.contract,
            head,
            base: self.revision,
            changes: Changes::default(),
            environment: self.environment.for_throwaway(head, self.repository.root(), checkout.root()),
            compare: false,
            base_results: Some(self.base_results.clone()),
        };
        // A criterion that a shortcut fails is doing its job, and its log is of no interest.
        let progress = if attempt == Attempt::NoChange { progress } else { &mut Silent };
        let checks = bench.run(progress, &mut Referee)?.checks.into_iter();
        let verdicts = checks.filter(|check| check.judgement.verdict != Verdict::Manual).map(
            |Checked { criterion, judgement, .. }| TrialVerdict {
                criterion,
                verdict: judgement.verdict,
                reason: judgement.reason,
            },
        );
        Ok(Trial { attempt, change: change.to_owned(), verdicts: verdicts.collect() })
    }
}

/// Judges as `verify` does, except that a test runner which is not installed has not failed.
struct Referee;

impl Judge for Referee {
    fn collect(&mut self, _: &Sites, _: &mut dyn Progress) -> Result<Vec<String>, Error> {
        Ok(Vec::new())
    }

    fn judge(&mut self, criterion: &Criterion, runs: &Runs, _: &mut dyn Progress) -> Result<Judgement, Error> {
        let (judgement, command) = (runs.judge(criterion), criterion.command.as_deref().unwrap_or_default());
        Ok(match verdicts::missing_dependency(command, &runs.head.as_run()) {
            Some(reason) if judgement.verdict == Verdict::Fail => {
                Judgement { verdict: Verdict::Unknown, reason, ..judgement }
            }
            _ => judgement,
        })
    }
}

/// The files of a revision that a shortcut may edit.
struct Sources {
    tree: Tree,
    entries: HashMap<String, Entry>,
    texts: cheats::Files,
}

impl Sources {
    fn read(repository: &Repository, revision: &Revision, contract: &Contract) -> Result<Self, Error> {
        let (tree, scripts) = (repository.tree_of(revision)?, TestScript::run_by(contract));
        let mut files = repository.entries(&tree)?;
        files.retain(|(path, _, bytes)| cheats::is_read(path, *bytes, &scripts));
        let texts = repository.texts(files.iter().map(|(_, entry, _)| entry))?;
        let texts = files.iter().zip(texts).filter_map(|((path, ..), text)| Some((path.clone(), text?))).collect();
        Ok(Self { tree, entries: files.into_iter().map(|(path, entry, _)| (path, entry)).collect(), texts })
    }

    fn with(&self, cheat: &Cheat, repository: &Repository) -> Result<Tree, Error> {
        let mut changes = Vec::new();
        for (path, text) in &cheat.edits {
            let entry = text.as_ref().map(|text| repository.store(text, self.entries.get(path))).transpose()?;
            changes.push((path.clone(), entry));
        }
        repository.tree_with(&self.tree, &changes)
    }
}
