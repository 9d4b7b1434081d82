//! The lines of a diff.

use leptos::prelude::*;
use proofboard_domain::diffs::{DiffLine, Hunk, LineKind};

#[component]
pub fn Hunks(hunks: Vec<Hunk>) -> impl IntoView {
    let hunk = |hunk: Hunk| {
        view! {
            <div class="bg-sunk px-3.5 py-0.5 text-soft">{hunk.header}</div>
            {hunk.lines.into_iter().map(line).collect_view()}
        }
    };
    view! { <div class="code">{hunks.into_iter().map(hunk).collect_view()}</div> }.into_any()
}

fn line(DiffLine { kind, old, new, text }: DiffLine) -> impl IntoView {
    let (class, marker) = match kind {
        LineKind::Context => ("flex", " "),
        LineKind::Added => ("flex bg-pass-tint", "+"),
        LineKind::Removed => ("flex bg-fail-tint", "−"),
    };
    let number = |number: Option<u32>| {
        view! { <span class="w-8 shrink-0 select-none whitespace-nowrap text-right text-soft sm:w-11">{number}</span> }
    };
    view! {
        <div class=class>
            {number(old)} {number(new)} <span class="w-7 shrink-0 select-none text-center">{marker}</span>
            <span class="min-w-0 whitespace-pre-wrap pr-3">{text}</span>
        </div>
    }
}
