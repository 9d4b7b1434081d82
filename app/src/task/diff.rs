//! The delivery's diff, a panel to a file.

use leptos::prelude::*;
use proofboard_api::{
    Endpoint, Page as ListPage, Paging, Problem,
    deliveries::{DiffEntry, DownloadDiff, ListDiff, ShowDiffFile},
    tasks::Task,
};
use proofboard_domain::{
    diffs::{Change, FileDiff},
    ids::TaskId,
    words,
};
use serde::{Deserialize, Serialize};

use super::{Page, Tab};
use crate::{
    data::{Api, Paged, part},
    ui::{Disclosure, Empty, Hunks, Item, Panel, Sentence, ShowMore, Tag, fresh, later},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DiffTab(ListPage<DiffEntry>);

impl Tab for DiffTab {
    async fn fetch(api: &Api, task: &Task) -> Result<Self, Problem> {
        match task.delivery {
            Some(_) => api.get(ListDiff, task.id.clone(), Paging::default()).await.map(Self),
            None => Ok(Self(ListPage { items: Vec::new(), next: None })),
        }
    }

    fn view(task: Signal<Task>, diff: Signal<Self>) -> AnyView {
        let digest = part(task, |task| task.delivery.as_ref().map(|delivery| delivery.diff.clone()));
        let files = move || {
            digest.track();
            fresh(files(&task.read_untracked(), diff.get().0))
        };
        view! { <Page task>{files}</Page> }.into_any()
    }
}

fn files(task: &Task, first: ListPage<DiffEntry>) -> AnyView {
    let Some(delivery) = &task.delivery else {
        let hint = format!("Nothing is delivered yet. `proofboard verify {}` delivers a revision.", task.id);
        return view! {
            <Panel title="Diff">
                <Empty>
                    <p>
                        <Sentence text=hint />
                    </p>
                </Empty>
            </Panel>
        }
        .into_any();
    };
    let (id, to_read) = (task.id.clone(), task.id.clone());
    let files =
        Paged::new(first.into(), move |api, after| api.get(ListDiff, to_read.clone(), Paging::after(Some(after))));
    let (base, head) = (delivery.position.base.short(), delivery.position.head.short());

    view! {
        <p class="flex flex-wrap gap-x-3 text-soft">
            {format!("{} from {base} to {head}", words::count(delivery.files as usize, "changed file"))}
            {counts(delivery.lines_added, delivery.lines_removed)}
            <a href=DownloadDiff::url(&id) download="" class="ml-auto underline">
                "Download"
            </a>
        </p>
        <For
            each=move || files.items(|entry| entry.index)
            key=|entry| entry.index
            children=move |entry| file(id.clone(), entry)
        />
        <ShowMore list=files />
    }
    .into_any()
}

fn file(task: TaskId, DiffEntry { index, folded, file }: DiffEntry) -> AnyView {
    let FileDiff { path, old_path, change, binary, added, removed, hunks, .. } = file;
    let open = RwSignal::new(!folded);
    let note = match (change, old_path) {
        (_, Some(old)) => Some(format!("from {old}")),
        (Change::Added, _) => Some("added".to_owned()),
        (Change::Deleted, _) => Some("deleted".to_owned()),
        (Change::Modified | Change::Renamed, _) => None,
    };
    let lines = move || {
        let task = task.clone();
        let show = |hunks| {
            view! {
                <div class="border-t">
                    <Hunks hunks />
                </div>
            }
            .into_any()
        };
        open.get().then(|| match () {
            () if folded => {
                later(move |api| api.get(ShowDiffFile, (task.clone(), index), ()), move |file| show(file.hunks))
            }
            () if binary => view! { <Item class="text-soft">"A binary file."</Item> }.into_any(),
            () if hunks.is_empty() => view! { <Item class="text-soft">"No line differs."</Item> }.into_any(),
            () => show(hunks.clone()),
        })
    };
    let label = format!("Lines of {path}");
    let end = move || {
        view! {
            {(!binary).then(|| counts(added, removed))}
            <Disclosure open label>
                {if folded { "long file" } else { "lines" }}
            </Disclosure>
        }
    };
    view! {
        <Panel title=path beside=move || note.map(|note| view! { <Tag>{note}</Tag> }) end>
            {lines}
        </Panel>
    }
    .into_any()
}

fn counts(added: u32, removed: u32) -> impl IntoView {
    view! {
        <span class="whitespace-nowrap">
            <span class="text-pass">{format!("+{added}")}</span>
            <span class="pl-1.5 text-fail">{format!("−{removed}")}</span>
        </span>
    }
}
