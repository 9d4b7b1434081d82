//! The diff tab: a tree of the files, and their rows as far as they are in view.

mod file;
mod html;
mod pin;
mod rows;
mod threads;
mod toolbar;
mod tree;

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use proofboard_api::{
    Page, Paging, Problem, ProblemCode,
    comments::{ListThreads, PlacedThread},
    deliveries::{DeliveryEntry, DiffEntry, DiffQuery, ListDeliveries, ListDiff, ReadDiff},
    tasks::Task,
};
use proofboard_domain::{comments::Place, diffs::Row, ids::Revision};
use serde::{Deserialize, Serialize};

use self::{file::File, pin::Pin, threads::AllThreads, toolbar::Toolbar, tree::Tree};
pub use self::{rows::PlainRows, threads::OpenThreads};
use crate::{
    data::{Api, Paged, Submission, kept, part},
    task::{Beside, BesideGate, Header, Tab},
    ui::{Empty, Panel, Refusal, Sentence, ShowMore, fresh, later},
};

/// About two screens, which the server renders. The rest is read as it comes near.
const OPENING_ROWS: usize = 80;
const OPENING_FILES: usize = 6;
/// A diff within these is loaded whole.
const SMALL_ROWS: u32 = 4000;
const SMALL_FILES: usize = 100;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DiffTab {
    files: Result<Page<DiffEntry>, Problem>,
    /// The first rows of the first files, by the file's index.
    opening: Vec<(u32, Vec<Row>)>,
    threads: Vec<PlacedThread>,
    deliveries: Vec<DeliveryEntry>,
}

/// What every part of the tab shares.
#[derive(Clone, Copy)]
struct Viewer {
    task: Signal<Task>,
    /// Which diff is shown.
    query: Memo<DiffQuery>,
    /// It is the effective diff, whose lines are not the delivery's and so take no comments.
    is_combined: Signal<bool>,
    split: RwSignal<bool>,
    threads: Signal<Vec<PlacedThread>>,
    /// The line on which a new thread is being written.
    draft: RwSignal<Option<Place>>,
    draft_text: RwSignal<String>,
    sending: Submission,
}

/// A file, with what the reader has done to it.
#[derive(Clone)]
struct Shown {
    entry: DiffEntry,
    viewed: RwSignal<bool>,
    open: RwSignal<bool>,
}

impl Tab for DiffTab {
    async fn fetch(api: &Api, task: &Task) -> Result<Self, Problem> {
        let (id, most) = (&task.id, Paging { after: None, limit: Some(Paging::MOST) });
        let mut tab =
            Self { files: Ok(Page::default()), opening: Vec::new(), threads: Vec::new(), deliveries: Vec::new() };
        let Some(delivery) = &task.delivery else { return Ok(tab) };
        let query = DiffQuery { revision: Some(delivery.position.head.clone()), ..DiffQuery::default() };
        tab.files = match api.get(ListDiff, id.clone(), query.clone()).await {
            Err(problem) if problem.code != ProblemCode::Erased => return Err(problem),
            files => files,
        };
        for entry in tab.files.iter().flat_map(|page| &page.items).filter(|it| starts_open(it)).take(OPENING_FILES) {
            if tab.opening.iter().map(|(_, rows)| rows.len()).sum::<usize>() < OPENING_ROWS {
                tab.opening
                    .push((entry.index, api.get(ReadDiff, (id.clone(), entry.index), query.clone()).await?.items));
            }
        }
        tab.deliveries = api.get(ListDeliveries, id.clone(), most).await?.items;
        tab.threads = Page::every(|paging| api.get(ListThreads, id.clone(), paging)).await?;
        Ok(tab)
    }

