//! The pages, a folder to a screen. They read and write only through `/api/v1`.

#![recursion_limit = "256"]

mod board;
mod data;
mod editor;
mod frame;
mod members;
mod projects;
mod review;
mod settings;
mod sign_in;
mod task;
mod ui;

pub use data::{Answer, PageStatus, Transport};
pub use frame::{Assets, MISSING_WASM, shell};
use leptos::prelude::*;
use leptos_meta::{Title, provide_meta_context};
use leptos_router::{
    components::{FlatRoutes, Route, Router},
    hooks::use_location,
    path,
};
pub use sign_in::{SignInNotice, SignInQuery};

use crate::{
    data::{Session, screen},
    frame::{Navigation, NotFound},
    task::TaskScreen,
};

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    let (is_routing, set_is_routing) = signal(false);
    Effect::new(|| {
        // A frame later, every component's own effects have run.
        request_animation_frame(|| {
            drop(document().document_element().map(|html| html.set_attribute("data-hydrated", "")))
        });
    });

    view! {
        <Title formatter=window_title />
        <Router set_is_routing>
            {match use_location().pathname.get_untracked().as_str() {
                "/login" => sign_in::SignIn().into_any(),
                "/setup" => sign_in::FirstAccount().into_any(),
                _ => view! { <SignedIn is_routing /> }.into_any(),
            }}
        </Router>
    }
}

/// On the server, leptos_meta writes the title into the page without escaping it.
fn window_title(title: String) -> String {
    let title = format!("{title} · Proofboard");
    if cfg!(target_arch = "wasm32") { title } else { ui::escape(&title) }
}

#[component]
fn SignedIn(is_routing: ReadSignal<bool>) -> impl IntoView {
    provide_context(Session::new());

    view! {
        <Navigation is_routing />
        <main id="main" class="px-3 pb-10 sm:px-5">
            <FlatRoutes fallback=NotFound>
                <Route path=path!("/") view=screen::<projects::Home> />
                <Route path=path!("/projects") view=screen::<projects::Projects> />
                <Route path=path!("/p/:project") view=screen::<board::BoardScreen> />
                <Route path=path!("/p/:project/new") view=screen::<editor::NewTaskScreen> />
                <Route path=path!("/p/:project/settings") view=screen::<settings::SettingsScreen> />
                <Route path=path!("/t/:task") view=screen::<TaskScreen<task::EvidenceTab>> />
                <Route path=path!("/t/:task/diff") view=screen::<TaskScreen<task::DiffTab>> />
                <Route path=path!("/t/:task/spec") view=screen::<TaskScreen<editor::SpecTab>> />
                <Route path=path!("/t/:task/plan") view=screen::<TaskScreen<task::PlanTab>> />
                <Route path=path!("/t/:task/checks") view=screen::<TaskScreen<task::ChecksTab>> />
                <Route path=path!("/t/:task/history") view=screen::<TaskScreen<task::HistoryTab>> />
                <Route path=path!("/review") view=screen::<review::Queue> />
                <Route path=path!("/members") view=screen::<members::Members> />
            </FlatRoutes>
        </main>
    }
}
