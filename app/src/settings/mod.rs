//! A project's settings. The first page is for specs: the stack, the rules' severities and the templates.

mod approvals;
mod connections;
mod draft;
mod gates;
mod inherited;
mod people;
mod project;
mod rules;
mod templates;

use leptos::prelude::*;
use leptos_meta::Title;
use proofboard_api::{
    Problem,
    history::Notice,
    specs::{SaveSpecSettings, ShowSpecSettings, SpecSettings},
};
use proofboard_domain::{accounts::Action, ids::ProjectKey};
use serde::{Deserialize, Serialize};

pub use self::{connections::ConnectionsScreen, gates::GatesScreen, people::PeopleScreen, project::ProjectScreen};
use self::{draft::Draft, inherited::Inherited, rules::Rules, templates::Templates};
use crate::{
    data::{Api, Screen, Session, Submission, part},
    ui::{Button, Heading, Refusal, TabLink},
};

const TABS: [(&str, &str); 5] = [
    ("", "Specs"),
    ("/gates", "Gates"),
    ("/people", "People"),
    ("/connections", "Connections"),
    ("/project", "Project"),
];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SettingsScreen(SpecSettings);

impl Screen for SettingsScreen {
    type Key = ProjectKey;

    async fn fetch(api: Api, project: ProjectKey) -> Result<Self, Problem> {
        api.get(ShowSpecSettings, project, ()).await.map(Self)
    }

    fn is_affected(project: &ProjectKey, notice: &Notice) -> bool {
        notice.is_about(project)
    }

    fn view(project: ProjectKey, data: Signal<Self>) -> AnyView {
        let saved = part(data, |data| data.0.clone());
        let draft = Draft::new(format!("spec settings of {project}"), saved);
        let (Draft { edited, is_unchanged, submission, .. }, take) = (draft, move |saved| draft.take(saved));
        let key = project.clone();
        let save = move || submission.send(SaveSpecSettings, key.clone(), edited.get_untracked(), take);
        let discard = move || take(saved.get_untracked());

        view! {
            <Frame project submission is_unchanged save discard>
                <Inherited settings=edited />
                <Templates settings=edited />
                <Rules settings=edited />
            </Frame>
        }
        .into_any()
    }
}

/// A page of the settings with one button that saves it.
#[component]
fn Frame(
    project: ProjectKey,
    submission: Submission,
    is_unchanged: Memo<bool>,
    #[prop(into)] save: Callback<()>,
    #[prop(into)] discard: Callback<()>,
    children: Children,
) -> impl IntoView {
    let is_admin = Session::get().can(Action::Administer);
    let status = move || match (is_admin, is_unchanged.get()) {
        (false, _) => "Only an admin can change these.",
        (true, true) => "Saved",
        (true, false) => "Not saved",
    };
    let buttons = is_admin.then(|| {
        view! {
            <Button disabled=is_unchanged on:click=move |_| discard.run(())>
                "Discard"
            </Button>
            <Button primary=true disabled=is_unchanged on:click=move |_| save.run(())>
                "Save the settings"
            </Button>
        }
    });
    let end = move || {
        view! {
            <p role="status" class="flex-1 whitespace-nowrap text-soft">
                {status}
            </p>
            <div class="flex gap-2">{buttons}</div>
        }
    };
    view! {
        <Tabs project end>
            <Refusal problem=submission.problem />
            <fieldset disabled=!is_admin class="grid min-w-0 grid-cols-1 gap-3">
                {children()}
            </fieldset>
        </Tabs>
    }
    .into_any()
}

#[component]
fn Tabs(project: ProjectKey, #[prop(optional, into)] end: Option<ViewFnOnce>, children: Children) -> impl IntoView {
    let (title, path) = (format!("Settings of {project}"), format!("/p/{project}/settings"));
    let tab = |(tail, name): (&str, &'static str)| view! { <TabLink href=format!("{path}{tail}")>{name}</TabLink> };
    view! {
        <Title text="Settings" />
        <div class="mx-auto grid max-w-4xl grid-cols-1 gap-3">
            <div class="sticky top-0 z-10 grid gap-2 bg-page pt-4">
                <div class="flex min-h-8 flex-wrap items-center gap-2">
                    <Heading>{title}</Heading>
                    {end.map(ViewFnOnce::run)}
                </div>
                <nav aria-label="Settings" class="flex gap-5 overflow-x-auto border-b">
                    {TABS.map(tab).collect_view()}
                </nav>
            </div>
            {children()}
        </div>
    }
    .into_any()
}
