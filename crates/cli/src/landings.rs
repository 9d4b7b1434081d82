//! `proofboard gate` and `task landed`: whether a revision may be merged, and that it was.

use proofboard_api::{
    landings::{AddLanding, ClearanceQuery, NewLanding, ShowClearance, WithdrawLanding},
    specs::Reason,
    tasks::ShowTask,
};
use proofboard_domain::ids::TaskId;

use crate::{
    Answer, Client, Error,
    review::NamedRevision,
    terminal::{BAD, FAINT, GOOD, Text},
};

#[derive(Debug, clap::Args)]
pub struct Gate {
    /// The task, such as SHOP-38
    id: TaskId,
    /// The commit that would be merged: its hash, or the first 7 or more digits of it
    #[arg(long, value_name = "SHA")]
    revision: String,
}

#[derive(Debug, clap::Args)]
pub struct Landed {
    /// The task, such as SHOP-38
    id: TaskId,
    /// The delivered revision whose change is on the target
    #[arg(long, value_name = "SHA", required_unless_present = "withdraw")]
    revision: Option<NamedRevision>,
    /// Take its landing back, for this reason
    #[arg(long, value_name = "REASON", conflicts_with = "revision")]
    withdraw: Option<String>,
}

impl Gate {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        let clearance = client.call::<ShowClearance>(&self.id, &ClearanceQuery { revision: self.revision })?;
        let mut text = Text::new();
        if clearance.open {
            text.styled(GOOD, "Open. ")
        } else {
            text.styled(BAD, "Shut. ")
        };
        text.say(&clearance.reason).end().styled(FAINT, client.link(&self.id)).end();
        Ok(Answer::new(clearance.open, &clearance, text))
    }
}

impl Landed {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        let Some(revision) = self.revision else {
            let task =
                client.call::<WithdrawLanding>(&self.id, &Reason { reason: self.withdraw.unwrap_or_default() })?;
            return Ok(Answer::yes(&task, Text::line(format_args!("{} no longer counts as landed.", self.id))));
        };
        let revision = revision.delivered(&client.call::<ShowTask>(&self.id, &())?, client)?;
        let news = Text::line(format_args!("{} has landed, at {}.", self.id, revision.short()));
        Ok(Answer::yes(&client.call::<AddLanding>(&self.id, &NewLanding { revision })?, news))
    }
}
