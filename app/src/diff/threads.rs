//! Threads of comments: between a diff's lines, and as lists.

use leptos::prelude::*;
use proofboard_api::{
    comments::{NewComment, NewThread, Reply, Resolution, ResolveThread, StartThread},
    tasks::Task,
};
use proofboard_domain::{accounts::Action, cards::Tone, comments::Thread, diffs::Side, stage::Stage, words};

use super::Viewer;
use crate::{
    data::{Session, Submission, kept, part},
    task::{Composer, comment},
    ui::{Disclosure, Item, LinkButton, Panel, Refusal, Tag},
};

#[component]
pub fn ThreadsAt(viewer: Viewer, path: String, side: Side, line: u32) -> impl IntoView {
    let own_path = path.clone();
    let threads = part(viewer.threads, move |all| {
        let here = all
            .iter()
            .filter(|it| (&it.thread.place.path, it.thread.place.side, it.line_now) == (&own_path, side, Some(line)));
        here.map(|it| it.thread.clone()).collect::<Vec<_>>()
    });
    let is_drafted = Memo::new(move |_| viewer.draft_in(&path) == Some((side, line)));
    let start = move |submission: Submission, text, _: Callback<()>| {
        let Some(place) = viewer.draft.get_untracked() else { return };
        submission.send(StartThread, viewer.task.read_untracked().id.clone(), NewThread { place, text }, move |_| {
            viewer.draft_text.set(String::new());
            viewer.draft.set(None);
        });
    };

    view! {
        <div class="border-y bg-page p-2">
            <div class="grid max-w-3xl grid-cols-1 gap-2">
                {each_thread(
                    threads,
                    move |thread| {
                        view! {
                            <div class="rounded-lg border bg-panel p-2.5">
                                <Conversation task=viewer.task thread />
                            </div>
                        }
                            .into_any()
                    },
                )} <Show when=move || is_drafted.get()>
                    <Composer
                        text=viewer.draft_text
                        label="Comment on this line"
                        confirm="Add the comment"
                        send=start
                        submission=viewer.sending
                        on_close=move || viewer.draft.set(None)
                    />
                </Show>
            </div>
        </div>
    }
    .into_any()
}

/// On the evidence tab, what reviewers have said that nobody has resolved.
#[component]
pub fn OpenThreads(task: Signal<Task>) -> impl IntoView {
    let threads = part(task, |task| task.open_threads.clone());
    view! {
        <Show when=move || !threads.read().is_empty()>
            <Panel title="Open comments">
                {each_thread(threads, move |thread| quoted(task, thread, false.into()))}
            </Panel>
        </Show>
    }
    .into_any()
}

/// Above a diff, every thread. Those whose line has changed are nowhere else, so they open the list.
#[component]
pub fn AllThreads(viewer: Viewer) -> impl IntoView {
    let threads = part(viewer.threads, |all| all.iter().map(|it| it.thread.clone()).collect::<Vec<_>>());
    let has_strays =
        viewer.threads.read_untracked().iter().any(|it| it.line_now.is_none() && it.thread.resolved.is_none());
    let open = RwSignal::new(has_strays);
    let count = move || {
        let unresolved = threads.read().iter().filter(|thread| thread.resolved.is_none()).count();
        format!("{unresolved} open, {} resolved", threads.read().len() - unresolved)
    };
    let row = move |thread: Signal<Thread>| {
        let id = thread.read_untracked().id;
        quoted(
            viewer.task,
            thread,
            part(viewer.threads, move |all| all.iter().any(|it| it.thread.id == id && it.line_now.is_none())),
        )
    };
    view! {
        <Show when=move || !threads.read().is_empty()>
            <Panel title="Comments" end=move || view! { <Disclosure open>{count}</Disclosure> }>
                {move || open.get().then(|| each_thread(threads, row))}
            </Panel>
        </Show>
    }
    .into_any()
}

