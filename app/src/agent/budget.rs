//! What the task has spent, and a person's way to give it more.

use leptos::prelude::*;
use proofboard_api::{loops::RaiseBudget, tasks::Task};
use proofboard_domain::{
    accounts::Action,
    budgets::{Budget, Gauge, Resource},
    spec::read_budget,
    stage::Stage,
};

use crate::{
    data::{Session, Submission, part},
    ui::{Button, Dialog, Field, Form, FormEnd, Item},
};

#[component]
pub fn Spending(task: Signal<Task>) -> impl IntoView {
    let (session, is_raising) = (Session::get(), RwSignal::new(false));
    let gauges = part(task, |task| task.budget.gauges(task.effort.spent()));
    let is_used_up = part(task, |task| task.budget.used_up(task.effort.spent()).is_some());
    let may_raise =
        part(task, move |task| session.can(Action::Decide) && (Stage::Plan..=Stage::Review).contains(&task.stage));
    let raise = move || {
        let is_next = is_used_up.get();
        may_raise.get().then(|| {
            view! {
                <Button primary=is_next attr:data-decides=is_next on:click=move |_| is_raising.set(true)>
                    "Raise the budget"
                </Button>
            }
        })
    };

    view! {
        <Item class="flex flex-wrap items-center justify-between gap-2">
            <dl class="flex flex-wrap gap-x-7 gap-y-1">{move || gauges.get().map(gauge).into_iter().collect_view()}</dl>
            {raise}
        </Item>
        <Show when=move || is_raising.get()>
            <RaiseDialog task on_close=move || is_raising.set(false) />
        </Show>
    }
    .into_any()
}

fn gauge(gauge: Gauge) -> Option<AnyView> {
    let is_used_up = gauge.left() == Some(0);
    let figure = view! {
        <div>
            <dt class="text-xs text-soft">{gauge.resource.title()}</dt>
            <dd class="font-medium" class=("text-wait", is_used_up)>
                {format!("{gauge}{}", if is_used_up { ", used up" } else { "" })}
            </dd>
        </div>
    };
    (gauge.spent.is_some() || gauge.most.is_some()).then(|| figure.into_any())
}

#[component]
fn RaiseDialog(task: Signal<Task>, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (now, submission) = (task.read_untracked().budget, Submission::new());
    let text = RwSignal::new(suggestion(&task.read_untracked()));
    let raised = move || now.raised_to(read_budget(&text.read()));
    let raise = move || match read_budget(&text.read_untracked()) {
        unread if unread == Budget::default() => {
            submission.refuse(format!("That is no budget. Write it as: {}.", Budget::EXAMPLE))
        }
        budget => submission.send(RaiseBudget, task.read_untracked().id.clone(), budget, move |_| on_close.run(())),
    };
    view! {
        <Dialog title="Raise the budget" on_close>
            <Form on_submit=raise>
                <Field label="New totals, for the task's whole life" text />
                <p class="text-soft">{move || format!("From {now} to {}.", raised())}</p>
                <FormEnd submission on_close confirm="Raise it" />
            </Form>
        </Dialog>
    }
    .into_any()
}

/// Twice what has run out or, if nothing has, twice the cycles.
fn suggestion(task: &Task) -> String {
    let gauges = task.budget.gauges(task.effort.spent());
    let is_any_used_up = gauges.iter().any(|gauge| gauge.left() == Some(0));
    let is_short =
        |gauge: &&Gauge| if is_any_used_up { gauge.left() == Some(0) } else { gauge.resource == Resource::Cycles };
    let doubled = gauges
        .iter()
        .filter(is_short)
        .map(|it| it.resource.amount(it.most.max(it.spent).unwrap_or(0).saturating_mul(2)));
    doubled.collect::<Vec<_>>().join(", ")
}
