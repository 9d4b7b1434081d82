//! Measures added up by the minute and by the day, so that a period costs the same however much happened in it.

use proofboard_domain::{
    ids::ProjectKey,
    time::{DAY_MS, MINUTE_MS, Timestamp},
};
use sqlx::AnyConnection;

use super::{Measure, Reader, Total};
use crate::{Result, sql::sql};

pub(crate) struct Addition {
    pub project: ProjectKey,
    pub measure: Measure,
    pub name: String,
    pub at: Timestamp,
    /// 0 for the correction of an earlier one.
    pub count: i64,
    pub amount: i64,
}

/// Only under the journal's lock.
pub(crate) async fn add(db: &mut AnyConnection, additions: &[Addition]) -> Result<()> {
    for Addition { project, measure, name, at, count, amount } in additions {
        let add = sql("INSERT INTO measure_totals AS old (project, measure, name, total, amount, most, span, start)
                       VALUES ($1, $2, $3, $4, $5, $5, $6, $7), ($1, $2, $3, $4, $5, $5, $8, $9)
                       ON CONFLICT (project, measure, span, start, name) DO UPDATE SET
                           total = old.total + $4, amount = old.amount + $5,
                           most = CASE WHEN old.most > $5 THEN old.most ELSE $5 END");
        let add = add.bind(project).bind(measure).bind(name).bind(count).bind(amount);
        [MINUTE_MS, DAY_MS].iter().fold(add, |add, span| add.bind(span).bind(&start_of(*at, *span))).run(db).await?;
    }
    Ok(())
}

pub(super) fn start_of(at: Timestamp, span: i64) -> i64 {
    at.0 - at.0 % span
}

impl Reader<'_> {
    /// The most frequent first. The period's first day is read by the minute.
    pub(super) async fn totals(&mut self, measure: Measure) -> Result<Vec<Total>> {
        sql("SELECT name, CAST(SUM(total) AS BIGINT) AS total, CAST(SUM(amount) AS BIGINT) AS sum, MAX(most) AS most
             FROM (
                 SELECT * FROM measure_totals WHERE project = $1 AND measure = $2 AND span = $3 AND start >= $4 AND start < $6
                 UNION ALL
                 SELECT * FROM measure_totals WHERE project = $1 AND measure = $2 AND span = $5 AND start >= $6
             ) AS spans
             GROUP BY name
             ORDER BY 2 DESC, name")
        .bind(self.project)
        .bind(&measure)
        .bind(&MINUTE_MS)
        .bind(&start_of(self.from, MINUTE_MS))
        .bind(&DAY_MS)
        .bind(&(start_of(self.from, DAY_MS) + DAY_MS))
        .all(self.db, |row| {
            let number = |name| row.get::<i64>(name).map(|number| number as f64);
            Ok(Total { name: row.get("name")?, count: number("total")?, sum: number("sum")?, most: number("most")? })
        })
        .await
    }
}
