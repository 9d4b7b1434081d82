//! The tasks whose title, spec or comments have some words.

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_navigate;
use proofboard_api::{
    Page, Problem,
    search::{Found, Search, TaskSearch},
};
use serde::{Deserialize, Serialize};

use crate::{
    data::{Api, Paged, Queried, Screen, Session, part},
    ui::{Button, Empty, Field, Form, Heading, Panel, Select, ShowMore, Tag},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SearchScreen(Page<Found>);

impl Screen for SearchScreen {
    type Key = Queried<TaskSearch>;

    async fn fetch(api: Api, key: Self::Key) -> Result<Self, Problem> {
        api.get(Search, (), key.query).await.map(Self)
    }

    fn view(Queried { query, .. }: Self::Key, data: Signal<Self>) -> AnyView {
        let (text, project) = (
            RwSignal::new(query.text.clone()),
            RwSignal::new(query.project.as_ref().map(ToString::to_string).unwrap_or_default()),
        );
        let nothing = if query.text.trim().is_empty() {
            "Type some words, or the start of them."
        } else {
            "No task has all of those words."
        };
        let list = Paged::new(part(data, |data| data.0.clone()), move |api, after| {
            api.get(Search, (), TaskSearch { after: Some(after), ..query.clone() })
        });
        let navigate = use_navigate();
        let search = move || {
            let query =
                TaskSearch { text: text.get_untracked(), project: project.read_untracked().parse().ok(), after: None };
            navigate(
                &format!("/search?{}", serde_urlencoded::to_string(query).unwrap_or_default()),
                Default::default(),
            );
        };
        let keys = Session::get().projects().into_iter().map(|project| (project.key.to_string(), project.name));
        let options: Vec<_> = [(String::new(), "All".to_owned())].into_iter().chain(keys).collect();

        view! {
            <Title text="Search" />
            <div class="mx-auto grid max-w-4xl grid-cols-1 gap-3 pt-4">
                <Heading>"Search"</Heading>
                <Form on_submit=search attr:role="search">
                    <div class="flex flex-wrap items-end gap-3">
                        <Field label="Words" text kind="search" />
                        <Select label="Project" options chosen=project on_choose=move |key| project.set(key) />
                        <Button primary=true submit=true>
                            "Search"
                        </Button>
                    </div>
                </Form>
                <Panel
                    title="Tasks"
                    end=|| view! { <span class="text-soft">"Titles, specs and comments; at most 200"</span> }
                >
                    <For
                        each=move || list.items(|found| found.card.id.clone())
                        key=|found| found.card.id.clone()
                        children=row
                    />
                    <Show when=move || list.is_empty()>
                        <Empty>{nothing}</Empty>
                    </Show>
                    <ShowMore list />
                </Panel>
            </div>
        }
        .into_any()
    }
}

fn row(Found { card, excerpt }: Found) -> AnyView {
    view! {
        <a
            href=format!("/t/{}", card.id)
            class="flex flex-wrap items-start gap-x-3 gap-y-1 border-t px-3.5 py-[9px] outline-offset-[-2px] hover:bg-hover"
        >
            <span class="min-w-16 text-soft">{format!("{} ", card.id)}</span>
            <div class="min-w-0 flex-1 basis-56">
                <p class="font-medium">{card.title}</p>
                <p class="text-soft">{excerpt}</p>
            </div>
            <span class="text-soft">{card.stage.to_string()}</span>
            <Tag tone=card.face.tone>{card.face.status}</Tag>
        </a>
    }
    .into_any()
}
