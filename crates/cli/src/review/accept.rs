//! `proofboard accept`.

use proofboard_api::{
    reviews::AcceptFlag,
    specs::{HandOff, Reason},
};
use proofboard_domain::ids::{FlagId, SpecVersion, TaskId};

use super::decided;
use crate::{Answer, Client, Error};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true).args(["flag", "spec"]))]
pub struct Accept {
    /// The task, such as SHOP-38
    id: TaskId,
    /// The flag's number, as `task show` gives it
    #[arg(long, value_name = "N", requires = "reason")]
    flag: Option<FlagId>,
    /// Why the flag is no shortcut
    #[arg(long, value_name = "TEXT", conflicts_with = "spec")]
    reason: Option<String>,
    /// The version of the spec that you read. In Goal this is the handoff, and later it accepts a proposal
    #[arg(long, value_name = "VERSION")]
    spec: Option<SpecVersion>,
}

impl Accept {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        match (self.flag, self.reason, self.spec) {
            (Some(flag), Some(reason), None) => {
                let task = client.call::<AcceptFlag>(&(self.id, flag), &Reason { reason })?;
                decided(client, &task, format!("Accepted flag {flag}."))
            }
            (None, None, Some(version)) => {
                decided(client, &client.call::<HandOff>(&(self.id, version), &())?, format!("Spec v{version} binds."))
            }
            _ => Err(Error::Input("Give either --flag with --reason, or --spec.".to_owned())),
        }
    }
}
