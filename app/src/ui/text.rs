//! Text with a little meaning of its own.

use leptos::prelude::*;
use proofboard_domain::{facts::Stamp, ids::TaskId, time::Timestamp};

use crate::data::Session;

/// A message of ours, in which backticks mark commands.
#[component]
pub fn Sentence(#[prop(into)] text: String) -> impl IntoView {
    let is_balanced = text.matches('`').count().is_multiple_of(2);
    let pieces = text.splitn(if is_balanced { usize::MAX } else { 1 }, '`').enumerate();
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_owned().into_any(),
        _ => view! { <code>{piece.to_owned()}</code> }.into_any(),
    };
    pieces.filter(|(_, piece)| !piece.is_empty()).map(piece).collect_view().into_any()
}

/// `12m`, or `12m ago` in a sentence, with the exact time on hover.
#[component]
pub fn Age(of: Timestamp, #[prop(optional)] ago: bool) -> impl IntoView {
    let session = Session::get();
    let age = move || match of.age(session.now()) {
        age if !ago => age,
        age if age == "now" => "just now".to_owned(),
        age => format!("{age} ago"),
    };
    view! {
        <time datetime=of.to_string() title=of.to_string() class="whitespace-nowrap">
            {age}
        </time>
    }
}

/// To an address that the server has built, on a git host.
#[component]
pub fn OutsideLink(href: String, children: Children) -> impl IntoView {
    view! {
        <a href=href rel="external noreferrer" class="text-accent underline">
            {children()}
        </a>
    }
}

/// Who did something and when, with what they wrote.
#[component]
pub fn Remark(stamp: Stamp, #[prop(into)] did: String, text: String) -> impl IntoView {
    view! {
        <div class="min-w-0 flex-1">
            <p class="text-soft">
                <b class="font-medium text-ink">{stamp.by.name.to_string()}</b>
                {format!(" {did}, ")}
                <Age of=stamp.at ago=true />
            </p>
            <p class="whitespace-pre-wrap">{text}</p>
        </div>
    }
}

#[component]
pub fn TaskLink(
    id: TaskId,
    /// What follows the task's address, such as `/parts`.
    #[prop(optional)]
    tab: &'static str,
) -> impl IntoView {
    view! {
        <a href=format!("/t/{id}{tab}") class="whitespace-nowrap text-accent underline">
            {id.to_string()}
        </a>
    }
}

/// For the text that Leptos does not escape: a title, a textarea's content, and lines that are written as HTML for speed.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// The address at which this browser reached the server. Only the browser knows it, so it is filled in once live.
pub fn server_url() -> Signal<String> {
    let url = RwSignal::new("…".to_owned());
    Effect::new(move || url.set(window().location().origin().unwrap_or_default()));
    url.into()
}
