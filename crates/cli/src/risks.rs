//! `proofboard risk …`.

use proofboard_api::{
    risks::{AddRisk, CloseRisk, NewRisk},
    specs::Reason,
    tasks::ShowTask,
};
use proofboard_domain::{
    facts::RiskKind,
    ids::{RiskId, TaskId},
};
use serde_json::json;

use crate::{Answer, Client, Error, masking::Secrets, tasks, terminal::Text};

#[derive(Debug, clap::Subcommand)]
pub enum RiskCommand {
    /// Tell the reviewer of something that the checks do not show. Approvals given before go stale
    Add {
        /// The task, such as SHOP-38
        id: TaskId,
        /// What the reviewer should know
        text: String,
        /// What may go wrong, what the work is known not to do, or a choice that a person has yet to make
        #[arg(long, default_value = "risk", value_parser = crate::variant_of::<RiskKind>())]
        kind: RiskKind,
    },
    /// List a task's risks, closed ones too
    List {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// Say why a risk no longer holds. It stays on show
    Close {
        /// The task, such as SHOP-38
        id: TaskId,
        /// Its number, as `risk list` gives it
        #[arg(value_name = "N")]
        risk: RiskId,
        /// Why. It is kept with the task
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
}

impl RiskCommand {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::Add { id, text, kind } => {
                let text = Secrets::here(Some(client.token())).mask(&text);
                let risk = client.call::<AddRisk>(&id, &NewRisk { kind, text })?;
                Ok(Answer::yes(&risk, Text::line(format_args!("Added {} {} to {id}.", risk.kind, risk.id))))
            }
            Self::List { id } => {
                let risks = client.call::<ShowTask>(&id, &())?.risks;
                let mut text = if risks.is_empty() { Text::line("No risks.") } else { Text::new() };
                risks.iter().for_each(|risk| tasks::write_risk(&mut text, risk));
                Ok(Answer::yes(&json!({ "id": id, "risks": risks }), text))
            }
            Self::Close { id, risk, reason } => {
                let risk = client.call::<CloseRisk>(&(id, risk), &Reason { reason })?;
                Ok(Answer::yes(&risk, Text::line(format_args!("Closed {} {}.", risk.kind, risk.id))))
            }
        }
    }
}
