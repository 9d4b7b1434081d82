//! Ties the store, the pages and the CLI together: routes, sign-in, live events, git hosts and the admin commands.

mod api;
mod assets;
mod auth;
pub mod commands;
mod connections;
mod dispatching;
mod error;
mod git_hosts;
mod housekeeping;
mod limits;
mod live;
mod monitoring;
mod outgoing;
mod pages;
mod public_url;
mod sample;
mod settings;
mod webhooks;

use std::sync::Arc;

use axum::{
    Router,
    http::{HeaderValue, header},
    middleware,
    routing::{get, post},
};
use proofboard_store::Store;
pub use public_url::PublicUrl;
pub use settings::Settings;
use tokio::sync::watch;
use tower_http::{
    CompressionLevel,
    catch_panic::CatchPanicLayer,
    compression::{CompressionLayer, DefaultPredicate, Predicate, predicate::NotForContentType},
    set_header::SetResponseHeaderLayer,
    timeout::RequestBodyTimeoutLayer,
};

use crate::{limits::Limits, live::Feeds, monitoring::Metrics, outgoing::Outgoing};

/// What every request can reach.
#[derive(Clone)]
pub struct Server {
    pub store: Store,
    settings: Arc<Settings>,
    outgoing: Outgoing,
    limits: Arc<Limits>,
    feeds: Arc<Feeds>,
    metrics: Metrics,
    stopping: watch::Sender<bool>,
}

impl Server {
    pub fn new(store: Store, settings: Settings) -> Self {
        Self {
            store,
            outgoing: Outgoing::new(&settings.allow_network),
            limits: Limits::new(&settings).into(),
            feeds: Arc::default(),
            metrics: Metrics::default(),
            settings: settings.into(),
            stopping: watch::Sender::new(false),
        }
    }

    pub fn router(&self) -> Router {
        let api = api::router(self.clone());
        let signed_in = api.clone().fallback_service(pages::router(api));
        let always = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
        let not_packed = DefaultPredicate::new().and(NotForContentType::const_new("application/zip"));

        signed_in
            .route("/metrics", get(monitoring::metrics).with_state(self.clone()))
            .layer(middleware::from_fn_with_state(self.clone(), auth::require_caller))
            .merge(auth::router(self.clone()))
            .layer(auth::sessions(self))
            .merge(assets::router())
            .route("/hooks/{project}", post(git_hosts::hook::hear).with_state(self.store.clone()))
            .route("/healthz", get(async || "ok\n"))
            .route("/readyz", get(monitoring::readiness).with_state(self.clone()))
            .layer(RequestBodyTimeoutLayer::new(self.settings.client_timeout))
            .layer(CatchPanicLayer::custom(error::after_panic))
            .layer(middleware::from_fn_with_state(self.metrics.clone(), monitoring::observe))
            .layer(always(header::CACHE_CONTROL, "no-store"))
            .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .layer(always(header::REFERRER_POLICY, "same-origin"))
            .layer(CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(not_packed))
    }

    /// Ready once the server has been told to stop.
    fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.subscribe();
        async move { drop(stopping.wait_for(|stopping| *stopping).await) }
    }
}
