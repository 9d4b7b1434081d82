//! One caller of the real router.

use axum::{
    Router,
    body::{Body, to_bytes},
    http::{HeaderMap, Method, Request, StatusCode},
    response::Response,
};
use proofboard_api::{
    Endpoint, Paging, Problem,
    accounts::ShowMe,
    checks::{Blob, Upload},
    reviews::ShowQueue,
};
use proofboard_domain::{
    ids::{AccountId, Digest, TaskId},
    queue::WaitKind,
};
use serde::{Serialize, de::DeserializeOwned};
use tower::ServiceExt;

#[derive(Clone)]
pub struct Client {
    router: Router,
    headers: Vec<(&'static str, String)>,
}

pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Client {
    pub fn signed_out(router: Router) -> Self {
        Self { router, headers: vec![("host", "board.test".to_owned())] }
    }

    pub fn through(&self, router: Router) -> Self {
        Self { router, ..self.clone() }
    }

    pub fn token(&self) -> &str {
        self.headers.iter().find_map(|(_, value)| value.strip_prefix("Bearer ")).unwrap()
    }

    pub fn with(&self, header: &'static str, value: impl ToString) -> Self {
        let mut client = self.clone();
        client.headers.push((header, value.to_string()));
        client
    }

    pub async fn call<E>(&self, _: E, path: E::Path, input: E::Input) -> Result<E::Output, Problem>
    where
        E: Endpoint<Input: Serialize, Output: DeserializeOwned>,
    {
        let request = proofboard_api::Request::new::<E>(&path, &input);
        let reply = self.send(request.method, &request.url, request.json.unwrap_or_default()).await;
        if reply.status.is_success() { Ok(reply.json()) } else { Err(reply.problem()) }
    }

    pub async fn id(&self) -> AccountId {
        self.call(ShowMe, (), ()).await.unwrap().caller.account.id
    }

    pub async fn is_let_in(&self) -> bool {
        self.call(ShowMe, (), ()).await.is_ok()
    }

    pub async fn upload(&self, task: &TaskId, bytes: impl AsRef<[u8]>) -> Digest {
        self.send(Method::POST, &Upload::url(task), bytes.as_ref().to_vec()).await.json::<Blob>().digest
    }

    /// The numbers of the tasks that wait for this caller, in order, and what each waits for.
    pub async fn queue(&self) -> Vec<(u32, WaitKind)> {
        let page = self.call(ShowQueue, (), Paging::default()).await.unwrap();
        page.items.into_iter().map(|item| (item.card.id.number, item.waits_for)).collect()
    }

    pub async fn get(&self, url: &str) -> Reply {
        self.send(Method::GET, url, "").await
    }

    pub async fn post_form(&self, url: &str, fields: &[(&str, &str)]) -> Reply {
        let client = self.with("content-type", "application/x-www-form-urlencoded");
        client.send(Method::POST, url, serde_urlencoded::to_string(fields).unwrap()).await
    }

    pub async fn send(&self, method: Method, url: &str, body: impl Into<Body>) -> Reply {
        let (parts, body) = self.open(method, url, body).await.into_parts();
        Reply { status: parts.status, headers: parts.headers, bytes: to_bytes(body, usize::MAX).await.unwrap().into() }
    }

    /// Does not wait for the end of the answer.
    pub async fn open(&self, method: Method, url: &str, body: impl Into<Body>) -> Response {
        let request = Request::builder().method(method).uri(url);
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        self.router.clone().oneshot(request.body(body.into()).unwrap()).await.unwrap()
    }
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8(self.bytes.clone()).unwrap()
    }

    pub fn json<T: DeserializeOwned>(&self) -> T {
        serde_json::from_slice(&self.bytes).unwrap_or_else(|error| panic!("{error}: {} {}", self.status, self.text()))
    }

    pub fn problem(&self) -> Problem {
        assert_eq!(self.header("content-type"), "application/problem+json", "{} {}", self.status, self.text());
        self.json()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn cookie(&self) -> &str {
        self.header("set-cookie").split(';').next().unwrap()
    }
}