/// Each keeps its place while the others change, so that a reply that is being typed stays.
fn each_thread(
    threads: Signal<Vec<Thread>>,
    show: impl Fn(Signal<Thread>) -> AnyView + Send + Clone + 'static,
) -> AnyView {
    let one = move |first: Thread| {
        show(part(threads, move |all| all.iter().find(|it| it.id == first.id).unwrap_or(&first).clone()))
    };
    view! { <For each=move || threads.get() key=|thread| thread.id children=one /> }.into_any()
}

fn quoted(task: Signal<Task>, thread: Signal<Thread>, is_outdated: Signal<bool>) -> AnyView {
    let (place, quote) = (thread.get_untracked().place, move || thread.read().quote.clone());
    let file = serde_urlencoded::to_string([("file", &place.path)]).unwrap_or_default();
    let href = format!("/t/{}/diff?{file}", task.read_untracked().id);
    view! {
        <Item class="grid grid-cols-1 gap-1.5">
            <p class="flex flex-wrap items-center gap-2 text-soft">
                <a href=href class="code text-accent underline">
                    {format!("{}:{}", place.path, place.line)}
                </a>
                {format!("on {}", place.revision.short())}
                {move || is_outdated.get().then(|| view! { <Tag tone=Tone::Wait>"The line has changed since"</Tag> })}
            </p>
            <pre class="whitespace-pre-wrap rounded-md bg-sunk px-2.5 py-1">{quote}</pre>
            <Conversation task thread />
        </Item>
    }
    .into_any()
}

#[component]
fn Conversation(task: Signal<Task>, thread: Signal<Thread>) -> impl IntoView {
    let (session, submission, is_replying) = (Session::get(), Submission::new(), RwSignal::new(false));
    let path = StoredValue::new((task.read_untracked().id.clone(), thread.read_untracked().id));
    let (resolver, unfolded) =
        (part(thread, |it| it.resolved.as_ref().map(|stamp| stamp.by.name.clone())), RwSignal::new(false));
    let text = kept::<String>(format!("reply to thread {} of {}", path.read_value().1, path.read_value().0));
    let is_live = part(task, |task| task.stage != Stage::Done);
    let reply = move |submission: Submission, text, done: Callback<()>| {
        submission.send(Reply, path.get_value(), NewComment { text }, move |_| done.run(()));
    };
    let resolve = move |_| {
        submission.send(
            ResolveThread,
            path.get_value(),
            Resolution { resolved: resolver.read_untracked().is_none() },
            drop,
        )
    };
    let summary = move || {
        let words =
            format!("Resolved by {} · {}", resolver.get()?, words::count(thread.read().comments.len(), "comment"));
        Some(view! {
            <div class="-ml-1 flex">
                <Disclosure open=unfolded>{words}</Disclosure>
            </div>
        })
    };
    let actions = move || {
        view! {
            <div class="-ml-1 flex gap-2 empty:hidden">
                {session
                    .can(Action::Work)
                    .then(|| view! { <LinkButton on:click=move |_| is_replying.set(true)>"Reply"</LinkButton> })}
                {session
                    .can(Action::Decide)
                    .then(|| {
                        view! {
                            <LinkButton on:click=resolve>
                                {move || if resolver.read().is_some() { "Open again" } else { "Resolve" }}
                            </LinkButton>
                        }
                    })}
            </div>
        }
    };

    view! {
        <div role="group" aria-label=format!("Thread {}", path.read_value().1) class="grid grid-cols-1 gap-2">
            {summary}
            <Show when=move || {
                resolver.read().is_none() || unfolded.get()
            }>
                {move || thread.get().comments.into_iter().map(comment).collect_view()}
                <Show
                    when=move || is_replying.get() || !text.read().is_empty()
                    fallback=move || is_live.get().then(actions)
                >
                    <Composer
                        text
                        label="Reply"
                        confirm="Send the reply"
                        send=reply
                        on_close=move || is_replying.set(false)
                    />
                </Show>
            </Show>
            <Refusal problem=submission.problem />
        </div>
    }
    .into_any()
}
