//! The spec editor: goal.md, linted in the browser as it is typed.

mod draft;
mod files;
mod findings;
mod from_issue;
mod judging;
mod mirror;
mod probing;
mod saving;
mod source;
mod versions;
mod workbench;

use leptos::prelude::*;
use leptos_meta::Title;
use proofboard_api::{
    Page, Paging, Problem,
    history::Notice,
    specs::{ListSpecs, ShowSpecSettings, SpecEntry, SpecSettings},
    tasks::Task,
};
use proofboard_domain::ids::ProjectKey;
use serde::{Deserialize, Serialize};

pub use self::files::read as read_file;
use self::{draft::Draft, from_issue::FromIssue, versions::Versions, workbench::Workbench};
use crate::{
    data::{Api, Screen, part},
    task::{DriftList, Header, Tab},
    ui::{Heading, Notice},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct NewTaskScreen(SpecSettings);

impl Screen for NewTaskScreen {
    type Key = ProjectKey;

    async fn fetch(api: Api, project: ProjectKey) -> Result<Self, Problem> {
        api.get(ShowSpecSettings, project, ()).await.map(Self)
    }

    fn is_affected(project: &ProjectKey, notice: &Notice) -> bool {
        notice.is_about(project)
    }

    fn view(project: ProjectKey, data: Signal<Self>) -> AnyView {
        let draft = Draft::of_new_task(project.clone());
        view! {
            <Title text="New task" />
            <div class="flex items-baseline gap-2 py-4">
                <span class="text-soft">{project.to_string()}</span>
                <Heading>"New task"</Heading>
                <FromIssue project />
            </div>
            <Workbench draft settings=part(data, |data| data.0.clone()) />
        }
        .into_any()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SpecTab {
    settings: SpecSettings,
    versions: Page<SpecEntry>,
}

impl Tab for SpecTab {
    async fn fetch(api: &Api, task: &Task) -> Result<Self, Problem> {
        let settings = api.get(ShowSpecSettings, task.id.project.clone(), ()).await?;
        Ok(Self { settings, versions: api.get(ListSpecs, task.id.clone(), Paging::default()).await? })
    }

    fn view(task: Signal<Task>, tab: Signal<Self>) -> AnyView {
        let first = part(tab, |tab| tab.versions.clone());
        let proposal = part(task, |task| task.proposal.as_ref().map(|proposal| proposal.entry.clone()));
        let versions = ViewFn::from(move || view! { <Versions task first /> });
        view! {
            <Header task />
            {move || proposal.get().map(proposal_notice)}
            <Workbench draft=Draft::of(task) settings=part(tab, |tab| tab.settings.clone()) versions />
        }
        .into_any()
    }
}

/// The editor opens on the proposal, and handing that off accepts it, so what it changes must be in plain sight.
fn proposal_notice(SpecEntry { version, drift, added, .. }: SpecEntry) -> impl IntoView {
    view! {
        <div class="pb-3">
            <Notice>
                <div class="grid gap-1.5">
                    <p>
                        {format!(
                            "This text is v{version}, which {} proposed. Handing it off accepts it.",
                            added.by.name,
                        )}
                    </p>
                    <DriftList changes=drift.map(|drift| drift.changes).unwrap_or_default() />
                </div>
            </Notice>
        </div>
    }
}
