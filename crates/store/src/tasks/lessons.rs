//! Sorts an incident, and turns its lesson into a change in the same transaction.

use proofboard_api::{history::Event, lessons::NewLesson};
use proofboard_domain::{
    accounts::Action,
    contract::{Contract, Criterion},
    ids::{IncidentId, SpecVersion, TaskId},
    lessons::{Incident, Lesson, Remedy},
    spec::Spec,
    stage::Stage,
    words,
};
use proofboard_evidence::secrets::Masker;

use super::{Change, handoffs, incidents, links, specs};
use crate::{Error, Result, Store, Write, projects, spec_settings, sql::sql, text};

impl Store {
    pub async fn add_lesson(&self, write: &Write, id: &TaskId, number: IncidentId, new: NewLesson) -> Result<Incident> {
        let NewLesson { cause, mut remedy } = new;
        if let Some(text) = remedy.as_mut().map(Remedy::text_mut) {
            // It is about to reach agents that never saw the task.
            let mut masker = Masker::new([]);
            let masked = [masker.push(text::remark("lesson", text)?.as_bytes()), masker.finish()].concat();
            *text = String::from_utf8_lossy(&masked).into_owned();
        }
        let mut tx = self.begin(Some(write)).await?;
        projects::lock(&mut tx, &id.project).await?;
        let mut change = Change::lock(tx, write, id).await?;
        change.require_version(write.based_on)?;

        let found = incidents::all(&mut change.tx, id).await?.into_iter().find(|incident| incident.id == number);
        let mut incident = found.ok_or_else(|| Error::not_found(format!("{id} has no incident {number}.")))?;
        if !incident.kind.causes().contains(&cause) {
            let causes = words::choices(incident.kind.causes());
            return Err(Error::invalid(format!("The cause of incident {number} is one of {causes}.")));
        }
        let mut lesson = Lesson { cause, remedy, part: None, proposal: None, added: change.stamp.clone() };
        let is_known = incident.lessons.iter().any(|known| known.remedy == lesson.remedy);
        let is_new = match &lesson.remedy {
            None => false,
            Some(Remedy::Split { .. }) if is_known => false,
            Some(remedy @ Remedy::Split { .. }) => {
                let (parent, added) = links::split(change, write, &id.project, &remedy.spec_of_part(), None).await?;
                (change, lesson.part) = (parent, Some(added.id));
                true
            }
            Some(remedy @ Remedy::Criterion { .. }) => {
                let added = add_criterion(&mut change, remedy).await?;
                lesson.proposal = added.filter(|(_, waits)| *waits).map(|(version, _)| version);
                added.is_some()
            }
            Some(remedy) => change_settings(&mut change, write, remedy).await?,
        };
        if is_known && !is_new {
            lesson.remedy = None;
        }
        if lesson.remedy.is_none() && incident.cause() == Some(cause) {
            return change.settle_with(|_| incident).await;
        }
        insert(&mut change, number, &lesson).await?;
        change.record(Event::Learnt { incident: incident.kind, lesson: lesson.clone() });

        let changes_drafts = matches!(lesson.remedy, Some(Remedy::ProjectCriterion { .. }));
        incident.lessons.push(lesson);
        let incident = change.settle_with(|_| incident).await?;
        if changes_drafts {
            self.apply_settings(&write.caller, &id.project, Stage::Goal).await?;
        }
        Ok(incident)
    }
}

/// It is a person's own word, so it binds at once, unless the project asks for a probe first. Gives the new version, if the
/// spec lacked the criterion, and whether that waits as a proposal.
async fn add_criterion(change: &mut Change, remedy: &Remedy) -> Result<Option<(SpecVersion, bool)>> {
    let (id, facts) = (&change.task.id.clone(), change.facts().await?);
    let old = specs::find(&mut change.tx, id, facts.spec.version()).await?.text;
    let Some(new) = remedy.add_to_spec(&old).map_err(Error::invalid)? else { return Ok(None) };
    if let Some(proposal) = &facts.proposal {
        let version = proposal.spec_version;
        return Err(Error::refused(format!("Spec v{version} of {id} is proposed. Accept or reject that first.")));
    }
    let (version, is_proposal) = specs::save(change, text::document("spec", &new)?, None).await?;
    let Some(handoff) = facts.spec.handoff().filter(|_| !facts.policy.needs_probe) else {
        return Ok(Some((version, is_proposal)));
    };

    // What the task inherited at its handoff stays, whatever the project asks of new tasks by now.
    let inherited = facts.contract().criteria.iter().filter(|criterion| criterion.inherited).cloned();
    let numbered = (1..).zip(Spec::parse(&new).contract.criteria.into_iter().chain(inherited));
    let criteria = numbered.map(|(number, criterion)| Criterion { number, ..criterion }).collect();
    handoffs::insert(change, version, handoff.level, &Contract { criteria, ..facts.contract().clone() }).await?;
    change.record(Event::ProposalAccepted { spec_version: version });
    Ok(Some((version, false)))
}

/// Gives whether that changed them.
async fn change_settings(change: &mut Change, write: &Write, remedy: &Remedy) -> Result<bool> {
    write.caller.may(Action::Administer)?;
    let project = &change.task.id.project;
    let mut settings = spec_settings::find(&mut change.tx, project).await?;
    let add_once = |lines: &mut Vec<String>, line| lines.extend(Some(line).filter(|line| !lines.contains(line)));
    match remedy {
        Remedy::Template { name, .. } => {
            let names = words::choices(settings.templates.iter().map(|template| &template.name));
            let found = settings.templates.iter_mut().find(|it| it.name.to_lowercase() == name.trim().to_lowercase());
            let template =
                found.ok_or_else(|| Error::invalid(format!("{project} has no such template. Name {names}.")))?;
            template.text = remedy.add_to_template(&template.text).map_err(Error::invalid)?;
        }
        Remedy::Rule { .. } => add_once(&mut settings.lint.inherited.rules, remedy.line()),
        _ => add_once(&mut settings.lint.inherited.criteria, remedy.criterion().map_err(Error::invalid)?),
    }
    let before = settings.version;
    Ok(spec_settings::save(&mut change.tx, project, settings).await?.version != before)
}

async fn insert(change: &mut Change, incident: IncidentId, lesson: &Lesson) -> Result<()> {
    let (id, db) = (&change.task.id, &mut change.tx);
    sql("INSERT INTO lessons (task, incident, cause, remedy, part, proposal, account, at, task_version)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)")
    .bind(id)
    .bind(&incident)
    .bind(&lesson.cause)
    .bind_optional_json(lesson.remedy.as_ref())
    .bind_optional(lesson.part.as_ref())
    .bind_optional(lesson.proposal.as_ref())
    .bind_stamp(&lesson.added)
    .run(db)
    .await?;
    let sort = sql("UPDATE incidents SET cause = $1 WHERE task = $2 AND id = $3");
    sort.bind(&lesson.cause).bind(id).bind(&incident).run(db).await.map(drop)
}
