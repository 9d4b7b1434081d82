//! Effects outside the repository: each step of each, and what a person has to decide.

use leptos::prelude::*;
use proofboard_api::{
    operations::{AddOperationStep, NewStep},
    tasks::Task,
};
use proofboard_domain::{
    accounts::Action,
    cards::Tone,
    facts::{Operation, OperationEntry, OperationStatus, OperationStep, Stakes},
};

use crate::{
    data::{Session, Submission, part},
    ui::{Age, Button, Disclosure, Item, Panel, ReasonButton, Refusal, Tag},
};

#[component]
pub fn Operations(task: Signal<Task>) -> impl IntoView {
    let operations = part(task, |task| task.operations.clone());
    view! {
        <Show when=move || !operations.read().is_empty()>
            <Panel title="Operations">
                <For
                    each=move || operations.get()
                    key=|operation| (
                        operation.id,
                        operation.steps.iter().map(|it| it.step.told().1.len()).collect::<Vec<_>>(),
                    )
                    children=move |operation| row(task, operation)
                />
            </Panel>
        </Show>
    }
    .into_any()
}

fn row(task: Signal<Task>, operation: Operation) -> AnyView {
    let (intent, decisions) =
        (operation.intent().cloned(), Session::get().can(Action::Decide).then(|| decisions(task, &operation)));
    let Operation { key, status, steps, .. } = operation;
    let open = RwSignal::new(matches!(status, OperationStatus::Unknown | OperationStatus::Waiting));
    let stakes = intent.as_ref().map(|intent| intent.stakes).filter(|stakes| *stakes != Stakes::Routine);
    let label = format!("Operation {key}");
    let story = move || {
        view! {
            <ol class="grid grid-cols-1 gap-1.5">{steps.iter().map(step).collect_view()}</ol>
            {intent
                .clone()
                .map(|intent| view! { <p class="text-soft">"Looked up by " <code>{intent.lookup}</code></p> })}
        }
    };
    view! {
        <Item class="grid grid-cols-1 gap-2" attr:role="group" attr:aria-label=label>
            <div class="flex flex-wrap items-center gap-2">
                <span class="font-medium">{key}</span>
                <Tag tone=status.tone()>{status.to_string()}</Tag>
                {stakes.map(|stakes| view! { <Tag tone=Tone::Wait>{stakes.to_string()}</Tag> })}
                <span class="ml-auto">
                    <Disclosure open>"Steps"</Disclosure>
                </span>
            </div>
            {move || open.get().then(&story)}
            {decisions}
        </Item>
    }
    .into_any()
}

fn step(OperationEntry { step, added }: &OperationEntry) -> AnyView {
    let (what, text) = step.told();
    let text = (!text.is_empty()).then(|| {
        view! {
            <pre tabindex="0" class="max-h-40 overflow-y-auto whitespace-pre-wrap rounded-md bg-sunk px-2 py-1">
                {text.to_owned()}
            </pre>
        }
    });
    let (by, of) = (format!(" · {}, ", added.by.name), added.at);
    view! {
        <li>
            <p>{what} <span class="text-soft">{by} <Age of ago=true /></span></p>
            {text}
        </li>
    }
    .into_any()
}

/// Each names the steps that the person saw, so none is taken for a command that has changed since.
fn decisions(task: Signal<Task>, operation: &Operation) -> AnyView {
    let (key, after) = (StoredValue::new(operation.key.clone()), Some(operation.steps.len()));
    let send = move |submission: Submission, step| {
        submission.send(
            AddOperationStep,
            task.read_untracked().id.clone(),
            NewStep { key: key.get_value(), step, after },
            drop,
        );
    };
    let settle =
        move |happened| move |submission, reason| send(submission, OperationStep::Settled { happened, reason });
    let (decline, submission) =
        (move |submission, reason| send(submission, OperationStep::Declined { reason }), Submission::new());
    match operation.status {
        OperationStatus::Waiting => view! {
            <Refusal problem=submission.problem />
            <div class="flex flex-wrap gap-2">
                <Button
                    primary=true
                    attr:data-decides=true
                    disabled=submission.busy
                    on:click=move |_| send(submission, OperationStep::Approved)
                >
                    "Let it run"
                </Button>
                <ReasonButton label="Decline" title="Why must it not run?" confirm="Decline it" send=decline />
            </div>
        }
        .into_any(),
        OperationStatus::Unknown => view! {
            <div class="flex flex-wrap gap-2">
                <ReasonButton
                    label="It happened"
                    decides=true
                    title="How do you know that it happened?"
                    confirm="Settle it"
                    send=settle(true)
                />
                <ReasonButton
                    label="It did not happen"
                    title="How do you know that it did not? It may then be run again."
                    confirm="Settle it"
                    send=settle(false)
                />
            </div>
        }
        .into_any(),
        OperationStatus::Failed => view! {
            <div class="flex">
                <ReasonButton
                    label="It happened after all"
                    title="How do you know that it happened?"
                    confirm="Settle it"
                    send=settle(true)
                />
            </div>
        }
        .into_any(),
        _ => ().into_any(),
    }
}
