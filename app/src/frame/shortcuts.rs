//! The keys that work on every page, and the sheet that lists all keys.

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use proofboard_domain::{accounts::Action, ids::ProjectKey};

use crate::{
    data::Session,
    ui::{Button, Checkbox, Dialog, Key, are_keys_on, on_key, turn_keys},
};

const SHEET: [(&str, &[(&str, &str)]); 4] = [
    (
        "Anywhere",
        &[
            ("Ctrl K", "Search or jump to"),
            ("/", "The same"),
            ("Shift B", "Board"),
            ("Shift R", "Review queue"),
            ("Shift I", "Inbox"),
            ("Shift A", "Activity"),
            ("Shift N", "New task"),
            ("?", "This sheet"),
        ],
    ),
    (
        "Review queue",
        &[
            ("j", "Next item"),
            ("k", "Previous item"),
            ("Enter", "Open it here"),
            ("d", "Its diff"),
            ("Esc", "Close it"),
        ],
    ),
    (
        "A task, also in the queue",
        &[
            ("a", "To the next decision"),
            ("c", "To the comment"),
            ("n", "Next in your queue"),
            ("Ctrl S", "Save the spec"),
        ],
    ),
    (
        "On a card's grip",
        &[("Space", "Lift it, and drop it"), ("Arrows", "Move it, or go to another"), ("Esc", "Put it back")],
    ),
];

/// A page that can be jumped to, with its key if it has one.
pub struct Destination {
    pub name: &'static str,
    pub href: String,
    pub key: Option<&'static str>,
}

pub fn destinations(session: Session, project: Option<ProjectKey>) -> Vec<Destination> {
    let (may_work, is_admin) =
        (session.can_in(project.as_ref(), Action::Work), session.can_in(None, Action::Administer));
    let within = |tail: &str| project.as_ref().map(|key| format!("/p/{key}{tail}"));
    let anywhere = |href: &str| Some(href.to_owned());
    let all = [
        ("Board", within(""), Some("B")),
        ("New task", within("/new").filter(|_| may_work), Some("N")),
        ("Review queue", anywhere("/review"), Some("R")),
        ("Inbox", anywhere("/inbox"), Some("I")),
        ("Activity", anywhere("/activity"), Some("A")),
        ("All projects on one board", anywhere("/board"), None),
        ("Cards that need me", within("?needs_me=true"), None),
        ("Blocked cards", within("?hold=blocked"), None),
        ("Insights", within("/insights"), None),
        ("Settings", within("/settings"), None),
        ("Gates, approvals and limits", within("/settings/gates"), None),
        ("People of the project", within("/settings/people"), None),
        ("Policy file, target branch and privacy", within("/settings/project"), None),
        ("New project", anywhere("/projects").filter(|_| is_admin), None),
        ("Invite someone", anywhere("/members").filter(|_| is_admin), None),
        ("Archived tasks", within("?hold=archived"), None),
        ("Members and tokens", anywhere("/members"), None),
        ("Password and sessions", anywhere("/account"), None),
    ];
    all.into_iter().filter_map(|(name, href, key)| Some(Destination { name, href: href?, key })).collect()
}

#[component]
pub fn Shortcuts(project: Memo<Option<ProjectKey>>, shows_sheet: RwSignal<bool>) -> impl IntoView {
    let (session, navigate) = (Session::get(), use_navigate());
    on_key(move |key| {
        if key == "?" {
            shows_sheet.set(true);
        }
        let destination = destinations(session, project.get_untracked()).into_iter().find(|it| it.key == Some(key));
        destination.map(|it| navigate(&it.href, Default::default())).is_some() || key == "?"
    });
    view! {
        <Show when=move || shows_sheet.get()>
            <Sheet on_close=move || shows_sheet.set(false) />
        </Show>
    }
}

#[component]
fn Sheet(#[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let is_on = RwSignal::new(are_keys_on());
    Effect::new(move || turn_keys(is_on.get()));
    let row = |(name, does): &(&'static str, &'static str)| {
        view! { <li class="flex items-baseline justify-between gap-3">{*does} <Key name=*name /></li> }
    };
    let section = move |(title, keys): (&'static str, &'static [_])| {
        view! {
            <section>
                <h3 class="pb-1 font-semibold">{title}</h3>
                <ul class="grid gap-1">{keys.iter().map(row).collect_view()}</ul>
            </section>
        }
    };
    view! {
        <Dialog title="Keyboard shortcuts" on_close>
            <div class="grid grid-cols-1 gap-x-8 gap-y-4 sm:grid-cols-2">{SHEET.map(section).collect_view()}</div>
            <div class="flex flex-wrap items-center justify-between gap-2">
                <Checkbox label="Use shortcuts of a single key" ticked=is_on />
                <Button attr:autofocus=true on:click=move |_| on_close.run(())>
                    "Close"
                </Button>
            </div>
        </Dialog>
    }
    .into_any()
}
