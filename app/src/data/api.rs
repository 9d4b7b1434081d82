//! Calls to `/api/v1`: by gloo-net in the browser, and through whatever the server provides while it renders.

use std::sync::Arc;

use futures::{FutureExt, future::BoxFuture};
use gloo_net::http::RequestBuilder;
use leptos::prelude::*;
use proofboard_api::{Endpoint, Problem, ProblemCode, Raw, Request};
use send_wrapper::SendWrapper;
use serde::{Serialize, de::DeserializeOwned};

#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    pub request: Request,
    pub headers: Vec<(&'static str, String)>,
}

pub struct Answer {
    pub status: u16,
    pub body: Vec<u8>,
}

type Sending = BoxFuture<'static, Result<Answer, Problem>>;

#[derive(Clone)]
pub struct Transport(Arc<dyn Fn(Call) -> Sending + Send + Sync>);

impl Transport {
    pub fn new(send: impl Fn(Call) -> Sending + Send + Sync + 'static) -> Self {
        Self(Arc::new(send))
    }
}

#[derive(Clone)]
pub struct Api(Transport);

impl Api {
    pub(super) fn from_context() -> Self {
        Self(use_context().unwrap_or_else(|| Transport::new(|call| SendWrapper::new(fetch(call)).boxed())))
    }

    pub fn get<E>(&self, _: E, path: E::Path, input: E::Input) -> BoxFuture<'static, Result<E::Output, Problem>>
    where
        E: Endpoint<Input: Serialize, Output: DeserializeOwned>,
    {
        self.send(Call { request: Request::new::<E>(&path, &input), headers: Vec::new() })
    }

    /// For an endpoint that gives bytes.
    pub fn text<E>(&self, _: E, path: E::Path) -> BoxFuture<'static, Result<String, Problem>>
    where
        E: Endpoint<Input = (), Output = Raw>,
    {
        let sending = (self.0.0)(Call { request: Request::new::<E>(&path, &()), headers: Vec::new() });
        async move { Ok(String::from_utf8_lossy(&sending.await?.success()?).into_owned()) }.boxed()
    }

    pub(super) fn send<T: DeserializeOwned>(&self, call: Call) -> BoxFuture<'static, Result<T, Problem>> {
        let sending = (self.0.0)(call);
        async move { sending.await?.json() }.boxed()
    }
}

impl Answer {
    pub(super) fn json<T: DeserializeOwned>(self) -> Result<T, Problem> {
        // Rendered data is read from a `str` too, and a reader of bytes would double that code in the WASM.
        serde_json::from_str(&String::from_utf8_lossy(&self.success()?)).map_err(|cause| {
            Problem::new(ProblemCode::Internal, format!("The answer cannot be read ({cause}). Reload the page."))
        })
    }

    fn success(self) -> Result<Vec<u8>, Problem> {
        if (200..300).contains(&self.status) {
            return Ok(self.body);
        }
        Err(serde_json::from_str(&String::from_utf8_lossy(&self.body)).unwrap_or_else(|_| {
            let detail = format!("Something in front of the server answered {}. Try again in a moment.", self.status);
            Problem::new(ProblemCode::Unreachable, detail)
        }))
    }
}

async fn fetch(Call { request, headers }: Call) -> Result<Answer, Problem> {
    let builder = RequestBuilder::new(&request.url).method(request.method);
    let builder = headers.iter().fold(builder, |builder, (name, value)| builder.header(name, value));
    let sendable = match request.json {
        Some(json) => builder.header("content-type", "application/json").body(json),
        None => builder.build(),
    };
    let response = sendable.map_err(unreachable)?.send().await.map_err(unreachable)?;
    Ok(Answer { status: response.status(), body: response.binary().await.map_err(unreachable)? })
}

pub(super) fn unreachable<Cause>(_: Cause) -> Problem {
    Problem::new(ProblemCode::Unreachable, "The server cannot be reached. Check the connection, then try again.")
}
