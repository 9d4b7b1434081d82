//! The list of projects, which is also the first thing that a new server shows.

mod add;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::{NavigateOptions, components::Redirect};
use proofboard_api::{
    Paging, Problem,
    projects::{ListProjects, Project},
};
use proofboard_domain::{accounts::Action, ids::ProjectKey};
use serde::{Deserialize, Serialize};

use self::add::{AddProjectPanel, SamplePanel};
use crate::{
    data::{Api, Screen, Session},
    ui::{Empty, Heading, Panel, Tag},
};

/// Leads to the first project's board or, with none, to the list.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Home(Option<ProjectKey>);

impl Screen for Home {
    type Key = ();

    async fn fetch(api: Api, (): ()) -> Result<Self, Problem> {
        let first = api.get(ListProjects, (), Paging { after: None, limit: Some(1) }).await?;
        Ok(Self(first.items.into_iter().next().map(|project| project.key)))
    }

    fn view((): (), home: Signal<Self>) -> AnyView {
        let options = NavigateOptions { replace: true, ..NavigateOptions::default() };
        match home.get_untracked().0 {
            Some(key) => view! { <Redirect path=format!("/p/{key}") options /> }.into_any(),
            None => ProjectList().into_any(),
        }
    }
}

/// The session already holds the projects, so this screen reads nothing more.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Projects;

impl Screen for Projects {
    type Key = ();

    async fn fetch(_: Api, (): ()) -> Result<Self, Problem> {
        Ok(Self)
    }

    fn view((): (), _: Signal<Self>) -> AnyView {
        ProjectList().into_any()
    }
}

#[component]
fn ProjectList() -> impl IntoView {
    let session = Session::get();
    let projects = Memo::new(move |_| session.projects());
    let is_admin = session.can(Action::Administer);
    let is_first_run = is_admin && projects.read_untracked().is_empty();
    let offers_sample = is_admin && !projects.read_untracked().iter().any(|project| project.key.as_str() == "DEMO");

    view! {
        <Title text="Projects" />
        <div class="mx-auto grid max-w-2xl gap-3 pt-8">
            <div>
                <Heading>{if is_first_run { "Welcome to Proofboard" } else { "Projects" }}</Heading>
                <p class="text-soft">"A project is one repository and its target branch."</p>
            </div>
            <Show when=move || !(is_admin && projects.read().is_empty())>
                <Panel title="All projects">
                    {move || projects.get().into_iter().map(row).collect_view()}
                    <Show when=move || projects.read().is_empty()>
                        <Empty>"There is no project yet. An admin can add one."</Empty>
                    </Show>
                </Panel>
            </Show>
            {is_admin.then(AddProjectPanel)}
            {offers_sample.then(SamplePanel)}
        </div>
    }
}

fn row(project: Project) -> impl IntoView {
    view! {
        <a href=format!("/p/{}", project.key) class="flex items-center gap-3 border-t px-3.5 py-[9px] hover:bg-hover">
            <span class="w-20 shrink-0 text-soft">{project.key.to_string()}</span>
            <span class="min-w-0 flex-1 font-medium">{project.name}</span>
            {project.private.then(|| view! { <Tag>"private"</Tag> })}
            <code class="text-soft">{project.target}</code>
            <Tag>{project.policy.preset.to_string()}</Tag>
        </a>
    }
}
