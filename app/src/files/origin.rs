//! Where a file came from, and how far it can be trusted.

use leptos::prelude::*;
use proofboard_api::tasks::Task;
use proofboard_domain::{cards::Tone, checks::EvidenceLevel, facts::Attachment};

use crate::{
    data::part,
    ui::{Age, Tag},
};

pub fn is_stale(task: &Task, file: &Attachment) -> bool {
    task.delivery.as_ref().is_some_and(|delivery| file.is_stale(delivery))
}

#[component]
pub fn Origin(task: Signal<Task>, file: Attachment) -> impl IntoView {
    let Attachment { level, glob, revision, on_base, criterion, gate, erased, added, .. } = file.clone();
    let stale = part(task, move |task| is_stale(task, &file));
    let (tone, meaning) = match level {
        EvidenceLevel::ReadBack => (Tone::Pass, "An operation's lookup read it back from the outside system"),
        EvidenceLevel::Reproduced => (Tone::Pass, "A runner's run wrote it, in a clean checkout"),
        EvidenceLevel::SelfRun => (Tone::Idle, "The builder's run wrote it"),
        EvidenceLevel::Attached if glob.is_some() => (Tone::Idle, "It was in the checkout before the run began"),
        EvidenceLevel::Attached => (Tone::Idle, "Someone's word"),
    };
    let place = match revision {
        None => "before any delivery".to_owned(),
        Some(revision) => format!("on {}{}", if on_base { "the base " } else { "" }, revision.short()),
    };
    let purpose =
        criterion.map(|number| format!(" for criterion {number}")).or(gate.map(|name| format!(" for gate {name}")));

    view! {
        <p class="flex flex-wrap items-center gap-x-1.5 gap-y-0.5 text-xs font-normal text-soft">
            <Tag tone attr:title=meaning>
                {level.to_string()}
            </Tag>
            <span>
                {format!("by {} {place}{}, ", added.by.name, purpose.unwrap_or_default())} <Age of=added.at ago=true />
            </span>
            {move || stale.get().then(|| view! { <Tag tone=Tone::Wait>"Stale: not this revision"</Tag> })}
            {erased.then(|| view! { <Tag tone=Tone::Wait>"Erased"</Tag> })}
        </p>
    }
    .into_any()
}
