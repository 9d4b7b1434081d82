//! `proofboard queue`.

use std::time::SystemTime;

use proofboard_api::{
    Paging,
    reviews::{ShowQueue, Waiting},
};
use serde_json::json;

use crate::{
    Answer, Client, Error,
    paging::PageOptions,
    tasks,
    terminal::{FAINT, STRONG, Text},
};

#[derive(Debug, clap::Args)]
pub struct Queue {
    #[command(flatten)]
    page: PageOptions,
}

impl Queue {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        let page = client.call::<ShowQueue>(&(), &Paging { after: self.page.after, limit: self.page.limit })?;
        let mut text = if page.items.is_empty() { Text::line("Nothing waits for you.") } else { Text::new() };
        let width = page.items.iter().map(|waiting| waiting.card.id.to_string().len()).max().unwrap_or(0);
        let now = SystemTime::now().into();
        for Waiting { card, waits_for, waiting_since } in &page.items {
            text.styled(STRONG, format_args!("{:width$}", card.id));
            text.say(format_args!("  {waits_for:9}  {:>4}  {}", waiting_since.age(now), card.title));
            text.styled(FAINT, format_args!("  ({})", card.face.status)).end();
        }
        tasks::write_more(&mut text, page.next);
        Ok(Answer::yes(&json!({ "tasks": page.items, "next": page.next }), text))
    }
}
