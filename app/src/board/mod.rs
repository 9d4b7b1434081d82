//! The board of a project, or of all: a column for each stage, kept live.

mod card;
mod column;
mod drag;
mod filters;
mod gestures;

use std::{cell::Cell, rc::Rc};

use futures::TryFutureExt;
use leptos::prelude::*;
use leptos_meta::Title;
use proofboard_api::{
    Problem,
    boards::{Board, CardQuery, ShowAllBoards, ShowBoard},
};
use proofboard_domain::{
    accounts::Action,
    ids::{EntryId, ProjectKey},
    stage::Stage,
};
use serde::{Deserialize, Serialize};

use self::{column::StageColumn, drag::Drag, filters::Filters, gestures::Gestures};
use crate::{
    data::{Api, Queried, Screen, Session, keep_fresh, part},
    moves::Moves,
    ui::ButtonLink,
};

/// Enough to fill a tall window. A column reads on as it is scrolled.
const FIRST_CARDS: u32 = 20;

type Key = Queried<CardQuery>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BoardScreen(Board);

impl Screen for BoardScreen {
    type Key = Key;

    async fn fetch(api: Api, Key { project, query }: Key) -> Result<Self, Problem> {
        let query = CardQuery { limit: Some(FIRST_CARDS), ..query };
        project
            .map_or_else(|| api.get(ShowAllBoards, (), query.clone()), |key| api.get(ShowBoard, key, query.clone()))
            .await
            .map(Self)
    }

    /// The stream carries it. It is read only when anything may have changed, as after a write of the visitor's own,
    /// so that it also works where no stream gets through.
    fn keep_up(session: Session, key: Key, _: EntryId, replace: impl Fn(Self) + 'static) {
        let (replace, updates) = (Rc::new(replace), Rc::new(Cell::new(0_u64)));
        let (query, show, count) =
            (CardQuery { limit: Some(FIRST_CARDS), ..key.query.clone() }, replace.clone(), updates.clone());
        session.live.watch_board(key.project.clone(), query, move |board| {
            count.update(|count| count + 1);
            show(Self(board));
        });
        let count = updates.clone();
        let read = move |api| {
            let before = count.get();
            Self::fetch(api, key.clone()).map_ok(move |board| (before, board))
        };
        // An update that came meanwhile may be newer.
        keep_fresh(
            session,
            EntryId(0),
            |_| false,
            read,
            move |(before, board)| {
                if before == updates.get() {
                    replace(board);
                }
            },
        );
    }

    fn view(key: Key, data: Signal<Self>) -> AnyView {
        let (board, moves) = (part(data, |data| data.0.clone()), Moves::new());
        let name =
            board.read_untracked().project.as_ref().map_or("All projects".to_owned(), |project| project.name.clone());
        let (drag, policy) = (
            Drag::new(moves, board),
            part(board, |board| board.project.as_ref().map(|project| project.policy.clone())),
        );
        let is_empty = part(board, |board| board.columns.iter().all(|column| column.unfiltered == 0));
        let column = |stage: &Stage| {
            let stage = *stage;
            view! {
                <StageColumn
                    of=key.clone()
                    stage
                    column=part(board, move |board| board.columns[stage as usize].clone())
                    policy
                    drag
                />
            }
        };
        let columns = Stage::ALL.iter().map(column).collect_view();
        let has_filter = key.query.has_filter();
        let none_match = part(board, move |board| has_filter && board.columns.iter().all(|column| column.total == 0));
        let first_step = key.project.clone().filter(|_| !has_filter);

        view! {
            <Title text=name.clone() />
            <h1 class="sr-only">{format!("The board of {name}")}</h1>
            <div class="board -mx-3 -mb-10 flex flex-col gap-2.5 pt-3 sm:-mx-5">
                <Filters of=key board />
                {move || first_step.clone().filter(|_| is_empty.get()).map(|project| view! { <FirstStep project /> })}
                <Show when=move || none_match.get()>
                    <p class="px-3 text-soft sm:px-5">"No task meets these filters."</p>
                </Show>
                <div id="columns" class="relative flex min-h-0 flex-1 gap-2.5 overflow-x-auto px-3 pb-3 sm:px-5">
                    {columns}
                </div>
            </div>
            <Gestures drag />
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
        <div class="mx-3 flex flex-wrap items-center justify-between gap-3 rounded-[9px] border bg-panel px-4 py-3 sm:mx-5">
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
