//! A criterion's second run: on the base, or on the base with the revision's tests. A kept result may stand in for it.

use proofboard_domain::{checks::Verdict, contract::Criterion, expectations::Expectation};
use proofboard_evidence::verdicts;

use super::{
    Progress, Step,
    base_results::Key,
    bench::{Bench, Runs, Site, Sites},
};
use crate::{
    Error, files,
    git::{Throwaway, Tree},
    masking::Spool,
    running::Outcome,
};

impl<'a> Bench<'a> {
    pub(super) fn with_base_run(
        &self,
        criterion: &Criterion,
        command: &str,
        head: Outcome,
        sites: &mut Sites<'a>,
        progress: &mut dyn Progress,
    ) -> Result<Runs, Error> {
        let overlay = sites.overlay.as_ref().filter(|_| lays_tests_over_base(criterion));
        // A second run of the same files could differ only by chance, or by what a clean checkout lacks.
        if overlay.is_some_and(|overlay| overlay.is_the_revision) {
            return Ok(Runs { base: Some(head.clone()), head, base_reused: false });
        }
        let tree = overlay.map(|overlay| &overlay.tree);
        let key = Key {
            base: self.base,
            overlay: tree.map(Tree::as_str),
            setup: &self.contract.setup,
            command,
            folder: criterion.folder.as_deref(),
            timeout_seconds: criterion.timeout_seconds,
            evidence: self.contract.evidence.iter().map(|evidence| evidence.glob.as_str()).collect(),
        };
        if let Some(kept) = self.base_results.as_ref().and_then(|results| results.find(&key)) {
            return Ok(Runs { head, base: Some(kept), base_reused: true });
        }

        let (site, _) = match if tree.is_some() { &mut sites.overlaid } else { &mut sites.base } {
            Some(ready) => ready,
            unready => unready.insert(self.check_out_base(tree, progress)?),
        };
        progress.began(Step::Criterion { criterion, on_base: true });
        let base = site.workplace.run(criterion, command, &Spool::new().map_err(files::no_temporary_file)?)?;
        // The base's evidence is collected from its checkout, which a reused result does not have.
        let made_evidence = tree.is_none() && site.evidence.find_quietly().iter().any(|file| file.made_by_run);
        let is_worth_keeping = !made_evidence && verdicts::got_going(command, &base.as_run());
        let runs = Runs { head, base: Some(base), base_reused: false };
        if let (Some(results), Some(base)) = (&self.base_results, &runs.base)
            && is_worth_keeping
            && runs.judge(criterion).verdict != Verdict::Unknown
        {
            results.keep(&key, base);
        }
        Ok(runs)
    }

    /// The tests are in place before anything is built, so no cache that goes by a file's time can miss them.
    fn check_out_base(
        &self,
        overlay: Option<&Tree>,
        progress: &mut dyn Progress,
    ) -> Result<(Site<'a>, Throwaway<'a>), Error> {
        let throwaway = self.checkout.throwaway(self.base)?;
        if let Some(tree) = overlay {
            throwaway.checkout.lay_out(tree)?;
        }
        let environment = self.environment.for_throwaway(self.base, self.checkout.root(), throwaway.checkout.root());
        Ok((self.set_up(&throwaway.checkout, environment, true, progress)?, throwaway))
    }
}

pub(super) fn needs_base(criterion: &Criterion) -> bool {
    Expectation::parse(&criterion.expectation).is_ok_and(|expectation| expectation.needs_base())
}

pub(super) fn lays_tests_over_base(criterion: &Criterion) -> bool {
    Expectation::parse(&criterion.expectation).is_ok_and(|expectation| expectation.lays_tests_over_base())
}
