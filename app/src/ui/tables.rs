//! A table inside a panel. It scrolls by itself, also by keyboard.

use leptos::prelude::*;

pub const CELL: &str = "px-3.5 py-1.5 align-top";

/// Its children are the rows.
#[component]
pub fn Table(
    #[prop(into)] label: String,
    #[prop(into)] headings: Signal<Vec<String>>,
    #[prop(optional)] class: &'static str,
    children: Children,
) -> impl IntoView {
    let heading = |name| {
        view! {
            <th scope="col" class="whitespace-nowrap px-3.5 py-1.5 text-xs font-normal text-soft">
                {name}
            </th>
        }
    };
    view! {
        <div
            role="group"
            aria-label=label
            tabindex="0"
            class=format!("relative overflow-auto border-t outline-offset-[-2px] {class}")
        >
            <table class="w-full text-left">
                <thead>
                    <tr>{move || headings.get().into_iter().map(heading).collect_view()}</tr>
                </thead>
                <tbody>{children()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
