//! An agent's work on a task: its loop, cycles and budget, what it asks and does outside, and what it remembers.

mod budget;
mod charts;
mod control;
mod cycles;
mod memory;
mod operations;
mod questions;
mod usage;

pub use control::LoopPanel;
pub use cycles::Cycles;
use leptos::prelude::*;
pub use operations::Operations;
use proofboard_api::{Problem, notes::ListNotes, tasks::Task};
use proofboard_domain::notes::{Notebook, SavedNote};
pub use questions::Questions;
use serde::{Deserialize, Serialize};

use self::{
    memory::{Notes, StatePanel},
    usage::UsagePanel,
};
use crate::{
    data::{Api, part},
    task::{Page, Tab},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AgentTab {
    /// In the order of `Notebook::ALL`.
    notebooks: Vec<proofboard_api::Page<SavedNote>>,
}

impl Tab for AgentTab {
    async fn fetch(api: &Api, task: &Task) -> Result<Self, Problem> {
        let first_pages =
            Notebook::ALL.map(|notebook| api.get(ListNotes, task.id.clone(), memory::query(notebook, None)));
        Ok(Self { notebooks: futures::future::try_join_all(first_pages).await? })
    }

    fn view(task: Signal<Task>, tab: Signal<Self>) -> AnyView {
        let notes = |(index, notebook): (usize, Notebook)| {
            view! { <Notes task notebook first=part(tab, move |tab| tab.notebooks[index].clone()) /> }
        };
        let notebooks = Notebook::ALL.into_iter().enumerate().map(notes).collect_view();
        view! {
            <Page task>
                <Questions task />
                <LoopPanel task />
                <Cycles task />
                <Operations task />
                <StatePanel task />
                {notebooks}
                <UsagePanel task />
            </Page>
        }
        .into_any()
    }
}