    fn view(task: Signal<Task>, tab: Signal<Self>) -> AnyView {
        let (id, ignore_whitespace) = (task.read_untracked().id.clone(), kept::<bool>("ignore whitespace".to_owned()));
        let (url, draft) = (use_query_map(), kept(format!("line of a comment on {id}")));
        let pin = Pin::new(task, draft);
        let merged = part(task, |task| task.combination.as_ref()?.merge.revision().cloned());
        let combined = Memo::new(move |_| merged.get().filter(|_| url.read().get_str("combined").is_some()));
        let query = Memo::new(move |_| {
            let revision = combined.get().or_else(|| pin.revision());
            let since = url.read().get_str("since").and_then(|since| since.parse::<Revision>().ok());
            let since = since.filter(|since| Some(since) != revision.as_ref());
            DiffQuery { revision, since, ignore_whitespace: ignore_whitespace.get(), after: None }
        });
        let threads = part(tab, move |tab| tab.threads.iter().map(|thread| pin.place(thread)).collect());
        let is_combined = Signal::derive(move || combined.read().is_some());
        let (split, draft_text) = (kept("side by side".to_owned()), kept(format!("comment on {id}")));
        let viewer = Viewer { task, query, is_combined, split, threads, draft, draft_text, sending: Submission::new() };
        let (files, deliveries) = (RwSignal::new(Vec::new()), part(tab, |tab| tab.deliveries.clone()));
        let is_erased = part(tab, |tab| tab.files.is_err());
        let list = move || {
            let (query, _) = (query.get(), (pin.track(), is_erased.track()));
            fresh(untrack(|| list(viewer, query, pin.is_behind() || is_combined.get(), tab.get(), files)))
        };
        let is_delivered = part(task, |task| task.delivery.is_some());

        view! {
            <Header task />
            <Show when=move || is_delivered.get() fallback=move || nothing_delivered(task)>
                <div class="grid grid-cols-1 items-start gap-4 lg:grid-cols-[320px_minmax(0,1fr)]">
                    <div class="grid min-w-0 grid-cols-1 gap-3 lg:order-last">
                        <Toolbar viewer deliveries ignore_whitespace />
                        {pin.notice()}
                        <AllThreads viewer />
                        {list}
                    </div>
                    <div class="aside">
                        <Tree files threads=viewer.threads />
                        <Beside task is_brief=true />
                    </div>
                </div>
            </Show>
        }
        .into_any()
    }
}

fn starts_open(entry: &DiffEntry) -> bool {
    !entry.viewed && entry.file.fold.is_none()
}

/// The plain diff came with the page. Any other is read here.
fn list(viewer: Viewer, query: DiffQuery, is_other: bool, tab: DiffTab, files: RwSignal<Vec<Shown>>) -> AnyView {
    files.set(Vec::new());
    match tab.files {
        Err(problem) => view! { <Refusal problem=Some(problem) /> }.into_any(),
        Ok(first) if !is_other && query.since.is_none() && !query.ignore_whitespace => {
            panels(viewer, first, tab.opening, files)
        }
        Ok(_) => {
            let id = viewer.task.read_untracked().id.clone();
            let read = move |api: Api| api.get(ListDiff, id.clone(), query.clone());
            later(read, move |first| untrack(|| panels(viewer, first, Vec::new(), files)))
        }
    }
}

fn panels(
    viewer: Viewer,
    first: Page<DiffEntry>,
    opening: Vec<(u32, Vec<Row>)>,
    files: RwSignal<Vec<Shown>>,
) -> AnyView {
    let (id, query) = (viewer.task.read_untracked().id.clone(), viewer.query.get_untracked());
    if first.items.is_empty() {
        let words = query.since.map_or("Nothing differs from the base.".to_owned(), |since| {
            format!("Nothing has changed since {}: this revision makes the same change.", since.short())
        });
        return view! { <p class="rounded-[9px] border bg-panel p-8 text-center text-soft">{words}</p> }.into_any();
    }
    let open_rows: u32 = first.items.iter().filter(|entry| starts_open(entry)).map(|entry| entry.file.rows).sum();
    let is_small = first.items.len() <= SMALL_FILES && open_rows <= SMALL_ROWS;
    let show = |entry: DiffEntry| Shown {
        viewed: RwSignal::new(entry.viewed),
        open: RwSignal::new(starts_open(&entry)),
        entry,
    };
    files.set(first.items.iter().cloned().map(show).collect());
    let entries = Paged::new(first.into(), move |api, after| {
        api.get(ListDiff, id.clone(), DiffQuery { after: Some(after as u32), ..query.clone() })
    });
    let owner = Owner::current().unwrap_or_default();
    Effect::new(move || {
        let more: Vec<_> = entries.items(|entry| entry.index).into_iter().skip(files.read_untracked().len()).collect();
        if !more.is_empty() {
            owner.with(|| files.write().extend(more.into_iter().map(show)));
        }
    });
    let file = move |shown: Shown| {
        let first = opening.iter().find(|(index, _)| *index == shown.entry.index).map(|(_, rows)| rows.clone());
        let stays = is_small && starts_open(&shown.entry);
        view! { <File viewer shown first stays /> }
    };
    view! {
        <For each=move || files.get() key=|shown| shown.entry.index children=file />
        <ShowMore list=entries />
    }
    .into_any()
}

fn nothing_delivered(task: Signal<Task>) -> AnyView {
    let hint =
        format!("Nothing is delivered yet. `proofboard verify {}` delivers a revision.", task.read_untracked().id);
    view! {
        <BesideGate task gate_first=true>
            <Panel title="Diff">
                <Empty>
                    <p>
                        <Sentence text=hint />
                    </p>
                </Empty>
            </Panel>
        </BesideGate>
    }
    .into_any()
}
