//! `proofboard task list`.

use proofboard_api::boards::{Card, CardQuery, ListAllTasks, ListTasks};
use proofboard_domain::{
    details::Priority,
    facts::HoldKind,
    ids::{AccountName, Label, ProjectKey},
    stage::Stage,
};
use serde_json::json;

use super::STAGES;
use crate::{
    Answer, Client, Error,
    paging::PageOptions,
    terminal::{FAINT, STRONG, Text},
};

#[derive(Debug, clap::Args)]
pub struct List {
    /// Only in this project [default: all that you can see]
    #[arg(long, value_name = "KEY")]
    project: Option<ProjectKey>,
    /// Only in this stage, and in the order of its column
    #[arg(long, ignore_case = true, value_parser = crate::one_of::<Stage>(STAGES))]
    stage: Option<Stage>,
    /// It is in your review queue
    #[arg(long)]
    needs_me: bool,
    /// It is behind its target branch, or an approval has gone stale
    #[arg(long)]
    stale: bool,
    /// Its loop has stopped short, and nobody has taken the work up since
    #[arg(long)]
    stalled: bool,
    /// Cancelled and archived tasks are listed only if this asks for them
    #[arg(long, value_parser = crate::variant_of::<HoldKind>())]
    hold: Option<HoldKind>,
    /// The person who answers for it
    #[arg(long, value_name = "NAME")]
    owner: Option<AccountName>,
    /// Its agent or, if it has none, whoever delivered it
    #[arg(long, value_name = "NAME")]
    agent: Option<AccountName>,
    /// It has this label
    #[arg(long)]
    label: Option<Label>,
    /// It has this priority
    #[arg(long, ignore_case = true, value_parser = crate::variant_of::<Priority>())]
    priority: Option<Priority>,
    #[command(flatten)]
    page: PageOptions,
}

impl List {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        let Self { project, stage, needs_me, stale, stalled, hold, owner, agent, label, priority, page } = self;
        let PageOptions { after, limit } = page;
        let query = CardQuery { needs_me, stale, stalled, hold, owner, agent, label, priority, stage, after, limit };
        let page = match &project {
            Some(project) => client.call::<ListTasks>(project, &query)?,
            None => client.call::<ListAllTasks>(&(), &query)?,
        };
        let mut text = if page.items.is_empty() { Text::line("No tasks.") } else { Text::new() };
        let width = page.items.iter().map(|card| card.id.to_string().len()).max().unwrap_or(0);
        page.items.iter().for_each(|card| write_card(&mut text, card, width));
        write_more(&mut text, page.next);
        Ok(Answer::yes(&json!({ "tasks": page.items, "next": page.next }), text))
    }
}

/// `width` is that of the longest id in the list.
pub fn write_card(text: &mut Text, Card { id, stage, title, face, .. }: &Card, width: usize) {
    text.styled(STRONG, format_args!("{id:width$}")).say(format_args!("  {stage:6}  {title}"));
    text.styled(FAINT, format_args!("  ({})", face.status)).end();
}

pub fn write_more(text: &mut Text, next: Option<i64>) {
    if let Some(next) = next {
        text.styled(FAINT, format_args!("There are more: add --after {next}.")).end();
    }
}
