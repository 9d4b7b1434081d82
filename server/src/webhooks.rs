//! Outgoing webhooks: adding one, and posting to it in its format.

use axum::http::{Method, header};
use proofboard_api::{
    Problem, ProblemCode,
    webhooks::{Format, NewWebhook, Notification, Webhook},
};
use proofboard_domain::ids::ProjectKey;
use proofboard_store::{Result, Turn};
use serde_json::json;

use crate::{
    api::Call,
    outgoing::{Outgoing, Trouble, signatures},
};

pub async fn add(call: Call<ProjectKey, NewWebhook>) -> Result<Webhook> {
    let url = call.server.outgoing.check(&call.input.url).map_err(|why| Problem::new(ProblemCode::Invalid, why))?;
    let new = NewWebhook { url: url.into(), ..call.input.clone() };
    call.store.add_webhook(&call.write, &call.path, new, &call.origin()).await
}

pub async fn post(outgoing: &Outgoing, turn: &Turn, to: &NewWebhook, news: &Notification) -> Result<String, Trouble> {
    let body = match to.format {
        Format::Json => json!(news),
        Format::Slack => json!({ "text": for_slack(news) }),
    };
    let body = body.to_string();
    let request = outgoing
        .request(Method::POST, &to.url)?
        .header(header::CONTENT_TYPE, "application/json")
        .header("x-proofboard-delivery", turn.id.to_string())
        .header("x-proofboard-signature-256", signatures::sign(&turn.destination.secret, body.as_bytes()));
    let mut answer = request.body(body).send().await?;
    let mut trouble = Trouble::of(&answer);
    if answer.status().is_success() {
        return Ok(trouble.told);
    }
    // Slack names the cause in a word. A longer answer may repeat the URL, which is a secret.
    let body = answer.chunk().await.ok().flatten().unwrap_or_default();
    if (1..=60).contains(&body.len()) && body.iter().all(|byte| byte.is_ascii_lowercase() || *byte == b'_') {
        trouble.told = format!("{} It said: “{}”", trouble.told, body.escape_ascii());
    }
    Err(trouble)
}

/// With these three escaped, nobody's text can mention a channel or disguise a link.
fn for_slack(Notification { project, task, url, text, .. }: &Notification) -> String {
    let plain = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let name = task.as_ref().map_or(project.to_string(), |task| format!("{}: {}", task.id, task.title));
    format!("<{}|{}>\n{}", plain(url), plain(&name), plain(text))
}
