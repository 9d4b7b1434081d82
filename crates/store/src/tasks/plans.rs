//! A task's plan. The latest version is the plan.

use proofboard_api::{
    history::Event,
    tasks::{NewPlan, Plan, TaskSummary},
};
use proofboard_domain::{
    ids::{PlanVersion, TaskId},
    plans,
    stage::Stage,
};
use sqlx::AnyConnection;

use super::Change;
use crate::{Error, Result, Store, Write, sql::sql, text};

impl Store {
    pub async fn save_plan(&self, write: &Write, id: &TaskId, new: NewPlan) -> Result<TaskSummary> {
        let mut change = self.change(write, id).await?;
        save(&mut change, &new.text, new.based_on).await?;
        change.settle().await
    }
}

pub(super) async fn save(change: &mut Change, text: &str, based_on: Option<PlanVersion>) -> Result<()> {
    let (id, steps) = (&change.task.id, plans::steps(text::document("plan", text)?));
    change.require_stage(Stage::Goal..=Stage::Review, "new plan")?;
    let plan_version = match latest(&mut change.tx, id).await? {
        None => PlanVersion(1),
        Some(plan) if plan.text == text => return Ok(()),
        Some(plan) if based_on.is_some_and(|based_on| based_on != plan.version) => {
            return Err(Error::conflict(format!(
                "{} saved another plan for {id} while you were editing. Your text was not saved: \
                 compare the two, then save again.",
                plan.added.by.name
            )));
        }
        Some(plan) => PlanVersion(plan.version.0 + 1),
    };
    sql("INSERT INTO plans (task, version, body, steps, account, at, task_version)
         VALUES ($1, $2, $3, $4, $5, $6, $7)")
    .bind(id)
    .bind(&plan_version)
    .bind_text(text)
    .bind(&steps)
    .bind_stamp(&change.stamp)
    .run(&mut change.tx)
    .await?;
    change.record(Event::PlanSaved { plan_version, steps });
    Ok(())
}

pub(super) async fn latest(db: &mut AnyConnection, id: &TaskId) -> Result<Option<Plan>> {
    sql("SELECT * FROM plans JOIN actors USING (account) WHERE task = $1 ORDER BY version DESC LIMIT 1")
        .bind(id)
        .optional(db, |row| {
            let (version, steps) = (row.get("version")?, row.get("steps")?);
            Ok(Plan { version, text: row.get("body")?, steps, added: row.stamp()? })
        })
        .await
}

pub(super) async fn latest_steps(db: &mut AnyConnection, id: &TaskId) -> Result<(PlanVersion, u32)> {
    let latest = sql("SELECT version, steps FROM plans WHERE task = $1 ORDER BY version DESC LIMIT 1").bind(id);
    Ok(latest.optional(db, |row| Ok((row.get("version")?, row.get("steps")?))).await?.unwrap_or((PlanVersion(0), 0)))
}
