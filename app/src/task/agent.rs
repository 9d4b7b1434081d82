//! What to give the agent: the commands, and the text for `/goal`.

use leptos::prelude::*;
use proofboard_api::tasks::Task;
use proofboard_domain::{
    spec::{Spec, goal_prompt},
    stage::Stage,
};

use crate::{
    data::part,
    ui::{CopyBox, Disclosure, Item, Panel, server_url},
};

#[component]
pub fn AgentPanel(task: Signal<Task>) -> impl IntoView {
    let (id, url) = (task.read_untracked().id.clone(), server_url());
    let commands = Signal::derive(move || {
        format!(
            "export PROOFBOARD_URL={}    # and PROOFBOARD_TOKEN\n\
             proofboard brief {id}\n\
             proofboard task plan {id} plan.md\n\
             proofboard verify {id}\n\
             proofboard attach {id} screenshot.png",
            url.get()
        )
    });
    let (shows_prompt, prompt) = (
        RwSignal::new(task.read_untracked().stage == Stage::Plan),
        part(task, |task| goal_prompt(&task.id, &Spec::parse(&task.spec))),
    );

    view! {
        <Panel
            title="For the agent"
            end=|| {
                view! {
                    <a href="/members" class="text-accent underline">
                        "Make an agent token"
                    </a>
                }
            }
        >
            <Item class="grid grid-cols-1 gap-2">
                <p class="text-soft">
                    "In the repository, on a branch of its own: read the brief, send a plan, commit the work, then verify it."
                </p>
                <CopyBox label="Commands for the agent" text=commands />
            </Item>
            <Item class="grid grid-cols-1 gap-2">
                <div class="-ml-1 flex">
                    <Disclosure open=shows_prompt>"Text for /goal in Claude Code or Codex"</Disclosure>
                </div>
                <Show when=move || shows_prompt.get()>
                    <CopyBox label="Text for /goal" text=prompt />
                </Show>
            </Item>
        </Panel>
    }
    .into_any()
}
