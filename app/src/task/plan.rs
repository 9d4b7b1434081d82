//! The plan, which an agent sends or a person writes here.

use leptos::prelude::*;
use proofboard_api::{
    Problem, ProblemCode,
    tasks::{NewPlan, SavePlan, Task},
};
use proofboard_domain::{accounts::Action, ids::PlanVersion, stage::Stage, words};
use serde::{Deserialize, Serialize};

use super::{Page, Tab};
use crate::{
    data::{Api, Session, Submission, kept, part},
    ui::{Button, Empty, Form, Item, Markdown, Panel, Refusal, TextArea},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PlanTab;

impl Tab for PlanTab {
    async fn fetch(_: &Api, _: &Task) -> Result<Self, Problem> {
        Ok(Self)
    }

    fn view(task: Signal<Task>, _: Signal<Self>) -> AnyView {
        view! {
            <Page task>
                <PlanPanel task />
            </Page>
        }
        .into_any()
    }
}

#[component]
pub fn PlanPanel(task: Signal<Task>) -> impl IntoView {
    let (session, plan) = (Session::get(), part(task, |task| task.plan.clone()));
    let may_edit = part(task, move |task| task.stage != Stage::Done && session.can(Action::Work));
    let text = kept::<String>(format!("plan of {}", task.read_untracked().id));
    // The version that the edit started from. With no text, there is no edit, and it follows the task.
    let based_on = kept::<i64>(format!("base of the plan of {}", task.read_untracked().id));
    Effect::new(move || {
        let latest = plan.read().as_ref().map_or(0, |plan| plan.version.0);
        if text.read().is_empty() {
            based_on.set(latest);
        }
    });
    let is_editing = Memo::new(move |_| may_edit.get() && (plan.read().is_none() || !text.read().is_empty()));
    let wants_form = RwSignal::new(false);

    let edit = move |_| {
        text.set(plan.get_untracked().map(|plan| plan.text).unwrap_or_default());
        wants_form.set(true);
    };
    let shows_form = move || is_editing.get() || (wants_form.get() && may_edit.get());
    let end = move || {
        let plan = plan.get()?;
        let about =
            format!("v{} by {}, {}", plan.version, plan.added.by.name, words::count(plan.steps as usize, "step"));
        Some(view! {
            <span class="text-soft">{about}</span>
            {(may_edit.get() && !shows_form()).then(|| view! { <Button on:click=edit>"Edit the plan"</Button> })}
        })
    };
    let saved = move || match plan.get() {
        // While editing, the saved plan shows only if it is not the one that the edit started from.
        Some(plan) if !shows_form() || plan.version.0 != based_on.get() => Some(
            view! {
                <Item>
                    <Markdown text=plan.text />
                </Item>
            }
            .into_any(),
        ),
        None if !may_edit.get() => Some(view! { <Empty>"There is no plan."</Empty> }.into_any()),
        _ => None,
    };

    view! {
        <Panel title="Plan" end=move || end>
            {saved}
            <Show when=shows_form>
                <PlanForm task text based_on on_close=move || wants_form.set(false) />
            </Show>
        </Panel>
    }
    .into_any()
}

#[component]
fn PlanForm(
    task: Signal<Task>,
    text: RwSignal<String>,
    based_on: RwSignal<i64>,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let submission = Submission::new();
    let close = move || {
        text.set(String::new());
        on_close.run(());
    };
    let save = move || {
        // After a conflict the other plan is on the screen, so saving again is a choice to replace it.
        if submission.problem.read_untracked().as_ref().is_some_and(|problem| problem.code == ProblemCode::Conflict) {
            based_on.set(task.read_untracked().plan.as_ref().map_or(0, |plan| plan.version.0));
        }
        let plan = NewPlan { text: text.get_untracked(), based_on: Some(PlanVersion(based_on.get_untracked())) };
        submission.send(SavePlan, task.read_untracked().id.clone(), plan, move |_| close());
    };
    let cannot_save = Signal::derive(move || submission.busy.get() || text.read().trim().is_empty());

    view! {
        <Item>
            <Form on_submit=save>
                <TextArea label="Plan" placeholder="1. The first step" text rows=4 />
                <Refusal problem=submission.problem />
                <div class="flex gap-2">
                    <Button primary=true submit=true disabled=cannot_save>
                        "Save the plan"
                    </Button>
                    <Show when=move || task.read().plan.is_some()>
                        <Button on:click=move |_| close()>"Cancel"</Button>
                    </Show>
                </div>
            </Form>
        </Item>
    }
}
