//! A blocking client of `/api/v1`.

mod download;
mod failures;
pub(crate) mod login;
mod outbox;

use std::{fs::File, io::Seek, net::IpAddr, time::Duration};

use proofboard_api::{BASED_ON, Endpoint, IDEMPOTENCY_KEY, LEASE, Page, Request, checks::Blob};
use proofboard_domain::ids::{LeaseId, TaskId, TaskVersion};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use ureq::{
    Agent, AsSendBody,
    http::{self, Method, Uri, header},
    tls::{RootCerts, TlsConfig},
};

use crate::{Error, files};

/// The waits before each new try, once a connection has failed.
const RETRY_MILLISECONDS: [u64; 3] = [100, 400, 1500];
/// An upload or a download may take any time, as long as it moves.
const LONGEST_STALL: Duration = Duration::from_secs(60);
const MAX_ANSWER_BYTES: u64 = 256 << 20;
/// A server that refuses a longer body before reading it would be heard only as a broken connection.
const LONGEST_UNANNOUNCED_BODY: u64 = 1 << 20;

#[derive(Clone)]
pub struct Client {
    agent: Agent,
    url: String,
    token: String,
    patience: Patience,
    lease: Option<LeaseId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Patience {
    Hasty,
    Usual,
    Patient,
    /// As patient, but with no new try, since the write stays in the outbox.
    Kept,
}

/// Every try of a write carries the same key, so one whose answer was lost is not done twice.
#[derive(Serialize, Deserialize)]
struct Call {
    method: String,
    path: String,
    key: Option<String>,
    based_on: Option<TaskVersion>,
}

impl Call {
    fn new(method: &Method, path: String, based_on: Option<TaskVersion>) -> Result<Self, Error> {
        let key = (method != Method::GET).then(files::random_name).transpose()?;
        Ok(Self { method: method.to_string(), path, key, based_on })
    }
}

#[derive(Clone, Copy)]
enum Body<'a> {
    None,
    Json(&'a str),
    Bytes(&'a [u8]),
    File(&'a File),
}

impl Client {
    /// `url` is where the server's pages are.
    pub fn new(url: &str, token: &str) -> Self {
        let url = url.trim().trim_end_matches('/').to_owned();
        let config = Agent::config_builder()
            .http_status_as_error(false)
            // The token goes to the server that the user named, and to no other.
            .max_redirects(0)
            .timeout_connect(Some(Duration::from_secs(5)))
            .timeout_recv_response(Some(Duration::from_secs(60)))
            .timeout_recv_body(Some(Duration::from_secs(120)))
            .timeout_per_write(Some(LONGEST_STALL))
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .user_agent(concat!("proofboard/", env!("CARGO_PKG_VERSION")));
        let config = if is_loopback(&url) { config.proxy(None) } else { config };
        Self {
            agent: config.build().into(),
            url,
            token: token.trim().to_owned(),
            patience: Patience::Usual,
            lease: None,
        }
    }

    /// For calls in which the server stores or reads as much as 1 GiB before it answers.
    pub(crate) fn patient(&self) -> Self {
        Self { patience: Patience::Patient, ..self.clone() }
    }

    /// For calls that nothing depends on: each is tried once, and briefly.
    pub(crate) fn hasty(&self) -> Self {
        Self { patience: Patience::Hasty, ..self.clone() }
    }

    /// The server takes its writes only for as long as this lease lasts.
    pub(crate) fn under(&self, lease: LeaseId) -> Self {
        Self { lease: Some(lease), ..self.clone() }
    }

    pub(crate) fn is_under_lease(&self) -> bool {
        self.lease.is_some()
    }

    pub fn call<E>(&self, path: &E::Path, input: &E::Input) -> Result<E::Output, Error>
    where
        E: Endpoint<Input: Serialize, Output: DeserializeOwned>,
    {
        self.call_based_on::<E>(None, path, input)
    }

    /// A write that the server refuses if the task has changed since that version.
    pub fn call_based_on<E>(
        &self,
        version: Option<TaskVersion>,
        path: &E::Path,
        input: &E::Input,
    ) -> Result<E::Output, Error>
    where
        E: Endpoint<Input: Serialize, Output: DeserializeOwned>,
    {
        let Request { method, url, json } = Request::new::<E>(path, input);
        self.exchange(&Call::new(&method, url, version)?, json.as_deref().map_or(Body::None, Body::Json))
    }

    /// Stores bytes, so that a delivery, a check or an attachment can name them. If the server is away, they are kept.
    pub fn upload(&self, task: &TaskId, bytes: &[u8]) -> Result<Blob, Error> {
        self.post_blob(task, Body::Bytes(bytes))
    }

    /// The same for a file, which is streamed.
    pub fn upload_file(&self, task: &TaskId, file: &File) -> Result<Blob, Error> {
        self.post_blob(task, Body::File(file))
    }

    /// The task's page.
    pub fn link(&self, task: &TaskId) -> String {
        format!("{}/t/{task}", self.url)
    }

    pub(crate) fn url(&self) -> &str {
        &self.url
    }

    pub(crate) fn token(&self) -> &str {
        &self.token
    }

    fn exchange<T: DeserializeOwned>(
        &self,
        Call { method, path, key, based_on }: &Call,
        body: Body,
    ) -> Result<T, Error> {
        let mut headers = vec![(header::AUTHORIZATION.as_str(), format!("Bearer {}", self.token))];
        headers.extend(key.clone().map(|key| (IDEMPOTENCY_KEY, key)));
        headers.extend(based_on.map(|version| (BASED_ON, version.to_string())));
        headers.extend(self.lease.map(|lease| (LEASE, lease.to_string())));
        let (mut waits, tries_again) =
            (RETRY_MILLISECONDS.into_iter(), matches!(self.patience, Patience::Usual | Patience::Patient));
        loop {
            let request = http::Request::builder().method(method.as_str()).uri(format!("{}{path}", self.url));
            let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
            let reply = self.send(request, body)?;
            match waits.next().filter(|_| tries_again && failures::may_pass(&reply)) {
                Some(wait) => std::thread::sleep(Duration::from_millis(wait)),
                None => return failures::understand(&self.url, reply),
            }
        }
    }

    fn send(&self, request: http::request::Builder, body: Body) -> Result<failures::Reply, Error> {
        let typed = |request: http::request::Builder, kind| request.header(header::CONTENT_TYPE, kind);
        let sent = match body {
            Body::None => request.body(()).map(|request| self.run(request)),
            Body::Json(json) => typed(request, "application/json").body(json).map(|request| self.run(request)),
            Body::Bytes(bytes) => {
                typed(request, "application/octet-stream").body(bytes).map(|request| self.run(request))
            }
            Body::File(mut file) => {
                let length = file.rewind().and_then(|()| file.metadata()).map(|file| file.len());
                let length = length.map_err(|error| Error::Input(format!("A file cannot be read: {error}.")))?;
                let request = typed(request, "application/octet-stream");
                let is_long = length > LONGEST_UNANNOUNCED_BODY;
                let request = if is_long { request.header(header::EXPECT, "100-continue") } else { request };
                request.body(file).map(|request| self.run(request))
            }
        };
        let malformed = |error| {
            Error::Input(format!("The server's URL or the token is malformed: {error}. Run `proofboard login`."))
        };
        Ok(sent.map_err(malformed)?.and_then(|mut response| {
            Ok((response.status(), response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec()?))
        }))
    }

    fn run(&self, request: http::Request<impl AsSendBody>) -> Result<http::Response<ureq::Body>, ureq::Error> {
        let request = self.agent.configure_request(request);
        let request = match self.patience {
            Patience::Hasty => request.timeout_global(Some(Duration::from_secs(2))),
            Patience::Usual => request,
            Patience::Patient | Patience::Kept => request.timeout_recv_response(Some(Duration::from_secs(30 * 60))),
        };
        self.agent.run(request.build())
    }
}

/// A proxy's loopback is not ours.
fn is_loopback(url: &str) -> bool {
    let Ok(url) = url.parse::<Uri>() else { return false };
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback() || address.is_unspecified())
}

/// The items of every page of a list.
pub(crate) fn every<T>(page: impl Fn(Option<i64>) -> Result<Page<T>, Error>) -> Result<Vec<T>, Error> {
    let mut all = page(None)?;
    while all.next.is_some() {
        let more = page(all.next)?;
        all.items.extend(more.items);
        all.next = more.next;
    }
    Ok(all.items)
}
