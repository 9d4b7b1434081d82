//! A task's page: a tab for each kind of record, and beside them the gate.

mod agent;
mod bundle;
mod change_requests;
mod checks;
mod comments;
mod criteria;
mod decision;
mod details;
mod erase;
mod evidence;
mod failures;
mod flags;
mod gate;
mod header;
mod history;
mod merging;
mod named_gates;
mod plan;
mod probe;
mod proposal;
mod reading;
mod risks;
mod runner;
mod waivers;

pub use checks::ChecksTab;
pub use comments::{Composer, comment};
pub use erase::EraseButton;
pub use evidence::{Evidence, EvidenceTab};
pub use gate::Beside;
pub use header::{Header, HoldNotice};
pub use history::HistoryTab;
use leptos::prelude::*;
pub use plan::{PlanPanel, PlanTab};
pub use probe::{ProbeFindings, ProbeTag};
use proofboard_api::{
    Problem,
    history::Notice,
    tasks::{ShowTask, Task},
};
use proofboard_domain::ids::TaskId;
pub use proposal::{DriftList, DriftTag, ProposalPanel, SpecDiff};
pub use runner::JobState;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::data::{Api, Screen, part};

/// What one tab reads and shows, beside the task itself.
pub trait Tab: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static {
    fn fetch(api: &Api, task: &Task) -> impl Future<Output = Result<Self, Problem>> + Send;
    fn view(task: Signal<Task>, own: Signal<Self>) -> AnyView;

    /// Whether it shows something of another task that this notice is about.
    fn is_affected(_: &Notice) -> bool {
        false
    }

    fn page() -> AnyView {
        TaskScreen::<Self>::page()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct TaskScreen<T> {
    task: Task,
    tab: T,
}

impl<T: Tab> Screen for TaskScreen<T> {
    type Key = TaskId;

    async fn fetch(api: Api, id: TaskId) -> Result<Self, Problem> {
        let task = api.get(ShowTask, id, ()).await?;
        Ok(Self { tab: T::fetch(&api, &task).await?, task })
    }

    fn is_affected(id: &TaskId, notice: &Notice) -> bool {
        // Another task's delivery may change the same files.
        let may_overlap = notice.kind == "delivered" && notice.project.as_ref() == Some(&id.project);
        concerns(id, notice) || may_overlap || T::is_affected(notice)
    }

    fn view(_: TaskId, data: Signal<Self>) -> AnyView {
        T::view(part(data, |data| data.task.clone()), part(data, |data| data.tab.clone()))
    }
}

pub fn concerns(id: &TaskId, notice: &Notice) -> bool {
    notice.project.as_ref() == Some(&id.project) && notice.task.as_ref().is_none_or(|task| task == id)
}

/// The usual page around a tab.
#[component]
pub fn Page(task: Signal<Task>, #[prop(optional)] gate_first: bool, children: Children) -> impl IntoView {
    view! {
        <Header task />
        <BesideGate task gate_first>
            {children()}
        </BesideGate>
    }
    .into_any()
}

/// On a narrow screen the gate comes first where the question is "may I approve?", and otherwise last.
#[component]
pub fn BesideGate(
    task: Signal<Task>,
    #[prop(optional)] is_brief: bool,
    #[prop(optional)] gate_first: bool,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="grid grid-cols-1 items-start gap-x-4 gap-y-3 lg:grid-cols-[minmax(0,1fr)_340px]">
            <div class="grid min-w-0 grid-cols-1 gap-3">{children()}</div>
            <div class=if gate_first { "aside aside-first" } else { "aside" }>
                <Beside task is_brief />
            </div>
        </div>
    }
    .into_any()
}
