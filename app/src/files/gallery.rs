//! The screenshots of a task. Those with a "before" are shown against it, and any opens large.

use leptos::prelude::*;
use proofboard_api::tasks::Task;
use proofboard_domain::{facts::Attachment, ids::AttachmentId, stage::Stage};

use super::{
    compare::before_of,
    image::{Comparison, ImageViewer, Mode, ModeSwitch},
    origin::Origin,
    page_url, raw_url,
};
use crate::{
    data::part,
    ui::{Button, Dialog, Empty, Icon, LinkButton, Panel, Sentence, Shape, fresh},
};

#[component]
pub fn Gallery(task: Signal<Task>, images: Signal<Vec<Attachment>>) -> impl IntoView {
    let (mode, enlarged) = (RwSignal::new(Mode::SideBySide), RwSignal::new(None::<AttachmentId>));
    let all = part(task, move |task| {
        images.get().into_iter().map(|it| (before_of(task, &it).cloned(), it)).collect::<Vec<_>>()
    });
    let pairs = part(all, |all| {
        all.iter().filter_map(|(before, after)| Some((before.clone()?, after.clone()))).collect::<Vec<_>>()
    });
    let singles = part(all, |all| all.iter().filter(|it| it.0.is_none()).map(|it| it.1.clone()).collect::<Vec<_>>());
    let is_due = part(task, |task| task.delivery.is_some() && task.stage != Stage::Done);
    let hint = format!(
        "No screenshot is attached. Drop or paste one here, or run `proofboard attach {} FILE`.",
        task.read_untracked().id
    );
    let hint = StoredValue::new(hint);

    let pair = move |(before, after): (Attachment, Attachment)| {
        let (id, name) = (after.id, after.name.clone());
        view! {
            <div role="group" aria-label=name.clone() class="border-t">
                <div class="flex flex-wrap items-center gap-x-3 gap-y-1 px-3.5 pt-2.5">
                    <code>{name.clone()}</code>
                    <Origin task file=after.clone() />
                    <span class="ml-auto">
                        <LinkButton
                            attr:aria-label=format!("Zoom in on {name}")
                            on:click=move |_| enlarged.set(Some(id))
                        >
                            "Zoom"
                        </LinkButton>
                    </span>
                </div>
                <Comparison task before after mode />
            </div>
        }
        .into_any()
    };
    let single = move |file: Attachment| {
        let (id, name) = (file.id, file.name.clone());
        view! {
            <figure class="min-w-0">
                <button
                    type="button"
                    title="Zoom"
                    class="block w-full cursor-zoom-in overflow-hidden rounded-lg border bg-sunk"
                    on:click=move |_| enlarged.set(Some(id))
                >
                    <img
                        src=raw_url(task, &file)
                        alt=name.clone()
                        loading="lazy"
                        class="aspect-[16/10] w-full object-contain"
                    />
                </button>
                <figcaption class="pt-1">
                    <code>{name}</code>
                    <Origin task file />
                </figcaption>
            </figure>
        }
        .into_any()
    };

    view! {
        <Show when=move || is_due.get() || !images.read().is_empty()>
            <Panel
                title="Screenshots"
                end=move || move || (!pairs.read().is_empty()).then(|| view! { <ModeSwitch mode /> })
            >
                <For each=move || pairs.get() key=|(before, after)| (before.id, after.id) children=pair />
                <Show when=move || !singles.read().is_empty()>
                    <div class="grid grid-cols-[repeat(auto-fill,minmax(280px,1fr))] gap-3.5 border-t p-3.5">
                        <For each=move || singles.get() key=|file| file.id children=single />
                    </div>
                </Show>
                <Show when=move || images.read().is_empty()>
                    <Empty>
                        <p>
                            <Sentence text=hint.get_value() />
                        </p>
                    </Empty>
                </Show>
            </Panel>
        </Show>
        <Show when=move || enlarged.read().is_some()>
            <Enlarged task images enlarged />
        </Show>
    }
    .into_any()
}

#[component]
fn Enlarged(
    task: Signal<Task>,
    images: Signal<Vec<Attachment>>,
    enlarged: RwSignal<Option<AttachmentId>>,
) -> impl IntoView {
    let at = Memo::new(move |_| images.read().iter().position(|file| Some(file.id) == enlarged.get()));
    let file = Memo::new(move |_| images.read().get(at.get()?).cloned());
    let step = move |forward: bool| {
        let (images, at) = (images.get_untracked(), at.get_untracked().unwrap_or(0));
        let next = (at + if forward { 1 } else { images.len().saturating_sub(1) }).checked_rem(images.len());
        enlarged.set(next.map(|next| images[next].id));
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        let is_own = matches!(event_target::<web_sys::Element>(&event).closest("input, select, [tabindex]"), Ok(None));
        match event.key().as_str() {
            "ArrowLeft" if is_own => step(false),
            "ArrowRight" if is_own => step(true),
            _ => {}
        }
    };
    let title = move || {
        let file = file.get()?;
        let link = view! {
            <a href=page_url(task, &file) class="code font-semibold hover:underline">
                {file.name.clone()}
            </a>
        };
        Some(fresh(
            view! {
                {link}
                <Origin task file />
            }
            .into_any(),
        ))
    };

    view! {
        <Dialog title="Screenshot" wide=true on_close=move || enlarged.set(None) on:keydown=on_key>
            <div>
                <div class="flex flex-wrap items-center gap-2 px-3.5 py-2">
                    <div class="mr-auto flex min-w-0 flex-wrap items-center gap-x-3">{title}</div>
                    <Show when=move || { images.read().len() > 1 }>
                        <span class="text-soft">
                            {move || format!("{} of {}", at.get().unwrap_or(0) + 1, images.read().len())}
                        </span>
                        <Button attr:aria-label="Previous screenshot" on:click=move |_| step(false)>
                            <Icon shape=Shape::Left class="my-[3px]" />
                        </Button>
                        <Button attr:aria-label="Next screenshot" on:click=move |_| step(true)>
                            <Icon shape=Shape::Right class="my-[3px]" />
                        </Button>
                    </Show>
                    <Button attr:autofocus=true on:click=move |_| enlarged.set(None)>
                        "Close"
                    </Button>
                </div>
                {move || file.get().map(|file| fresh(untrack(|| view! { <ImageViewer task file /> }.into_any())))}
            </div>
        </Dialog>
    }
    .into_any()
}
