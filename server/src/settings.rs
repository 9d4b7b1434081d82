//! What an operator sets for a server, by flag or environment.

use std::{num::NonZeroU32, time::Duration};

use clap::Parser;
use ipnet::IpNet;

use crate::{PublicUrl, outgoing};

#[derive(Clone, Parser)]
#[command(about = None, long_about = None)]
pub struct Settings {
    /// Where people reach the server, such as https://board.example.com. With https, cookies are marked Secure
    #[arg(long, value_name = "URL", env = "PROOFBOARD_PUBLIC_URL")]
    pub public_url: Option<PublicUrl>,
    /// Private or loopback networks in which webhooks and git hosts may be, such as 10.1.0.0/16,127.0.0.1
    #[arg(long, value_name = "NETWORKS", env = "PROOFBOARD_ALLOW_NETWORK", value_delimiter = ',', value_parser = outgoing::network)]
    pub allow_network: Vec<IpNet>,
    /// Drop the evidence that no bundle holds, this long after a Done or cancelled task last changed [default: keep it]
    #[arg(long, value_name = "TIME", env = "PROOFBOARD_KEEP_EVIDENCE", value_parser = life_of_evidence)]
    pub keep_evidence: Option<Duration>,
    /// Requests a second for each account, which may use ten seconds' worth at once
    #[arg(long, value_name = "N", env = "PROOFBOARD_RATE_LIMIT", default_value = "5000")]
    pub rate_limit: NonZeroU32,
    /// Open event streams for each account
    #[arg(long, value_name = "N", env = "PROOFBOARD_STREAM_LIMIT", default_value = "1000")]
    pub stream_limit: u16,
    /// Close a connection whose client has sent or read nothing that is due for this long
    #[arg(long, value_name = "TIME", env = "PROOFBOARD_CLIENT_TIMEOUT", default_value = "2m", value_parser = humantime::parse_duration)]
    pub client_timeout: Duration,
}

impl Settings {
    /// As the environment sets them.
    pub(crate) fn usual() -> Self {
        Self::parse_from(["proofboard"])
    }
}

/// `6m` is minutes, and what retention drops is gone for good.
pub(crate) fn life_of_evidence(text: &str) -> Result<Duration, String> {
    let life = humantime::parse_duration(text).ok().filter(|life| *life >= Duration::from_hours(24));
    life.ok_or_else(|| "give a day or more, such as 90days or 6months".to_owned())
}
