//! Failures and questions, by kind and by the cause that a person gave.

use proofboard_domain::{
    facts::QuestionKind,
    insights::{Row, Unit},
    lessons::{Cause, IncidentKind},
};

use super::{Figures, Reader, drawn};
use crate::{Result, sql::sql};

impl Reader<'_> {
    pub(super) async fn incidents(&mut self, are_questions: bool) -> Result<Figures> {
        let counts: Vec<(&str, Option<Cause>, i64)> =
            sql("SELECT incidents.kind, questions.kind AS asked, cause, COUNT(*) AS total
                 FROM incidents LEFT JOIN questions ON questions.task = incidents.task AND questions.id = question
                 WHERE project = $1 AND incidents.at >= $2 AND CASE WHEN question IS NULL THEN 0 ELSE 1 END = $3
                 GROUP BY incidents.kind, questions.kind, cause")
            .bind(self.project)
            .bind(&self.from)
            .bind(&are_questions)
            .all(self.db, |row| {
                let asked = row.optional("asked")?.map(QuestionKind::title);
                Ok((
                    asked.unwrap_or(row.get::<IncidentKind>("kind")?.title()),
                    row.optional("cause")?,
                    row.get("total")?,
                ))
            })
            .await?;

        let of_kind = if are_questions { IncidentKind::Question } else { IncidentKind::Rejected };
        let causes: Vec<Option<Cause>> = of_kind.causes().into_iter().map(Some).chain([None]).collect();
        let count = |label: &str, cause: &Option<Cause>| {
            counts.iter().filter(|it| it.0 == label && it.1 == *cause).map(|it| it.2).sum::<i64>() as f64
        };
        let row =
            |label: &str| Row { label: label.to_owned(), values: causes.iter().map(|it| count(label, it)).collect() };
        let mut rows: Vec<Row> = counts.iter().map(|(label, ..)| row(label)).collect();
        rows.sort_by_key(|row| (-row.values.iter().sum::<f64>() as i64, row.label.clone()));
        rows.dedup();

        let (all, unsorted) =
            counts.iter().fold((0, 0), |(all, open), it| (all + it.2, open + it.2 * i64::from(it.1.is_none())));
        let columns = causes.iter().map(|cause| drawn(cause.map_or("Not sorted", Cause::title), Unit::Count));
        Ok((columns.collect(), rows, Some(format!("{all} in all, of which {unsorted} not yet sorted."))))
    }
}
