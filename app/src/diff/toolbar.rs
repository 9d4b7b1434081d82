//! Which diff is shown, and how.

use leptos::prelude::*;
use leptos_router::{NavigateOptions, hooks::use_navigate};
use proofboard_api::{
    Endpoint,
    deliveries::{DeliveryEntry, DownloadDiff},
    erasures::ErasureTarget,
};
use proofboard_domain::words;

use super::Viewer;
use crate::{
    data::part,
    task::EraseButton,
    ui::{Checkbox, LineCounts, Notice, Select, Switch, fresh},
};

#[component]
pub fn Toolbar(
    viewer: Viewer,
    deliveries: Signal<Vec<DeliveryEntry>>,
    ignore_whitespace: RwSignal<bool>,
) -> impl IntoView {
    let id = viewer.task.read_untracked().id.clone();
    let delivery = part(viewer.task, |task| task.delivery.clone());
    let size = move || {
        let query = viewer.query.get();
        let delivery =
            delivery.get().filter(|it| query.since.is_none() && query.revision.as_ref() == Some(&it.position.head))?;
        let (base, head) = (delivery.position.base.short(), delivery.position.head.short());
        Some(view! {
            <span class="text-soft">
                {format!("{} from {base} to {head}", words::count(delivery.files as usize, "changed file"))}
            </span>
            <LineCounts added=delivery.lines_added removed=delivery.lines_removed />
        })
    };
    let to_erase = id.clone();
    let erase = move || {
        let target = ErasureTarget::Diff(viewer.query.get().revision?);
        Some(fresh(view! { <EraseButton task=to_erase.clone() target what="this diff" /> }.into_any()))
    };

    view! {
        <div class="flex flex-wrap items-center gap-x-3 gap-y-1">
            <Since viewer deliveries />
            {size}
            <div class="ml-auto flex flex-wrap items-center gap-x-3">
                <Checkbox label="Ignore whitespace" ticked=ignore_whitespace />
                <Switch label="Layout" options=vec![(false, "Unified"), (true, "Side by side")] chosen=viewer.split />
                <a
                    href=DownloadDiff::url(&id)
                    download=""
                    hidden=viewer.is_combined
                    class="text-accent hover:underline"
                >
                    "Download"
                </a>
                {erase}
            </div>
        </div>
        <Offer viewer deliveries />
    }
    .into_any()
}

#[component]
fn Since(viewer: Viewer, deliveries: Signal<Vec<DeliveryEntry>>) -> impl IntoView {
    let options = Signal::derive(move || {
        let deliveries = deliveries.read();
        let last_review = deliveries.iter().skip(1).position(|entry| entry.reviewed);
        let earlier = deliveries.iter().skip(1).enumerate().map(|(index, entry)| {
            let head = &entry.delivery.position.head;
            let note = if Some(index) == last_review { ", your last review" } else { "" };
            (head.to_string(), format!("Since {}{note}", head.short()))
        });
        [(String::new(), "All changes".to_owned())].into_iter().chain(earlier).collect::<Vec<_>>()
    });
    let chosen =
        Signal::derive(move || viewer.query.read().since.as_ref().map(ToString::to_string).unwrap_or_default());
    let (navigate, page) = (use_navigate(), format!("/t/{}/diff", viewer.task.read_untracked().id));
    let choose = Callback::new(move |(since,): (String,)| {
        let url = if since.is_empty() { page.clone() } else { format!("{page}?since={since}") };
        navigate(&url, NavigateOptions { scroll: false, ..NavigateOptions::default() });
    });
    view! {
        <Show when=move || { deliveries.read().len() > 1 }>
            <Select label="Changes to show" hide_label=true options chosen on_choose=choose />
        </Show>
    }
}

/// Points a returning reviewer to what is new, and says when only that is shown.
#[component]
fn Offer(viewer: Viewer, deliveries: Signal<Vec<DeliveryEntry>>) -> impl IntoView {
    move || {
        let page = format!("/t/{}/diff", viewer.task.read_untracked().id);
        let (words, href, link) = match &viewer.query.read().since {
            _ if viewer.is_combined.get() => {
                let task = viewer.task.read();
                let (target, tip) = (&task.project.target, task.combination.as_ref()?.tip.short());
                (format!("This is the change as it applies to {target} at {tip}."), page, "Show the delivered diff")
            }
            Some(since) => (format!("This is only what changed since {}.", since.short()), page, "Show all changes"),
            None => {
                let (index, last) = deliveries.get().into_iter().enumerate().find(|(_, entry)| entry.reviewed)?;
                let head = (index > 0).then_some(last.delivery.position.head)?;
                (
                    format!("You last reviewed {}.", head.short()),
                    format!("{page}?since={head}"),
                    "Show what changed since",
                )
            }
        };
        let notice = view! {
            <Notice>
                <p>{words}</p>
                <a href=href class="font-medium underline">
                    {link}
                </a>
            </Notice>
        };
        Some(notice)
    }
}
