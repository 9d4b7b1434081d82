//! A task's own parts and dependencies, and the deliveries that change the same files as its own.

use leptos::prelude::*;
use proofboard_api::{
    links::{TaskGraph, Unlink},
    specs::Reason,
    tasks::Task,
};
use proofboard_domain::{
    accounts::Action,
    cards::Tone,
    ids::TaskId,
    links::{LinkKind, Need, Node, Overlap, Progress},
    stage::Stage,
};

use crate::{
    data::{Session, Submission, part},
    ui::{Item, Panel, ReasonButton, Tag, TaskLink},
};

/// For as long as one of them holds the task.
#[component]
pub fn Links(task: Signal<Task>) -> impl IntoView {
    let waits =
        part(task, |task| task.stage != Stage::Done && task.needs.iter().any(|it| it.progress != Progress::Done));
    let more = move || {
        view! {
            <a href=format!("/t/{}/parts", task.read_untracked().id) class="py-[3px] text-accent hover:underline">
                "Critical path"
            </a>
        }
    };
    view! {
        <Show when=move || waits.get()>
            <Panel title="It waits for" end=more>
                <Rows task />
            </Panel>
        </Show>
    }
    .into_any()
}

/// With a graph, they have their titles.
#[component]
pub fn Rows(task: Signal<Task>, #[prop(optional)] graph: Option<Signal<TaskGraph>>) -> impl IntoView {
    let needs = part(task, |task| task.needs.clone());
    view! {
        <For
            each=move || needs.get()
            key=|need| (need.id.clone(), need.progress as u8)
            children=move |need| row(task, need, graph)
        />
    }
}

fn row(
    task: Signal<Task>,
    Need { id, kind, progress, through, .. }: Need,
    graph: Option<Signal<TaskGraph>>,
) -> AnyView {
    let session = Session::get();
    let may_remove = part(task, move |task| task.stage != Stage::Done && session.can(Action::Decide));
    let (path, title) = (
        (through.unwrap_or(task.read_untracked().id.clone()), id.clone()),
        format!("Why does it no longer need {id}?"),
    );
    let send = Callback::new(move |(submission, reason): (Submission, String)| {
        submission.send(Unlink, path.clone(), Reason { reason }, drop)
    });
    let is_dead = progress == Progress::Cancelled;
    let remove = move || {
        may_remove.get().then(|| {
            let title = title.clone();
            view! { <ReasonButton label="Remove" quiet=!is_dead decides=is_dead title confirm="Remove it" send /> }
        })
    };
    let (tone, state) = match progress {
        Progress::Open => (Tone::Idle, "Not Done"),
        Progress::Done => (Tone::Pass, "Done"),
        Progress::Cancelled => (Tone::Fail, "Cancelled"),
    };
    let key = id.clone();
    let node = Memo::new(move |_| graph.and_then(|all| all.read().graph.nodes.iter().find(|it| it.id == key).cloned()));
    let (name, state) =
        (move || named(&id, node.read().as_ref()), move || node.get().map_or(state.to_owned(), |it| it.state()));
    view! {
        <Item class="flex items-center gap-2">
            <div class="min-w-0 flex-1 gap-2 sm:flex">
                <p class="w-20 shrink-0 text-soft">{if kind == LinkKind::Part { "Part" } else { "Dependency" }}</p>
                <p class="min-w-0">{name}</p>
            </div>
            <span class="shrink-0 whitespace-nowrap">
                <Tag tone>{state}</Tag>
            </span>
            {remove}
        </Item>
    }
    .into_any()
}

pub fn named(id: &TaskId, node: Option<&Node>) -> AnyView {
    match node.map(|node| node.title.clone()) {
        Some(None) => format!("{id}, in a project that you cannot see").into_any(),
        title => view! {
            <TaskLink id=id.clone() />
            {title.flatten().map(|title| format!(" {title}"))}
        }
        .into_any(),
    }
}

#[component]
pub fn Overlaps(task: Signal<Task>) -> impl IntoView {
    let overlaps = part(task, |task| task.overlaps.clone());
    let row = |overlap: Overlap| {
        let (name, files) = (format!(" {}, in {}", overlap.title, overlap.stage), overlap.files());
        view! {
            <Item>
                <p>
                    <TaskLink id=overlap.with tab="/diff" />
                    {name}
                </p>
                <p class="text-soft">{files}</p>
            </Item>
        }
    };
    view! {
        <Show when=move || !overlaps.read().is_empty()>
            <Panel
                title="Other deliveries change the same files"
                beside=|| view! { <Tag tone=Tone::Wait>"Overlap"</Tag> }
            >
                {move || overlaps.get().into_iter().map(row).collect_view()}
            </Panel>
        </Show>
    }
    .into_any()
}
