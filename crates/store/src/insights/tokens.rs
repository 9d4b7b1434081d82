//! Where tokens go, and how many of them go on verification.

use proofboard_domain::{
    insights::{Row, Unit},
    stage::Stage,
};

use super::{Figures, Reader, Total, drawn, listed, percent};
use crate::{Result, sql::sql};

pub(super) fn by_stage(totals: Vec<Total>) -> Figures {
    let spent = |stage: &Stage| totals.iter().find(|total| total.name == stage.slug()).map(|total| total.sum);
    let all: f64 = totals.iter().map(|total| total.sum).sum();
    let row =
        |stage: &Stage| spent(stage).map(|sum| Row { label: stage.to_string(), values: vec![sum, percent(sum, all)] });
    let verification = Unit::Percent
        .figure(percent([Stage::Verify, Stage::Review].iter().filter_map(spent).fold(0.0, |a, b| a + b), all));
    (
        vec![drawn("Tokens", Unit::Count), listed("Share", Unit::Percent)],
        Stage::ALL.iter().filter_map(row).collect(),
        Some(format!("{} in all. Verification's share is {verification}.", Unit::Count.figure(all))),
    )
}

impl Reader<'_> {
    /// Those that spent any in the period, by all that they have ever spent.
    pub(super) async fn tokens_by_task(&mut self) -> Result<Figures> {
        let rows = sql("SELECT task, title, total, verification
                        FROM spendings JOIN tasks ON tasks.id = task
                        WHERE spendings.project = $1 AND at >= $2
                        ORDER BY total DESC, number
                        LIMIT 20")
        .bind(self.project)
        .bind(&self.from)
        .all(self.db, |row| {
            let (total, verification) = (row.get::<i64>("total")? as f64, row.get::<i64>("verification")? as f64);
            let label = format!("{} {}", row.get::<String>("task")?, row.get::<String>("title")?);
            Ok(Row { label, values: vec![total - verification, verification, percent(verification, total)] })
        })
        .await?;
        let columns = vec![
            drawn("Building", Unit::Count),
            drawn("Verification", Unit::Count),
            listed("Verification's share", Unit::Percent),
        ];
        Ok((columns, rows, None))
    }
}
