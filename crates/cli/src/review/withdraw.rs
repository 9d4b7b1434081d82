//! `proofboard withdraw`.

use proofboard_api::{ProblemCode, accounts::ShowMe, reviews::WithdrawApproval, specs::Reason, tasks::ShowTask};
use proofboard_domain::ids::TaskId;

use super::decided;
use crate::{Answer, Client, Error};

#[derive(Debug, clap::Args)]
pub struct Withdraw {
    /// The task, such as SHOP-38
    id: TaskId,
    /// Why. It is kept with the task
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

impl Withdraw {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        let Self { id, reason } = self;
        let caller = client.call::<ShowMe>(&(), &())?.caller.account;
        let approvals = client.call::<ShowTask>(&id, &())?.approvals;
        // A stale one too, since it counts again if its revision is delivered again.
        let standing = approvals.into_iter().map(|it| it.approval).filter(|it| it.withdrawn.is_none());
        let Some(latest) = standing.filter(|it| it.added.by.id == caller.id).max_by_key(|it| it.id) else {
            let detail = format!("{} has no approval of {id} to withdraw.", caller.name);
            return Err(Error::refused(ProblemCode::Refused, detail));
        };
        let task = client.call::<WithdrawApproval>(&(id, latest.id), &Reason { reason })?;
        decided(client, &task, format!("Withdrew your approval of {}.", latest.seen.name()))
    }
}
