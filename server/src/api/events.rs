//! Live events. Each stream follows the journal from its own cursor, so none is lost across a reconnection.

use std::time::Duration;

use axum::response::{
    IntoResponse, Response, Sse,
    sse::{Event, KeepAlive},
};
use futures::{Stream, StreamExt, stream};
use proofboard_api::history::{FollowQuery, Notice};
use proofboard_domain::{accounts::Caller, ids::EntryId};
use proofboard_store::{Result, Store};

use super::call::Call;

/// A stream ends after this long and the client resumes it, which is when a revoked caller loses it.
const LIFETIME: Duration = Duration::from_secs(5 * 60);

pub async fn follow(call: Call<(), FollowQuery>) -> Result<Response> {
    let head = call.store.journal_head().await?;
    let resumed = call.headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    let after = resumed.or(call.input.after).map_or(head, |after| after.min(head));

    let (permit, stopped) = (call.server.limits.open_stream(call.write.caller.account.id)?, call.server.stopped());
    let end = tokio::time::timeout(LIFETIME, async move {
        stopped.await;
        drop(permit);
    });
    let opening = Event::default().retry(Duration::from_secs(1)).id(after.to_string());
    let events = notices(call.store, call.write.caller, after)
        .map(|notice| Event::default().id(notice.id.to_string()).json_data(notice));
    let stream = stream::iter([Ok(opening)]).chain(events).take_until(end);
    Ok(([("x-accel-buffering", "no")], Sse::new(stream).keep_alive(KeepAlive::default())).into_response())
}

fn notices(store: Store, caller: Caller, after: EntryId) -> impl Stream<Item = Notice> {
    let batches =
        stream::unfold((store.watch_journal(), store, caller, after), async |(mut head, store, caller, after)| {
            head.wait_for(|head| *head > after).await.ok()?;
            let (batch, last) =
                store.notices(&caller, after).await.inspect_err(|error| tracing::warn!("live events: {error}")).ok()?;
            (last > after).then(|| (stream::iter(batch), (head, store, caller, last)))
        });
    batches.flatten()
}
