//! Takes files that are dropped on the page, pasted into it or chosen.

use leptos::{ev, prelude::*};
use proofboard_api::tasks::Task;
use proofboard_domain::{accounts::Action, stage::Stage};
use send_wrapper::SendWrapper;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Element, File, FileList};

use super::upload::Upload;
use crate::data::{Session, part};

const DROP_ZONE: &str = "cursor-pointer rounded-[9px] border border-dashed px-3.5 py-3 text-center text-soft \
    focus-within:border-accent hover:border-accent";

#[component]
pub fn Attacher(task: Signal<Task>) -> impl IntoView {
    let session = Session::get();
    let takes_files = part(task, move |task| task.stage != Stage::Done && session.can(Action::Report));
    let (pending, is_hovered) = (RwSignal::new(None::<(SendWrapper<Vec<File>>, String)>), RwSignal::new(false));
    let offer = move |list: Option<FileList>, purpose: Option<String>| {
        let files: Vec<File> =
            list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
        let is_taken = !files.is_empty() && takes_files.get_untracked() && pending.read_untracked().is_none();
        if is_taken {
            pending.set(Some((SendWrapper::new(files), purpose.unwrap_or_default())));
        }
        is_taken
    };
    Effect::new(move || {
        let carries_files =
            |event: &DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
        let listeners = [
            window_event_listener(ev::dragover, move |event| {
                if carries_files(&event) && takes_files.get_untracked() {
                    event.prevent_default();
                    is_hovered.set(true);
                }
            }),
            window_event_listener(ev::dragleave, move |event| {
                is_hovered.set(event.related_target().is_some() && is_hovered.get_untracked())
            }),
            window_event_listener(ev::drop, move |event| {
                is_hovered.set(false);
                if carries_files(&event) {
                    event.prevent_default();
                    offer(event.data_transfer().and_then(|data| data.files()), purpose_under(&event));
                }
            }),
            window_event_listener(ev::paste, move |event| {
                if offer(event.unchecked_ref::<ClipboardEvent>().clipboard_data().and_then(|data| data.files()), None) {
                    event.prevent_default();
                }
            }),
        ];
        on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    });

    view! {
        <Show when=move || takes_files.get()>
            <label
                class=DROP_ZONE
                class=(["border-accent", "bg-accent-tint"], is_hovered)
            >
                <span class="text-accent">"Attach files"</span>
                ", or drop or paste them on this page. Dropped on a criterion or a gate, they are evidence for it."
                <input
                    type="file"
                    multiple
                    aria-label="Attach files"
                    class="sr-only"
                    on:change:target=move |event| {
                        offer(event.target().files(), None);
                        event.target().set_value("");
                    }
                />
            </label>
        </Show>
        {move || {
            pending
                .get()
                .map(|(files, purpose)| {
                    view! { <Upload task files=files.take() purpose on_close=move || pending.set(None) /> }
                })
        }}
    }
    .into_any()
}

fn purpose_under(event: &DragEvent) -> Option<String> {
    event.target()?.dyn_into::<Element>().ok()?.closest("[data-evidence-for]").ok()??.get_attribute("data-evidence-for")
}
