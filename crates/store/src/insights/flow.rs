//! The cards in each column over time, worked back from the columns as they are now.

use std::collections::BTreeMap;

use proofboard_domain::{
    insights::{Row, Unit},
    stage::Stage,
    time::Timestamp,
    words,
};

use super::{DAY_MS, Figures, Measure, Reader, drawn};
use crate::{Result, sql::sql};

const MOST_STEPS: i64 = 31;
const STEPS_S: [i64; 12] = [1, 5, 15, 60, 300, 900, 3600, 21_600, 86_400, 259_200, 604_800, 2_592_000];

impl Reader<'_> {
    /// A young project gets finer steps. Each row is the board at the end of its step, and the last is the board now.
    pub(super) async fn flow(&mut self) -> Result<Figures> {
        let columns = Stage::ALL.iter().map(|stage| drawn(stage, Unit::Count)).collect();
        let first = sql("SELECT MIN(at) AS at FROM measures WHERE project = $1 AND measure = $2").bind(self.project);
        let first = first.bind(&Measure::Flow).one(self.db, |row| row.optional::<Timestamp>("at")).await?;
        let Some(from) = first.map(|first| first.clamp(self.from, self.to).0) else {
            return Ok((columns, Vec::new(), None));
        };
        let fits = |step: &i64| self.to.0 / step - from / step < MOST_STEPS;
        let step = STEPS_S.iter().map(|seconds| seconds * 1000).find(fits).unwrap_or(120 * DAY_MS);

        let changes: Vec<(i64, Stage, i64)> = sql("SELECT at / $4 AS step, name, CAST(SUM(amount) AS BIGINT) AS change
                                                   FROM measures
                                                   WHERE project = $1 AND measure = $2 AND at >= $3
                                                   GROUP BY step, name")
        .bind(self.project)
        .bind(&Measure::Flow)
        .bind(&from)
        .bind(&step)
        .all(self.db, |row| Ok((row.get("step")?, row.get("name")?, row.get("change")?)))
        .await?;
        let counts = sql("SELECT stage, total FROM stage_counts WHERE project = $1").bind(self.project);
        let now: BTreeMap<Stage, i64> =
            counts.all(self.db, |row| Ok((row.get("stage")?, row.get("total")?))).await?.into_iter().collect();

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
}

fn label(start: Timestamp, step: i64) -> String {
    let shown = match step {
        DAY_MS.. => "2026-01-31",
        60_000.. => "2026-01-31 12:00",
        _ => "2026-01-31 12:00:00",
    };
    start.to_string()[..shown.len()].replace('T', " ")
}
