//! One stage's column, which is also where a dragged card is dropped.

use leptos::prelude::*;
use proofboard_api::{
    Page,
    projects::{Column, Project},
    tasks::{Card, ListTasks, TaskQuery},
};
use proofboard_domain::{gates, stage::Stage};

use super::{Moves, card::TaskCard};
use crate::{
    data::{Paged, part},
    ui::{Icon, Menu, Shape, ShowMore},
};

#[component]
pub fn StageColumn(
    project: Project,
    stage: Stage,
    column: Signal<Column>,
    moves: Moves,
    dragged: RwSignal<Option<Card>>,
) -> impl IntoView {
    let first = part(column, |column| Page { items: column.cards.clone(), next: column.next });
    let cards = Paged::new(first, move |api, after| {
        api.get(ListTasks, project.key.clone(), TaskQuery { stage: Some(stage), after: Some(after), limit: None })
    });
    let target = StoredValue::new(project.target);

    let is_over = RwSignal::new(false);
    let takes_drop = move || dragged.read().as_ref().is_some_and(|card| card.stage != stage);
    let over = move |event: web_sys::DragEvent| {
        if untrack(takes_drop) {
            event.prevent_default();
            is_over.set(true);
        }
    };
    let dropped = move |event: web_sys::DragEvent| {
        event.prevent_default();
        is_over.set(false);
        if let Some(card) = dragged.write().take() {
            moves.request((&card).into(), stage);
        }
    };
    let class = move || {
        let state = if is_over.get() && takes_drop() { "bg-accent-tint" } else { "bg-sunk" };
        format!("min-h-[calc(100vh-4.75rem)] min-w-64 flex-1 basis-0 rounded-[9px] p-[7px] sm:min-w-48 {state}")
    };

    view! {
        <section
            aria-label=stage.to_string()
            class=class
            on:dragenter=over
            on:dragover=over
            on:dragleave=move |_| is_over.set(false)
            on:drop=dropped
        >
            <header class="flex items-center gap-2 pb-1.5 pl-1">
                <h2 class="font-semibold">{stage.to_string()}</h2>
                <span class="flex-1 text-soft">{move || column.read().total}</span>
                <GateNote stage />
            </header>
            <div class="grid gap-[7px]">
                <For
                    each=move || cards.items(|card| card.id.clone())
                    key=|card| (card.id.clone(), card.version, card.moved_tip.clone(), card.face.status.clone())
                    children=move |card| view! { <TaskCard card target=target.get_value() moves dragged /> }
                />
            </div>
            <ShowMore list=cards />
        </section>
    }
    .into_any()
}

#[component]
fn GateNote(stage: Stage) -> impl IntoView {
    let shows = || {
        view! {
            "gate"
            <Icon shape=Shape::Right />
        }
    };
    view! {
        <Menu
            id=format!("gate-{}", stage.slug())
            label=format!("The gate of {stage}")
            class="flex items-center gap-0.5 rounded-md px-1 py-[3px] text-soft hover:text-ink"
            shows
        >
            <p class="px-2.5 py-1.5">{gates::summary(stage)}</p>
        </Menu>
    }
}
