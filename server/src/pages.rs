//! Renders pages on the server. They read through the API's own router, called in process.

use std::sync::Arc;

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::Request,
    http::{HeaderValue, StatusCode, header},
    response::Response,
    routing::get,
};
use futures::FutureExt;
use leptos::{nonce::use_nonce, prelude::*};
use leptos_axum::ResponseOptions;
use proofboard_api::{Problem, ProblemCode};
use proofboard_app::{Answer, PageStatus, Transport, shell};
use proofboard_domain::accounts::Caller;
use tokio::{runtime, task::spawn_blocking};
use tower::ServiceExt;

use crate::{assets::ASSETS, error::Failure};

/// What a page's calls take over from its request.
#[derive(Clone)]
struct Visitor {
    caller: Option<Caller>,
    host: Option<HeaderValue>,
}

impl Visitor {
    fn of(request: &Request) -> Self {
        Self { caller: request.extensions().get().cloned(), host: request.headers().get(header::HOST).cloned() }
    }
}

pub fn router(api: Router) -> Router {
    Router::new().fallback(get(async move |request| render(api.clone(), request).await))
}

/// Leptos finds a page's signals through a thread-local, and polls part of a rendering without setting it. On a shared
/// thread that part would see another visitor's. So each rendering has a thread and a runtime to itself.
pub async fn render(api: Router, request: Request) -> Result<Response, Failure> {
    let transport = in_process(api, Visitor::of(&request));
    let rendering = spawn_blocking(move || {
        let runtime = runtime::Builder::new_current_thread().build().map_err(Failure::internal)?;
        runtime.block_on(async {
            let (parts, body) = render_alone(transport, request).await.into_parts();
            let html = to_bytes(body, usize::MAX).await.map_err(Failure::internal)?;
            Ok(Response::from_parts(parts, html.into()))
        })
    });
    rendering.await.map_err(Failure::internal)?
}

async fn render_alone(transport: Transport, request: Request) -> Response {
    let context = move || {
        let response = expect_context::<ResponseOptions>();
        if let Ok(policy) = HeaderValue::try_from(content_security_policy()) {
            response.insert_header(header::CONTENT_SECURITY_POLICY, policy);
        }
        provide_context(transport.clone());
        provide_context(PageStatus(Arc::new(move |status| {
            response.set_status(StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR));
        })));
    };
    // Only the first call sets the executor, and the later ones say so.
    let _ = any_spawner::Executor::init_tokio();
    leptos_axum::render_app_async_with_context(context, || shell(*ASSETS))(request).await
}

/// The calls run on the server's own runtime, which is where the database's connections live.
fn in_process(api: Router, visitor: Visitor) -> Transport {
    let server = runtime::Handle::current();
    Transport::new(move |call| {
        let answer = server.spawn(answer(api.clone(), visitor.clone(), call.request));
        async move {
            let answer = answer.await.map_err(anyhow::Error::from).flatten();
            answer.map_err(|cause| Problem::new(ProblemCode::Internal, cause.to_string()))
        }
        .boxed()
    })
}

async fn answer(
    api: Router,
    Visitor { caller, host }: Visitor,
    call: proofboard_api::Request,
) -> anyhow::Result<Answer> {
    let mut request =
        Request::builder().method(call.method).uri(call.url).body(Body::from(call.json.unwrap_or_default()))?;
    if let Some(caller) = caller {
        request.extensions_mut().insert(caller);
    }
    request.headers_mut().extend(host.map(|host| (header::HOST, host)));
    let (parts, body) = api.oneshot(request).await?.into_parts();
    Ok(Answer { status: parts.status.as_u16(), body: to_bytes(body, usize::MAX).await?.into() })
}

fn content_security_policy() -> String {
    let nonce = use_nonce().map(|nonce| nonce.to_string()).unwrap_or_default();
    format!(
        "default-src 'none'; script-src 'nonce-{nonce}' 'strict-dynamic' 'wasm-unsafe-eval'; style-src 'self'; \
         img-src 'self'; media-src 'self'; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
}
