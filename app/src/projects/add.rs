//! The two ways to get a project: describe one, or take the sample.

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use proofboard_api::projects::{AddProject, AddSample, NewProject, Project};
use proofboard_domain::policy::Preset;

use crate::{
    data::Submission,
    ui::{Button, Checkbox, Field, Form, Item, Panel, Refusal, Select},
};

#[component]
pub fn AddProjectPanel() -> impl IntoView {
    let (key, name, target) =
        (RwSignal::new(String::new()), RwSignal::new(String::new()), RwSignal::new("main".to_owned()));
    let (preset, submission, open) = (RwSignal::new(Preset::Solo), Submission::new(), open_board());
    let private = RwSignal::new(false);
    let add = move || {
        let Some(key) = submission.parse(&key.read_untracked()) else { return };
        let (name, target) = (Some(name.get_untracked()), Some(target.get_untracked()));
        let new = NewProject { key, name, target, preset: preset.get_untracked(), private: private.get_untracked() };
        submission.send(AddProject, (), new, move |project| open.run(project));
    };
    let presets =
        [(Preset::Solo, "Solo: the builder's checks count"), (Preset::Team, "Team: only a runner's checks count")];

    view! {
        <Panel title="New project">
            <Item>
                <Form on_submit=add>
                    <div class="flex flex-wrap gap-3">
                        <Field label="Key" text=key placeholder="SHOP" />
                        <Field label="Name" text=name placeholder="Optional" optional=true />
                        <Field label="Target branch" text=target />
                    </div>
                    <Select
                        label="Preset"
                        options=presets.map(|(preset, caption)| (preset.to_string(), caption.to_owned())).to_vec()
                        chosen=Signal::derive(move || preset.get().to_string())
                        on_choose=move |chosen: String| preset.set(chosen.parse().unwrap_or_default())
                    />
                    <Checkbox label="Private: only its members and the server's admins can see it" ticked=private />
                    <Refusal problem=submission.problem />
                    <div>
                        <Button primary=true submit=true disabled=submission.busy>
                            "Create project"
                        </Button>
                    </div>
                </Form>
            </Item>
        </Panel>
    }
}

#[component]
pub fn SamplePanel() -> impl IntoView {
    let (submission, open) = (Submission::new(), open_board());
    let add = move |_| submission.send(AddSample, (), (), move |project| open.run(project));

    view! {
        <Panel title="Look around first">
            <Item class="grid justify-items-start gap-3">
                <p class="text-soft">
                    "The sample has tasks in every stage. The server makes them by running built-in commands on a small \
                     built-in repository, so their checks and diffs are real. It needs git and bash."
                </p>
                <Refusal problem=submission.problem />
                <Button on:click=add disabled=submission.busy>
                    {move || {
                        if submission.busy.get() { "Running the sample's tasks…" } else { "Add the sample project" }
                    }}
                </Button>
            </Item>
        </Panel>
    }
}

fn open_board() -> Callback<Project> {
    let navigate = use_navigate();
    Callback::new(move |project: Project| navigate(&format!("/p/{}", project.key), Default::default()))
}
