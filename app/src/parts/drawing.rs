//! The graph as SVG: what comes first is on the left, and the critical path is the heavy line.

use std::collections::BTreeMap;

use leptos::prelude::*;
use proofboard_api::links::TaskGraph;
use proofboard_domain::{
    ids::TaskId,
    links::{Edge, LinkKind, Node},
    words,
};

const WIDTH: f64 = 200.0;
const HEIGHT: f64 = 66.0;
const ACROSS: f64 = WIDTH + 48.0;
const DOWN: f64 = HEIGHT + 14.0;
const MARGIN: f64 = 3.0;

pub fn graph(all: &TaskGraph, current: &TaskId) -> AnyView {
    let places = places(all);
    let path: &[TaskId] = if all.schedule.critical_seconds > 0 { &all.schedule.critical_path } else { &[] };
    let (right, bottom) =
        places.values().fold((0.0_f64, 0.0_f64), |(right, bottom), (x, y)| (right.max(*x), bottom.max(*y)));
    let line = |edge: &Edge| {
        let is_critical = path.windows(2).any(|pair| pair[0] == edge.needs && pair[1] == edge.task);
        Some(line(*places.get(&edge.needs)?, *places.get(&edge.task)?, edge.kind, is_critical))
    };
    let lines = all.graph.direct_edges().into_iter().filter_map(line).collect_view();
    let card = |node: &Node| Some(card(node, *places.get(&node.id)?, path.contains(&node.id), node.id == *current));
    let cards = all.graph.nodes.iter().filter_map(card).collect_view();
    view! {
        <div class="border-t px-3.5 py-3">
            <div class="overflow-x-auto">
                <svg
                    role="group"
                    aria-label="Graph"
                    class="plot max-w-none"
                    width=right + WIDTH + MARGIN
                    height=bottom + HEIGHT + MARGIN
                >
                    {lines}
                    {cards}
                </svg>
            </div>
            <p class="pt-2 text-xs text-soft">
                "Each task waits for those to its left. The critical path is heavy, and a dependency is dashed."
            </p>
        </div>
    }
    .into_any()
}

/// A column for each depth, centred on the tallest.
fn places(TaskGraph { graph, schedule, .. }: &TaskGraph) -> BTreeMap<&TaskId, (f64, f64)> {
    let mut columns: BTreeMap<usize, Vec<&TaskId>> = BTreeMap::new();
    for node in &graph.nodes {
        columns.entry(schedule.slots.get(&node.id).map_or(0, |slot| slot.depth)).or_default().push(&node.id);
    }
    let tallest = columns.values().map(Vec::len).max().unwrap_or(0);
    let mut places = BTreeMap::new();
    for (depth, ids) in columns {
        let top = (tallest - ids.len()) as f64 / 2.0;
        let place = |row: usize| (MARGIN + depth as f64 * ACROSS, MARGIN + (top + row as f64) * DOWN);
        places.extend(ids.into_iter().enumerate().map(|(row, id)| (id, place(row))));
    }
    places
}

/// One that passes other columns runs in the gap below its row, so that it goes behind no card.
fn line(from: (f64, f64), to: (f64, f64), kind: LinkKind, is_critical: bool) -> AnyView {
    let ((x1, y1), (x2, y2)) = ((from.0 + WIDTH, from.1 + HEIGHT / 2.0), (to.0, to.1 + HEIGHT / 2.0));
    let bend = (ACROSS - WIDTH) / 2.0;
    let curve =
        |(x1, y1): (f64, f64), (x2, y2): (f64, f64)| format!("C{} {y1} {} {y2} {x2} {y2}", x1 + bend, x2 - bend);
    let way = match x2 - x1 > ACROSS {
        true => {
            let (lane, last) = (y1 + DOWN / 2.0 - MARGIN, x2 - 2.0 * bend);
            format!("{} H{last} {}", curve((x1, y1), (x1 + 2.0 * bend, lane)), curve((last, lane), (x2, y2)))
        }
        false => curve((x1, y1), (x2, y2)),
    };
    view! {
        <path
            d=format!("M{x1} {y1} {way}")
            class=if is_critical { "text-accent" } else { "text-soft" }
            fill="none"
            stroke="currentColor"
            stroke-width=if is_critical { "3" } else { "1" }
            stroke-dasharray=(kind == LinkKind::Dependency).then_some("5 4")
        />
    }
    .into_any()
}

fn card(node: &Node, (x, y): (f64, f64), is_critical: bool, is_current: bool) -> AnyView {
    let title = node.title.as_deref().map_or("In a hidden project".to_owned(), |title| words::shorten(title, 28));
    let name = format!("{} · {}{}", node.id, node.state(), if is_current { " · this task" } else { "" });
    let (href, time) = (node.title.is_some().then(|| format!("/t/{}", node.id)), node.time());
    let label = href.is_some().then(|| format!("{name}: {title}, {time}"));
    let face = view! {
        <rect
            class=if is_critical { "box text-accent" } else { "box text-idle" }
            x=x
            y=y
            width=WIDTH
            height=HEIGHT
            rx="8"
            stroke-width=if is_critical { "2.5" } else { "1" }
        />
        <svg role="presentation" x=x + 10.0 y=y width=WIDTH - 16.0 height=HEIGHT>
            <text y="20" class="text-soft">
                {name}
            </text>
            <text y="38" class="font-medium">
                {title}
            </text>
            <text y="56" class="text-soft">
                {time}
            </text>
        </svg>
    };
    // In markup, `<a>` would be HTML's, which draws nothing here.
    leptos::svg::a().attr("href", href).attr("aria-label", label).child(face).into_any()
}
