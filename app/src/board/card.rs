//! A card, which says why its task is where it is.

use leptos::{html, prelude::*};
use leptos_router::hooks::use_navigate;
use proofboard_api::boards::Card;
use proofboard_domain::{
    accounts::Action,
    cards::Tone,
    details::{Details, Priority},
    ids::Label,
    stage::Stage,
    words,
};

use super::{drag::Drag, gestures};
use crate::{
    data::{Session, part},
    moves::MoveEntries,
    ui::{Age, Avatar, GateTag, Icon, Menu, Meter, Sentence, Shape, Tag, focus_if_lost},
};

const NEEDS_YOU: &str = "rounded-[5px] bg-accent px-1.5 py-px text-[11.5px] font-medium text-panel";
const SMALL_BUTTON: &str = "my-[-3px] grid h-6 w-6 shrink-0 place-items-center rounded-md hover:bg-hover";

/// It follows its task in place, so that a change elsewhere closes no menu and takes no focus.
#[component]
pub fn TaskCard(card: Signal<Card>, drag: Drag) -> impl IntoView {
    let id = card.read_untracked().id.clone();
    let can_move = Session::get().enter(&id.project).can(Action::Work);
    let (title, since) = (part(card, |card| card.title.clone()), part(card, |card| card.since));
    let (navigate, href) = (use_navigate(), format!("/t/{id}"));
    let (page, was_lifted) = (href.clone(), StoredValue::new(false));
    let is_lifted =
        Memo::new(move |_| drag.lifted.read().as_ref().is_some_and(|lifted| lifted.id == card.read_untracked().id));
    Effect::new(move |_| is_lifted.get().then(|| was_lifted.set_value(true)));
    Effect::new(move || drag.arrived(&card.read()));
    let press = move |event| {
        was_lifted.set_value(false);
        if can_move {
            gestures::press(drag, &card.read_untracked(), &event);
        }
    };
    // A drag that ends on the card itself is followed by a click, which is not meant as one.
    let open = move |event: web_sys::MouseEvent| {
        if was_lifted.get_value() && event.detail() > 0 {
            event.prevent_default();
        } else if let Ok(None) = event_target::<web_sys::Element>(&event).closest("a, button, [popover]") {
            navigate(&page, Default::default());
        }
    };

    view! {
        <article
            aria-label=id.to_string()
            class="grid min-w-0 cursor-pointer select-none grid-cols-1 gap-1.5 rounded-lg border bg-panel px-2.5 py-2 hover:border-idle"
            class=(["border-dashed", "border-accent"], is_lifted)
            on:click=open
            on:pointerdown=press
        >
            <div class="flex items-center text-xs text-soft">
                <span class="mr-auto truncate">{id.to_string()}</span>
                <span class="px-1">{move || view! { <Age of=since.get() /> }}</span>
                {can_move.then(|| controls(card, drag))}
            </div>
            <a href=href draggable="false" class="line-clamp-4 min-h-6 font-medium hover:underline">
                {title}
            </a>
            {move || state(card.get())}
        </article>
    }
    .into_any()
}

fn state(card: Card) -> AnyView {
    let tags = warnings(&card);
    let Card { details: Details { owner, agent, labels, .. }, needs_me, face, .. } = card;
    let people = [owner, agent.or(face.builder)].into_iter().flatten().map(|of| view! { <Avatar of /> });
    let label = |label: &Label| view! { <span class="rounded-[5px] border px-1.5 text-[11.5px] text-soft">{label.to_string()}</span> };
    view! {
        {(!face.verdicts.is_empty()).then(|| view! { <Meter verdicts=face.verdicts /> })}
        <div class="flex flex-wrap gap-1 empty:hidden">
            {face.gates.into_iter().map(|gate| view! { <GateTag gate /> }).collect_view()}
        </div>
        <div class="flex flex-wrap gap-1">
            <Tag tone=face.tone>{face.status}</Tag>
            {tags.into_iter().map(|(tone, words)| view! { <Tag tone>{words}</Tag> }).collect_view()}
        </div>
        <p class="line-clamp-4 text-xs text-soft">
            <Sentence text=face.detail />
        </p>
        <div class="flex flex-wrap items-center gap-1">
            {needs_me.then(|| view! { <span class=NEEDS_YOU>"Needs you"</span> })}
            {labels.iter().map(label).collect_view()} <span class="ml-auto flex gap-1">{people.collect_view()}</span>
        </div>
    }
    .into_any()
}

fn controls(card: Signal<Card>, drag: Drag) -> AnyView {
    let (grip, id) = (NodeRef::<html::Button>::new(), card.read_untracked().id.clone());
    let task = part(card, |card| card.into());
    Effect::new(move |_| {
        drag.moves.submission.problem.track();
        let was_dragged = drag.refocus.read_value().as_ref() == Some(&card.read_untracked().id);
        grip.get().filter(|_| was_dragged).map(|grip| focus_if_lost(grip.into()))
    });
    view! {
        <button
            node_ref=grip
            type="button"
            aria-label=format!("Drag {id}")
            aria-describedby="how-to-drag"
            class=format!("grip {SMALL_BUTTON}")
            on:keydown=move |event| gestures::steer(drag, &card.get_untracked(), &event)
        >
            <Icon shape=Shape::Grip />
        </button>
        <Menu
            id=format!("move-{id}")
            label="Move to"
            class=format!("-mr-1.5 {SMALL_BUTTON}")
            shows=|| view! { <Icon shape=Shape::More /> }
        >
            <MoveEntries task moves=drag.moves is_card=true />
        </Menu>
    }
    .into_any()
}

fn warnings(Card { details, stage, moved_tip, face, .. }: &Card) -> Vec<(Tone, String)> {
    let priority = match details.priority {
        Priority::Urgent => Some((Tone::Wait, "Urgent")),
        Priority::High => Some((Tone::Idle, "High priority")),
        Priority::Normal => None,
        Priority::Low => Some((Tone::Idle, "Low priority")),
    };
    let tags = [
        priority.map(|(tone, words)| (tone, words.to_owned())),
        (face.parts > 0).then(|| {
            (Tone::Idle, format!("{} of {} Done", face.parts_done, words::count(face.parts as usize, "part")))
        }),
        face.parent.as_ref().map(|parent| (Tone::Idle, format!("Part of {parent}"))),
        face.probe.filter(|_| *stage != Stage::Done).map(|state| (state.tone(), format!("Probe: {state}"))),
        (face.open_flags > 0).then(|| (Tone::Wait, words::count(face.open_flags as usize, "open flag"))),
        moved_tip.as_ref().map(|_| (Tone::Wait, "Behind the target".to_owned())),
        (face.red_reports > 0)
            .then(|| (Tone::Fail, format!("{} not green", words::count(face.red_reports as usize, "report")))),
        match (face.landed, stage) {
            (Some(true), Stage::Done) => Some((Tone::Pass, "Landed".to_owned())),
            (Some(true), _) => Some((Tone::Wait, "Landed before Done".to_owned())),
            (Some(false), Stage::Done) => Some((Tone::Idle, "Not landed".to_owned())),
            _ => None,
        },
        (face.waivers > 0).then(|| (Tone::Wait, words::count(face.waivers as usize, "waiver"))),
    ];
    tags.into_iter().flatten().collect()
}
