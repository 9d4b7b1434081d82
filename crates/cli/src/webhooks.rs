//! `proofboard project webhook …` and `project outbox`.

use proofboard_api::{
    Paging,
    outbox::{Dispatch, ListDispatches, RetryDispatch},
    webhooks::{AddWebhook, Format, ListWebhooks, NewWebhook, Occasion, RemoveWebhook, TestWebhook, Webhook},
};
use proofboard_domain::{
    ids::{DestinationId, DispatchId, ProjectKey},
    words,
};
use serde_json::json;

use crate::{
    Answer, Client, Error,
    terminal::{FAINT, Text},
};

#[derive(Debug, clap::Subcommand)]
pub enum WebhookCommand {
    /// Add a webhook, and print the secret with which its messages are signed
    Add {
        /// The project, such as SHOP
        key: ProjectKey,
        /// Where to post
        url: String,
        /// What to post
        #[arg(long, default_value_t, value_parser = crate::variant_of::<Format>())]
        format: Format,
        /// What it is told of [default: all but added, moved and comment]
        #[arg(long, value_name = "OCCASIONS", value_delimiter = ',')]
        #[arg(value_parser = crate::variant_of::<Occasion>())]
        on: Vec<Occasion>,
    },
    /// List the webhooks
    List {
        /// The project, such as SHOP
        key: ProjectKey,
    },
    /// Send a webhook a test. `project outbox` shows what came of it
    Test {
        /// The project, such as SHOP
        key: ProjectKey,
        /// Its number, as `webhook list` gives it
        id: DestinationId,
    },
    /// Remove a webhook, with all that waits for it
    Remove {
        /// The project, such as SHOP
        key: ProjectKey,
        /// Its number, as `webhook list` gives it
        id: DestinationId,
    },
}

#[derive(Debug, clap::Args)]
pub struct Outbox {
    /// The project, such as SHOP
    key: ProjectKey,
    /// Send this one again first
    #[arg(long, value_name = "N")]
    retry: Option<DispatchId>,
    /// Go on from where an earlier page ended
    #[arg(long, value_name = "NEXT")]
    after: Option<i64>,
}

impl WebhookCommand {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::Add { key, url, format, on } => {
                let occasions = if on.is_empty() { Occasion::usual() } else { on };
                let added = client.call::<AddWebhook>(&key, &NewWebhook { url, format, occasions })?;
                let mut text = Text::line(format_args!("Added webhook {}", describe(&added)));
                let secret = added.secret.as_deref().unwrap_or_default();
                text.say(format_args!("Its secret, which is not shown again: {secret}")).end();
                Ok(Answer::yes(&added, text))
            }
            Self::List { key } => {
                let all = client.call::<ListWebhooks>(&key, &())?.items;
                let mut text = Text::line(format_args!("{key} has {}.", words::count(all.len(), "webhook")));
                for webhook in &all {
                    text.say(describe(webhook)).end();
                }
                Ok(Answer::yes(&json!({ "webhooks": all }), text))
            }
            Self::Test { key, id } => {
                client.call::<TestWebhook>(&(key.clone(), id), &())?;
                let news = format!("A test is on its way. `proofboard project outbox {key}` shows what came of it.");
                Ok(Answer::yes(&json!({ "id": id }), Text::line(news)))
            }
            Self::Remove { key, id } => {
                client.call::<RemoveWebhook>(&(key, id), &())?;
                Ok(Answer::yes(&json!({ "id": id }), Text::line(format_args!("Removed webhook {id}."))))
            }
        }
    }
}

impl Outbox {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        if let Some(id) = self.retry {
            client.call::<RetryDispatch>(&(self.key.clone(), id), &())?;
        }
        let page = client.call::<ListDispatches>(&self.key, &Paging::after(self.after))?;
        let mut text =
            if page.items.is_empty() { Text::line("Nothing was sent, and nothing waits.") } else { Text::new() };
        for dispatch @ Dispatch { id, errand, state, outcome, at, due_at, .. } in &page.items {
            text.say(format_args!("{id:<6} {state:8} {at}  {errand}, for {}", dispatch.receiver())).end();
            for line in outcome.iter().chain(&due_at.map(|due_at| format!("It is tried at {due_at}."))) {
                text.indented(16, FAINT, line);
            }
        }
        crate::tasks::write_more(&mut text, page.next);
        Ok(Answer::yes(&page, text))
    }
}

fn describe(Webhook { id, host, format, occasions, .. }: &Webhook) -> String {
    format!("{id}: {host}, as {format}, on {}.", words::list(occasions))
}
