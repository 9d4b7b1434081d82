//! What a task waits for: its parts and dependencies, and the critical path through them.

mod adding;
mod drawing;
mod links;

use leptos::prelude::*;
pub use links::{Links, Overlaps};
use proofboard_api::{
    Problem,
    history::Notice,
    links::{PartOverlap, ShowGraph, TaskGraph},
    tasks::Task,
};
use proofboard_domain::{cards::Tone, ids::TaskId, links::Node, words};
use serde::{Deserialize, Serialize};

use self::{adding::AddButtons, links::Rows};
use crate::{
    data::{Api, part},
    task::{Page, Tab},
    ui::{CELL, Empty, Item, Panel, Table, Tag, TaskLink},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PartsTab(TaskGraph);

impl Tab for PartsTab {
    async fn fetch(api: &Api, task: &Task) -> Result<Self, Problem> {
        api.get(ShowGraph, task.id.clone(), ()).await.map(Self)
    }

    fn is_affected(notice: &Notice) -> bool {
        const KINDS: &str =
            "advanced lapsed sent-back held hold-lifted details-changed spec-saved linked unlinked delivered";
        KINDS.split(' ').any(|kind| kind == notice.kind)
    }

    fn view(task: Signal<Task>, tab: Signal<Self>) -> AnyView {
        let (graph, id) = (part(tab, |tab| tab.0.clone()), task.read_untracked().id.clone());
        let (has_links, is_linked) =
            (part(task, |task| !task.needs.is_empty()), part(graph, |it| it.graph.nodes.len() > 1));
        let dependants = move || {
            let links = graph.get().dependants.into_iter().map(|id| {
                view! {
                    <TaskLink id tab="/parts" />
                    " "
                }
            });
            Some(links.collect_view())
                .filter(|links| !links.is_empty())
                .map(|links| view! { <Item>"It is a dependency of " {links}</Item> })
        };
        view! {
            <Page task>
                <Panel title="Parts and dependencies" end=move || view! { <AddButtons task /> }>
                    <Rows task graph />
                    <Show when=move || !has_links.get()>
                        <Empty>
                            "It waits for no other task. Split it into parts that agents can build side by side, \
                             each with a spec of its own."
                        </Empty>
                    </Show>
                    {dependants}
                </Panel>
                <Show when=move || is_linked.get()>
                    <CriticalPath graph current=id.clone() />
                </Show>
            </Page>
        }
        .into_any()
    }
}

#[component]
fn CriticalPath(graph: Signal<TaskGraph>, current: TaskId) -> impl IntoView {
    let headings = ["Task", "Stage", "Time", "Begins after", "On the critical path"].map(str::to_owned).to_vec();
    let rows = move || {
        let all = graph.get();
        let mut nodes: Vec<&Node> = all.graph.nodes.iter().collect();
        nodes.sort_by_key(|node| {
            (all.schedule.slots.get(&node.id).map(|slot| (slot.start_seconds, slot.depth)), &node.id)
        });
        nodes.into_iter().map(|node| row(&all, node)).collect_view()
    };
    let overlap = |PartOverlap { part, overlap }| {
        let files = format!(" both change {}.", overlap.files());
        view! {
            <Item>
                <Tag tone=Tone::Wait>"Overlap"</Tag>
                " "
                <TaskLink id=part tab="/diff" />
                " and "
                <TaskLink id=overlap.with tab="/diff" />
                {files}
            </Item>
        }
    };
    let summary = move || {
        let all = graph.read();
        all.graph.summary(&all.schedule) + if all.cut { " Only the nearest 200 tasks are counted." } else { "" }
    };
    view! {
        <Panel title="Critical path">
            <Item>{summary}</Item>
            {move || drawing::graph(&graph.read(), &current)}
            {move || graph.get().overlaps.into_iter().map(overlap).collect_view()}
            <Table label="Each task" headings>
                {rows}
            </Table>
        </Panel>
    }
    .into_any()
}

fn row(TaskGraph { schedule, .. }: &TaskGraph, node: &Node) -> AnyView {
    let start = schedule.slots.get(&node.id).map_or(0, |slot| slot.start_seconds);
    let is_critical = schedule.critical_seconds > 0 && schedule.critical_path.contains(&node.id);
    let cells = [node.state(), node.time(), words::duration(start), if is_critical { "Yes" } else { "No" }.to_owned()];
    let cells = cells.map(|cell| view! { <td class=format!("{CELL} whitespace-nowrap")>{cell}</td> });
    view! {
        <tr class="border-t">
            <th scope="row" class=format!("{CELL} min-w-48 font-normal")>
                {links::named(&node.id, Some(node))}
            </th>
            {cells.into_iter().collect_view()}
        </tr>
    }
    .into_any()
}
