//! The delivery log. Sending leaves no journal entry, so this asks again while it is open.

use std::time::Duration;

use futures::FutureExt;
use leptos::{prelude::*, task::spawn_local};
use proofboard_api::{
    Page, Paging,
    outbox::{Dispatch, DispatchState, ListDispatches, RetryDispatch},
};
use proofboard_domain::{cards::Tone, ids::ProjectKey};

use crate::{
    data::{Paged, Session, Submission, pause},
    ui::{Age, Button, Empty, Item, Panel, Refusal, ShowMore, Tag},
};

#[component]
pub fn Outbox(project: StoredValue<ProjectKey>, first: Page<Dispatch>) -> impl IntoView {
    let (session, retrying, first) = (Session::get(), Submission::new(), RwSignal::new(first));
    Effect::new(move || spawn_local(keep_reading(session, project.get_value(), first)));
    let list = Paged::new(first.into(), move |api, after| {
        api.get(ListDispatches, project.get_value(), Paging::after(Some(after))).boxed()
    });
    view! {
        <Panel title="Outbox" end=|| view! { <span class="text-soft">"The last 30 days"</span> }>
            <Refusal problem=retrying.problem />
            <For
                each=move || list.items(|it| it.id)
                key=|it| (it.id, it.at.0, it.due_at.map(|at| at.0))
                children=move |dispatch| row(project, dispatch, retrying)
            />
            <Show when=move || list.is_empty()>
                <Empty>"Nothing was sent, and nothing waits."</Empty>
            </Show>
            <ShowMore list />
        </Panel>
    }
    .into_any()
}

async fn keep_reading(session: Session, project: ProjectKey, first: RwSignal<Page<Dispatch>>) {
    loop {
        pause(Duration::from_secs(2)).await;
        let Some(shown) = first.try_get_untracked() else { return };
        let read = session.api().get(ListDispatches, project.clone(), Paging::default()).await;
        if let Some(page) = read.ok().filter(|page| *page != shown) {
            first.try_set(page);
        }
    }
}

fn row(project: StoredValue<ProjectKey>, dispatch: Dispatch, retrying: Submission) -> AnyView {
    let (session, receiver) = (Session::get(), dispatch.receiver());
    let Dispatch { id, errand, state, tries, outcome, at, due_at, .. } = dispatch;
    let wait = move || due_at.map(|due_at| session.now().age(due_at)).filter(|wait| wait != "now");
    let tone = match state {
        DispatchState::Waiting => Tone::Wait,
        DispatchState::Sent => Tone::Pass,
        DispatchState::Failed => Tone::Fail,
    };
    let retry = (state != DispatchState::Sent).then(|| {
        view! {
            <Button
                attr:aria-label=format!("Try dispatch {id} now")
                on:click=move |_| retrying.send(RetryDispatch, (project.get_value(), id), (), drop)
            >
                "Try now"
            </Button>
        }
    });
    let tries = if tries > 1 { format!(", try {tries}") } else { String::new() };
    view! {
        <Item class="flex items-start gap-3">
            <div class="min-w-0 flex-1">
                <p class="flex flex-wrap items-center gap-x-2">
                    <Tag tone>{state.to_string()}</Tag>
                    <b class="font-medium">{errand.to_string()}</b>
                    <span class="text-soft">{format!("{receiver}{tries}, ")} <Age of=at ago=true /></span>
                </p>
                <p class="text-soft">{outcome} {move || wait().map(|wait| format!(" The next try is in {wait}."))}</p>
            </div>
            {retry}
        </Item>
    }
    .into_any()
}
