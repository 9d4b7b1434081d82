//! A server in a process of its own, and a client of it on loopback.

use std::{
    fs,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use proofboard_api::{Endpoint, IDEMPOTENCY_KEY, Request};
use proofboard_store::Location;
use reqwest::{Method, RequestBuilder, Response};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Bench;

/// It ends when this is dropped.
pub struct Server {
    process: Child,
    pub url: String,
    http: reqwest::Client,
}

#[derive(Deserialize)]
struct Links {
    url: String,
}

impl Bench {
    pub fn serve(&self, Location { data, database_url, .. }: &Location) -> Result<Server> {
        let mut command = Command::new(&self.binary);
        command.env_clear().args(["serve", "--json", "--listen", "127.0.0.1:0", "--data"]).arg(data);
        command.args(database_url.iter().flat_map(|url| ["--database-url", url]));
        let mut server = Server::new(command.stdout(Stdio::piped()).spawn()?, String::new())?;
        let printed =
            serde_json::Deserializer::from_reader(server.process.stdout.as_mut().context("it has no output")?);
        server.url = printed.into_iter::<Links>().next().context("the server did not start")??.url;
        Ok(server)
    }
}

impl Server {
    pub fn new(process: Child, url: String) -> Result<Self> {
        Ok(Self { process, url, http: reqwest::Client::builder().no_proxy().tls_certs_only([]).build()? })
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url))
    }

    /// Gives the size of the answer.
    pub async fn get(&self, token: &str, path: &str) -> Result<usize> {
        Ok(send(self.request(Method::GET, path).bearer_auth(token)).await?.bytes().await?.len())
    }

    /// A write carries an idempotency key, as those of the pages and the CLI do.
    pub async fn call<E>(&self, token: &str, _: E, path: E::Path, input: E::Input) -> Result<E::Output>
    where
        E: Endpoint<Input: Serialize, Output: DeserializeOwned>,
    {
        let Request { method, url, json } = Request::new::<E>(&path, &input);
        let request =
            self.request(method, &url).bearer_auth(token).header(IDEMPOTENCY_KEY, fastrand::u128(..).to_string());
        Ok(serde_json::from_slice(&send(request.body(json.unwrap_or_default())).await?.bytes().await?)?)
    }

    /// In MiB, now and at its highest. It is read from /proc, so this needs Linux.
    pub fn memory(&self) -> Result<[f64; 2]> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let field = |name| {
            let kib = status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next());
            anyhow::Ok(kib.context("it has no such field")?.parse::<f64>()? / 1024.0)
        };
        Ok([field("VmRSS:")?, field("VmHWM:")?])
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop((self.process.kill(), self.process.wait()));
    }
}

pub async fn send(request: RequestBuilder) -> Result<Response> {
    let answer = request.send().await?;
    ensure!(answer.status().is_success(), "{}: {}", answer.url().clone(), answer.text().await?);
    Ok(answer)
}
