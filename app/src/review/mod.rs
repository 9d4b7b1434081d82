//! The review queue: every delivery and proposal that waits for a person, across projects.

use leptos::{prelude::*, task::spawn_local};
use leptos_meta::Title;
use proofboard_api::{
    Page, Paging, Problem,
    history::Notice,
    reviews::ShowQueue,
    tasks::{Card, ShowTask, Task},
};
use proofboard_domain::cards::Tone;
use serde::{Deserialize, Serialize};

use crate::{
    data::{Api, Paged, Screen, Session, part},
    task::{BesideGate, Evidence, ProposalPanel},
    ui::{Age, Avatar, ButtonLink, Disclosure, Empty, Heading, Item, Meter, Panel, Refusal, Sentence, ShowMore, Tag},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Queue(Page<Card>);

impl Screen for Queue {
    type Key = ();

    async fn fetch(api: Api, (): ()) -> Result<Self, Problem> {
        api.get(ShowQueue, (), Paging::default()).await.map(Self)
    }

    fn is_affected((): &(), notice: &Notice) -> bool {
        notice.project.is_some()
    }

    fn view((): (), queue: Signal<Self>) -> AnyView {
        let read = |api: &Api, after| api.get(ShowQueue, (), Paging::after(Some(after)));
        let list = Paged::new(part(queue, |queue| queue.0.clone()), read);
        let cards = Memo::new(move |_| list.items(|card| card.id.clone()));
        let row = move |first: Card| {
            let card =
                Memo::new(move |_| cards.read().iter().find(|card| card.id == first.id).unwrap_or(&first).clone());
            view! { <Waiting card /> }
        };

        view! {
            <Title text="Review queue" />
            <div class="grid grid-cols-1 gap-3 pt-4">
                <Heading>"Review queue"</Heading>
                <Panel
                    title="Waiting for a person"
                    end=|| view! { <span class="text-soft">"The longest wait first"</span> }
                >
                    <For each=move || cards.get() key=|card| card.id.clone() children=row />
                    <Show when=move || list.is_empty()>
                        <Empty>
                            "Nothing waits. A task comes here when its criteria pass, or its spec gets a proposal."
                        </Empty>
                    </Show>
                    <ShowMore list />
                </Panel>
            </div>
        }
        .into_any()
    }
}

#[component]
fn Waiting(card: Memo<Card>) -> impl IntoView {
    let (id, open) = (card.read_untracked().id.clone(), RwSignal::new(false));
    let summary = move || {
        let Card { id, title, author, since, moved_tip, face, .. } = card.get();
        view! {
            <a href=format!("/t/{id}") class="flex min-w-0 flex-1 basis-72 gap-3 hover:underline">
                <span class="min-w-16 shrink-0 text-soft">{format!("{id} ")}</span>
                <span class="font-medium">{title}</span>
            </a>
            <span class="max-w-full truncate lg:max-w-[38vw] text-soft">
                <Sentence text=face.detail />
            </span>
            {moved_tip.map(|_| view! { <Tag tone=Tone::Wait>"Behind the target"</Tag> })}
            <Tag tone=face.tone>{face.status}</Tag>
            <div class="w-28">
                <Meter verdicts=face.verdicts />
            </div>
            <Avatar of=face.builder.unwrap_or(author) />
            <span class="w-8 text-right text-soft">
                <Age of=since />
            </span>
        }
    };

    view! {
        <Item class="flex flex-wrap items-center gap-x-3 gap-y-1.5">
            {summary} <Disclosure open label=format!("Decide on {id} here")>
                "Decide here"
            </Disclosure>
        </Item>
        <Show when=move || open.get()>
            <InPlace card />
        </Show>
    }
    .into_any()
}

/// The task's evidence and gate, read again whenever its card changes.
#[component]
fn InPlace(card: Memo<Card>) -> impl IntoView {
    let (session, problem) = (Session::get(), RwSignal::new(None));
    let task = RwSignal::new(None::<RwSignal<Task>>);
    let owner = Owner::current().unwrap_or_default();
    Effect::new(move || {
        let (reading, owner) = (session.api().get(ShowTask, card.read().id.clone(), ()), owner.clone());
        spawn_local(async move {
            match (reading.await, task.try_get_untracked()) {
                (Err(cause), _) => drop(problem.try_set(Some(cause))),
                (Ok(new), Some(Some(shown))) if new.version >= shown.read_untracked().version => shown.set(new),
                (Ok(new), Some(None)) => task.set(Some(owner.with(|| RwSignal::new(new)))),
                (Ok(_), _) => {}
            }
        });
    });
    let show = |task: RwSignal<Task>| {
        let task = Signal::<Task>::from(task);
        let read_diff = move || {
            let href = format!("/t/{}/diff", task.read_untracked().id);
            view! {
                <div>
                    <ButtonLink href>"Read the diff"</ButtonLink>
                </div>
            }
        };
        view! {
            <BesideGate task>
                <ProposalPanel task />
                <Evidence task />
                {move || task.read().delivery.is_some().then(read_diff)}
            </BesideGate>
        }
    };

    view! {
        <Item class="grid grid-cols-1 gap-3 bg-page">
            <Refusal problem />
            {move || {
                task.get()
                    .map_or_else(
                        || {
                            view! {
                                <p role="status" class="text-soft">
                                    "Loading…"
                                </p>
                            }
                                .into_any()
                        },
                        |task| show(task).into_any(),
                    )
            }}
        </Item>
    }
}
