//! One stage's column: its count and limit, what its gate asks, and its cards.

use leptos::{html, prelude::*};
use proofboard_api::{
    Page,
    boards::{Card, CardQuery, Column, ListAllTasks, ListTasks},
};
use proofboard_domain::{cards::Tone, gates, ids::TaskId, policy::Policy, stage::Stage};

use super::{
    Key,
    card::TaskCard,
    drag::{Drag, Spot, Verdict},
};
use crate::{
    data::{Paged, kept, part},
    ui::{Icon, Menu, MenuHeading, MoreOnScroll, Sentence, Shape, Tag},
};

#[component]
pub fn StageColumn(
    of: Key,
    stage: Stage,
    column: Signal<Column>,
    policy: Signal<Option<Policy>>,
    drag: Drag,
) -> impl IntoView {
    let query = serde_urlencoded::to_string(&of.query).unwrap_or_default();
    let name = format!("{stage} of {}?{query}", of.project.as_ref().map(ToString::to_string).unwrap_or_default());
    let first = part(column, |column| Page { items: column.cards.clone(), next: column.next });
    let list = Paged::new(first, move |api, after| {
        let query = CardQuery { stage: Some(stage), after: Some(after), limit: None, ..of.query.clone() };
        of.project
            .clone()
            .map_or_else(|| api.get(ListAllTasks, (), query.clone()), |key| api.get(ListTasks, key, query.clone()))
    });
    let cards = Memo::new(move |_| drag.arrange(stage, list.items(|card| card.id.clone())));
    let length = part(cards.into(), Vec::len);
    let (scroller, keep_place) = kept_place(name, length, Signal::derive(move || list.has_more()));
    let is_over = Memo::new(move |_| drag.over.read().as_ref().is_some_and(|spot| spot.stage == stage));
    let landing = move |under: Option<TaskId>| {
        let spot = Some(Spot { stage, under });
        let is_here = Memo::new(move |_| *drag.over.read() == spot);
        move || is_here.get().then(landing_line)
    };
    let card = move |first: Card| {
        let marker = landing(Some(first.id.clone()));
        let card = Memo::new(move |_| cards.read().iter().find(|card| card.id == first.id).unwrap_or(&first).clone());
        view! { <div class="relative">{marker} <TaskCard card=card.into() drag /></div> }
    };
    let verdict = move || {
        let Verdict { is_open, words } = drag.verdict(stage)?;
        let (look, shape) =
            if is_open { ("bg-pass-tint text-pass", Shape::Tick) } else { ("bg-fail-tint text-fail", Shape::Cross) };
        Some(view! {
            <p class=format!(
                "pointer-events-none absolute inset-x-[7px] top-10 z-10 rounded-md border px-2 py-1.5 text-xs shadow-lg {look}",
            )>
                <Icon shape class="mr-1" />
                <Sentence text=words />
            </p>
        })
    };

    view! {
        <section
            aria-label=stage.to_string()
            data-stage=stage.slug()
            class=move || {
                format!(
                    "relative flex min-w-64 flex-1 basis-0 flex-col rounded-[9px] sm:min-w-44 {}",
                    if is_over.get() { "bg-accent-tint" } else { "bg-sunk" },
                )
            }
        >
            <header class="flex items-center gap-2 pl-[11px] pr-[7px] pt-[7px]">
                <h2 class="font-semibold">{stage.to_string()}</h2>
                <span class="flex-1 text-soft">{move || count(&column.read(), policy.read().as_ref())}</span>
                <GateNote stage policy />
            </header>
            {verdict}
            <div
                data-scrolls
                node_ref=scroller
                on:scroll=move |_| keep_place()
                class="min-h-0 flex-1 overflow-y-auto px-[7px] pb-[7px]"
            >
                <div class="grid grid-cols-1 gap-[7px]">
                    <div class="relative">{landing(None)}</div>
                    <For each=move || cards.get() key=|card| card.id.clone() children=card />
                </div>
                <MoreOnScroll list length />
            </div>
        </section>
    }
    .into_any()
}

/// A column comes back scrolled as it was left, reading on until it is long enough for that.
fn kept_place(name: String, length: Signal<usize>, has_more: Signal<bool>) -> (NodeRef<html::Div>, impl Fn() + Copy) {
    let (scroller, top, is_back) = (NodeRef::<html::Div>::new(), kept::<i32>(name), StoredValue::new(false));
    Effect::new(move |_| {
        let (top, element, _) = (top.get(), scroller.get()?, length.get());
        (top > 0 && !is_back.get_value()).then(|| {
            request_animation_frame(move || {
                element.set_scroll_top(top);
                is_back.try_set_value(element.scroll_top() >= top || has_more.try_get_untracked() != Some(true));
            })
        })
    });
    let keep = move || {
        if let Some(element) = scroller.get_untracked().filter(|_| is_back.get_value() || top.get_untracked() == 0) {
            is_back.set_value(true);
            top.set(element.scroll_top());
        }
    };
    (scroller, keep)
}

fn count(Column { stage, total, unfiltered, .. }: &Column, policy: Option<&Policy>) -> AnyView {
    let Some(most) = policy.and_then(|policy| policy.limits.get(stage)) else { return total.to_string().into_any() };
    let (tone, state) = match unfiltered.cmp(most) {
        std::cmp::Ordering::Less => (Tone::Idle, ""),
        std::cmp::Ordering::Equal => (Tone::Wait, ", full"),
        std::cmp::Ordering::Greater => (Tone::Fail, ", over"),
    };
    let (shown, words) =
        ((total != unfiltered).then(|| format!("{total} shown ")), format!("{unfiltered} of {most}{state}"));
    view! {
        {shown}
        <Tag tone attr:title="Work-in-progress limit">
            {words}
        </Tag>
    }
    .into_any()
}

#[component]
fn GateNote(stage: Stage, policy: Signal<Option<Policy>>) -> impl IntoView {
    let shows = || {
        view! {
            "gate"
            <Icon shape=Shape::Right />
        }
    };
    let sentence = |text: String| view! { <p class="px-2.5 py-1">{text}</p> };
    view! {
        <Menu
            id=format!("gate-{}", stage.slug())
            label=format!("The gate of {stage}")
            class="flex items-center gap-0.5 rounded-md px-1 py-[3px] text-soft hover:text-ink"
            shows
        >
            {(stage != Stage::Done)
                .then(|| view! { <MenuHeading>{format!("To enter {}", stage.next())}</MenuHeading> })}
            {move || gates::summary(stage, policy.read().as_ref()).into_iter().map(sentence).collect_view()}
        </Menu>
    }
}

fn landing_line() -> impl IntoView {
    view! { <div id="landing" class="absolute inset-x-0 top-full mt-0.5 h-[3px] rounded-sm bg-accent"></div> }
}
