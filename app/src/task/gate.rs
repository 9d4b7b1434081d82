//! What stands beside a task's page: its gate, what the visitor can do about it, and what they should know first.

use leptos::prelude::*;
use proofboard_api::tasks::Task;
use proofboard_domain::{
    accounts::Action,
    facts::StandingApproval,
    gates::{Code, Requirement},
    stage::Stage,
    words,
};

use super::{
    bundle::Bundle,
    decision::Decision,
    details::DetailsPanel,
    failures::FailuresOnTheWay,
    merging::Merging,
    risks::Risks,
    waivers::{WaiveButton, Waivers},
};
use crate::{
    data::{Session, part},
    moves::Moves,
    ui::{Button, ButtonLink, Item, Panel, Remark, RequirementRow, fresh},
};

#[component]
pub fn Beside(
    task: Signal<Task>,
    /// Requirements that are simply met are left out.
    #[prop(optional)]
    is_brief: bool,
) -> impl IntoView {
    view! {
        <GatePanel task is_brief />
        <Waivers task />
        <Risks task />
        <FailuresOnTheWay task />
        <Merging task />
        <Bundle task />
        <div class="aside-last">
            <DetailsPanel task />
        </div>
    }
    .into_any()
}

#[component]
fn GatePanel(task: Signal<Task>, is_brief: bool) -> impl IntoView {
    let (gate, stage) = (part(task, |task| task.gate.clone()), part(task, |task| task.stage));
    let title = Signal::derive(move || format!("Gate to {}", gate.read().to));
    let requirements = part(gate, |gate| joined(&gate.requirements));
    let count = move || {
        let (all, met) = (requirements.read().len(), requirements.read().iter().filter(|it| it.met).count());
        if stage.get() == Stage::Done { "Passed".to_owned() } else { format!("{met} of {all} met") }
    };
    let row = move |of: Requirement| {
        view! {
            <RequirementRow of=of.clone()>
                <WaiveButton task requirement=of />
            </RequirementRow>
        }
    };
    let comments = part(task, |task| {
        task.approvals.iter().filter(|each| !each.approval.comment.is_empty()).cloned().collect::<Vec<_>>()
    });
    let comment = |StandingApproval { approval, .. }| {
        view! {
            <Item>
                <Remark did=format!("approved {}", approval.seen.name()) stamp=approval.added text=approval.comment />
            </Item>
        }
    };
    let takes_approvals = part(task, |task| {
        task.stage != Stage::Done
            && task.hold.as_ref().is_none_or(|hold| !hold.kind.is_off_the_board())
            && task.seen.is_some()
            && task.gate.requirements.iter().any(|it| it.code == Code::Approvals)
    });
    // While a new revision is checked the decision stays, so that nobody loses the comment that they are typing.
    let shows_decision = Memo::new(move |shown: Option<&bool>| {
        takes_approvals.get() || (shown == Some(&true) && stage.get() == Stage::Verify)
    });
    let decision = move || {
        let control = match (shows_decision.get(), Session::get().can(Action::Review)) {
            (false, _) => return None,
            (true, true) => view! { <Decision task is_due=takes_approvals /> }.into_any(),
            (true, false) => view! { <p class="text-soft">"A reviewer or an admin decides on this."</p> }.into_any(),
        };
        Some(view! { <Item>{control}</Item> })
    };

    view! {
        <Panel title end=move || view! { <span class="text-soft">{count}</span> }>
            <ul>
                <For
                    each=move || {
                        requirements
                            .get()
                            .into_iter()
                            .filter(move |it| !is_brief || !it.met || it.waived || it.doubtful)
                    }
                    key=|it| (it.reason.clone(), it.met)
                    children=row
                />
            </ul>
            {move || comments.get().into_iter().map(comment).collect_view()}
            {decision}
            {move || next_step(task, stage.get()).map(fresh)}
        </Panel>
    }
    .into_any()
}

/// What simply holds shares a row with its like, so that the decision and the risks stay in view.
fn joined(requirements: &[Requirement]) -> Vec<Requirement> {
    let gate = |it: &Requirement| it.subject.clone().filter(|name| it.reason == format!("Gate {name} holds."));
    let absence = |it: &Requirement| it.reason.starts_with("No ").then(|| it.reason.clone()).filter(|_| it.met);
    let rows = join(requirements, gate, |names| format!("The gates {} hold.", words::list(names)));
    join(&rows, absence, |reasons| reasons.join(" "))
}

fn join(
    rows: &[Requirement],
    part: impl Fn(&Requirement) -> Option<String>,
    say: fn(&[String]) -> String,
) -> Vec<Requirement> {
    let parts: Vec<String> = rows.iter().filter_map(&part).collect();
    let mut together = Some(say(&parts));
    let row = |it: &Requirement| match part(it).filter(|_| parts.len() > 1) {
        Some(_) => together.take().map(|reason| Requirement { reason, ..it.clone() }),
        None => Some(it.clone()),
    };
    rows.iter().filter_map(row).collect()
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
                    "Move to Build"
                </Button>
                {moves.dialogs()}
            }
            .into_any()
        }
        _ => return None,
    };
    Some(view! { <Item>{control}</Item> }.into_any())
}
