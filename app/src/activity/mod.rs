//! Activity: the server's journal, as far as the visitor may see it, and the state of its hash chain.

mod chain;
mod events;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_navigate;
use proofboard_api::{
    Page, Problem,
    history::{ActivityQuery, Entry, Event, Notice, ShowActivity},
};
use proofboard_domain::words;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use self::chain::ChainState;
pub use self::events::describe;
use crate::{
    data::{Api, Paged, Queried, Screen, Session, Submission, part, whole},
    ui::{Age, Button, Empty, Field, Form, Heading, Item, Panel, Refusal, Select, Sentence, ShowMore},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Activity(Page<Entry>);

impl Screen for Activity {
    type Key = Queried<ActivityQuery>;

    async fn fetch(api: Api, key: Self::Key) -> Result<Self, Problem> {
        api.get(ShowActivity, (), key.query).await.map(Self)
    }

    fn is_affected(_: &Self::Key, _: &Notice) -> bool {
        true
    }

    fn view(Queried { query, .. }: Self::Key, data: Signal<Self>) -> AnyView {
        let filters = view! { <Filters query=query.clone() /> };
        let list = Paged::new(part(data, |data| data.0.clone()), move |api, after| {
            api.get(ShowActivity, (), ActivityQuery { after: Some(after), ..query.clone() })
        });
        view! {
            <Title text="Activity" />
            <div class="mx-auto grid max-w-5xl grid-cols-1 gap-3 pt-4">
                <Heading>"Activity"</Heading>
                <ChainState />
                {filters}
                <Panel title="Journal" end=|| view! { <span class="text-soft">"The newest first"</span> }>
                    <For each=move || list.items(|entry| entry.id) key=|entry| whole(entry.id, entry) children=row />
                    <Show when=move || list.is_empty()>
                        <Empty>"No entry meets these filters."</Empty>
                    </Show>
                    <ShowMore list />
                </Panel>
            </div>
        }
        .into_any()
    }
}

#[component]
fn Filters(query: ActivityQuery) -> impl IntoView {
    let typed = |value: Option<String>| RwSignal::new(value.unwrap_or_default());
    let [project, task, by, kind] = [
        query.project.map(|it| it.to_string()),
        query.task.map(String::from),
        query.by.map(|it| it.to_string()),
        query.kind,
    ]
    .map(typed);
    let (navigate, refusals) = (use_navigate(), Submission::new());
    let apply = move || {
        let given = |field: RwSignal<String>| Some(field.get_untracked()).filter(|text| !text.trim().is_empty());
        let (task, by) = (given(task).map(|text| refusals.parse(&text)), given(by).map(|text| refusals.parse(&text)));
        if task != Some(None) && by != Some(None) {
            let query = ActivityQuery {
                project: project.read_untracked().parse().ok(),
                task: task.flatten(),
                by: by.flatten(),
                kind: given(kind),
                after: None,
            };
            navigate(
                &format!("/activity?{}", serde_urlencoded::to_string(query).unwrap_or_default()),
                Default::default(),
            );
        }
    };
    let or_any = |options: Vec<(String, String)>| [vec![(String::new(), "Any".to_owned())], options].concat();
    let projects =
        or_any(Session::get().projects().into_iter().map(|project| (project.key.to_string(), project.name)).collect());
    let caption = |kind: &str| format!("{}{}", kind[..1].to_uppercase(), kind[1..].replace('-', " "));
    let mut kinds: Vec<_> = Event::VARIANTS.iter().map(|kind| ((*kind).to_owned(), caption(kind))).collect();
    kinds.sort();

    view! {
        <Form on_submit=apply>
            <div class="flex flex-wrap items-end gap-3">
                <Select label="Project" options=projects chosen=project on_choose=move |key| project.set(key) />
                <Select label="Kind" options=or_any(kinds) chosen=kind on_choose=move |chosen| kind.set(chosen) />
                <Field label="Task" text=task placeholder="Any" optional=true />
                <Field label="By" text=by placeholder="Anyone" optional=true />
                <Button submit=true>"Filter"</Button>
            </div>
            <Refusal problem=refusals.problem />
        </Form>
    }
    .into_any()
}

fn row(Entry { id, at, by, project, task, event }: Entry) -> AnyView {
    let ((did, said), name) = (describe(event), by.map_or("The server".to_owned(), |actor| actor.name.to_string()));
    let place = match (task, project) {
        (Some(task), _) => Some((format!("/t/{task}/history"), task.to_string())),
        (None, project) => project.map(|key| (format!("/p/{key}"), key.to_string())),
    };
    view! {
        <Item class="flex items-start gap-3">
            <span class="w-10 shrink-0 whitespace-nowrap text-soft max-sm:hidden">{format!("#{id}")}</span>
            <span class="w-20 shrink-0">
                {place
                    .map(|(href, name)| {
                        view! {
                            <a href=href class="my-[-3px] inline-block py-[3px] text-accent hover:underline">
                                {name}
                            </a>
                        }
                    })}
            </span>
            <div class="min-w-0 flex-1">
                <p>
                    <b class="font-medium">{name}</b>
                    {format!(" {did}")}
                </p>
                <p class="line-clamp-2 text-soft">
                    <Sentence text=words::shorten(&said, 400) />
                </p>
            </div>
            <span class="text-soft">
                <Age of=at />
            </span>
        </Item>
    }
    .into_any()
}
