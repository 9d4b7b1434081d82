//! The first tab: what is proven, what is not, and where to look.

use leptos::prelude::*;
use proofboard_api::{Problem, tasks::Task};
use proofboard_domain::{contract::Exemption, stage::Stage};
use serde::{Deserialize, Serialize};

use super::{
    Page, Tab,
    agent::AgentPanel,
    change_requests::ChangeRequests,
    comments::Comments,
    criteria::{Criteria, DraftRun},
    flags::Flags,
    plan::PlanPanel,
    probe::ProbePanel,
    proposal::ProposalPanel,
    runner::{Combined, RunnerPanel},
};
use crate::{
    agent::{Cycles, LoopPanel, Operations, Questions},
    data::{Api, part},
    diff::OpenThreads,
    files::{Attacher, Attachments},
    findings::{Conflicts, FindingsNote},
    parts::{Links, Overlaps},
    ui::{Item, Panel},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct EvidenceTab;

impl Tab for EvidenceTab {
    async fn fetch(_: &Api, _: &Task) -> Result<Self, Problem> {
        Ok(Self)
    }

    fn view(task: Signal<Task>, _: Signal<Self>) -> AnyView {
        let stage = part(task, |task| task.stage);
        // Once shown, the plan stays for this visit, so that a move on does not take away what is being typed.
        let shows_plan = Memo::new(move |shown: Option<&bool>| shown == Some(&true) || stage.get() == Stage::Plan);
        let has_no_delivery = part(task, |task| task.delivery.is_none());
        let takes_work = part(task, |task| task.hold.as_ref().is_none_or(|hold| !hold.kind.is_off_the_board()));
        let is_asking = part(task, |task| task.questions.iter().any(|question| question.answer.is_none()));
        let is_taken_up = part(task, |task| {
            task.effort.start.is_some() || !task.effort.loops.is_empty() || !task.operations.is_empty()
        });
        // Once the work is delivered and stands, the page is the reviewer's.
        let is_being_built = part(task, |task| {
            let standing = &task.loop_standing;
            let goes_round = standing.rework && task.stage < Stage::Done;
            (Stage::Plan..=Stage::Build).contains(&task.stage) || goes_round || standing.stopped.is_some()
        });
        let shows_agent = move |before_delivery: bool| {
            takes_work.get()
                && !is_taken_up.get()
                && (Stage::Plan..=Stage::Verify).contains(&stage.get())
                && has_no_delivery.get() == before_delivery
        };

        view! {
            <Page task gate_first=true>
                <ProposalPanel task />
                <Show when=move || is_asking.get()>
                    <Questions task />
                </Show>
                <Links task />
                <Show when=move || is_being_built.get()>
                    <Show when=move || takes_work.get()>
                        <LoopPanel task />
                    </Show>
                    <Cycles task />
                </Show>
                <Show when=move || shows_agent(true)>
                    <AgentPanel task />
                </Show>
                <Show when=move || shows_plan.get()>
                    <PlanPanel task />
                </Show>
                <Evidence task />
                <Show when=move || !is_asking.get()>
                    <Questions task />
                </Show>
                <Attacher task />
                <Comments task />
                <Show when=move || shows_agent(false)>
                    <AgentPanel task />
                </Show>
            </Page>
        }
        .into_any()
    }
}

#[component]
pub fn Evidence(task: Signal<Task>) -> impl IntoView {
    let exemptions = part(task, |task| task.contract.exemptions.clone());
    view! {
        <Conflicts task />
        <ChangeRequests task />
        <OpenThreads task />
        <RunnerPanel task />
        <Overlaps task />
        <Flags task />
        <FindingsNote task />
        <Operations task />
        <Criteria task />
        <Combined task />
        <DraftRun task />
        {move || exemption_panel(exemptions.get())}
        <Attachments task />
        <ProbePanel task />
    }
    .into_any()
}

fn exemption_panel(exemptions: Vec<Exemption>) -> Option<impl IntoView> {
    let row = |Exemption { code, reason }| {
        view! {
            <Item>
                <code>{code}</code>
                {format!(": {reason}")}
            </Item>
        }
    };
    (!exemptions.is_empty())
        .then(|| view! { <Panel title="Exempt by the spec">{exemptions.into_iter().map(row).collect_view()}</Panel> })
}
