//! Stored bytes, sent so that nothing in them can run in our origin.

use std::ops::Range;

use axum::{
    body::Body,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proofboard_api::{attachments::Before, bundles::BundleQuery, insights::Period, logs::LogId};
use proofboard_domain::{
    ids::{AttachmentId, ProjectKey, TaskId},
    insights::Topic,
};
use proofboard_store::{Download, Result};

use super::{BYTES, call::Call, spreadsheet};

pub async fn diff(Call { store, path: task, headers, .. }: Call<TaskId, ()>) -> Result<Response> {
    let download = store.download(&task, &store.delivered_diff(&task).await?).await?;
    send(download, &headers, &format!("{task}.diff"), BYTES).await
}

pub async fn log(Call { store, path: (task, log), headers, .. }: Call<(TaskId, LogId), ()>) -> Result<Response> {
    let download = store.download(&task, &store.log_digest(&task, log).await?).await?;
    send(download, &headers, &format!("{task}-{log}.log"), BYTES).await
}

pub async fn attachment(
    Call { store, path: (task, id), headers, .. }: Call<(TaskId, AttachmentId), ()>,
) -> Result<Response> {
    let file = store.attachment(&task, id).await?;
    let name = file.name.rsplit('/').next().unwrap_or_default();
    send(
        store.download(&task, &file.digest).await?,
        &headers,
        name,
        file.inspection.media_type.as_deref().unwrap_or(BYTES),
    )
    .await
}

pub async fn difference(
    Call { store, path: (task, id), input, .. }: Call<(TaskId, AttachmentId), Before>,
) -> Result<Response> {
    Ok((labels("difference.png", "image/png"), store.draw_difference(&task, input.before, id).await?).into_response())
}

pub async fn bundle(Call { store, path: task, input, .. }: Call<TaskId, BundleQuery>) -> Result<Response> {
    let zip = Body::from_stream(store.bundle(&task, input.number).await?);
    Ok((labels(&format!("{task}-bundle.zip"), "application/zip"), zip).into_response())
}

pub async fn insight(
    Call { store, path: (project, topic), input, .. }: Call<(ProjectKey, Topic), Period>,
) -> Result<Response> {
    let tables = store.insights(&project, input, &[topic]).await?.tables;
    let file: Vec<u8> = tables.iter().flat_map(spreadsheet::csv).collect();
    Ok((labels(&format!("{project}-{topic}.csv"), spreadsheet::CSV), file).into_response())
}

/// A browser seeks in a video by asking for a range.
async fn send(download: Download, request: &HeaderMap, name: &str, media_type: &str) -> Result<Response> {
    let (size, labels) = (download.size, (labels(name, media_type), [(header::ACCEPT_RANGES, "bytes")]));
    Ok(match wanted_range(request, size) {
        None => {
            let body = Body::from_stream(download.bytes(None).await?);
            (labels, [(header::CONTENT_LENGTH, size)], body).into_response()
        }
        Some(Range { start, end }) if start < end => {
            let range = [(header::CONTENT_RANGE, format!("bytes {start}-{}/{size}", end - 1))];
            let body = Body::from_stream(download.bytes(Some(start..end)).await?);
            (StatusCode::PARTIAL_CONTENT, labels, range, [(header::CONTENT_LENGTH, end - start)], body).into_response()
        }
        Some(_) => {
            (StatusCode::RANGE_NOT_SATISFIABLE, [(header::CONTENT_RANGE, format!("bytes */{size}"))]).into_response()
        }
    })
}

/// Empty if it lies outside the file. A header that names several ranges, or cannot be read, is ignored.
fn wanted_range(request: &HeaderMap, size: u64) -> Option<Range<u64>> {
    let ranges = http_range_header::parse_range_header(request.get(header::RANGE)?.to_str().ok()?).ok()?;
    match ranges.validate(size).as_deref() {
        Ok([only]) => Some(*only.start()..size.min(only.end() + 1)),
        Ok(_) => None,
        Err(_) => Some(0..0),
    }
}

fn labels(name: &str, media_type: &str) -> [(HeaderName, String); 3] {
    let is_shown = media_type.starts_with("image/") || media_type.starts_with("video/");
    let (disposition, name) =
        (if is_shown { "inline" } else { "attachment" }, utf8_percent_encode(name, NON_ALPHANUMERIC));
    [
        (header::CONTENT_TYPE, media_type.to_owned()),
        (header::CONTENT_DISPOSITION, format!("{disposition}; filename*=UTF-8''{name}")),
        (header::CONTENT_SECURITY_POLICY, "sandbox".to_owned()),
    ]
}
