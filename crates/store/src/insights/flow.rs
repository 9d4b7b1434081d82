//! The cards in each column over time, worked back from the columns as they are now.

use std::{collections::BTreeMap, slice};

use proofboard_domain::{
    insights::{Row, Unit},
    stage::Stage,
    time::{DAY_MS, MINUTE_MS, Timestamp},
    words,
};

use super::{Figures, Reader, drawn};
use crate::{Result, lists::tallies, sql::sql};

const MOST_STEPS: i64 = 31;
const STEPS_S: [i64; 12] = [1, 5, 15, 60, 300, 900, 3600, 21_600, 86_400, 259_200, 604_800, 2_592_000];

impl Reader<'_> {
    /// A young project gets finer steps. Each row is the board at the end of its step, and the last is the board now.
    pub(super) async fn flow(&mut self) -> Result<Figures> {
        let columns = Stage::ALL.iter().map(|stage| drawn(stage, Unit::Count)).collect();
        let first =
            sql("SELECT MIN(at) AS at FROM measures WHERE project = $1 AND measure = 'flow'").bind(self.project);
        let first = first.one(self.db, |row| row.optional::<Timestamp>("at")).await?;
        let Some(from) = first.map(|first| first.clamp(self.from, self.to).0) else {
            return Ok((columns, Vec::new(), None));
        };
        let fits = |step: &i64| self.to.0 / step - from / step < MOST_STEPS;
        let step = STEPS_S.iter().map(|seconds| seconds * 1000).find(fits).unwrap_or(120 * DAY_MS);

        let changes = self.changes(from, step).await?;
        let counts = tallies::totals(self.db, slice::from_ref(self.project)).await?.columns;
        let now: BTreeMap<Stage, i64> = counts.into_iter().map(|(stage, total)| (stage, total.into())).collect();

        let later = |stage: Stage, after: i64| -> i64 {
            changes.iter().filter(|(at, of, _)| *of == stage && *at > after).map(|(.., change)| change).sum()
        };
        let row = |at: i64| {
            let values = Stage::ALL.iter().map(|stage| (now.get(stage).unwrap_or(&0) - later(*stage, at)) as f64);
            Row { label: label(Timestamp(at * step), step), values: values.collect() }
        };
        let open: i64 = now.iter().filter(|(stage, _)| **stage != Stage::Done).map(|(_, total)| total).sum();
        let headline =
            format!("{} open and {} Done.", words::count(open as usize, "task"), now.get(&Stage::Done).unwrap_or(&0));
        Ok((columns, (from / step..=self.to.0 / step).map(row).collect(), Some(headline)))
    }

    /// By how much each column grew in each step, from the coarsest rows that can tell.
    async fn changes(&mut self, from: i64, step: i64) -> Result<Vec<(i64, Stage, i64)>> {
        let changes = match [DAY_MS, MINUTE_MS].into_iter().find(|span| step >= *span) {
            Some(span) => sql("SELECT start / $4 AS step, name, CAST(SUM(amount) AS BIGINT) AS change
                               FROM measure_totals
                               WHERE span = $1 AND project = $2 AND measure = 'flow' AND start >= $3
                               GROUP BY step, name")
            .bind(&span),
            None => sql("SELECT at / $3 AS step, name, CAST(SUM(amount) AS BIGINT) AS change
                         FROM measures
                         WHERE project = $1 AND measure = 'flow' AND at >= $2
                         GROUP BY step, name"),
        };
        let changes = changes.bind(self.project).bind(&from).bind(&step);
        changes.all(self.db, |row| Ok((row.get("step")?, row.get("name")?, row.get("change")?))).await
    }
}

fn label(start: Timestamp, step: i64) -> String {
    let shown = match step {
        DAY_MS.. => "2026-01-31",
        60_000.. => "2026-01-31 12:00",
        _ => "2026-01-31 12:00:00",
    };
    start.to_string()[..shown.len()].replace('T', " ")
}
