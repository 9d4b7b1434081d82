//! The figures of the agents' logs that were attached.

use leptos::prelude::*;
use proofboard_api::tasks::Task;
use proofboard_domain::loops::AgentLog;

use crate::{
    data::part,
    ui::{Item, Panel},
};

#[component]
pub fn UsagePanel(task: Signal<Task>) -> impl IntoView {
    let logs = part(task, |task| task.effort.logs.clone());
    view! {
        <Show when=move || !logs.read().is_empty()>
            <Panel title="Usage" end=|| view! { <span class="text-soft">"Only the figures of a log are sent"</span> }>
                {move || logs.get().into_iter().map(row).collect_view()}
            </Panel>
        </Show>
    }
    .into_any()
}

fn row(AgentLog { name, usage, .. }: AgentLog) -> AnyView {
    let figure = |(name, figure): (&'static str, String)| {
        view! {
            <div>
                <dt class="text-xs text-soft">{name}</dt>
                <dd>{figure}</dd>
            </div>
        }
    };
    view! {
        <Item class="grid grid-cols-1 gap-1">
            <p class="code">{name}</p>
            <dl class="flex flex-wrap gap-x-7 gap-y-1">{usage.figures().map(figure).into_iter().collect_view()}</dl>
        </Item>
    }
    .into_any()
}
