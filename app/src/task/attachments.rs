//! Screenshots, and the other attached files as downloads.

use leptos::prelude::*;
use proofboard_api::{Endpoint, checks::DownloadAttachment, tasks::Task};
use proofboard_domain::{cards::Tone, facts::Attachment, ids::AttachmentId};

use crate::{
    data::part,
    ui::{Age, Empty, Item, Panel, Sentence, Tag},
};

#[derive(Clone, PartialEq)]
struct Shown {
    file: Attachment,
    url: String,
    /// It is of another revision than the delivered one.
    is_stale: bool,
}

impl Shown {
    fn key(&self) -> (AttachmentId, bool) {
        (self.file.id, self.is_stale)
    }
}

#[component]
pub fn Attachments(task: Signal<Task>) -> impl IntoView {
    let (images, others) = (part(task, |task| shown(task, true)), part(task, |task| shown(task, false)));
    let awaits_screenshot = part(task, |task| task.delivery.is_some());
    let hint = format!("No screenshot is attached. `proofboard attach {} FILE` adds one.", task.read_untracked().id);
    let hint = StoredValue::new(hint);

    view! {
        <Show when=move || awaits_screenshot.get() || !images.read().is_empty()>
            <Panel title="Screenshots">
                <Show
                    when=move || !images.read().is_empty()
                    fallback=move || {
                        view! {
                            <Empty>
                                <p>
                                    <Sentence text=hint.get_value() />
                                </p>
                            </Empty>
                        }
                    }
                >
                    <div class="grid grid-cols-[repeat(auto-fill,minmax(280px,1fr))] gap-3.5 border-t p-3.5">
                        <For each=move || images.get() key=Shown::key children=screenshot />
                    </div>
                </Show>
            </Panel>
        </Show>
        <Show when=move || !others.read().is_empty()>
            <Panel title="Files">
                <For each=move || others.get() key=Shown::key children=download />
            </Panel>
        </Show>
    }
    .into_any()
}

/// The current ones first, and of those the newest.
fn shown(task: &Task, images: bool) -> Vec<Shown> {
    let head = task.delivery.as_ref().map(|delivery| &delivery.position.head);
    let show = |file: &Attachment| Shown {
        url: DownloadAttachment::url(&(task.id.clone(), file.id)),
        is_stale: file.revision.as_ref().zip(head).is_some_and(|(own, head)| own != head),
        file: file.clone(),
    };
    let mut files: Vec<_> =
        task.attachments.iter().rev().filter(|file| file.image_type.is_some() == images).map(show).collect();
    files.sort_by_key(|file| file.is_stale);
    files
}

fn screenshot(shown: Shown) -> impl IntoView {
    view! {
        <figure class="min-w-0">
            <a href=shown.url.clone() target="_blank" class="block overflow-hidden rounded-lg border bg-sunk">
                <img src=shown.url.clone() alt=shown.file.name.clone() class="aspect-[16/10] w-full object-contain" />
            </a>
            <figcaption class="pt-1">
                <code>{shown.file.name.clone()}</code>
                {origin(shown)}
            </figcaption>
        </figure>
    }
}

fn download(shown: Shown) -> impl IntoView {
    let size = match shown.file.size {
        bytes @ ..1024 => format!(" {bytes} bytes"),
        bytes @ ..1_048_576 => format!(" {} KiB", bytes >> 10),
        bytes => format!(" {} MiB", bytes >> 20),
    };
    view! {
        <Item>
            <a href=shown.url.clone() download="" class="code text-accent underline">
                {shown.file.name.clone()}
            </a>
            <span class="text-soft">{size}</span>
            {origin(shown)}
        </Item>
    }
}

fn origin(Shown { file, is_stale, .. }: Shown) -> impl IntoView {
    let how = if file.glob.is_some() { "Collected" } else { "Attached" };
    let revision =
        file.revision.map_or("before any delivery".to_owned(), |revision| format!("on {}", revision.short()));
    view! {
        <p class="text-xs text-soft">
            {format!("{how} by {} {revision}, ", file.added.by.name)} <Age of=file.added.at ago=true /> " "
            {is_stale.then(|| view! { <Tag tone=Tone::Wait>"Not this revision"</Tag> })}
        </p>
    }
}
