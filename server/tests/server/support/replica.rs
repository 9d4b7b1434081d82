//! The real binary serving a storage, and a router that passes requests on to it over TCP.

use std::{
    fs::{self, File},
    io,
    net::SocketAddr,
    process::{Child, Command, Stdio},
    time::Duration,
};

use axum::{
    Json, Router,
    body::{Body, to_bytes},
    extract::Request,
    response::{IntoResponse, Response},
};
use futures::stream;
use proofboard_api::{Problem, ProblemCode};
use reqwest::redirect::Policy;
use serde_json::Value;
use tempfile::NamedTempFile;

use super::Storage;

pub struct Replica {
    pub process: Child,
    pub address: SocketAddr,
    pub router: Router,
    log: NamedTempFile,
}

impl Replica {
    pub fn command(storage: &Storage, options: &[&str]) -> Command {
        storage.command(
            &[&["serve", "--json", "--listen", "127.0.0.1:0", "--allow-network", "127.0.0.1"], options].concat(),
        )
    }

    pub fn start(storage: &Storage, options: &[&str]) -> Self {
        Self::run(&mut Self::command(storage, options))
    }

    pub fn run(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(File::create(&log).unwrap()).spawn().unwrap();
        let links = serde_json::Deserializer::from_reader(process.stdout.as_mut().unwrap()).into_iter::<Value>().next();
        let links = links.unwrap_or_else(|| panic!("it did not start: {:?}", fs::read_to_string(&log))).unwrap();
        let address = links["local_url"].as_str().unwrap().trim_start_matches("http://").parse().unwrap();
        let client = reqwest::Client::builder().no_proxy().redirect(Policy::none()).tls_certs_only([]).build().unwrap();
        let router = Router::new().fallback(move |request| pass_on(client.clone(), address, request));
        Self { process, address, router, log }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// With no warning, as a crash would.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Drop for Replica {
    fn drop(&mut self) {
        self.kill();
    }
}

async fn pass_on(client: reqwest::Client, address: SocketAddr, request: Request) -> Response {
    let (mut parts, body) = request.into_parts();
    parts.headers.remove("host");
    let request = client.request(parts.method, format!("http://{address}{}", parts.uri)).headers(parts.headers);
    let answered = async {
        let answer = request.body(to_bytes(body, usize::MAX).await.unwrap()).send().await?;
        let (status, headers) = (answer.status(), answer.headers().clone());
        if answer.content_length().is_some() {
            return Ok((status, headers, answer.bytes().await?).into_response());
        }
        let pieces = stream::try_unfold(answer, async |mut answer| {
            answer.chunk().await.map(|piece| piece.map(|piece| (piece, answer))).map_err(io::Error::other)
        });
        Ok((status, headers, Body::from_stream(pieces)).into_response())
    };
    answered.await.unwrap_or_else(|error: reqwest::Error| {
        let problem = Problem::new(ProblemCode::Unreachable, error.to_string());
        (problem.code.status(), [("content-type", "application/problem+json")], Json(problem)).into_response()
    })
}

/// For what another process does in its own time. The limit only keeps a failing test from hanging.
pub async fn until(what: &str, mut is_so: impl AsyncFnMut() -> bool) {
    for _ in 0..2400 {
        if is_so().await {
            return;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("it never came about that {what}");
}
