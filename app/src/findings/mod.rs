//! What parallel workers found: claims by workers, and the conflicts that a person has to settle.

mod conflicts;
mod evidence;
mod matrix;

pub use conflicts::Conflicts;
use leptos::prelude::*;
use proofboard_api::{
    Paging, Problem,
    findings::{Claims, ListClaims},
    tasks::Task,
};
use proofboard_domain::{
    cards::Tone,
    findings::{Claim, Tally, Worker, WorkerState},
    words,
};
use serde::{Deserialize, Serialize};

use self::matrix::Matrix;
use crate::{
    data::{Api, part},
    task::{Page, Tab},
    ui::{CopyBox, Empty, Item, Panel, Tag},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FindingsTab(Claims);

impl Tab for FindingsTab {
    async fn fetch(api: &Api, task: &Task) -> Result<Self, Problem> {
        api.get(ListClaims, task.id.clone(), Paging::default()).await.map(Self)
    }

    fn view(task: Signal<Task>, tab: Signal<Self>) -> AnyView {
        let claims = part(tab, |tab| tab.0.clone());
        let (is_empty, missing) = (
            part(claims, |all| all.claims.is_empty()),
            part(claims, |all| {
                Vec::from_iter(all.workers.iter().filter(|it| it.state != WorkerState::Reported).cloned())
            }),
        );
        let rule = move || {
            let quorum = words::count(claims.read().quorum as usize, "worker");
            format!(
                "It takes {quorum} with evidence to confirm or refute a claim. Evidence on both sides is a conflict."
            )
        };
        let id = task.read_untracked().id.clone();
        let command = format!("proofboard finding add {id} --worker NAME --claim 'TEXT' --evidence src/cart.rs:40");
        let empty = move || {
            let text = command.clone();
            view! {
                <Empty>
                    "No worker has sent a finding. An agent that reviews the work sends each like this, or by MCP:"
                    <CopyBox text label="Command" />
                </Empty>
            }
        };
        view! {
            <Page task>
                <Conflicts task />
                <Show when=move || !missing.read().is_empty()>
                    <Panel title="Workers that are missing">
                        {move || missing.get().into_iter().map(worker).collect_view()}
                    </Panel>
                </Show>
                <Panel
                    title="Claims by workers"
                    end=move || view! { <span class="text-soft">{move || claims.read().tally.to_string()}</span> }
                >
                    <Show when=move || !is_empty.get() fallback=empty>
                        <Matrix id=task.read_untracked().id.clone() claims />
                        <Item class="text-xs text-soft">{rule}</Item>
                    </Show>
                </Panel>
            </Page>
        }
        .into_any()
    }
}

fn worker(Worker { name, state, findings }: Worker) -> AnyView {
    let (tone, word, detail) = match state {
        WorkerState::Failed { reason } if findings == 0 => (Tone::Fail, "Failed", format!(": {reason}")),
        WorkerState::Failed { reason } => {
            (Tone::Fail, "Failed", format!(": {reason} (after {})", words::count(findings, "finding")))
        }
        _ => (Tone::Wait, "Never reported", String::new()),
    };
    view! {
        <Item>
            <Tag tone>{word}</Tag>
            " "
            <b class="font-medium">{name}</b>
            {detail}
        </Item>
    }
    .into_any()
}

/// So that a reviewer knows of them without opening their tab.
#[component]
pub fn FindingsNote(task: Signal<Task>) -> impl IntoView {
    let tally = part(task, |task| task.findings);
    let more = move || {
        view! {
            <a href=format!("/t/{}/findings", task.read_untracked().id) class="py-[3px] text-accent hover:underline">
                "Read them"
            </a>
        }
    };
    view! {
        <Show when=move || tally.get() != Tally::default()>
            <Panel title="Workers' findings" end=more>
                <Item>{move || format!("{}.", tally.get())}</Item>
            </Panel>
        </Show>
    }
    .into_any()
}

/// A claim as findings arrive on it. Its row is kept, and so is a reason that is being typed there.
fn follow(first: Claim, among: Signal<Vec<Claim>>) -> Signal<Claim> {
    Memo::new(move |last: Option<&Claim>| {
        among.read().iter().find(|it| it.key == first.key).or(last).unwrap_or(&first).clone()
    })
    .into()
}
