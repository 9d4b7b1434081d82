//! Things to press.

use leptos::{html, prelude::*};
use leptos_router::hooks::use_location;
use wasm_bindgen::JsCast;

use super::{Icon, Refusal, Shape};
use crate::data::Paged;

pub(super) fn button_class(primary: bool) -> String {
    let look = if primary { "border-accent bg-accent text-panel hover:opacity-90" } else { "bg-panel hover:bg-hover" };
    format!(
        "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md border px-3 py-[5px] \
         font-medium disabled:opacity-45 {look}"
    )
}

#[component]
pub fn Button(
    #[prop(optional)] primary: bool,
    /// It submits its form.
    #[prop(optional)]
    submit: bool,
    #[prop(optional, into)] disabled: Signal<bool>,
    children: Children,
) -> impl IntoView {
    view! {
        <button type=if submit { "submit" } else { "button" } class=button_class(primary) disabled=disabled>
            {children()}
        </button>
    }
}

#[component]
pub fn ButtonLink(#[prop(into)] href: String, #[prop(optional)] primary: bool, children: Children) -> impl IntoView {
    view! {
        <a href=href class=button_class(primary)>
            {children()}
        </a>
    }
}

/// A lesser action, which looks like a link.
#[component]
pub fn LinkButton(children: Children) -> impl IntoView {
    view! {
        <button
            type="button"
            class="my-[-3px] shrink-0 whitespace-nowrap rounded-md px-1 py-[3px] text-accent hover:underline"
        >
            {children()}
        </button>
    }
}

/// One of a few ways to show something.
#[component]
pub fn Switch<T>(label: &'static str, options: Vec<(T, &'static str)>, chosen: RwSignal<T>) -> impl IntoView
where
    T: Copy + PartialEq + Send + Sync + 'static,
{
    let option = move |(value, caption): (T, &'static str)| {
        view! {
            <button
                type="button"
                aria-pressed=move || (chosen.get() == value).to_string()
                class="switch"
                on:click=move |_| chosen.set(value)
            >
                {caption}
            </button>
        }
    };
    view! {
        <div role="group" aria-label=label class="flex flex-wrap gap-1">
            {options.into_iter().map(option).collect_view()}
        </div>
    }
    .into_any()
}

#[component]
pub fn TabLink(href: String, children: Children) -> impl IntoView {
    let is_current = use_location().pathname.read_untracked().trim_end_matches('/').eq_ignore_ascii_case(&href);
    let state = if is_current { "border-accent font-semibold" } else { "border-transparent text-soft hover:text-ink" };
    let link = NodeRef::<html::A>::new();
    // On a narrow screen the row scrolls sideways.
    Effect::new(move |_| {
        let link = link.get().filter(|_| is_current)?;
        let row = link.parent_element()?;
        row.set_scroll_left(link.offset_left() + link.offset_width() / 2 - row.client_width() / 2);
        Some(())
    });
    view! {
        <a
            node_ref=link
            href=href
            aria-current=is_current.then_some("page")
            class=format!("whitespace-nowrap border-b-2 py-1.5 outline-offset-[-2px] {state}")
        >
            {children()}
        </a>
    }
}

/// Opens and shuts what follows it.
#[component]
pub fn Disclosure(
    open: RwSignal<bool>,
    #[prop(optional, into)] label: Option<String>,
    children: Children,
) -> impl IntoView {
    let arrow = move || view! { <Icon shape=if open.get() { Shape::Down } else { Shape::Right } /> };
    view! {
        <button
            type="button"
            aria-label=label
            aria-expanded=move || open.get().to_string()
            class="my-[-3px] flex shrink-0 items-center gap-0.5 whitespace-nowrap rounded-md px-1 py-[3px] text-soft hover:text-ink"
            on:click=move |_| open.update(|open| *open = !*open)
        >
            {children()}
            {arrow}
        </button>
    }
    .into_any()
}

#[component]
pub fn ShowMore<T: Clone + Send + Sync + 'static>(list: Paged<T>) -> impl IntoView {
    view! {
        <Show when=move || list.has_more()>
            <div class="grid gap-2 p-2">
                <Refusal problem=list.problem />
                <Button on:click=move |_| list.show_more()>"Show more"</Button>
            </div>
        </Show>
    }
}

/// Text to take elsewhere. It copies by selection, because the clipboard API is missing on plain HTTP.
#[component]
pub fn CopyBox(#[prop(into)] text: Signal<String>, label: &'static str) -> impl IntoView {
    let block = NodeRef::<html::Pre>::new();
    let copied = RwSignal::new(None::<(String, bool)>);
    let copy = move |_| {
        if let (Some(block), Ok(Some(selection))) = (block.get_untracked(), window().get_selection()) {
            let document = document().unchecked_into::<web_sys::HtmlDocument>();
            let done = selection.select_all_children(&block).and_then(|()| document.exec_command("copy"));
            copied.set(Some((text.get_untracked(), done == Ok(true))));
        }
    };
    let caption = move || match copied.get().filter(|(what, _)| *what == *text.read()) {
        None => "Copy",
        Some((_, true)) => "Copied",
        Some((_, false)) => "Selected",
    };

    view! {
        <div role="group" aria-label=label class="flex items-start gap-2 rounded-md border bg-sunk p-1.5 pl-3">
            <pre
                node_ref=block
                tabindex="0"
                class="max-h-36 min-w-0 flex-1 self-center overflow-y-auto whitespace-pre-wrap"
            >
                <code>{text}</code>
            </pre>
            <Button on:click=copy>{caption}</Button>
        </div>
    }
}

/// One of a list of short values. A click takes it off the list.
#[component]
pub fn Chip(caption: String, #[prop(optional)] noun: &'static str) -> impl IntoView {
    view! {
        <button type="button" aria-label=format!("Remove {noun}{caption}") class="switch flex items-center gap-1">
            {caption.clone()}
            <Icon shape=Shape::Cross class="scale-75" />
        </button>
    }
}
