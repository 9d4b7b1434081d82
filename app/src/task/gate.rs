//! The gate that the task stands at: each requirement, and what the visitor can do about it.

use leptos::prelude::*;
use proofboard_api::{reviews::StandingApproval, tasks::Task};
use proofboard_domain::{accounts::Action, stage::Stage};

use super::decision::Decision;
use crate::{
    board::Moves,
    data::{Session, part},
    ui::{Button, ButtonLink, Item, Panel, Remark, Requirements},
};

#[component]
pub fn GatePanel(task: Signal<Task>) -> impl IntoView {
    let (gate, stage) = (part(task, |task| task.gate.clone()), part(task, |task| task.stage));
    let title = Signal::derive(move || format!("Gate to {}", gate.read().to));
    let count = move || {
        let (all, unmet) = (gate.read().requirements.len(), gate.read().unmet().count());
        if stage.get() == Stage::Done { "Passed".to_owned() } else { format!("{} of {all} met", all - unmet) }
    };
    let comments = part(task, |task| {
        task.approvals.iter().filter(|each| !each.approval.comment.is_empty()).cloned().collect::<Vec<_>>()
    });
    let comment = |StandingApproval { approval, .. }| {
        view! {
            <Item>
                <Remark stamp=approval.added did="approved" text=approval.comment />
            </Item>
        }
    };

    view! {
        <Panel title end=move || view! { <span class="text-soft">{count}</span> }>
            {move || view! { <Requirements of=gate.get().requirements /> }}
            {move || comments.get().into_iter().map(comment).collect_view()}
            {move || next_step(task, stage.get())}
        </Panel>
    }
    .into_any()
}

fn next_step(task: Signal<Task>, stage: Stage) -> Option<AnyView> {
    let (session, id) = (Session::get(), task.read_untracked().id.clone());
    let control = match stage {
        Stage::Goal if session.can(Action::Work) => view! {
            <ButtonLink href=format!("/t/{id}/spec") primary=true>
                "Open the spec"
            </ButtonLink>
        }
        .into_any(),
        Stage::Plan if session.can(Action::Work) => {
            let moves = Moves::new();
            let start = move |_| moves.request((&*task.read_untracked()).into(), Stage::Build);
            view! {
                <Button primary=true disabled=part(task, |task| !task.gate.open) on:click=start>
                    "Start the build"
                </Button>
                {moves.dialogs()}
            }
            .into_any()
        }
        Stage::Review if session.can(Action::Review) => view! { <Decision task /> }.into_any(),
        Stage::Review => view! { <p class="text-soft">"A reviewer or an admin decides on this."</p> }.into_any(),
        _ => return None,
    };
    Some(view! { <Item>{control}</Item> }.into_any())
}
