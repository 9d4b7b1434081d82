//! The one way out of the server, to git hosts and webhooks. It checks the very addresses that it connects to.

mod addresses;
pub mod signatures;

use std::{
    error::Error,
    iter,
    net::{IpAddr, SocketAddr},
    sync::{Arc, OnceLock},
    time::Duration,
};

pub use addresses::network;
use axum::http::{HeaderMap, Method, StatusCode};
use ipnet::IpNet;
use proofboard_store::now;
use reqwest::{
    Client, RequestBuilder, Response,
    dns::{Addrs, Name, Resolve, Resolving},
    redirect,
};
use url::{Host, Url};

const LONGEST_LIMIT: Duration = Duration::from_secs(60 * 60);

#[derive(Clone)]
pub struct Outgoing {
    guard: Guard,
    /// Made when it is first needed, since that reads the system's certificates.
    client: Arc<OnceLock<Result<Client, String>>>,
}

#[derive(Clone)]
struct Guard(Arc<[IpNet]>);

/// Why a call did not do its work. It holds no URL, which may be a secret.
#[derive(Debug)]
pub struct Trouble {
    pub told: String,
    /// With none, there was no answer.
    pub status: Option<StatusCode>,
    /// The other side's rate limit ends after this long.
    pub wait: Option<Duration>,
}

impl Outgoing {
    pub fn new(allowed: &[IpNet]) -> Self {
        Self { guard: Guard(allowed.into()), client: Arc::default() }
    }

    /// A name is checked when it is looked up, at each call.
    pub fn check(&self, url: &str) -> Result<Url, String> {
        let parsed = Url::parse(url.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = parsed.filter(|_| url.len() <= 2000).ok_or("Give a URL that starts with https:// or http://.")?;
        match url.host() {
            Some(Host::Ipv4(address)) => self.guard.admit(address.into())?,
            Some(Host::Ipv6(address)) => self.guard.admit(address.into())?,
            Some(Host::Domain(_)) | None => {}
        }
        Ok(url)
    }

    /// A proxy or a redirect would lead past the guard, so it uses neither.
    pub fn request(&self, method: Method, url: &str) -> Result<RequestBuilder, Trouble> {
        let client = self.client.get_or_init(|| {
            let client = Client::builder()
                .no_proxy()
                .redirect(redirect::Policy::none())
                .dns_resolver(self.guard.clone())
                .timeout(Duration::from_secs(15))
                .user_agent(concat!("proofboard/", env!("CARGO_PKG_VERSION")));
            client.build().map_err(|error| Trouble::from(error).told)
        });
        Ok(client.clone()?.request(method, self.check(url)?))
    }
}

impl Guard {
    fn admit(&self, address: IpAddr) -> Result<(), String> {
        addresses::may_call(address, &self.0).then_some(()).ok_or_else(|| {
            format!("{address} is a private address. The server's operator can allow it with --allow-network.")
        })
    }
}

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.clone();
        Box::pin(async move {
            let found: Vec<SocketAddr> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            let (open, closed): (Vec<_>, Vec<_>) = found.into_iter().partition(|it| guard.admit(it.ip()).is_ok());
            if let ([], [first, ..]) = (&open[..], &closed[..]) {
                guard.admit(first.ip())?;
            }
            Ok(Box::new(open.into_iter()) as Addrs)
        })
    }
}

impl Trouble {
    pub fn of(answer: &Response) -> Self {
        let status = answer.status();
        let hint = if status.is_redirection() { " A redirect is not followed." } else { "" };
        Self {
            told: format!("It answered {status}.{hint}"),
            status: Some(status),
            wait: limit(status, answer.headers()),
        }
    }
}

/// As GitHub asks: `retry-after`, else the time of the reset, else a minute. Its 403 may be either a limit or a refusal.
fn limit(status: StatusCode, headers: &HeaderMap) -> Option<Duration> {
    let number = |name| headers.get(name)?.to_str().ok()?.parse::<u64>().ok();
    let reset = number("x-ratelimit-reset").filter(|_| number("x-ratelimit-remaining") == Some(0));
    let asked = number("retry-after").or(reset.map(|at| at.saturating_sub(now().0 as u64 / 1000)));
    let seconds = match status {
        StatusCode::TOO_MANY_REQUESTS => asked.unwrap_or(60),
        StatusCode::FORBIDDEN => asked?,
        _ => return None,
    };
    Some(Duration::from_secs(seconds.max(1)).min(LONGEST_LIMIT))
}

impl From<String> for Trouble {
    fn from(told: String) -> Self {
        Self { told, status: None, wait: None }
    }
}

impl From<reqwest::Error> for Trouble {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let causes = iter::successors(Some(&error as &dyn Error), |cause| (*cause).source());
        let cause = causes.last().unwrap_or(&error).to_string();
        format!("It was not reached: {}.", cause.trim_end_matches('.')).into()
    }
}
