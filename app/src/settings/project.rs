//! The project's name, target branch and privacy, and its whole policy as a file.

use leptos::prelude::*;
use proofboard_api::{
    Problem,
    history::Notice,
    projects::{ChangeProject, ExportPolicy, ImportPolicy, PolicyText, Project, ProjectChange, ShowProject},
};
use proofboard_domain::{accounts::Action, ids::ProjectKey};
use serde::{Deserialize, Serialize};

use super::Tabs;
use crate::{
    data::{Api, Screen, Session, Submission, part},
    editor::read_file,
    ui::{Button, Checkbox, CopyBox, Field, Form, Item, Panel, Refusal, Sentence, TextArea},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ProjectScreen {
    project: Project,
    toml: String,
}

impl Screen for ProjectScreen {
    type Key = ProjectKey;

    async fn fetch(api: Api, key: ProjectKey) -> Result<Self, Problem> {
        Ok(Self {
            project: api.get(ShowProject, key.clone(), ()).await?,
            toml: api.get(ExportPolicy, key, ()).await?.toml,
        })
    }

    fn is_affected(project: &ProjectKey, notice: &Notice) -> bool {
        notice.is_about(project)
    }

    fn view(key: ProjectKey, data: Signal<Self>) -> AnyView {
        let is_admin = Session::get().can(Action::Administer);
        let hint =
            format!("Keep it in the repository. `proofboard project policy export {key}` and `import` do the same.");
        view! {
            <Tabs project=key.clone()>
                <fieldset disabled=!is_admin class="min-w-0">
                    <Basics saved=part(data, |data| data.project.clone()) />
                </fieldset>
                <Panel title="The policy as TOML">
                    <Item class="grid grid-cols-1 gap-2">
                        <p class="text-soft">
                            <Sentence text=hint />
                        </p>
                        <CopyBox label="The policy" text=part(data, |data| data.toml.clone()) />
                    </Item>
                    {is_admin.then(|| view! { <Import project=key /> })}
                </Panel>
            </Tabs>
        }
        .into_any()
    }
}

#[component]
fn Basics(saved: Signal<Project>) -> impl IntoView {
    let Project { key, name, target, private, .. } = saved.get_untracked();
    let (name, target, private, submission) =
        (RwSignal::new(name), RwSignal::new(target), RwSignal::new(private), Submission::new());
    let basics = part(saved, |project| (project.name.clone(), project.target.clone(), project.private));
    Effect::watch(
        move || basics.get(),
        move |saved, _, _| (name.set(saved.0.clone()), target.set(saved.1.clone()), private.set(saved.2)),
        false,
    );
    let is_unchanged = Signal::derive(move || basics.get() == (name.get(), target.get(), private.get()));
    let save = move || {
        let (name, target, private) =
            (Some(name.get_untracked()), Some(target.get_untracked()), Some(private.get_untracked()));
        submission.send(
            ChangeProject,
            key.clone(),
            ProjectChange { name, target, private, ..ProjectChange::default() },
            drop,
        );
    };
    view! {
        <Panel title="Project">
            <Item>
                <Form on_submit=save>
                    <div class="flex flex-wrap gap-3">
                        <Field label="Name" text=name />
                        <Field label="Target branch" text=target />
                    </div>
                    <Checkbox
                        label="Private: only those with a role under People, and the server's admins, can see it"
                        ticked=private
                    />
                    <Show when=move || private.get() && !saved.read().private>
                        <p class="text-wait">
                            "Everyone else loses it at once, agents at work and tasks' owners too. \
                             Give them their roles under People first."
                        </p>
                    </Show>
                    <Refusal problem=submission.problem />
                    <div>
                        <Button primary=true submit=true disabled=is_unchanged>
                            "Save the project"
                        </Button>
                    </div>
                </Form>
            </Item>
        </Panel>
    }
    .into_any()
}

#[component]
fn Import(project: ProjectKey) -> impl IntoView {
    let (text, is_done, submission) = (RwSignal::new(String::new()), RwSignal::new(false), Submission::new());
    let import = move || {
        is_done.set(false);
        submission.send(ImportPolicy, project.clone(), PolicyText { toml: text.get_untracked() }, move |_| {
            (text.set(String::new()), is_done.set(true)).1
        });
    };
    let open = move |input: web_sys::HtmlInputElement| {
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        read_file(&file, move |read| read.map_or_else(|cause| submission.refuse(cause), |toml| text.set(toml)));
    };
    view! {
        <Item class="bg-page">
            <Form on_submit=import>
                <TextArea
                    label="A policy to import"
                    placeholder="Paste a policy here, or open its file."
                    text
                    class="code w-full rounded-md border bg-panel px-2.5 py-[5px]"
                />
                <div class="whitespace-pre-wrap empty:hidden">
                    <Refusal problem=submission.problem />
                </div>
                <div class="flex flex-wrap items-center gap-3">
                    <Button
                        submit=true
                        disabled=Signal::derive(move || submission.busy.get() || text.read().trim().is_empty())
                    >
                        "Replace the policy"
                    </Button>
                    <input
                        type="file"
                        accept=".toml"
                        aria-label="A policy's file"
                        class="min-w-0 text-soft"
                        on:change:target=move |event| open(event.target())
                    />
                    <p role="status" class="text-pass">
                        {move || is_done.get().then_some("Imported.")}
                    </p>
                </div>
            </Form>
        </Item>
    }
    .into_any()
}
