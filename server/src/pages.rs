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
use tower::ServiceExt;

use crate::assets::ASSETS;

pub fn router(api: Router) -> Router {
    Router::new().fallback(get(async move |request| render(api.clone(), request).await))
}

pub async fn render(api: Router, request: Request) -> Response {
    let transport = in_process(api, request.extensions().get::<Caller>().cloned());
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

fn in_process(api: Router, caller: Option<Caller>) -> Transport {
    Transport::new(move |call| {
        let mut request = Request::builder().method(call.request.method).uri(call.request.url);
        if let Some(caller) = &caller {
            request = request.extension(caller.clone());
        }
        let api = api.clone();
        async move {
            let lost = |cause: &dyn std::fmt::Display| Problem::new(ProblemCode::Internal, cause.to_string());
            let request =
                request.body(Body::from(call.request.json.unwrap_or_default())).map_err(|cause| lost(&cause))?;
            let Ok(response) = api.oneshot(request).await;
            let status = response.status().as_u16();
            let body = to_bytes(response.into_body(), usize::MAX).await.map_err(|cause| lost(&cause))?;
            Ok(Answer { status, body: body.into() })
        }
        .boxed()
    })
}

fn content_security_policy() -> String {
    let nonce = use_nonce().map(|nonce| nonce.to_string()).unwrap_or_default();
    format!(
        "default-src 'self'; script-src 'self' 'nonce-{nonce}' 'wasm-unsafe-eval'; object-src 'none'; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
}
