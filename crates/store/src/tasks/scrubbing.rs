//! Cuts a secret out of every column that holds a task's texts. A new column of users' text belongs in the list here.

use proofboard_api::{
    history::Event,
    specs::{SpecSettings, Template},
};
use proofboard_domain::{
    checks::Judgement,
    comments::Place,
    contract::Contract,
    erasures::MARK,
    facts::{Merge, OperationStep, Run},
    files::Inspection,
    findings::{Finding, WorkerNews},
    flags::Sign,
    ids::{EntryId, ProjectKey, TaskId},
    jobs::Job,
    lessons::Remedy,
    loops::{CycleResult, Ending},
    notes::State,
    probes::{Findings, Trial},
    spec::Drift,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use sqlx::AnyConnection;

use crate::{
    Error, Result, spec_settings,
    sql::{Statement, sql, to_json},
};

const SHORTEST: usize = 8;

struct TextColumn {
    select: &'static str,
    update: &'static str,
    cut: fn(&Secret, &str) -> Result<Option<String>>,
}

/// `table.column` for plain text, and `table.column as Type` for JSON.
macro_rules! columns {
    ($($table:ident . $column:ident $(as $type:ty)?),* $(,)?) => {
        [$(TextColumn {
            select: concat!("SELECT DISTINCT ", stringify!($column), " AS body FROM ", stringify!($table), " WHERE task = $1"),
            update: concat!(
                "UPDATE ", stringify!($table), " SET ", stringify!($column), " = $1 WHERE task = $2 AND ",
                stringify!($column), " = $3"
            ),
            cut: columns!(@cut $($type)?),
        }),*]
    };
    (@cut) => { |secret, text| Ok(text.contains(secret.as_str()).then(|| text.replace(secret.as_str(), MARK))) };
    (@cut $type:ty) => { Secret::cut_from_json::<$type> };
}

#[rustfmt::skip]
const COLUMNS: &[TextColumn] = &columns![
    specs.body, specs.drift as Drift, handoffs.contract as Contract, rejections.reason, plans.body,
    checks.command, checks.judgement as Judgement, checks.run as Run, checks.base_run as Run,
    checks.uncommitted as Vec<String>, checks.untracked as Vec<String>,
    attachments.name, attachments.inspection as Inspection, attachments.pattern, attachments.gate,
    flags.sign as Sign, flag_acceptances.reason, approvals.comment, withdrawals.reason, change_requests.comment,
    waivers.subject, waivers.unmet, waivers.reason, risks.body, risk_closures.reason, send_backs.reason,
    threads.place as Place, threads.quote, comments.body, holds.reason, inbox.body,
    erased_blobs.reason, confirmations.difference, combinations.merge as Merge,
    probes.contract as Contract, probes.trials as Vec<Trial>, probes.findings as Findings,
    job_requests.job as Job, jobs.job as Job, jobs.trouble,
    loops.agent, loops.branch, loop_endings.ending as Ending, cycles.result as CycleResult, agent_logs.name,
    states.state as State, notes.body, questions.body, answers.body, operation_steps.key,
    operation_steps.step as OperationStep, imports.origin, imports.own_id,
    touched_files.path, findings.finding as Finding, workers.news as Vec<WorkerNews>, settlements.reason,
    incidents.body, lessons.remedy as Remedy,
];

pub(super) struct Secret(String);

impl Secret {
    pub fn new(text: &str) -> Result<Self> {
        match text.trim() {
            text if text.chars().count() < SHORTEST || MARK.contains(text) => {
                Err(Error::invalid("Give the secret itself, of at least 8 characters."))
            }
            text => Ok(Self(text.to_owned())),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Returns the number of rows that it changed.
    pub async fn cut_from_task(&self, db: &mut AnyConnection, id: &TaskId) -> Result<u64> {
        let mut changed = 0;
        for TextColumn { select, update, cut } in COLUMNS {
            for old in sql(select).bind(id).all(db, |row| row.optional::<String>("body")).await?.into_iter().flatten() {
                if let Some(new) = cut(self, &old)? {
                    changed += sql(update).bind(&new).bind(id).bind(&old).run(db).await?;
                }
            }
        }
        let history = sql("SELECT id, event FROM journal JOIN events USING (id) WHERE task = $1").bind(id);
        changed += self.cut_from_events(db, history).await?;

        sql("UPDATE idempotency_keys SET answer = REPLACE(answer, $1, $2) WHERE task = $3")
            .bind(&self.as_in_json())
            .bind_text(MARK)
            .bind(id)
            .run(db)
            .await?;
        Ok(changed)
    }

    /// The value without the secret, if it held it.
    pub fn cut_from<T: Serialize + DeserializeOwned>(&self, value: &T) -> Result<Option<T>> {
        let mut tree = serde_json::to_value(value).map_err(Error::internal)?;
        if !self.cut_from_tree(&mut tree) {
            return Ok(None);
        }
        serde_json::from_value(tree).map(Some).map_err(|_| {
            Error::invalid(
                "That text is part of the task's own record, such as a revision or a name. Nothing was erased.",
            )
        })
    }

    /// A lesson copies a task's text into the project's rules, criteria and templates.
    pub async fn cut_from_settings(&self, db: &mut AnyConnection, project: &ProjectKey) -> Result<u64> {
        let mut changed = 0;
        if let Some(SpecSettings { lint, templates, .. }) = self.cut_from(&spec_settings::find(db, project).await?)? {
            let update =
                sql("UPDATE spec_settings SET version = version + 1, lint = $1, templates = $2 WHERE project = $3");
            let templates = Some(&templates).filter(|templates| **templates != Template::built_in());
            changed += update.bind_json(&lint).bind_optional_json(templates).bind(project).run(db).await?;
        }
        let events = sql(
            "SELECT id, event FROM journal JOIN events USING (id) WHERE project = $1 AND kind = 'spec-settings-saved'",
        );
        Ok(changed + self.cut_from_events(db, events.bind(project)).await?)
    }

    /// The first few of the project's other tasks that have it from a split, a template or an inherited criterion.
    pub async fn other_specs_that_hold_it(&self, db: &mut AnyConnection, id: &TaskId) -> Result<Vec<TaskId>> {
        sql("SELECT id
             FROM tasks
             WHERE project = $1 AND id <> $2 AND (
                 EXISTS (SELECT 1 FROM specs WHERE task = tasks.id AND REPLACE(body, $3, '') <> body)
                 OR EXISTS (SELECT 1 FROM handoffs WHERE task = tasks.id AND REPLACE(contract, $4, '') <> contract)
             )
             ORDER BY number
             LIMIT 20")
        .bind(&id.project)
        .bind(id)
        .bind(&self.0)
        .bind(&self.as_in_json())
        .all(db, |row| row.get("id"))
        .await
    }

    async fn cut_from_events(&self, db: &mut AnyConnection, events: Statement) -> Result<u64> {
        let events: Vec<(EntryId, Event)> = events.all(db, |row| Ok((row.get("id")?, row.json("event")?))).await?;
        let mut changed = 0;
        for (entry, event) in events {
            if let Some(event) = self.cut_from(&event)? {
                let update = sql("UPDATE events SET event = $1, erased = 1 WHERE id = $2");
                changed += update.bind_json(&event).bind(&entry).run(db).await?;
            }
        }
        Ok(changed)
    }

    fn as_in_json(&self) -> String {
        let quoted = to_json(&self.0);
        quoted[1..quoted.len() - 1].to_owned()
    }

    fn cut_from_json<T: Serialize + DeserializeOwned>(&self, json: &str) -> Result<Option<String>> {
        Ok(self.cut_from(&serde_json::from_str::<T>(json).map_err(Error::internal)?)?.as_ref().map(to_json))
    }

    fn cut_from_tree(&self, tree: &mut Value) -> bool {
        match tree {
            Value::String(text) if text.contains(&self.0) => {
                *text = text.replace(&self.0, MARK);
                true
            }
            Value::Array(items) => items.iter_mut().fold(false, |found, item| self.cut_from_tree(item) | found),
            Value::Object(fields) => fields.values_mut().fold(false, |found, item| self.cut_from_tree(item) | found),
            _ => false,
        }
    }
}
