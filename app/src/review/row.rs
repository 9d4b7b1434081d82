//! One thing that waits: how big it is, what to beware of, and for how long it has waited.

use leptos::prelude::*;
use proofboard_api::{boards::Card, reviews::Waiting};
use proofboard_domain::{cards::Tone, queue::WaitKind, words};

use super::{cursor::Cursor, in_place::InPlace};
use crate::ui::{Age, Avatar, Icon, LineCounts, Meter, Sentence, Shape, Tag};

#[component]
pub fn Row(item: Memo<Waiting>, cursor: Cursor) -> impl IntoView {
    let id = StoredValue::new(item.read_untracked().card.id.clone());
    let is_here = Memo::new(move |_| cursor.at.read().as_ref() == Some(&id.read_value()));
    let is_open = Memo::new(move |_| is_here.get() && cursor.is_open.get());
    let toggle = move |_| {
        cursor.is_open.set(!is_open.get_untracked());
        cursor.at.set(Some(id.get_value()));
    };

    view! {
        <div
            class="flex flex-wrap items-center gap-x-3 gap-y-1.5 border-t px-3.5 py-[9px]"
            class=("bg-accent-tint", is_here)
        >
            {move || summary(item.get())}
            <button
                type="button"
                id=Cursor::button_of(&id.read_value())
                aria-label=format!("Decide on {} here", id.read_value())
                aria-expanded=move || is_open.get().to_string()
                class="my-[-3px] ml-auto flex shrink-0 scroll-mt-16 items-center gap-0.5 rounded-md px-1 py-[3px] text-soft hover:text-ink"
                on:click=toggle
            >
                "Decide here"
                {move || view! { <Icon shape=if is_open.get() { Shape::Down } else { Shape::Right } /> }}
            </button>
        </div>
        <Show when=move || is_open.get()>
            <InPlace item still_waits=Memo::new(move |_| cursor.still_waits(&id.read_value())) />
        </Show>
    }
    .into_any()
}

fn summary(Waiting { card, waits_for, waiting_since }: Waiting) -> AnyView {
    let Card { id, title, author, moved_tip, face, .. } = card;
    let warning = |count: u32, noun, icon| {
        (count > 0).then(|| {
            view! {
                <Tag tone=Tone::Wait icon>
                    {words::count(count as usize, noun)}
                </Tag>
            }
        })
    };
    let is_delivered = face.position.is_some() && waits_for > WaitKind::Proposal;
    let about = match is_delivered {
        true => view! {
            {words::count(face.files as usize, "file")}
            " "
            <LineCounts added=face.lines_added removed=face.lines_removed />
        }
        .into_any(),
        false => view! { <Sentence text=face.detail /> }.into_any(),
    };
    view! {
        <a href=format!("/t/{id}") class="flex min-w-0 grow basis-full lg:basis-72 gap-3 hover:underline">
            <span class="min-w-16 shrink-0 text-soft">{format!("{id} ")}</span>
            <span class="font-medium">{title}</span>
        </a>
        {(face.red_reports > 0)
            .then(|| {
                view! {
                    <Tag tone=Tone::Fail>
                        {format!("{} not green", words::count(face.red_reports as usize, "report"))}
                    </Tag>
                }
            })}
        {warning(face.open_flags, "flag", Shape::Flag)}
        {warning(face.open_risks, "risk", Shape::Warning)}
        {warning(face.waivers, "waiver", Shape::Warning)}
        {moved_tip.map(|_| view! { <Tag tone=Tone::Wait>"Behind the target"</Tag> })}
        <span class="max-w-full truncate text-soft sm:max-w-[44vw] lg:max-w-[22vw] xl:max-w-[38vw]">{about}</span>
        <Tag tone=face.tone>{face.status}</Tag>
        {is_delivered
            .then(|| {
                view! {
                    <div class="w-28">
                        <Meter verdicts=face.verdicts />
                    </div>
                }
            })}
        <Avatar of=face.builder.unwrap_or(author) />
        <span class="w-8 text-right text-soft">
            <Age of=waiting_since />
        </span>
    }
    .into_any()
}
