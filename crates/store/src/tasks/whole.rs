//! Reads all that a task's page shows.

use proofboard_api::tasks::Task;
use proofboard_domain::{gates::NamedGate, ids::TaskId};

use super::{
    bundles, checks, comments, facts, find, incidents, issues, jobs, links, notes, placements, plans, pull_requests,
    record, running, specs, threads,
};
use crate::{Result, Store, projects};

impl Store {
    pub async fn task(&self, id: &TaskId) -> Result<Task> {
        let db = &mut *self.database.snapshot().await?;
        let task = find(db, id).await?;
        let mut facts = facts::load(db, &task).await?;
        facts.tasks_ahead = placements::tasks_ahead(db, &facts).await?;
        let proposal = match &facts.proposal {
            Some(proposal) => Some(specs::find(db, id, proposal.spec_version).await?),
            None => None,
        };
        let contract = facts.contract();

        Ok(Task {
            project: projects::find(db, &id.project).await?,
            spec: specs::find(db, id, facts.spec.version()).await?.text,
            spec_version: facts.spec.version(),
            latest_spec_version: specs::latest_version(db, id).await?,
            handoff: facts.spec.handoff().cloned(),
            proposal,
            plan: plans::latest(db, id).await?,
            state: notes::state(db, id).await?,
            budget: facts.budget(),
            loop_standing: facts.loop_standing(),
            overlaps: links::overlaps::of(db, &facts).await?,
            findings: facts.findings.tally(),
            conflicts: facts.findings.open_conflicts().take(3).cloned().collect(),
            incidents: incidents::all(db, id).await?,
            gate: record::gate(db, &facts).await?,
            named_gates: NamedGate::all(&facts),
            moved_tip: facts.moved_tip().cloned(),
            checks: contract.runnable().filter_map(|criterion| facts.deciding_check(criterion).cloned()).collect(),
            draft_checks: checks::latest_drafts(db, id, facts.spec.version()).await?,
            running: running::of(db, id).await?,
            failures: checks::failures(db, id).await?,
            open_threads: threads::open(db, id).await?,
            bundles: bundles::seals(db, id).await?,
            waivers_in_force: facts.waivers_in_force().map(|waiver| waiver.id).collect(),
            barred: facts.barred().iter().map(|builder| builder.id).collect(),
            comments: comments::latest(db, id).await?,
            signatures: contract.manual().filter_map(|criterion| facts.signature(criterion).cloned()).collect(),
            approvals: facts.approvals.iter().map(|approval| facts.with_standing(approval)).collect(),
            seen: facts.seen(),
            contract: contract.clone(),
            runner_seen_at: jobs::last_poll(db, &id.project).await?,
            pull_request: pull_requests::url(db, id).await?,
            pull_request_head: pull_requests::undelivered_head(db, id).await?,
            issue: issues::url(db, id).await?,
            delivery: facts.delivery,
            landing: facts.landing,
            confirmation: facts.confirmation,
            combination: facts.last_combination,
            probes: facts.probes,
            job: facts.job,
            effort: facts.effort,
            questions: facts.questions,
            operations: facts.operations,
            parent: facts.parent,
            needs: facts.needs,
            attachments: facts.attachments,
            flags: facts.flags,
            risks: facts.risks,
            waivers: facts.waivers,
            send_backs: facts.send_backs,
            change_requests: facts.change_requests,
            id: task.id,
            title: task.title,
            stage: task.stage,
            version: task.version,
            author: task.author,
            created_at: task.created_at,
            details: task.details,
            hold: task.hold,
        })
    }
}
