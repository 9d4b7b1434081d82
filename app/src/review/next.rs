//! From a task's page, the way on through the queue.

use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::use_navigate;
use proofboard_api::{Paging, reviews::ShowQueue, tasks::Task};

use crate::{
    data::Session,
    ui::{Key, focus, on_key},
};

#[component]
pub fn NextInQueue(task: Signal<Task>) -> impl IntoView {
    let (session, id, next) = (Session::get(), task.read_untracked().id.clone(), RwSignal::new(None));
    let waiting = Memo::new(move |_| session.waiting());
    Effect::new(move || {
        let reading = (waiting.get() > 0).then(|| session.api().get(ShowQueue, (), Paging::default()));
        let id = id.clone();
        spawn_local(async move {
            let queue = match reading {
                Some(reading) => reading.await.unwrap_or_default().items,
                None => Vec::new(),
            };
            let others = || queue.iter().map(|item| &item.card.id);
            next.try_set(
                others().skip_while(|other| **other != id).chain(others()).find(|other| **other != id).cloned(),
            );
        });
    });
    let navigate = use_navigate();
    on_key(move |key| match key {
        "a" => focus("[data-decides]:enabled"),
        "c" => focus("textarea[aria-label=Comment]"),
        "n" => next.get_untracked().map(|next| navigate(&format!("/t/{next}"), Default::default())).is_some(),
        _ => false,
    });

    move || {
        let next = next.get()?;
        Some(view! {
            <a
                href=format!("/t/{next}")
                aria-keyshortcuts="n"
                class="ml-auto flex items-center gap-1.5 whitespace-nowrap text-soft hover:text-ink max-lg:hidden"
            >
                {format!("Next in your queue: {next}")}
                <Key name="n" />
            </a>
        })
    }
}
