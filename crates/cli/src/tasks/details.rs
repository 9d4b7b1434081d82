//! `proofboard task set`.

use proofboard_api::tasks::{ChangeDetails, DetailsChange};
use proofboard_domain::{
    accounts::Actor,
    details::{Details, Priority},
    ids::{Label, TaskId},
    words,
};

use crate::{Answer, Client, Error, terminal::Text};

#[derive(Debug, clap::Args)]
pub struct Set {
    /// The task, such as SHOP-38
    id: TaskId,
    #[command(flatten)]
    change: Change,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = true)]
struct Change {
    /// The person who answers for it, or "" for nobody
    #[arg(long, value_name = "NAME")]
    owner: Option<String>,
    /// The agent that is meant to build it, or "" for none
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Workers take the most urgent first
    #[arg(long, ignore_case = true, value_parser = crate::variant_of::<Priority>())]
    priority: Option<Priority>,
    /// Add a label. It can be repeated
    #[arg(long = "label", value_name = "LABEL")]
    add_labels: Vec<Label>,
    /// Take a label off. It can be repeated
    #[arg(long = "remove-label", value_name = "LABEL")]
    remove_labels: Vec<Label>,
    /// How long it should take to build, such as 20m, or "" for no estimate
    #[arg(long, value_name = "TIME")]
    estimate: Option<String>,
}

impl Set {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        let Change { owner, agent, priority, add_labels, remove_labels, estimate } = self.change;
        let change = DetailsChange { owner, agent, add_labels, remove_labels, priority, estimate };
        let details = client.call::<ChangeDetails>(&self.id, &change)?;
        Ok(Answer::yes(&details, Text::line(describe(&details))))
    }
}

pub fn describe(Details { owner, agent, labels, priority, estimate_seconds }: &Details) -> String {
    let name = |account: &Option<Actor>| account.as_ref().map_or("none".to_owned(), |it| it.name.to_string());
    let labels: Vec<_> = labels.iter().map(Label::as_str).collect();
    let labels = if labels.is_empty() { "none".to_owned() } else { labels.join(", ") };
    let estimate =
        estimate_seconds.map(|seconds| format!(" Estimate: {}.", words::duration(seconds))).unwrap_or_default();
    format!("Owner: {}. Agent: {}. Priority: {priority}. Labels: {labels}.{estimate}", name(owner), name(agent))
}
