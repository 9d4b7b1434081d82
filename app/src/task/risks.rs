//! What the checks do not show: risks, limits and pending decisions.

use leptos::prelude::*;
use proofboard_api::{
    risks::{AddRisk, CloseRisk, NewRisk},
    specs::Reason,
    tasks::Task,
};
use proofboard_domain::{
    accounts::Action,
    cards::Tone,
    facts::{Risk, RiskKind},
    stage::Stage,
};

use crate::{
    data::{Session, Submission, part, whole},
    ui::{Dialog, Form, FormEnd, Item, LinkButton, Panel, ReasonButton, Select, Sentence, Tag, TextArea},
};

#[component]
pub fn Risks(task: Signal<Task>) -> impl IntoView {
    let (session, is_adding) = (Session::get(), RwSignal::new(false));
    let risks = part(task, |task| {
        let mut risks = task.risks.clone();
        risks.sort_by_key(|risk| risk.closed.is_some());
        risks
    });
    let may_edit = part(task, move |task| task.stage != Stage::Done && session.can(Action::Work));
    let is_due = part(task, |task| task.stage >= Stage::Build || !task.risks.is_empty());
    let add = move || {
        may_edit.get().then(|| {
            view! {
                <LinkButton attr:aria-label="Add a risk" on:click=move |_| is_adding.set(true)>
                    "Add"
                </LinkButton>
            }
        })
    };

    view! {
        <Show when=move || is_due.get()>
            <Panel title="Not verified" end=move || add>
                <For
                    each=move || risks.get()
                    key=|risk| whole(risk.id, risk)
                    children=move |risk| row(task, risk, may_edit)
                />
                <Show when=move || risks.read().is_empty()>
                    <Item class="text-soft">"No risk, limit or pending decision is named."</Item>
                </Show>
            </Panel>
        </Show>
        <Show when=move || is_adding.get()>
            <NewRiskDialog task on_close=move || is_adding.set(false) />
        </Show>
    }
    .into_any()
}

fn row(task: Signal<Task>, Risk { id, kind, text, added, closed }: Risk, may_edit: Signal<bool>) -> AnyView {
    let send = move |submission: Submission, reason| {
        submission.send(CloseRisk, (task.read_untracked().id.clone(), id), Reason { reason }, drop)
    };
    let is_open = closed.is_none();
    let close = move || {
        (is_open && may_edit.get()).then(|| {
            let title = "Why does it no longer hold?";
            view! { <ReasonButton label="Close" quiet=true title confirm="Close it" send /> }
        })
    };
    let tone = match kind {
        _ if !is_open => Tone::Idle,
        RiskKind::Decision => Tone::Person,
        RiskKind::Risk | RiskKind::Limit => Tone::Wait,
    };
    view! {
        <Item class="flex items-start gap-2">
            <div class="min-w-0 flex-1">
                <p class="whitespace-pre-wrap" title=format!("Added by {}", added.by.name)>
                    <Tag tone>{kind.title()}</Tag>
                    " "
                    <span class=(["text-soft", "line-through"], !is_open)>
                        <Sentence text />
                    </span>
                </p>
                {closed
                    .map(|it| {
                        view! {
                            <p class="text-xs text-soft">{format!("Closed by {}: {}", it.added.by.name, it.reason)}</p>
                        }
                    })}
            </div>
            {close}
        </Item>
    }
    .into_any()
}

#[component]
fn NewRiskDialog(task: Signal<Task>, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (kind, text, submission) =
        (RwSignal::new(RiskKind::Risk.to_string()), RwSignal::new(String::new()), Submission::new());
    let options = RiskKind::ALL.map(|kind| (kind.to_string(), kind.title().to_owned())).to_vec();
    let add = move || {
        let risk = NewRisk { kind: kind.read_untracked().parse().unwrap_or_default(), text: text.get_untracked() };
        submission.send(AddRisk, task.read_untracked().id.clone(), risk, move |_| on_close.run(()));
    };
    view! {
        <Dialog title="Add what the checks do not show" on_close>
            <Form on_submit=add>
                <Select label="Kind" options chosen=kind on_choose=move |chosen| kind.set(chosen) />
                <TextArea
                    label="Text"
                    placeholder="What was not verified? Adding it makes earlier approvals stale."
                    text
                />
                <FormEnd submission on_close confirm="Add it" />
            </Form>
        </Dialog>
    }
    .into_any()
}
