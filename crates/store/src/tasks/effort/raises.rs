//! A person gives a task more to spend.

use proofboard_api::history::Event;
use proofboard_domain::{budgets::Budget, ids::TaskId, loops::Raise, stage::Stage};
use sqlx::AnyConnection;

use crate::{Error, Result, Store, Write, sql::sql};

impl Store {
    pub async fn raise_budget(&self, write: &Write, id: &TaskId, wanted: Budget) -> Result<Budget> {
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Plan..=Stage::Review, "higher budget")?;
        let before = change.facts().await?.budget();
        let budget = before.raised_to(wanted);
        if budget == before {
            return Err(Error::refused(format!(
                "That raises nothing. The budget of {id} is {before}. Give a higher total."
            )));
        }
        sql("INSERT INTO raises (task, budget, account, at, task_version)
             VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (task) DO UPDATE SET budget = $2, account = $3, at = $4, task_version = $5")
        .bind(id)
        .bind_json(&budget)
        .bind_stamp(&change.stamp)
        .run(&mut change.tx)
        .await?;
        change.record(Event::BudgetRaised { budget });
        change.settle_with(|_| budget).await
    }
}

pub(super) async fn find(db: &mut AnyConnection, id: &TaskId) -> Result<Option<Raise>> {
    sql("SELECT * FROM raises JOIN actors USING (account) WHERE task = $1")
        .bind(id)
        .optional(db, |row| Ok(Raise { budget: row.json("budget")?, added: row.stamp()? }))
        .await
}
