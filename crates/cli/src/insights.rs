//! `proofboard insights`.

use std::{io, path::PathBuf};

use proofboard_api::insights::{DownloadInsight, Period, ShowInsights};
use proofboard_domain::{
    ids::ProjectKey,
    insights::{Table, Topic},
    words,
};
use serde_json::json;

use crate::{
    Answer, Client, Error, files,
    terminal::{FAINT, STRONG, Text},
};

#[derive(Debug, clap::Args)]
pub struct Insights {
    /// The project, such as SHOP
    #[arg(long, value_name = "KEY")]
    project: ProjectKey,
    /// How far back to look [default: 30]
    #[arg(long, value_name = "N")]
    days: Option<u32>,
    /// Only this table
    #[arg(long, value_parser = crate::variant_of::<Topic>())]
    topic: Option<Topic>,
    /// Write each table as KEY-TOPIC.csv in this folder, safe to open in a spreadsheet
    #[arg(long, value_name = "DIR")]
    csv: Option<PathBuf>,
}

impl Insights {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        let (period, is_wanted) =
            (Period { days: self.days }, |topic: &Topic| self.topic.is_none_or(|it| it == *topic));
        let Some(folder) = &self.csv else {
            let (mut insights, mut text) = (client.call::<ShowInsights>(&self.project, &period)?, Text::new());
            insights.tables.retain(|table| is_wanted(&table.topic));
            insights.tables.iter().for_each(|table| write(&mut text, table));
            return Ok(Answer::yes(&insights, text));
        };
        let mut written = Vec::new();
        for topic in Topic::ALL.iter().copied().filter(is_wanted) {
            let (path, mut bytes) = (folder.join(format!("{}-{topic}.csv", self.project)), Vec::new());
            let received: io::Result<u64> =
                client.download::<DownloadInsight>(&(self.project.clone(), topic), &period, &mut bytes)?;
            let saved =
                received.and_then(|_| std::fs::create_dir_all(folder)).and_then(|()| std::fs::write(&path, bytes));
            saved.map_err(|error| files::unwritable(&path, &error))?;
            written.push(path);
        }
        let news = format!("Wrote {} in {}.", words::count(written.len(), "file"), folder.display());
        Ok(Answer::yes(&json!({ "files": written }), Text::line(news)))
    }
}

/// The labels come last, so that the figures line up however wide a label's letters are.
fn write(text: &mut Text, table: &Table) {
    text.styled(STRONG, table.topic.title()).end();
    if table.rows.is_empty() {
        text.indented(2, FAINT, "Nothing in this period.").end();
        return;
    }
    let line = |cells: Vec<String>, label: &str| {
        let padded = cells.iter().zip(&table.columns).map(|(cell, it)| format!("{cell:>0$}  ", it.title.len().max(11)));
        padded.collect::<String>() + &label.replace('\n', " ")
    };
    text.styled(FAINT, line(table.columns.iter().map(|it| it.title.clone()).collect(), table.topic.heading())).end();
    for row in &table.rows {
        let figures = table.columns.iter().zip(&row.values).map(|(column, value)| column.unit.figure(*value));
        text.say(line(figures.collect(), &row.label)).end();
    }
    table.headline.iter().for_each(|headline| _ = text.say(headline).end());
    text.end();
}
