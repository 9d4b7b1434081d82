//! What a project's gates ask: its policy.

use leptos::prelude::*;
use proofboard_api::{
    Problem,
    history::Notice,
    projects::{ChangeProject, Project, ProjectChange, ShowProject},
};
use proofboard_domain::{
    checks::EvidenceLevel,
    ids::ProjectKey,
    policy::{Policy, Preset},
    stage::Stage,
};
use serde::{Deserialize, Serialize};

use super::{Frame, approvals::ApprovalRules, draft::Draft};
use crate::{
    data::{Api, Screen, part},
    ui::{Button, Item, Panel, Select, Tick},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GatesScreen(Project);

impl Screen for GatesScreen {
    type Key = ProjectKey;

    async fn fetch(api: Api, project: ProjectKey) -> Result<Self, Problem> {
        api.get(ShowProject, project, ()).await.map(Self)
    }

    fn is_affected(project: &ProjectKey, notice: &Notice) -> bool {
        notice.is_about(project)
    }

    fn view(project: ProjectKey, data: Signal<Self>) -> AnyView {
        let saved = part(data, |data| data.0.policy.clone());
        let draft = Draft::new(format!("policy of {project}"), saved);
        let (Draft { base, edited: policy, is_unchanged, submission }, take) = (draft, move |saved| draft.take(saved));
        let key = project.clone();
        let save = move || {
            let change = ProjectChange {
                policy: Some(policy.get_untracked()),
                replaces: Some(base.get_untracked()),
                ..ProjectChange::default()
            };
            submission.send(ChangeProject, key.clone(), change, move |project| take(project.policy));
        };

        view! {
            <Frame project submission is_unchanged save discard=move || take(saved.get_untracked())>
                <Proof policy />
                <ApprovalRules policy />
                <Limits policy />
            </Frame>
        }
        .into_any()
    }
}

#[component]
fn Proof(policy: RwSignal<Policy>) -> impl IntoView {
    let preset = move |preset: Preset| {
        view! {
            <Button on:click=move |_| {
                policy
                    .update(|policy| {
                        *policy = Policy {
                            limits: policy.limits.clone(),
                            ..preset.into()
                        };
                    })
            }>{format!("Start from {preset}")}</Button>
        }
    };
    let levels = [
        (EvidenceLevel::SelfRun, "The builder's own run"),
        (EvidenceLevel::Reproduced, "Only a runner's, in a clean checkout"),
    ];
    let options = levels.map(|(level, caption)| (level.to_string(), caption.to_owned())).to_vec();
    let chosen = part(policy.into(), |policy: &Policy| policy.evidence.to_string());
    let quorums: Vec<_> = (1..=20).map(|count| (count.to_string(), count.to_string())).collect();
    let choose = move |level: String| policy.write().evidence = level.parse().unwrap_or(EvidenceLevel::Reproduced);
    view! {
        <Panel
            title="Proof"
            end=move || {
                view! {
                    {preset(Preset::Solo)}
                    {preset(Preset::Team)}
                }
            }
        >
            <Item class="grid gap-2">
                <Select label="Checks that count" options chosen on_choose=choose />
                <Show when=move || policy.read().evidence == EvidenceLevel::Reproduced>
                    <p class="text-wait">
                        "This needs a runner: add one under Members, and start it with proofboard runner. \
                         Tasks that only their builder has checked wait in Verify, and those in Review go back there."
                    </p>
                </Show>
            </Item>
            <Item>
                <Select
                    label="Workers who must agree, each with evidence, to confirm or refute a claim"
                    options=quorums
                    chosen=part(policy.into(), |policy: &Policy| policy.quorum.to_string())
                    on_choose=move |count: String| {
                        policy.update(|policy| policy.quorum = count.parse().unwrap_or(policy.quorum))
                    }
                />
            </Item>
            <Item>
                <Tick
                    label="A spec needs a probe that finds no hole before it is handed off"
                    of=policy
                    field=|policy: &mut Policy| &mut policy.needs_probe
                />
                <Tick
                    label="A task needs a plan before it enters Build"
                    of=policy
                    field=|policy: &mut Policy| &mut policy.needs_plan
                />
                <Tick
                    label="A task waits for those that it depends on to land, and not only to be Done"
                    of=policy
                    field=|policy: &mut Policy| &mut policy.wait_for_landing
                />
                <Tick
                    label="An approver must neither have built the revision nor own the agent that did"
                    of=policy
                    field=|policy: &mut Policy| &mut policy.independent_approver
                />
                <Tick
                    label="If the target branch has moved, Done waits for a runner to pass the two combined"
                    of=policy
                    field=|policy: &mut Policy| &mut policy.wait_for_tip
                />
            </Item>
        </Panel>
    }
    .into_any()
}

#[component]
fn Limits(policy: RwSignal<Policy>) -> impl IntoView {
    let field = move |stage: &Stage| {
        let stage = *stage;
        let limit = move || policy.read().limits.get(&stage).map(ToString::to_string).unwrap_or_default();
        let set = move |typed: String| match typed.parse() {
            _ if typed.is_empty() => policy.write().limits.remove(&stage),
            // Saving refuses 0, and says what a limit can be.
            most => policy.write().limits.insert(stage, most.unwrap_or(0)),
        };
        view! {
            <label class="grid w-24 gap-1 font-medium">
                {stage.to_string()}
                <input
                    type="number"
                    min="1"
                    placeholder="None"
                    class="w-full rounded-md border bg-panel px-2.5 py-[5px] font-normal"
                    value=limit
                    prop:value=limit
                    on:input:target=move |event| _ = set(event.target().value())
                />
            </label>
        }
    };
    view! {
        <Panel title="Work-in-progress limits">
            <Item class="flex flex-wrap gap-3">
                {Stage::ALL.iter().filter(|stage| **stage != Stage::Done).map(field).collect_view()}
            </Item>
            <Item class="text-soft">
                "A full Plan or Build lets no more tasks in. The other columns only show that they are over, \
                 since proof moves a task there."
            </Item>
        </Panel>
    }
    .into_any()
}
