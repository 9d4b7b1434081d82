//! What happened to a task, and why each gate opened.

use leptos::prelude::*;
use proofboard_api::{
    Page as ListPage, Paging, Problem,
    history::{Entry, Event, ShowHistory},
    tasks::Task,
};
use proofboard_domain::{cards::Tone, gates::Requirement};
use serde::{Deserialize, Serialize};

use super::{Page, Tab, erase::EraseText};
use crate::{
    activity::describe,
    data::{Api, Paged, part, whole},
    ui::{Age, Avatar, Item, Panel, Requirements, Sentence, ShowMore, Tag},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct HistoryTab(ListPage<Entry>);

impl Tab for HistoryTab {
    async fn fetch(api: &Api, task: &Task) -> Result<Self, Problem> {
        api.get(ShowHistory, task.id.clone(), Paging::default()).await.map(Self)
    }

    fn view(task: Signal<Task>, tab: Signal<Self>) -> AnyView {
        let id = task.read_untracked().id.clone();
        let read = move |api: &Api, after| api.get(ShowHistory, id.clone(), Paging::after(Some(after)));
        let entries = Paged::new(part(tab, |tab| tab.0.clone()), read);

        view! {
            <Page task>
                <Panel
                    title="History"
                    end=move || {
                        view! {
                            <span class="text-soft">"The newest first"</span>
                            <EraseText task />
                        }
                    }
                >
                    <For each=move || entries.items(|entry| entry.id) key=|entry| whole(entry.id, entry) children=row />
                    <ShowMore list=entries />
                </Panel>
            </Page>
        }
        .into_any()
    }
}

fn row(Entry { at, by, event, .. }: Entry) -> AnyView {
    let age = view! {
        <span class="ml-auto text-soft">
            <Age of=at />
        </span>
    }
    .into_any();
    let moved = |tone, words: String, why: &'static str, requirements: Vec<Requirement>, age| {
        let label = words.clone();
        view! {
            <div role="group" aria-label=label class="border-t bg-page px-3.5 py-[9px]">
                <p class="flex items-center gap-2">
                    <Tag tone>{words}</Tag>
                    <span class="text-soft">{why}</span>
                    {age}
                </p>
                <div class="mt-2 overflow-hidden rounded-md border border-t-0 bg-panel">
                    <Requirements of=requirements />
                </div>
            </div>
        }
        .into_any()
    };
    match event {
        Event::Advanced { gate } => {
            moved(Tone::Pass, format!("{} → {}", gate.from, gate.to), "The gate opened because", gate.requirements, age)
        }
        Event::Lapsed { gate } => moved(
            Tone::Wait,
            format!("Back to {}", gate.from),
            "The proof lapsed",
            gate.unmet().cloned().collect(),
            age,
        ),
        event => {
            let (did, said) = describe(event);
            let name = by.as_ref().map(|actor| actor.name.to_string());
            view! {
                <Item class="flex items-start gap-2">
                    {by.map(|actor| view! { <Avatar of=actor /> })} <div class="min-w-0">
                        <p>
                            <b class="font-medium">{name}</b>
                            {format!(" {did}")}
                        </p>
                        {(!said.is_empty())
                            .then(|| {
                                view! {
                                    <p class="whitespace-pre-wrap text-soft">
                                        <Sentence text=said />
                                    </p>
                                }
                            })}
                    </div> {age}
                </Item>
            }
            .into_any()
        }
    }
}
