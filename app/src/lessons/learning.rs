//! Sorts an incident, and turns its lesson into a change with one click.

use leptos::prelude::*;
use proofboard_api::{
    lessons::{AddLesson, NewLesson},
    tasks::Task,
};
use proofboard_domain::{
    accounts::Action,
    lessons::{Cause, Incident, IncidentKind, Remedy},
    stage::Stage,
};

use crate::{
    data::{Session, Submission, kept, part},
    ui::{Button, Item, Refusal, Select, Switch, TextArea},
};

#[component]
pub fn Learning(task: Signal<Task>, incident: Signal<Incident>, templates: Signal<Vec<String>>) -> impl IntoView {
    let (first, submission, is_admin) =
        (incident.get_untracked(), Submission::new(), Session::get().can(Action::Administer));
    let (cause, text) = (RwSignal::new(first.cause().unwrap_or(first.likely)), RwSignal::new(first_words(&first)));
    let (offered, typed) = (
        part(incident, first_words),
        kept::<Option<String>>(format!("lesson {} of {}", first.id, task.read_untracked().id)),
    );
    // What was typed outlives a look at another tab. Until then the box follows the incident, as when its answer arrives.
    Effect::new(move |_| {
        let wanted = typed.get().or(Some(offered.get())).filter(|wanted| *wanted != *text.read_untracked());
        wanted.map(|wanted| text.set(wanted))
    });
    let template = RwSignal::new(templates.read_untracked().first().cloned().unwrap_or_default());
    let options = part(templates, |names| Vec::from_iter(names.iter().map(|name| (name.clone(), name.clone()))));
    let takes_changes =
        part(task, |task| task.stage != Stage::Done && task.hold.as_ref().is_none_or(|it| !it.kind.is_off_the_board()));

    let send = move |remedy: Option<Remedy>| {
        let path = (task.read_untracked().id.clone(), incident.read_untracked().id);
        submission.send(AddLesson, path, NewLesson { cause: cause.get_untracked(), remedy }, drop);
    };
    let is_unready = Signal::derive(move || submission.busy.get() || text.read().trim().is_empty());
    let button = move |caption: &'static str, remedy: fn(String, String) -> Remedy| {
        let click = move |_| send(Some(remedy(text.get_untracked(), template.get_untracked())));
        view! {
            <Button disabled=is_unready on:click=click>
                {caption}
            </Button>
        }
        .into_any()
    };
    let is_sorted = Signal::derive(move || submission.busy.get() || incident.read().cause() == Some(cause.get()));

    view! {
        <Item class="grid grid-cols-1 gap-2">
            <div class="flex flex-wrap items-center justify-between gap-2">
                <Switch
                    label="Cause"
                    options=first.kind.causes().map(|it: Cause| (it, it.title())).to_vec()
                    chosen=cause
                />
                <Button disabled=is_sorted on:click=move |_| send(None)>
                    "Only sort it"
                </Button>
            </div>
            <p class="text-soft">{move || cause.get().advice()}</p>
            <Show when=move || is_admin || takes_changes.get()>
                <TextArea
                    label="Lesson"
                    placeholder="What should the next run be told? A sentence, or `command` → expectation."
                    text
                    on:input=move |event| typed.set(Some(event_target_value(&event)))
                    rows=2
                />
            </Show>
            <Refusal problem=submission.problem />
            <Show
                when=move || takes_changes.get()
                fallback=|| view! { <p class="text-soft">"Reopen the task to add a criterion or a part to it."</p> }
            >
                <Remedies scope="This task">
                    {button("Make it a criterion", |text, _| Remedy::Criterion { text })}
                    {button("Split it off as a part", |text, _| Remedy::Split { text })}
                    <span class="text-xs text-soft">"Either ends a running loop, and the work is checked again."</span>
                </Remedies>
            </Show>
            <Remedies scope="Every task">
                <Show
                    when=move || is_admin
                    fallback=|| {
                        view! {
                            <span class="text-soft">
                                "An admin can make it a standing rule, or add it to a template."
                            </span>
                        }
                    }
                >
                    {button("Make it a standing rule", |text, _| Remedy::Rule { text })}
                    {button("Check it in every task", |text, _| Remedy::ProjectCriterion { text })}
                    <Show when=move || {
                        !options.read().is_empty()
                    }>
                        {button("Add it to the template", |text, name| Remedy::Template { name, text })}
                        <Select
                            label="Template"
                            hide_label=true
                            options
                            chosen=template
                            on_choose=move |name| template.set(name)
                        />
                    </Show>
                </Show>
            </Remedies>
        </Item>
    }
    .into_any()
}

#[component]
fn Remedies(scope: &'static str, children: Children) -> impl IntoView {
    view! {
        <div role="group" aria-label=scope class="flex flex-wrap items-center gap-2">
            <span class="w-full text-soft sm:w-[4.5rem]">{scope}</span>
            {children()}
        </div>
    }
}

/// A person's own words are most of a lesson already. A loop's reason for ending is not.
fn first_words(incident: &Incident) -> String {
    match incident.kind {
        IncidentKind::Rejected | IncidentKind::Cancelled => incident.text.clone(),
        IncidentKind::Question => {
            incident.answer.as_ref().map(|it| format!("{} {it}", incident.text)).unwrap_or_default()
        }
        IncidentKind::Stalled | IncidentKind::Limit => String::new(),
    }
}
