//! How a project lints its specs, and the templates that it offers.

use proofboard_api::{
    history::Event,
    specs::{SpecSettings, Template},
};
use proofboard_domain::{
    ids::ProjectKey,
    lint::{Inheritance, Rule, Settings},
    stage::Stage,
};
use sqlx::AnyConnection;

use crate::{Error, Result, Store, Write, projects, sql::sql, text, transaction::Tx};

impl Store {
    pub async fn spec_settings(&self, project: &ProjectKey) -> Result<SpecSettings> {
        find(&mut *self.reader().await?, project).await
    }

    pub async fn save_spec_settings(
        &self,
        write: &Write,
        project: &ProjectKey,
        new: SpecSettings,
    ) -> Result<SpecSettings> {
        let mut tx = self.begin(Some(write)).await?;
        projects::lock(&mut tx, project).await?;
        let saved = save(&mut tx, project, new).await?;
        let saved = tx.commit(saved).await?;
        self.apply_settings(&write.caller, project, Stage::Goal).await?;
        Ok(saved)
    }
}

/// Under the project's lock.
pub(crate) async fn save(tx: &mut Tx, project: &ProjectKey, mut new: SpecSettings) -> Result<SpecSettings> {
    let Inheritance { setup, criteria, protected, rules, .. } = &mut new.lint.inherited;
    for lines in [setup, criteria, protected, rules] {
        lines.retain(|line| !line.trim().is_empty());
    }
    check(&new)?;
    let old = find(tx, project).await?;
    if new.version != old.version {
        return Err(Error::conflict(
            "Someone else saved these settings while you were editing. Read theirs, then make your change again.",
        ));
    }
    if new == old {
        return Ok(old);
    }

    let saved = SpecSettings { version: old.version + 1, ..new };
    sql("INSERT INTO spec_settings (project, version, lint, templates)
         VALUES ($1, $2, $3, $4)
         ON CONFLICT (project) DO UPDATE SET version = $2, lint = $3, templates = $4")
    .bind(project)
    .bind(&saved.version)
    .bind_json(&saved.lint)
    .bind_optional_json(Some(&saved.templates).filter(|templates| **templates != Template::built_in()))
    .run(tx)
    .await?;
    tx.record(Some(project), None, Event::SpecSettingsSaved { lint: saved.lint.clone() });
    Ok(saved)
}

pub(crate) async fn lint(db: &mut AnyConnection, project: &ProjectKey) -> Result<Settings> {
    let lint = sql("SELECT lint FROM spec_settings WHERE project = $1").bind(project);
    Ok(lint.optional(db, |row| row.json("lint")).await?.unwrap_or_default())
}

pub(crate) async fn find(db: &mut AnyConnection, project: &ProjectKey) -> Result<SpecSettings> {
    sql("SELECT version, lint, templates FROM projects LEFT JOIN spec_settings ON project = key WHERE key = $1")
        .bind(project)
        .optional(db, |row| {
            Ok(SpecSettings {
                version: row.optional("version")?.unwrap_or(0),
                lint: row.json::<Option<_>>("lint")?.unwrap_or_default(),
                templates: row.json::<Option<_>>("templates")?.unwrap_or_else(Template::built_in),
            })
        })
        .await?
        .ok_or_else(|| projects::missing(project))
}

fn check(settings: &SpecSettings) -> Result<()> {
    for code in settings.lint.severities.keys() {
        match Rule::with_code(code) {
            Some(rule) if rule.is_adjustable() => {}
            Some(_) => return Err(Error::invalid(format!("The rule {code} is always an error."))),
            None => return Err(Error::invalid(format!("There is no lint rule {code:?}."))),
        }
    }
    if let Some(fault) = settings.lint.inherited.fault() {
        return Err(Error::invalid(fault));
    }
    for template in &settings.templates {
        if text::name("template's name", &template.name)?.is_empty() {
            return Err(Error::invalid("A template has no name. Give it one."));
        }
        text::document(&format!("template {}", template.name), &template.text)?;
    }
    Ok(())
}
