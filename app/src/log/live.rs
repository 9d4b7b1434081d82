//! What a check or an agent is printing now. It is asked for, since the journal's one stream carries nobody's text.

use std::time::Duration;

use futures::future::BoxFuture;
use leptos::{html::Div, prelude::*, task::spawn_local};
use proofboard_api::{
    Problem,
    checks::{FollowOutput, FollowOutputQuery, LiveOutput, RunningCheck},
    loops::FollowLoop,
};
use proofboard_domain::{
    cards::Tone,
    ids::{LoopId, TaskId},
    logs::LogLine,
};

use super::html;
use crate::{
    data::{Api, Session, pause},
    ui::{Age, Shape, Tag},
};

const KEPT_LINES: usize = 500;
const PAUSE: Duration = Duration::from_millis(500);

#[component]
pub fn LiveLog(task: TaskId, check: RunningCheck) -> impl IntoView {
    let session = Session::get();
    let read = move |api: Api, query| api.get(FollowOutput, (task.clone(), check.id), query);
    view! {
        <div role="group" aria-label=format!("Live log of criterion {}", check.criterion)>
            <p class="flex flex-wrap items-center gap-2 border-t bg-page px-3.5 py-1.5 text-soft">
                <Tag tone=Tone::Wait icon=Shape::Dot>
                    "Running"
                </Tag>
                <span>
                    {format!("{} began on {}, ", check.by.name, check.head.short())} <Age of=check.since ago=true />
                </span>
            </p>
            {tail(read, move || session.refresh())}
        </div>
    }
    .into_any()
}

#[component]
pub fn LoopLog(task: TaskId, number: LoopId) -> impl IntoView {
    view! {
        <div role="group" aria-label="The agent's output">
            {tail(move |api, query| api.get(FollowLoop, (task.clone(), number), query), || ())}
        </div>
    }
    .into_any()
}

fn tail(
    read: impl Fn(Api, FollowOutputQuery) -> BoxFuture<'static, Result<LiveOutput, Problem>> + Clone + 'static,
    on_end: impl Fn() + Copy + 'static,
) -> AnyView {
    let (session, lines, scroller) = (Session::get(), RwSignal::new(Vec::<LogLine>::new()), NodeRef::<Div>::new());
    Effect::new(move || {
        let read = read.clone();
        spawn_local(async move {
            let mut after = None;
            while !lines.is_disposed() {
                if !document().hidden()
                    && let Ok(LiveOutput { lines: new, next }) = read(session.api(), FollowOutputQuery { after }).await
                {
                    append(lines, new, scroller);
                    if next.is_none() {
                        return on_end();
                    }
                    after = next;
                }
                pause(PAUSE).await;
            }
        });
    });

    view! {
        <div
            node_ref=scroller
            role="log"
            aria-live="off"
            tabindex="0"
            class="lines max-h-96 overflow-y-auto border-t px-3.5 py-1 outline-offset-[-2px] empty:hidden"
            inner_html=move || html::plain(&lines.read())
        ></div>
    }
    .into_any()
}

/// It stays at the end, unless the reader has scrolled up.
fn append(lines: RwSignal<Vec<LogLine>>, new: Vec<LogLine>, scroller: NodeRef<Div>) {
    let Some(scroller) = scroller.try_get_untracked().flatten().filter(|_| !new.is_empty()) else { return };
    let is_at_end = scroller.scroll_top() + scroller.client_height() + 30 >= scroller.scroll_height();
    lines.update(|lines| {
        lines.extend(new);
        let kept = if is_at_end { KEPT_LINES } else { 10 * KEPT_LINES };
        lines.drain(..lines.len().saturating_sub(kept));
    });
    if is_at_end {
        request_animation_frame(move || scroller.set_scroll_top(scroller.scroll_height()));
    }
}
