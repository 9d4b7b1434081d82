//! A spec's versions, each with what it changed, criterion by criterion and line by line.

use leptos::prelude::*;
use proofboard_api::{
    Page, Paging,
    specs::{ListSpecs, SpecEntry},
    tasks::Task,
};
use proofboard_domain::cards::Tone;

use crate::{
    data::{Api, Paged, part},
    task::{DriftList, DriftTag, SpecDiff},
    ui::{Age, Disclosure, Item, ShowMore, Tag},
};

#[component]
pub fn Versions(task: Signal<Task>, first: Signal<Page<SpecEntry>>) -> impl IntoView {
    let id = task.read_untracked().id.clone();
    let versions =
        Paged::new(first, move |api: &Api, after| api.get(ListSpecs, id.clone(), Paging::after(Some(after))));
    view! {
        <For
            each=move || versions.items(|entry| entry.version)
            key=|entry| (entry.version, entry.rejection.is_some())
            children=move |entry| row(task, entry)
        />
        <ShowMore list=versions />
    }
}

fn row(task: Signal<Task>, SpecEntry { version, follows, drift, rejection, added }: SpecEntry) -> AnyView {
    let open = RwSignal::new(false);
    let standing = part(task, move |task| match (&task.handoff, &task.proposal) {
        (_, Some(proposal)) if proposal.entry.version == version => Some("proposal"),
        (Some(_), _) if task.spec_version == version => Some("binds"),
        (None, _) if task.spec_version == version => Some("draft"),
        _ => None,
    });
    let (kind, changes) = drift.map(|drift| (drift.kind, drift.changes)).unzip();
    let lines = follows.map(|from| {
        view! {
            <Disclosure open label=format!("Lines changed in v{version}")>
                {format!("lines since v{from}")}
            </Disclosure>
        }
    });
    let diff = move || {
        let from = follows.filter(|_| open.get())?;
        Some(view! { <SpecDiff task=task.read_untracked().id.clone() from to=version /> })
    };

    view! {
        <Item class="grid gap-2">
            <div class="flex flex-wrap items-center gap-2">
                <b class="font-semibold">{format!("v{version}")}</b>
                {move || standing.get().map(|standing| view! { <Tag tone=Tone::Person>{standing}</Tag> })}
                {kind.map(|kind| view! { <DriftTag kind /> })}
                <span class="flex-1 text-soft">{format!("{}, ", added.by.name)} <Age of=added.at ago=true /></span>
                {lines}
            </div>
            {rejection
                .map(|reason| view! { <p class="whitespace-pre-wrap text-fail">{format!("Rejected: {reason}")}</p> })}
            <DriftList changes=changes.unwrap_or_default() />
        </Item>
        {diff}
    }
    .into_any()
}
