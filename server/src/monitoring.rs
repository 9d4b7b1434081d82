//! What an operator sees of a server: a log line and an id for each request, readiness, and Prometheus metrics.

use std::time::{Duration, Instant};

use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use prometheus_client::{
    encoding::{EncodeLabelSet, text},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::{ConstGauge, Gauge},
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Registry, Unit},
};
use proofboard_api::ProblemCode;
use tracing::Instrument;

use crate::{Server, error::Failure};

const REQUEST_ID: &str = "x-request-id";

#[derive(Clone)]
pub struct Metrics {
    requests: Family<Answered, Counter>,
    durations: Family<[(&'static str, String); 1], Histogram>,
    pub connections: Gauge,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    route: String,
    status: u16,
}

impl Default for Metrics {
    fn default() -> Self {
        let durations =
            Family::new_with_constructor((|| Histogram::new(exponential_buckets(0.001, 4.0, 8))) as fn() -> _);
        Self { requests: Family::default(), durations, connections: Gauge::default() }
    }
}

/// A query may hold a secret, so only the path is logged.
pub async fn observe(State(metrics): State<Metrics>, request: Request, next: Next) -> Response {
    let is_plain =
        |id: &&str| (1..=64).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let given = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(is_plain);
    let id = given.map_or_else(|| format!("{:016x}", fastrand::u64(..)), str::to_owned);
    let (method, path) = (request.method(), request.uri().path());
    // At this level it goes with every line, whatever the filter.
    let span = tracing::error_span!("request", %id, %method, %path, account = tracing::field::Empty);
    let route = request.extensions().get::<MatchedPath>().map_or("page", MatchedPath::as_str).to_owned();

    let start = Instant::now();
    let mut response = next.run(request).instrument(span.clone()).await;
    let (status, seconds) = (response.status().as_u16(), start.elapsed().as_secs_f64());
    span.in_scope(|| tracing::info!(status, seconds, "answered"));
    metrics.durations.get_or_create(&[("route", route.clone())]).observe(seconds);
    metrics.requests.get_or_create(&Answered { route, status }).inc();
    if let Ok(id) = HeaderValue::try_from(id) {
        response.headers_mut().insert(REQUEST_ID, id);
    }
    response
}

pub async fn readiness(State(server): State<Server>) -> Result<&'static str, Failure> {
    let slow = |_| Failure::new(ProblemCode::Unavailable, "The database or the blob store does not answer.");
    tokio::time::timeout(Duration::from_secs(5), server.store.probe()).await.map_err(slow)??;
    Ok("ready\n")
}

pub async fn metrics(State(server): State<Server>) -> Result<Response, Failure> {
    let (Metrics { requests, durations, connections }, levels) = (server.metrics, server.store.levels().await?);
    let tasks = Family::<[(&str, String); 1], Gauge>::default();
    for (stage, total) in levels.tasks {
        tasks.get_or_create(&[("stage", stage.slug())]).set(total);
    }
    let mut all = Registry::with_prefix("proofboard");
    all.register("http_requests", "Requests that this replica has answered", requests);
    all.register_with_unit("http_request_duration", "Time to the start of the answer", Unit::Seconds, durations);
    all.register("open_connections", "Connections to this replica", connections);
    all.register("tasks", "Tasks on all boards", tasks);
    for (name, help, level) in [
        ("open_streams", "Event streams on this replica", server.limits.open_streams() as i64),
        ("journal_entries", "Entries in the journal", levels.journal_head.0),
        ("jobs_waiting", "Jobs that no runner has", levels.waiting_jobs),
        ("outbox_waiting", "Dispatches that are yet to be sent", levels.waiting_dispatches),
        ("outbox_failed", "Dispatches that were given up", levels.failed_dispatches),
    ] {
        all.register(name, help, ConstGauge::new(level));
    }
    let mut body = String::new();
    text::encode(&mut body, &all).map_err(Failure::internal)?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], body).into_response())
}
