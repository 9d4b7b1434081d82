//! All that a decision needs, inside the queue.

use leptos::{prelude::*, task::spawn_local};
use proofboard_api::{
    reviews::Waiting,
    specs::HandOff,
    tasks::{ShowTask, Task},
};
use proofboard_domain::{accounts::Action, gates::Code, stage::Stage};

use crate::{
    agent::{Cycles, LoopPanel, Questions},
    data::{Session, Submission, part},
    parts::Links,
    task::{BesideGate, Evidence, HoldNotice, PlanPanel, ProposalPanel},
    ui::{Button, ButtonLink, Item, LinkButton, Notice, Panel, Refusal},
};

/// The task is read again whenever its card changes.
#[component]
pub fn InPlace(item: Memo<Waiting>, still_waits: Memo<bool>) -> impl IntoView {
    let (session, problem) = (Session::get().enter(&item.read_untracked().card.id.project), RwSignal::new(None));
    let task = RwSignal::new(None::<RwSignal<Task>>);
    let owner = Owner::current().unwrap_or_default();
    Effect::new(move || {
        still_waits.track();
        let (reading, owner) = (session.api().get(ShowTask, item.read().card.id.clone(), ()), owner.clone());
        spawn_local(async move {
            match (reading.await, task.try_get_untracked()) {
                (Err(cause), _) => drop(problem.try_set(Some(cause))),
                (Ok(new), Some(Some(shown))) if new.version >= shown.read_untracked().version => shown.set(new),
                (Ok(new), Some(None)) => task.set(Some(owner.with(|| RwSignal::new(new)))),
                (Ok(_), _) => {}
            }
        });
    });
    let body = move || match task.get() {
        Some(task) => untrack(|| panels(task.into())),
        None => view! {
            <p role="status" class="text-soft">
                "Loading…"
            </p>
        }
        .into_any(),
    };

    view! {
        <Item class="grid grid-cols-1 gap-3 bg-page">
            <Show when=move || !still_waits.get()>
                <Notice>"This no longer waits for you: someone else has acted on it. Its history says who."</Notice>
            </Show>
            <Refusal problem />
            {body}
        </Item>
    }
    .into_any()
}

fn panels(task: Signal<Task>) -> AnyView {
    let (stage, is_delivered) = (part(task, |task| task.stage), part(task, |task| task.delivery.is_some()));
    let has_stopped = part(task, |task| task.loop_standing.stopped.is_some());
    view! {
        <BesideGate task is_brief=true gate_first=true>
            <HoldNotice task />
            <Questions task />
            <Show when=move || has_stopped.get()>
                <LoopPanel task />
                <Cycles task />
                <div>
                    <ButtonLink href=format!(
                        "/t/{}/lessons",
                        task.read_untracked().id,
                    )>"Draw a lesson from it"</ButtonLink>
                </div>
            </Show>
            <Links task />
            <ProposalPanel task />
            {move || (stage.get() == Stage::Goal).then(|| view! { <SpecToHandOff task /> })}
            {move || (stage.get() == Stage::Plan).then(|| view! { <PlanPanel task /> })}
            <Evidence task />
            <Show when=move || is_delivered.get()>
                <div>
                    <ButtonLink href=format!("/t/{}/diff", task.read_untracked().id)>"Read the diff"</ButtonLink>
                </div>
            </Show>
        </BesideGate>
    }
    .into_any()
}

/// The text as it is written, comments too, since all of it reaches the agent. It does not change under the reader.
#[component]
fn SpecToHandOff(task: Signal<Task>) -> impl IntoView {
    let latest = part(task, |task| (task.spec_version, task.spec.clone()));
    let (shown, submission) = (RwSignal::new(latest.get_untracked()), Submission::new());
    let is_behind = Memo::new(move |_| *shown.read() != *latest.read());
    let is_ready = part(task, |task| task.gate.lacks_only(&[Code::Handoff]));
    let hand_off =
        move |_| submission.send(HandOff, (task.read_untracked().id.clone(), shown.read_untracked().0), (), drop);
    let button = Session::get().can(Action::Decide).then(|| {
        view! {
            <Button
                primary=true
                attr:data-decides=true
                disabled=Signal::derive(move || submission.busy.get() || is_behind.get() || !is_ready.get())
                on:click=hand_off
            >
                {move || format!("Hand off v{}", shown.read().0)}
            </Button>
        }
    });

    view! {
        <Refusal problem=submission.problem />
        <Show when=move || is_behind.get()>
            <Notice>
                <p>"The spec has a newer version."</p>
                <LinkButton on:click=move |_| shown.set(latest.get_untracked())>"Read that one"</LinkButton>
            </Notice>
        </Show>
        <Panel title="goal.md" end=move || button>
            <Item>
                <pre class="whitespace-pre-wrap">{move || shown.get().1}</pre>
            </Item>
        </Panel>
    }
    .into_any()
}
