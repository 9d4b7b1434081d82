//! A project's board: a column for each stage, kept live.

mod card;
mod column;
mod moves;

use leptos::prelude::*;
use leptos_meta::Title;
pub use moves::{Movable, MoveEntries, Moves};
use proofboard_api::{
    Problem,
    history::Notice,
    projects::{Board, BoardQuery, ShowBoard},
};
use proofboard_domain::{accounts::Action, ids::ProjectKey, stage::Stage};
use serde::{Deserialize, Serialize};

use self::column::StageColumn;
use crate::{
    data::{Api, Screen, Session, part},
    ui::ButtonLink,
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BoardScreen(Board);

impl Screen for BoardScreen {
    type Key = ProjectKey;

    async fn fetch(api: Api, key: ProjectKey) -> Result<Self, Problem> {
        api.get(ShowBoard, key, BoardQuery::default()).await.map(Self)
    }

    fn is_affected(key: &ProjectKey, notice: &Notice) -> bool {
        notice.project.as_ref() == Some(key)
    }

    fn view(key: ProjectKey, data: Signal<Self>) -> AnyView {
        let project = data.read_untracked().0.project.clone();
        let (moves, dragged) = (Moves::new(), RwSignal::new(None));
        let is_empty = part(data, |data| data.0.columns.iter().all(|column| column.total == 0));
        let column = |stage: &Stage| {
            let (stage, project) = (*stage, project.clone());
            let column = part(data, move |data| data.0.columns[stage as usize].clone());
            view! { <StageColumn project stage column moves dragged /> }
        };

        view! {
            <Title text=project.name.clone() />
            <h1 class="sr-only">{format!("The board of {}", project.name)}</h1>
            <Show when=move || is_empty.get()>
                <FirstStep project=key.clone() />
            </Show>
            <div class="relative -mx-3 -mb-10 flex gap-2.5 overflow-x-auto px-3 pb-3 pt-4 sm:-mx-5 sm:px-5">
                {Stage::ALL.iter().map(column).collect_view()}
            </div>
            {moves.dialogs()}
        }
        .into_any()
    }
}

#[component]
fn FirstStep(project: ProjectKey) -> impl IntoView {
    let start = Session::get().can(Action::Work).then(|| {
        view! {
            <ButtonLink href=format!("/p/{project}/new") primary=true>
                "Write the first spec"
            </ButtonLink>
        }
    });
    view! {
        <div class="mt-4 flex flex-wrap items-center justify-between gap-3 rounded-[9px] border bg-panel px-4 py-3">
            <div>
                <p class="font-semibold">"No tasks yet"</p>
                <p class="text-soft">
                    "A task starts as a goal.md that says what will be true, and which commands prove it."
                </p>
            </div>
            {start}
        </div>
    }
}
