//! One worker's finding, with where each of its references leads.

use leptos::prelude::*;
use proofboard_api::logs::LogId;
use proofboard_domain::{
    findings::{Finding, Reference, Trace},
    ids::TaskId,
};

pub fn finding(id: &TaskId, finding: &Finding) -> AnyView {
    let vote = finding.caveat();
    let sender = finding.sent.as_ref().map(|sent| &sent.added.by.name).filter(|name| name.as_str() != finding.worker);
    let did =
        format!(" {} it{vote}{}", finding.stance, sender.map(|name| format!(" · sent by {name}")).unwrap_or_default());
    view! {
        <div class="grid min-w-0 grid-cols-1 gap-0.5">
            <p class="text-soft">
                <b class="font-medium text-ink">{finding.worker.clone()}</b>
                {did}
            </p>
            {finding.evidence.iter().map(|each| reference(id, each)).collect_view()}
        </div>
    }
    .into_any()
}

fn reference(id: &TaskId, reference: &Reference) -> AnyView {
    let (href, quote) = match &reference.trace {
        Trace::Check { check, .. } => (Some(format!("/t/{id}/logs/{}", LogId::Check(*check))), None),
        Trace::Attachment { attachment } => (Some(format!("/t/{id}/files/{attachment}")), None),
        Trace::Source { quote, in_diff, .. } => (in_diff.then(|| format!("/t/{id}/diff")), quote.clone()),
        Trace::Given | Trace::Nowhere { .. } => (None, None),
    };
    let (text, counts) = (view! { <code>{reference.text.clone()}</code> }, reference.counts());
    let text = match href {
        Some(href) => view! {
            <a href=href class="text-accent underline">
                {text}
            </a>
        }
        .into_any(),
        None => view! { <span class=("line-through", !counts)>{text}</span> }.into_any(),
    };
    view! {
        <p class="py-[3px]">
            {text} <span class=if counts { "text-soft" } else { "text-wait" }>{format!(" {}", reference.told())}</span>
        </p>
        {quote
            .filter(|quote| !quote.is_empty())
            .map(|quote| view! { <pre class="whitespace-pre-wrap rounded-md bg-sunk px-2 py-1">{quote}</pre> })}
    }
    .into_any()
}
