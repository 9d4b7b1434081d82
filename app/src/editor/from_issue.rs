//! Starts a task from an issue of the project's git host.

use leptos::prelude::*;
use leptos_router::{NavigateOptions, hooks::use_navigate};
use proofboard_api::git_hosts::{IssueLink, StartFromIssue};
use proofboard_domain::{accounts::Action, ids::ProjectKey};

use crate::{
    data::{Session, Submission},
    ui::{AskForLine, Button},
};

#[component]
pub fn FromIssue(project: ProjectKey) -> impl IntoView {
    let (session, navigate, is_open, key) = (Session::get(), use_navigate(), RwSignal::new(false), project.clone());
    let has_host = move || session.projects().iter().any(|it| it.key == key && it.repository.is_some());
    let send = move |submission: Submission, url| {
        let navigate = navigate.clone();
        submission.send(StartFromIssue, project.clone(), IssueLink { url }, move |task| {
            navigate(&format!("/t/{}/spec", task.id), NavigateOptions::default());
        });
    };
    view! {
        <Show when=move || has_host() && session.can(Action::Work)>
            <span class="ml-auto">
                <Button on:click=move |_| is_open.set(true)>"Start from an issue"</Button>
            </span>
        </Show>
        <AskForLine is_open title="Start from an issue" label="Address or number" confirm="Add the task" send />
    }
    .into_any()
}
