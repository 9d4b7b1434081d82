//! Moving, holding, starting or stopping a task by hand. What needs a reason asks for it, and a refusal lists what is unmet.

mod deeds;

use leptos::prelude::*;
use proofboard_api::{
    Endpoint, Problem,
    boards::{PlaceCard, Placement},
    loops::{StartTask, StopTask},
    tasks::{LiftHold, Move, MoveTask, NewHold, SetHold, TaskSummary},
};
use proofboard_domain::{accounts::Action, facts::HoldKind, gates::Code, ids::TaskId, stage::Stage};

pub use self::deeds::{Deed, Movable};
use crate::{
    data::{Session, Submission},
    ui::{Button, ButtonLink, Dialog, MenuButton, MenuHeading, ReasonDialog, Requirements, Sentence},
};

#[derive(Clone, Copy)]
enum Wish {
    Enter(Stage),
    Hold(HoldKind),
    /// Something that asks no question, and has only a refusal to show.
    Other,
}

#[derive(Clone, Copy)]
pub struct Moves {
    asked: RwSignal<Option<(Movable, Wish)>>,
    pub submission: Submission,
}

impl Moves {
    pub fn new() -> Self {
        Self { asked: RwSignal::new(None), submission: Submission::new() }
    }

    pub fn carry_out(self, task: Movable, deed: Deed) {
        match deed {
            Deed::Move(to) => self.request(task, to),
            Deed::Hold(kind) => self.hold(task, kind),
            Deed::Lift(_) => self.lift(task),
            Deed::Start => self.at_once(StartTask, task),
            Deed::Stop => self.at_once(StopTask, task),
        }
    }

    pub fn request(self, task: Movable, to: Stage) {
        self.asked.set(Some((task.clone(), Wish::Enter(to))));
        if to > task.stage {
            let submission = self.submission.based_on(task.version);
            submission.send(MoveTask, task.id, Move { to, reason: None }, move |_| self.close());
        }
    }

    pub fn place(self, task: Movable, under: Option<TaskId>) {
        self.asked.set(Some((task.clone(), Wish::Other)));
        self.submission.send(PlaceCard, task.id, Placement { under }, move |_| self.close());
    }

    pub fn lift(self, task: Movable) {
        self.at_once(LiftHold, task);
    }

    fn at_once(self, endpoint: impl Endpoint<Path = TaskId, Input = (), Output = TaskSummary>, task: Movable) {
        self.asked.set(Some((task.clone(), Wish::Other)));
        self.submission.send(endpoint, task.id, (), move |_| self.close());
    }

    fn hold(self, task: Movable, kind: HoldKind) {
        let is_over = task.stage == Stage::Done || task.hold == Some(HoldKind::Cancelled);
        let needs_reason = kind != HoldKind::Archived || !is_over;
        self.asked.set(Some((task.clone(), if needs_reason { Wish::Hold(kind) } else { Wish::Other })));
        if !needs_reason {
            self.submission.send(SetHold, task.id, NewHold { kind, reason: String::new() }, move |_| self.close());
        }
    }

    /// Render this once beside whatever asks for a move.
    pub fn dialogs(self) -> impl IntoView {
        move || {
            let (Movable { id, stage, .. }, wish) = self.asked.get()?;
            Some(match wish {
                Wish::Enter(to) if to < stage => self.ask_why(id, to),
                Wish::Enter(to) => self.refusal(format!("{id} cannot enter {to}"), id, self.submission.problem.get()?),
                Wish::Hold(kind) => self.ask_why_held(id, kind),
                Wish::Other => self.refusal(format!("{id} stays as it is"), id, self.submission.problem.get()?),
            })
        }
    }

    fn ask_why_held(self, id: TaskId, kind: HoldKind) -> AnyView {
        let title = format!("{} {id}", kind.verb());
        let confirm = match kind {
            HoldKind::Blocked => "Block the task",
            HoldKind::Cancelled => "Cancel the task",
            HoldKind::Archived => "Archive the task",
        };
        let send =
            move |reason| self.submission.send(SetHold, id.clone(), NewHold { kind, reason }, move |_| self.close());
        view! { <ReasonDialog title confirm submission=self.submission on_confirm=send on_close=move || self.close() /> }.into_any()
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

    fn refusal(self, title: String, id: TaskId, Problem { detail, mut unmet, .. }: Problem) -> AnyView {
        // The detail ends in the unmet reasons, which the list shows better.
        let rest = unmet
            .iter()
            .fold(detail.replacen(&format!("{title}."), "", 1), |rest, each| rest.replace(&each.reason, ""));
        // The move itself would have been the handoff.
        unmet.retain(|requirement| requirement.code != Code::Handoff);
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
pub fn MoveEntries(task: Signal<Movable>, moves: Moves, #[prop(optional)] is_card: bool) -> impl IntoView {
    let may_decide = Session::get().can(Action::Decide);
    let stage = move |to: Stage| {
        let request = move |_| moves.request(task.get_untracked(), to);
        view! { <MenuButton on:click=request>{to.to_string()}</MenuButton> }
    };
    let hold = move |deed: Deed| {
        let carry_out = move |_| moves.carry_out(task.get_untracked(), deed);
        view! { <MenuButton on:click=carry_out>{deed.caption("the task")}</MenuButton> }
    };
    let holds = move || task.get().deeds(may_decide).map(hold).collect_view();
    view! {
        <MenuHeading>"Move to"</MenuHeading>
        {move || task.get().other_stages().map(stage).collect_view()}
        {is_card
            .then(|| {
                view! {
                    <MenuButton on:click=move |_| {
                        moves.place(task.get_untracked(), None)
                    }>"The top of its column"</MenuButton>
                }
            })}
        <div class="mt-1 border-t pt-1">{holds}</div>
    }
}
