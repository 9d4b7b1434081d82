//! Moving a task by hand: a move back asks for its reason, and a refused move lists what is unmet.

use leptos::prelude::*;
use proofboard_api::{
    Problem,
    tasks::{Card, Move, MoveTask, Task},
};
use proofboard_domain::{
    ids::{TaskId, TaskVersion},
    stage::Stage,
};

use crate::{
    data::Submission,
    ui::{Button, ButtonLink, Dialog, MenuButton, ReasonDialog, Requirements, Sentence},
};

/// A task as the person who moves it saw it.
#[derive(Clone, PartialEq)]
pub struct Movable {
    id: TaskId,
    stage: Stage,
    version: TaskVersion,
}

impl From<&Card> for Movable {
    fn from(card: &Card) -> Self {
        Self { id: card.id.clone(), stage: card.stage, version: card.version }
    }
}

impl From<&Task> for Movable {
    fn from(task: &Task) -> Self {
        Self { id: task.id.clone(), stage: task.stage, version: task.version }
    }
}

#[derive(Clone, Copy)]
pub struct Moves {
    asked: RwSignal<Option<(Movable, Stage)>>,
    submission: Submission,
}

impl Moves {
    pub fn new() -> Self {
        Self { asked: RwSignal::new(None), submission: Submission::new() }
    }

    pub fn request(self, task: Movable, to: Stage) {
        self.asked.set(Some((task.clone(), to)));
        if to > task.stage {
            let submission = self.submission.based_on(task.version);
            submission.send(MoveTask, task.id, Move { to, reason: None }, move |_| self.close());
        }
    }

    /// Render this once beside whatever calls `request`.
    pub fn dialogs(self) -> impl IntoView {
        move || {
            let (task, to) = self.asked.get()?;
            if to < task.stage {
                Some(self.ask_why(task.id, to))
            } else {
                Some(self.refusal(task.id, to, self.submission.problem.get()?))
            }
        }
    }

    /// A move back names no version: checks may well arrive while its reason is being typed.
    fn ask_why(self, id: TaskId, to: Stage) -> AnyView {
        let title = format!("Move {id} back to {to}");
        let confirm = move |reason| {
            self.submission.send(MoveTask, id.clone(), Move { to, reason: Some(reason) }, move |_| self.close());
        };
        view! {
            <ReasonDialog
                title
                confirm="Move back"
                submission=self.submission
                on_confirm=confirm
                on_close=move || self.close()
            />
        }
        .into_any()
    }

    fn refusal(self, id: TaskId, to: Stage, Problem { detail, unmet, .. }: Problem) -> AnyView {
        // The detail ends in the unmet reasons, which the list shows better.
        let title = format!("{id} cannot enter {to}");
        let rest = unmet
            .iter()
            .fold(detail.replacen(&format!("{title}."), "", 1), |rest, each| rest.replace(&each.reason, ""));
        view! {
            <Dialog title on_close=move || self.close()>
                <div role="alert" class="grid gap-3">
                    {(!rest.trim().is_empty())
                        .then(|| {
                            view! {
                                <p>
                                    <Sentence text=rest />
                                </p>
                            }
                        })}
                    <div class="-mx-4">
                        <Requirements of=unmet />
                    </div>
                </div>
                <div class="flex justify-end gap-2">
                    <ButtonLink href=format!("/t/{id}") on:click=move |_| self.close()>
                        "Open the task"
                    </ButtonLink>
                    <Button primary=true attr:autofocus=true on:click=move |_| self.close()>
                        "Close"
                    </Button>
                </div>
            </Dialog>
        }
        .into_any()
    }

    fn close(self) {
        self.asked.set(None);
        self.submission.problem.set(None);
    }
}

/// The entries of a "Move to" menu.
#[component]
pub fn MoveEntries(task: Signal<Movable>, moves: Moves) -> impl IntoView {
    let entry = move |to: Stage| {
        view! { <MenuButton on:click=move |_| moves.request(task.get_untracked(), to)>{to.to_string()}</MenuButton> }
    };
    view! {
        <p class="px-2.5 py-1 text-xs text-soft">"Move to"</p>
        {move || Stage::ALL.iter().copied().filter(|stage| *stage != task.read().stage).map(entry).collect_view()}
    }
}
