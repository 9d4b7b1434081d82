//! Does one job. Of the builder's delivery it trusts only which commit it is.

use proofboard_api::{
    ProblemCode,
    runners::{Combine, Confirm, NewCombination},
    tasks::{ShowTask, Task},
};
use proofboard_domain::{
    facts::{Merge, Position},
    ids::Revision,
    jobs::Job,
    words,
};

use crate::{
    Client, Error,
    git::{Changes, Merged, Repository, Target},
    probe,
    running::{Confinement, Environment},
    verify::{BaseResults, Bench, Progress, Verification, report, upload_delivery},
};

pub struct Site<'a> {
    pub client: &'a Client,
    pub repository: &'a Repository,
    pub target: &'a Target,
    pub confinement: Confinement,
    pub base_results: Option<BaseResults>,
}

impl Site<'_> {
    pub fn carry_out(&self, task: &Task, job: &Job, progress: &mut dyn Progress) -> Result<Verification, Error> {
        match job {
            Job::Probe { spec_version, contract } => {
                let (tip, path) = (&self.target.tip, (task.id.clone(), *spec_version));
                let environment = self.environment(tip, tip);
                let probe = probe::send(self.client, &path, self.repository, tip, contract, &environment, progress)?;
                Ok(Verification { passed: probe.findings.is_clean(), ..Verification::default() })
            }
            Job::Reproduce { head, .. } => self.reproduce(task, self.claimed(task, head)?, progress),
            Job::Combine { head, .. } => self.combine(task, self.claimed(task, head)?, progress),
        }
    }

    fn claimed<'t>(&self, task: &'t Task, head: &Revision) -> Result<&'t Position, Error> {
        let refuse = |detail: String| Error::refused(ProblemCode::Refused, detail);
        if self.repository.resolve(head.as_str())?.is_none() {
            return Err(refuse(format!("The repository has no commit {}. Its builder must push it.", head.short())));
        }
        let delivered = task.delivery.as_ref().map(|delivery| &delivery.position).filter(|it| it.head == *head);
        delivered.ok_or_else(|| refuse(format!("{} has a newer delivery than {}.", task.id, head.short())))
    }

    fn reproduce(&self, task: &Task, claimed: &Position, progress: &mut dyn Progress) -> Result<Verification, Error> {
        let position = self.position(claimed)?;
        let reading = upload_delivery(self.client, self.repository, task, &position)?;
        self.client.patient().call::<Confirm>(&task.id, &reading)?;

        let now = self.client.call::<ShowTask>(&task.id, &())?;
        if let Some(difference) = now.confirmation.as_ref().and_then(|it| it.difference.as_ref()) {
            progress.note(&format!("The diff is corrected: {difference}"));
        }
        let (head, base) = (&position.head, &position.base);
        // The checks of an earlier run may count again, now that the delivery is as it was then.
        if self.client.is_under_lease() && now.job.is_none_or(|open| open.lease.is_none()) {
            return Ok(Verification::default());
        }
        self.run(task, head, base, progress)
    }

    /// A base that the builder chose stays, since it has its flag. Once the head is on the target, their merge-base is
    /// the head itself, so the one from before is wanted. After a fast-forward, git no longer knows it.
    fn position(&self, claimed: &Position) -> Result<Position, Error> {
        let (head, tip) = (claimed.head.clone(), self.target.tip.clone());
        let mut merge_base = self.repository.merge_base(&head, self.target)?;
        if merge_base == head {
            if let Some(tip) = self.repository.before_merge_of(&head, &tip)? {
                merge_base = self.repository.merge_base(&head, &Target { tip, ..self.target.clone() })?;
            } else if self.repository.is_ancestor(&claimed.merge_base, &head)? {
                merge_base = claimed.merge_base.clone();
            }
        }
        let is_chosen = claimed.base != claimed.merge_base && self.repository.is_ancestor(&claimed.base, &head)?;
        Ok(Position { base: if is_chosen { &claimed.base } else { &merge_base }.clone(), head, merge_base, tip })
    }

    fn combine(&self, task: &Task, delivered: &Position, progress: &mut dyn Progress) -> Result<Verification, Error> {
        let (Position { head, base, merge_base, .. }, Target { name, tip }) = (delivered, self.target);
        // After a force-push, a merge would bring back commits that no reviewer saw as part of this task.
        if !self.repository.is_ancestor(merge_base, tip)? {
            progress.note(&format!("{name} no longer holds the base {}, so the diff is read anew.", base.short()));
            return self.reproduce(task, delivered, progress);
        }
        let merge = self.merge(task, delivered)?;
        let (head, spec_version) = (head.clone(), task.spec_version);
        let new = NewCombination { head: head.clone(), spec_version, tip: tip.clone(), merge: merge.clone() };
        self.client.patient().call::<Combine>(&task.id, &new)?;

        progress.note(&match &merge {
            Merge::Clean { revision, base, .. } => return self.run(task, revision, base, progress),
            Merge::Superseded => format!("{name} took this change, and has rewritten its lines since."),
            Merge::Conflict { files } => format!("It conflicts with {name} in {}.", words::list(files)),
        });
        let passed = merge == Merge::Superseded;
        Ok(Verification { passed, head: Some(head), base: Some(tip.clone()), ..Verification::default() })
    }

    fn merge(&self, task: &Task, Position { head, base, .. }: &Position) -> Result<Merge, Error> {
        let (repository, tip) = (self.repository, &self.target.tip);
        // git counts a commit as merged even after it has been reverted.
        let was_merged = repository.is_ancestor(head, tip)?;
        let at_tip = repository.throwaway(tip)?;
        let merged = if was_merged { at_tip.checkout.apply(base, head)? } else { at_tip.checkout.merge(head)? };
        let (base, revision) = match merged {
            Merged::Conflict(_) if was_merged || repository.has_landed(base, head, tip)? => {
                return Ok(Merge::Superseded);
            }
            Merged::Conflict(files) => return Ok(Merge::Conflict { files }),
            Merged::Clean(revision) if !repository.diff(tip, &revision)?.is_empty() => (tip.clone(), revision),
            // The tip holds the change, so it is compared with itself less the change.
            Merged::Clean(_) => match repository.throwaway(tip)?.checkout.apply(head, base)? {
                Merged::Clean(without) => {
                    (without.clone(), repository.commit(&repository.tree_of(tip)?, &without, "Landed")?)
                }
                Merged::Conflict(_) => return Ok(Merge::Superseded),
            },
        };
        let diff = self.client.upload(&task.id, &repository.diff(&base, &revision)?)?.digest;
        Ok(Merge::Clean { revision, base, diff })
    }

    fn run(
        &self,
        task: &Task,
        head: &Revision,
        base: &Revision,
        progress: &mut dyn Progress,
    ) -> Result<Verification, Error> {
        let throwaway = self.repository.throwaway(head)?;
        let checkout = &throwaway.checkout;
        let bench = Bench {
            checkout,
            contract: &task.contract,
            head,
            base,
            changes: Changes::default(),
            environment: self.environment(base, head).for_throwaway(head, self.repository.root(), checkout.root()),
            // What the criteria show on the base is known from the delivery's own run.
            compare: task.delivery.as_ref().is_some_and(|delivery| delivery.position.head == *head),
            base_results: self.base_results.clone(),
        };
        report(self.client, task, &bench, progress)
    }

    fn environment(&self, base: &Revision, head: &Revision) -> Environment {
        Environment::new(base, head, Some(self.client.token())).confined(self.confinement.clone())
    }
}
