//! `proofboard search`.

use proofboard_api::search::{self, Found, TaskSearch};
use proofboard_domain::ids::ProjectKey;
use serde_json::json;

use crate::{
    Answer, Client, Error, tasks,
    terminal::{FAINT, Text},
};

#[derive(Debug, clap::Args)]
pub struct Search {
    /// A task must hold every word, or a word that starts with it
    #[arg(required = true, value_name = "TEXT")]
    words: Vec<String>,
    /// Only in this project [default: all that you can see]
    #[arg(long, value_name = "KEY")]
    project: Option<ProjectKey>,
    /// The `next` of the page before
    #[arg(long, value_name = "NEXT", allow_negative_numbers = true)]
    after: Option<i64>,
}

impl Search {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        let query = TaskSearch { text: self.words.join(" "), project: self.project, after: self.after };
        let page = client.call::<search::Search>(&(), &query)?;
        let mut text = if page.items.is_empty() { Text::line("No task has all of those words.") } else { Text::new() };
        let width = page.items.iter().map(|found| found.card.id.to_string().len()).max().unwrap_or(0);
        for Found { card, excerpt } in &page.items {
            tasks::write_card(&mut text, card, width);
            text.indented(width + 2, FAINT, excerpt);
        }
        tasks::write_more(&mut text, page.next);
        Ok(Answer::yes(&json!({ "tasks": page.items, "next": page.next }), text))
    }
}
