//! Turns an HTTP request into a checked, typed call. Permission is decided here, before any input is read.

use axum::{
    body::{Body, to_bytes},
    extract::{FromRequestParts, Path, Request},
    http::{HeaderMap, Method, request::Parts},
};
use proofboard_api::{BASED_ON, IDEMPOTENCY_KEY, LEASE, PREFIX, PathArgs, ProblemCode};
use proofboard_domain::{
    accounts::{Action, Caller},
    ids::TaskVersion,
    words,
};
use proofboard_store::{IdempotencyKey, Store, Write};
use serde::de::DeserializeOwned;
use tower_sessions::Session;

use crate::{Server, error::Failure};

/// Room for a 1 MiB spec of which every byte is escaped.
const MAX_JSON_BYTES: usize = 8 << 20;

pub struct Call<P, I> {
    pub server: Server,
    pub store: Store,
    pub write: Write,
    pub headers: HeaderMap,
    pub session: Option<Session>,
    pub path: P,
    pub input: I,
}

impl<P, I> Call<P, I> {
    /// For links that the caller will pass on: the public URL, or else where they reached the server.
    pub fn origin(&self) -> String {
        let host = self.headers.get("host").and_then(|host| host.to_str().ok()).unwrap_or("localhost");
        self.server.settings.public_url.as_ref().map_or_else(|| format!("http://{host}"), ToString::to_string)
    }
}

impl<P: PathArgs + DeserializeOwned + Send + Sync> Call<P, Body> {
    /// Of the body, as the client announces it.
    pub fn size(&self) -> Option<u64> {
        self.headers.get("content-length")?.to_str().ok()?.parse().ok()
    }

    pub async fn with_raw_body(server: Server, needs: Action, request: Request) -> Result<Self, Failure> {
        let (mut parts, input) = request.into_parts();
        let (write, path) = admit(&server.store, needs, &mut parts).await?;
        Ok(Self {
            store: server.store.clone(),
            server,
            write,
            session: parts.extensions.remove(),
            headers: parts.headers,
            path,
            input,
        })
    }
}

impl<P: PathArgs + DeserializeOwned + Send + Sync, I: DeserializeOwned> Call<P, I> {
    pub async fn read(server: Server, needs: Action, request: Request) -> Result<Self, Failure> {
        let (method, uri) = (request.method().clone(), request.uri().clone());
        let Call { store, server, mut write, session, headers, path, input: body } =
            Call::with_raw_body(server, needs, request).await?;
        let body = to_bytes(body, MAX_JSON_BYTES).await.map_err(|_| {
            let detail = "The request was cut off, or is over the limit of 8 MiB. A spec or plan may have 1 MiB.";
            Failure::new(ProblemCode::TooLarge, detail)
        })?;

        let (takes_no_input, mut unknown) = (size_of::<I>() == 0, None);
        let mut note = |field: serde_ignored::Path| _ = unknown.get_or_insert_with(|| field.to_string());
        let input = if matches!(method, Method::GET | Method::HEAD) && !takes_no_input {
            let pairs = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
            let query = serde_urlencoded::Deserializer::new(pairs);
            serde_ignored::deserialize(query, &mut note).map_err(|cause| invalid("query", cause))?
        } else {
            let json = if takes_no_input { b"null" } else { &body[..] };
            let mut reader = serde_json::Deserializer::from_slice(json);
            let input = serde_ignored::deserialize(&mut reader, &mut note);
            input.and_then(|input| reader.end().map(|()| input)).map_err(|cause| unreadable(json, cause))?
        };
        // A misspelt `expires_at` or `private` would otherwise give more than was meant.
        if let Some(field) = unknown {
            let field = words::shorten(&field, 100);
            let detail = format!("This endpoint takes no “{field}”. {PREFIX}/openapi.json lists what it takes.");
            return Err(Failure::new(ProblemCode::Invalid, detail));
        }

        if let Some(key) = header(&headers, IDEMPOTENCY_KEY)? {
            let request = [format!("{method} {uri}\n").as_bytes(), &body].concat();
            write.key = Some(IdempotencyKey::new(key, &request));
        }
        Ok(Self { store, server, write, session, headers, path, input })
    }
}

async fn admit<P: PathArgs + DeserializeOwned + Send + Sync>(
    store: &Store,
    needs: Action,
    parts: &mut Parts,
) -> Result<(Write, P), Failure> {
    let caller = parts.extensions.get::<Caller>().cloned().ok_or_else(|| Failure::internal("a call has no caller"))?;
    let Path::<P>(path) = Path::from_request_parts(parts, &()).await.map_err(|cause| {
        Failure::new(ProblemCode::NotFound, format!("{}.", cause.body_text().trim_start_matches("Invalid URL: ")))
    })?;
    let caller = store.admit(caller, path.within(), needs).await?;
    let based_on = header(&parts.headers, BASED_ON)?.map(|version| version.trim_matches('"').parse::<TaskVersion>());
    let based_on = based_on.transpose().map_err(|cause| invalid("If-Match header", cause))?;
    let lease = header(&parts.headers, LEASE)?.map(str::parse).transpose();
    let lease = lease.map_err(|cause| invalid("Proofboard-Lease header", cause))?;
    Ok((Write { caller, key: None, based_on, lease }, path))
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Result<Option<&'a str>, Failure> {
    let text = |value: &'a axum::http::HeaderValue| value.to_str().ok().filter(|text| (1..=200).contains(&text.len()));
    let unfit = || invalid(&format!("{name} header"), "it takes 1 to 200 ASCII characters");
    headers.get(name).map(|value| text(value).ok_or_else(unfit)).transpose()
}

/// The limit on nesting is serde_json's own.
fn unreadable(json: &[u8], cause: serde_json::Error) -> Failure {
    match serde_json::from_slice::<serde_json::Value>(json) {
        Err(deep) if deep.to_string().starts_with("recursion limit") => {
            Failure::new(ProblemCode::TooLarge, "The request's JSON is over the nesting limit of 127 levels.")
        }
        _ => invalid("JSON body", cause),
    }
}

fn invalid(part: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::new(ProblemCode::Invalid, format!("The request's {part} cannot be read: {cause}."))
}
