//! A task's owner, agent, priority, estimate and labels.

use leptos::prelude::*;
use proofboard_api::tasks::{ChangeDetails, DetailsChange, Task};
use proofboard_domain::{
    accounts::{Action, Actor, Role},
    details::{Details, Priority},
    ids::Label,
    words,
};

use crate::{
    data::{Session, Submission, part},
    ui::{Chip, Field, Form, Item, Panel, Refusal, Select},
};

#[component]
pub fn DetailsPanel(task: Signal<Task>) -> impl IntoView {
    let (session, submission, typed) = (Session::get(), Submission::new(), RwSignal::new(String::new()));
    let (details, members) = (part(task, |task| task.details.clone()), session.members());
    let change = move |change| {
        submission.send(ChangeDetails, task.read_untracked().id.clone(), change, move |_| typed.set(String::new()))
    };
    let account = move |label: &'static str,
                        now: fn(&Details) -> &Option<Actor>,
                        fits: fn(Role) -> bool,
                        set: fn(String) -> DetailsChange| {
        // A refusal puts the choice back.
        let chosen = Signal::derive(move || {
            submission.problem.with(|_| now(&details.read()).as_ref().map(|it| it.name.to_string()).unwrap_or_default())
        });
        let options = Signal::derive(move || {
            let mut names: Vec<String> = members
                .read()
                .iter()
                .filter(|it| fits(it.role))
                .map(|it| it.name.to_string())
                .chain([String::new(), chosen.get()])
                .collect();
            names.sort();
            names.dedup();
            names
                .into_iter()
                .map(|name| (name.clone(), if name.is_empty() { "None".to_owned() } else { name }))
                .collect::<Vec<_>>()
        });
        view! { <Select label options chosen on_choose=move |name| change(set(name)) /> }
    };
    let priorities = Priority::ALL.map(|priority| (priority.to_string(), priority.to_string())).to_vec();
    let add_labels = move || {
        let labels: Option<Vec<Label>> = typed
            .read_untracked()
            .split(',')
            .filter(|it| !it.trim().is_empty())
            .map(|it| submission.parse(it))
            .collect();
        if let Some(add_labels) = labels {
            change(DetailsChange { add_labels, ..DetailsChange::default() });
        }
    };
    let saved_estimate = part(task, |task| task.details.estimate_seconds.map(words::duration).unwrap_or_default());
    let estimate = RwSignal::new(saved_estimate.get_untracked());
    Effect::watch(move || saved_estimate.get(), move |saved, _, _| estimate.set(saved.clone()), false);
    let save_estimate =
        move || change(DetailsChange { estimate: Some(estimate.get_untracked()), ..DetailsChange::default() });
    let chip = move |label: Label| {
        let caption = label.to_string();
        let remove = move |_| change(DetailsChange { remove_labels: vec![label.clone()], ..DetailsChange::default() });
        view! { <Chip caption noun="the label " on:click=remove /> }
    };

    view! {
        <Panel title="Details">
            <Item>
                <fieldset disabled=!session.can(Action::Work) class="grid min-w-0 grid-cols-1 gap-2">
                    <div class="grid grid-cols-2 gap-2">
                        {account(
                            "Owner",
                            |details| &details.owner,
                            Role::is_person,
                            |name| DetailsChange {
                                owner: Some(name),
                                ..DetailsChange::default()
                            },
                        )}
                        {account(
                            "Agent",
                            |details| &details.agent,
                            |role| role == Role::Agent,
                            |name| DetailsChange {
                                agent: Some(name),
                                ..DetailsChange::default()
                            },
                        )}
                        <Select
                            label="Priority"
                            options=priorities
                            chosen=Signal::derive(move || {
                                submission.problem.with(|_| details.read().priority.to_string())
                            })
                            on_choose=move |priority: String| change(DetailsChange {
                                priority: priority.parse().ok(),
                                ..DetailsChange::default()
                            })
                        /> <Form on_submit=save_estimate>
                            <Field
                                label="Estimate"
                                text=estimate
                                placeholder="Such as 20m"
                                optional=true
                                on:change=move |_| save_estimate()
                            />
                        </Form>
                    </div>
                    <Form on_submit=add_labels>
                        <div class="flex flex-wrap items-center gap-1">
                            {move || details.get().labels.into_iter().map(chip).collect_view()}
                            <input
                                aria-label="Add a label"
                                placeholder="Add a label, then Enter"
                                class="w-32 flex-1 rounded-md border bg-panel px-2.5 py-[3px]"
                                bind:value=typed
                            />
                        </div>
                    </Form>
                    <Refusal problem=submission.problem />
                </fieldset>
            </Item>
        </Panel>
    }
    .into_any()
}
