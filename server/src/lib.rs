//! Ties the store, the pages and the CLI together: routes, sign-in, live events and the admin commands.

mod api;
mod assets;
mod auth;
pub mod commands;
mod error;
mod pages;
mod public_url;
mod sample;

use std::{io, time::Duration};

use axum::{
    Router,
    http::{HeaderValue, header},
    middleware,
    routing::get,
    serve::ListenerExt,
};
use proofboard_api::loops::LONGEST_SILENCE_SECONDS;
use proofboard_store::Store;
pub use public_url::PublicUrl;
use tokio::{net::TcpListener, sync::watch};
use tower_http::{
    CompressionLevel,
    catch_panic::CatchPanicLayer,
    compression::{CompressionLayer, DefaultPredicate, Predicate, predicate::NotForContentType},
    set_header::SetResponseHeaderLayer,
};

/// What every request can reach.
#[derive(Clone)]
pub struct Server {
    pub store: Store,
    pub public_url: Option<PublicUrl>,
    /// Ends the event streams, which would otherwise hold a graceful stop open.
    stopping: watch::Sender<bool>,
}

impl Server {
    pub fn new(store: Store) -> Self {
        Self { store, public_url: None, stopping: watch::Sender::new(false) }
    }

    pub fn at(self, public_url: Option<PublicUrl>) -> Self {
        Self { public_url, ..self }
    }

    pub fn router(&self) -> Router {
        let api = api::router(self.clone());
        let signed_in = api.clone().fallback_service(pages::router(api));
        let always = |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
        let not_packed = DefaultPredicate::new().and(NotForContentType::const_new("application/zip"));

        signed_in
            .layer(middleware::from_fn_with_state(self.clone(), auth::require_caller))
            .merge(auth::router(self.clone()))
            .layer(auth::sessions(self))
            .merge(assets::router())
            .route("/healthz", get(async || "ok\n"))
            .layer(CatchPanicLayer::custom(error::after_panic))
            .layer(always(header::CACHE_CONTROL, "no-store"))
            .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .layer(always(header::REFERRER_POLICY, "same-origin"))
            .layer(CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(not_packed))
    }

    /// Serves until `stop` is ready, then gives the requests in progress five seconds to finish.
    pub async fn serve(self, listener: TcpListener, stop: impl Future<Output = ()> + Send + 'static) -> io::Result<()> {
        // Without this, a page that is sent in pieces waits 40 ms for an acknowledgement.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        let stopping = self.stopping.clone();
        let serving = axum::serve(listener, self.router()).with_graceful_shutdown(async move {
            stop.await;
            stopping.send_replace(true);
        });
        let mut stopped = self.stopping.subscribe();
        let out_of_patience = async move {
            drop(stopped.wait_for(|stopping| *stopping).await);
            tokio::time::sleep(Duration::from_secs(5)).await;
        };
        tokio::select! {
            outcome = serving => outcome,
            () = out_of_patience => Ok(()),
            () = self.keep_house() => Ok(()),
        }
    }

    /// Hears of other processes' writes, and drops what has run out. It never returns.
    async fn keep_house(self) {
        let mut journal = tokio::time::interval(Duration::from_millis(500));
        let mut tidying = tokio::time::interval(Duration::from_secs(60 * 60));
        // After a restart, loops get their full time to be heard again.
        let silence = Duration::from_secs(LONGEST_SILENCE_SECONDS);
        let mut roll_call = tokio::time::interval_at(tokio::time::Instant::now() + silence, silence / 4);
        loop {
            let outcome = tokio::select! {
                _ = roll_call.tick() => self.store.end_silent_loops().await.and(self.store.record_link_news().await),
                _ = journal.tick() => self.store.journal_head().await.map(drop),
                _ = tidying.tick() => self.store.tidy().await,
            };
            if let Err(error) = outcome {
                tracing::warn!("housekeeping failed: {error}");
                journal.reset_after(Duration::from_secs(5));
            }
        }
    }
}
