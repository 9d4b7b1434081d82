//! Adds a new part, or links a task that is there already.

use leptos::{prelude::*, task::spawn_local};
use proofboard_api::{
    links::{AddPart, Link, NewLink, NewPart},
    specs::{ShowSpecSettings, SpecSettings},
    tasks::Task,
};
use proofboard_domain::{accounts::Action, ids::ProjectKey, links::LinkKind, stage::Stage};

use crate::{
    data::{Session, Submission, part},
    ui::{Button, Dialog, Field, Form, FormEnd, Select},
};

#[component]
pub fn AddButtons(task: Signal<Task>) -> impl IntoView {
    let (session, is_splitting, is_linking) = (Session::get(), RwSignal::new(false), RwSignal::new(false));
    let may_add = part(task, move |task| {
        let is_on_the_board = task.hold.as_ref().is_none_or(|hold| !hold.kind.is_off_the_board());
        task.stage != Stage::Done && is_on_the_board && session.can(Action::Work)
    });
    view! {
        <Show when=move || may_add.get()>
            <Button on:click=move |_| is_linking.set(true)>"Link a task"</Button>
            <Button on:click=move |_| is_splitting.set(true)>"Add a part"</Button>
        </Show>
        <Show when=move || is_splitting.get()>
            <NewPartDialog task on_close=move || is_splitting.set(false) />
        </Show>
        <Show when=move || is_linking.get()>
            <LinkDialog task on_close=move || is_linking.set(false) />
        </Show>
    }
    .into_any()
}

#[component]
fn NewPartDialog(task: Signal<Task>, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (session, submission, id) = (Session::get(), Submission::new(), task.read_untracked().id.clone());
    let [title, estimate, project] = [String::new(), String::new(), id.project.to_string()].map(RwSignal::new);
    let open = untrack(|| session.projects()).into_iter().filter(|it| session.can_in(Some(&it.key), Action::Work));
    let options: Vec<_> = untrack(|| open.map(|project| (project.key.to_string(), project.name)).collect());
    let add = move || {
        let Some(key) = submission.parse::<ProjectKey>(&project.get_untracked()) else { return };
        let (id, title, estimate) = (id.clone(), title.get_untracked(), Some(estimate.get_untracked()));
        spawn_local(async move {
            match session.api().get(ShowSpecSettings, key.clone(), ()).await {
                Ok(settings) => {
                    let new = NewPart { spec: draft(&title, &settings), project: Some(key), estimate };
                    submission.send(AddPart, id, new, move |_| on_close.run(()));
                }
                Err(problem) => drop(submission.problem.try_set(Some(problem))),
            }
        });
    };
    view! {
        <Dialog title="Add a part" on_close>
            <Form on_submit=add>
                <Field label="Title" text=title />
                <div class="flex flex-wrap items-end gap-3">
                    <Select label="Project" options chosen=project on_choose=move |key| project.set(key) />
                    <Field label="Estimate" text=estimate placeholder="Such as 20m" optional=true />
                </div>
                <p class="text-soft">"It begins in Goal, with the project's first template as its spec."</p>
                <FormEnd submission on_close confirm="Add it" />
            </Form>
        </Dialog>
    }
    .into_any()
}

fn draft(title: &str, settings: &SpecSettings) -> String {
    let template = settings.templates.first().map_or("", |template| &template.text);
    let body = template.strip_prefix("# ").map_or(template, |rest| rest.split_once('\n').unwrap_or_default().1);
    format!("# {}\n\n{}", title.trim(), body.trim_start())
}

#[component]
fn LinkDialog(task: Signal<Task>, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let kinds = [
        (LinkKind::Dependency, "A dependency: Done before this is built"),
        (LinkKind::Part, "A part: this is proven with its work"),
    ];
    let is_early = task.read_untracked().stage <= Stage::Plan;
    let kinds = kinds.into_iter().filter(|(kind, _)| is_early || *kind == LinkKind::Part);
    let options: Vec<_> = kinds.map(|(kind, caption)| (kind.to_string(), caption.to_owned())).collect();
    let (other, kind, submission) =
        (RwSignal::new(String::new()), RwSignal::new(options[0].0.clone()), Submission::new());
    let link = move || {
        if let Some((other, kind)) = submission.parse(&other.get_untracked()).zip(kind.read_untracked().parse().ok()) {
            submission
                .send(Link, (task.read_untracked().id.clone(), other), NewLink { kind }, move |_| on_close.run(()));
        }
    };
    view! {
        <Dialog title="Link a task" on_close>
            <Form on_submit=link>
                <Field label="Task" text=other placeholder="Its id, in any project" />
                <Select label="It is" options chosen=kind on_choose=move |chosen| kind.set(chosen) />
                <FormEnd submission on_close confirm="Link it" />
            </Form>
        </Dialog>
    }
    .into_any()
}
