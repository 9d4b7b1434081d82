//! The pages, a folder to a screen. They read and write only through `/api/v1`.

#![recursion_limit = "256"]

mod activity;
mod agent;
mod board;
mod data;
mod diff;
mod editor;
mod files;
mod findings;
mod frame;
mod inbox;
mod insights;
mod lessons;
mod log;
mod members;
mod moves;
mod parts;
mod projects;
mod review;
mod screens;
mod search;
mod settings;
mod sign_in;
mod task;
mod ui;

pub use data::{Answer, PageStatus, Transport};
pub use frame::{Assets, MISSING_WASM, shell};
use leptos::prelude::*;
use leptos_meta::{Title, provide_meta_context};
use leptos_router::{components::Router, hooks::use_location};
pub use screens::fetch_code_for;
pub use sign_in::{SignInNotice, SignInQuery};

use crate::{data::Session, frame::Navigation};

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    let unread = RwSignal::new(0);
    let (is_routing, set_is_routing) = signal(false);
    Effect::new(|| {
        // A frame later, every component's own effects have run.
        request_animation_frame(|| {
            drop(document().document_element().map(|html| html.set_attribute("data-hydrated", "")))
        });
    });

    view! {
        <Title formatter=move |title| window_title(title, unread) />
        <Router set_is_routing>
            {match use_location().pathname.get_untracked().as_str() {
                "/login" => sign_in::SignIn().into_any(),
                "/join" => sign_in::Join().into_any(),
                "/setup" => sign_in::FirstAccount().into_any(),
                _ => view! { <SignedIn is_routing unread /> }.into_any(),
            }}
        </Router>
    }
}

/// On the server, leptos_meta writes the title into the page without escaping it.
fn window_title(title: String, unread: RwSignal<u32>) -> String {
    match cfg!(target_arch = "wasm32").then(|| unread.get()) {
        None => format!("{} · Proofboard", ui::escape(&title)),
        Some(0) => format!("{title} · Proofboard"),
        Some(unread) => format!("({unread}) {title} · Proofboard"),
    }
}

#[component]
fn SignedIn(is_routing: ReadSignal<bool>, unread: RwSignal<u32>) -> impl IntoView {
    let session = Session::new();
    provide_context(session);
    Effect::new(move || unread.set(session.unread()));

    view! {
        <Navigation is_routing />
        <main id="main" class="px-3 pb-10 sm:px-5">
            {screens::routes()}
        </main>
    }
}
