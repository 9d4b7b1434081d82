//! Live events. Streams that show the same board, or none, share one feed, which reads each moment once.

mod feed;
mod stream;

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures::StreamExt;
use proofboard_api::{boards::CardQuery, live::FollowQuery};
use proofboard_domain::ids::{EntryId, ProjectKey};
use proofboard_store::Result;

pub use self::feed::Feeds;
use self::stream::{EventStream, Watched};
use crate::api::Call;

pub async fn follow(call: Call<(), FollowQuery>) -> Result<Response> {
    open(call.input.after, None, call).await
}

pub async fn follow_board(call: Call<ProjectKey, CardQuery>) -> Result<Response> {
    let board = Watched { project: Some(call.path.clone()), query: call.input.clone() };
    open(call.input.after.map(EntryId), Some(board), call).await
}

pub async fn follow_all_boards(call: Call<(), CardQuery>) -> Result<Response> {
    let board = Watched { project: None, query: call.input.clone() };
    open(call.input.after.map(EntryId), Some(board), call).await
}

async fn open<P, I>(after: Option<EntryId>, board: Option<Watched>, call: Call<P, I>) -> Result<Response> {
    let Call { server, write, headers, session, .. } = call;
    let permit = server.limits.open_stream(write.caller.account.id)?;
    let head = server.store.journal_head().await?;
    let resumed = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    let after = resumed.or(after).map_or(head, |after: EntryId| after.min(head));

    let stopped = server.stopped();
    let credential = crate::auth::Credential::of(&headers, session.as_ref());
    let stream = EventStream::open(server, credential, board, after, permit).await?;
    let events = futures::stream::unfold(stream, async |mut stream| {
        let next = stream.next().await.inspect_err(|error| tracing::warn!("live events: {error}"));
        Some((next.ok()??, stream))
    });
    let opening = futures::stream::iter([format!("retry: 1000\nid: {after}\n\n")]);
    let body = opening.chain(events).take_until(stopped).map(std::io::Result::Ok);
    let headers = [(header::CONTENT_TYPE.as_str(), "text/event-stream"), ("x-accel-buffering", "no")];
    Ok((headers, Body::from_stream(body)).into_response())
}
