//! Stored bytes, sent so that nothing in them can run in our origin.

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proofboard_api::checks::OutputQuery;
use proofboard_domain::ids::{AttachmentId, CheckId, Digest, TaskId};
use proofboard_store::{Result, Store};

use super::call::Call;

pub async fn diff(Call { store, path: task, .. }: Call<TaskId, ()>) -> Result<Response> {
    send(&store, &store.delivered_diff(&task).await?, &format!("{task}.diff"), None).await
}

pub async fn log(
    Call { store, path: (task, check), input, .. }: Call<(TaskId, CheckId), OutputQuery>,
) -> Result<Response> {
    let digest = store.log_digest(&task, check, input.base).await?;
    send(&store, &digest, &format!("{task}-check-{check}.log"), None).await
}

pub async fn attachment(Call { store, path: (task, id), .. }: Call<(TaskId, AttachmentId), ()>) -> Result<Response> {
    let file = store.attachment(&task, id).await?;
    let name = file.name.rsplit('/').next().unwrap_or_default();
    send(&store, &file.digest, name, file.image_type.as_deref()).await
}

async fn send(store: &Store, digest: &Digest, name: &str, image_type: Option<&str>) -> Result<Response> {
    let download = store.download(digest).await?;
    let disposition = if image_type.is_some() { "inline" } else { "attachment" };
    let name = utf8_percent_encode(name, NON_ALPHANUMERIC);
    let headers = [
        (header::CONTENT_TYPE, image_type.unwrap_or("application/octet-stream").to_owned()),
        (header::CONTENT_LENGTH, download.size.to_string()),
        (header::CONTENT_DISPOSITION, format!("{disposition}; filename*=UTF-8''{name}")),
        (header::CONTENT_SECURITY_POLICY, "sandbox".to_owned()),
    ];
    Ok((headers, Body::from_stream(download.bytes)).into_response())
}
