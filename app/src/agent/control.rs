//! Whether an agent is at work, why it stopped, Start and Stop, and what it is printing.

use leptos::prelude::*;
use proofboard_api::{
    loops::{StartTask, StopTask},
    tasks::Task,
};
use proofboard_domain::{accounts::Action, cards::Tone, loops::Loop, stage::Stage};

use super::budget::Spending;
use crate::{
    data::{Session, Submission, part},
    log::LoopLog,
    ui::{Button, Disclosure, Item, Panel, Refusal, Sentence, Tag, fresh},
};

#[derive(Clone, PartialEq)]
struct Status {
    tone: Tone,
    word: &'static str,
    sentence: String,
}

#[component]
pub fn LoopPanel(task: Signal<Task>) -> impl IntoView {
    let (session, submission, status) = (Session::get(), Submission::new(), part(task, status));
    let id = move || task.read_untracked().id.clone();
    let may_start = part(task, move |task| session.can(Action::Decide) && task.loop_standing.startable);
    let may_stop = part(task, move |task| session.can(Action::Work) && task.loop_standing.stoppable);
    let caption = part(task, |task| if task.effort.loops.is_empty() { "Start an agent" } else { "Start again" });
    let tag = move || {
        let Status { tone, word, .. } = status.get();
        view! { <Tag tone>{word}</Tag> }
    };
    let buttons = move || {
        view! {
            <Show when=move || may_stop.get()>
                <Button disabled=submission.busy on:click=move |_| submission.send(StopTask, id(), (), drop)>
                    "Stop"
                </Button>
            </Show>
            <Show when=move || may_start.get()>
                <Button
                    primary=true
                    attr:data-decides=true
                    disabled=submission.busy
                    on:click=move |_| submission.send(StartTask, id(), (), drop)
                >
                    {caption}
                </Button>
            </Show>
        }
    };

    view! {
        <Panel title="Agent" beside=move || tag end=buttons>
            <Item class="grid grid-cols-1 gap-2">
                <p role="status">{move || view! { <Sentence text=status.get().sentence /> }}</p>
                <Refusal problem=submission.problem />
            </Item>
            <Spending task />
            <Output task />
        </Panel>
    }
    .into_any()
}

/// Open while the loop runs. Afterwards it stays as the reader left it.
#[component]
fn Output(task: Signal<Task>) -> impl IntoView {
    let (last, is_running) =
        (part(task, |task| task.effort.loops.last().map(|it| it.id)), part(task, |task| task.loop_standing.running));
    let open = RwSignal::new(is_running.get_untracked());
    Effect::new(move |_| is_running.get().then(|| open.set(true)));
    // A loop that was thought lost can run again under the same number.
    let runs = Memo::new(move |runs: Option<&u32>| runs.unwrap_or(&0) + u32::from(is_running.get()));
    let log = move || {
        let (number, _) = (last.get().filter(|_| open.get())?, runs.get());
        Some(fresh(view! { <LoopLog task=task.read_untracked().id.clone() number /> }.into_any()))
    };
    view! {
        <Show when=move || last.read().is_some()>
            <Item class="flex">
                <Disclosure open>"The agent's output"</Disclosure>
            </Item>
        </Show>
        {log}
    }
    .into_any()
}

fn status(task: &Task) -> Status {
    let (standing, effort) = (&task.loop_standing, &task.effort);
    let worker = format!("`proofboard worker --project {} --agent claude`", task.id.project);
    let (tone, word, sentence) = match (effort.running(), &standing.stopped, &standing.awaits) {
        (Some(running), ..) if running.stopping => {
            (Tone::Wait, "Stopping", "The loop ends once it has committed a checkpoint.".to_owned())
        }
        (Some(running), ..) => (Tone::Wait, "Running", at_work(running)),
        (_, Some(stopped), _) => {
            let advice =
                match (stopped.cause.is_budget() && task.budget.used_up(effort.spent()).is_some(), standing.due) {
                    (true, _) => " Raise the budget to go on.",
                    (_, Some(_)) => " A worker tries again every 15 minutes.",
                    _ => "",
                };
            (stopped.cause.tone(), stopped.cause.title(), format!("{}{advice}", stopped.reason))
        }
        (.., Some(awaited)) if task.stage != Stage::Done => (Tone::Person, "Waiting", awaited.clone()),
        _ if standing.due.is_some() => {
            (Tone::Idle, "Waiting for a worker", format!("If none runs, start one where the repository is: {worker}."))
        }
        _ => match effort.ended() {
            Some(end) => (end.ending.cause.tone(), end.ending.cause.title(), end.ending.reason.clone()),
            None if task.stage == Stage::Goal => {
                (Tone::Idle, "Not started", "An agent can start once the spec is handed off.".to_owned())
            }
            None if task.stage > Stage::Verify => {
                (Tone::Idle, "No loop", "The work was done without a loop.".to_owned())
            }
            None => (
                Tone::Idle,
                "Not started",
                format!(
                    "Start gives the task to a worker: {worker}. To run it by hand: `proofboard loop {} --agent claude`.",
                    task.id
                ),
            ),
        },
    };
    Status { tone, word, sentence }
}

fn at_work(Loop { agent, branch, added, .. }: &Loop) -> String {
    let branch = branch.as_ref().map(|branch| format!(", on the branch `{branch}`")).unwrap_or_default();
    format!("{} is running `{agent}`{branch}.", added.by.name)
}
