//! The project's failures and questions from which nobody has drawn a lesson yet.

use leptos::prelude::*;
use proofboard_api::{
    Page, Paging,
    lessons::{ListUnsorted, Unsorted},
};
use proofboard_domain::ids::ProjectKey;

use crate::{
    data::Paged,
    ui::{Age, Item, Panel, ShowMore, Tag, TaskLink},
};

#[component]
pub fn UnsortedIncidents(project: ProjectKey, first: Signal<Page<Unsorted>>) -> impl IntoView {
    let list = Paged::new(first, move |api, after| api.get(ListUnsorted, project.clone(), Paging::after(Some(after))));
    let key = |incident: &Unsorted| (incident.task.clone(), incident.id);
    view! {
        <Show when=move || !list.is_empty()>
            <div class="min-w-0 md:col-span-2">
                <Panel title="Not sorted yet">
                    <For each=move || list.items(key) key=key children=row />
                    <ShowMore list />
                </Panel>
            </div>
        </Show>
    }
    .into_any()
}

fn row(Unsorted { task, title, kind, text, at, .. }: Unsorted) -> AnyView {
    view! {
        <Item class="flex items-start gap-2">
            <div class="min-w-0 flex-1">
                <p>
                    <Tag>{kind.title()}</Tag>
                    " "
                    <TaskLink id=task tab="/lessons" />
                    {format!(" {title}")}
                </p>
                <p class="line-clamp-2 text-soft">{text}</p>
            </div>
            <span class="text-soft">
                <Age of=at />
            </span>
        </Item>
    }
    .into_any()
}
