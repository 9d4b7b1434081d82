//! Criteria and tokens by cycle.

use leptos::prelude::*;
use proofboard_api::tasks::Task;
use proofboard_domain::{
    cards::Tone,
    checks::Verdict,
    loops::{Cycle, Effort, Reading},
    words,
};

use super::charts::{Bar, chart};
use crate::{
    data::part,
    ui::{Item, Panel, Table, Tag, VerdictMark, fresh},
};

const MOST_BARS: usize = 20;

#[component]
pub fn Cycles(task: Signal<Task>) -> impl IntoView {
    let effort = part(task, |task| Effort { cycles: task.effort.cycles.clone(), ..Effort::default() });
    move || (!effort.read().cycles.is_empty()).then(|| fresh(panel(&effort.read())))
}

fn panel(effort: &Effort) -> AnyView {
    // A later loop's first measuring repeats the cycle before it.
    let plotted: Vec<&Cycle> = effort
        .cycles
        .iter()
        .enumerate()
        .filter(|(index, it)| *index == 0 || it.result.uses_a_cycle())
        .map(|it| it.1)
        .collect();
    let plotted = &plotted[plotted.len().saturating_sub(MOST_BARS)..];
    let rows = effort.cycles.iter().enumerate().filter(|(index, it)| *index == 0 || it.result.turn.is_some());
    let rows = rows.rev().map(|(_, cycle)| row(cycle, &effort.reopened_in(cycle))).collect_view();
    let (criteria, tokens) = (criteria(plotted), tokens(plotted));
    let headings = ["Cycle", "Criteria", "Tokens", "Time", "Checkpoint"].map(str::to_owned).to_vec();

    view! {
        <Panel title="Cycles">
            <Item class="grid grid-cols-1 gap-x-6 gap-y-2 sm:grid-cols-2">{criteria} {tokens}</Item>
            <Table label="Each cycle" headings class="max-h-96">
                {rows}
            </Table>
        </Panel>
    }
    .into_any()
}

fn criteria(cycles: &[&Cycle]) -> AnyView {
    let bar = |cycle: &&Cycle| {
        let (passing, all) = (cycle.result.passing(), cycle.result.readings.len());
        let parts = (0..all).map(|nth| (1.0 / all as f64, if nth < passing { "text-pass" } else { "text-idle" }));
        Bar { name: name(cycle), figure: format!("{passing}/{all}"), parts: parts.collect() }
    };
    chart("Criteria that pass", cycles.iter().map(bar).collect())
}

fn tokens(cycles: &[&Cycle]) -> AnyView {
    let turns = || cycles.iter().filter(|cycle| cycle.result.turn.is_some());
    let Some(most) = turns().filter_map(|cycle| tokens_of(cycle)).max() else {
        let why = match turns().next() {
            Some(_) => "Tokens are unknown: the agent has reported none.",
            None => "Tokens show once the first cycle has ended.",
        };
        return view! { <p class="self-center text-soft">{why}</p> }.into_any();
    };
    let bar = |cycle: &&Cycle| Bar {
        name: name(cycle),
        figure: tokens_of(cycle).map_or("?".to_owned(), words::rounded),
        parts: tokens_of(cycle).map(|tokens| (tokens as f64 / most.max(1) as f64, "text-accent")).into_iter().collect(),
    };
    chart("Tokens, without those read from the cache", turns().map(bar).collect())
}

fn row(cycle: &Cycle, reopened: &[u32]) -> AnyView {
    let (turn, cell) = (cycle.result.turn.as_ref(), "whitespace-nowrap px-3.5 py-1.5");
    let reading = |Reading { criterion, verdict, shown, reason, .. }: &Reading| {
        view! {
            <span class="flex items-center gap-1" title=reason.clone()>
                <VerdictMark verdict=Some(*verdict) />
                {criterion.to_string()}
                {(*verdict != Verdict::Pass).then(|| view! { <span class="text-soft">{format!("({shown})")}</span> })}
                {reopened.contains(criterion).then(|| view! { <Tag tone=Tone::Wait>"reopened"</Tag> })}
            </span>
        }
    };
    view! {
        <tr class="border-t align-top">
            <th scope="row" class="whitespace-nowrap px-3.5 py-1.5 font-medium">
                {name(cycle)}
            </th>
            <td class="min-w-48 px-3.5 py-1.5">
                <div class="flex flex-wrap gap-x-3">{cycle.result.readings.iter().map(reading).collect_view()}</div>
                {turn
                    .and_then(|turn| turn.end.trouble())
                    .map(|trouble| view! { <p class="text-wait">{trouble.to_owned()}</p> })}
            </td>
            <td class=cell>{turn.map(|_| tokens_of(cycle).map_or("unknown".to_owned(), words::rounded))}</td>
            <td class=cell>{turn.map(|turn| words::duration(turn.seconds))}</td>
            <td class=cell>
                <code>{cycle.result.head.short().to_owned()}</code>
            </td>
        </tr>
    }
    .into_any()
}

fn name(cycle: &Cycle) -> String {
    match &cycle.result.turn {
        None => "Start".to_owned(),
        Some(_) if cycle.result.uses_a_cycle() => cycle.number.to_string(),
        Some(_) => "Not counted".to_owned(),
    }
}

fn tokens_of(cycle: &Cycle) -> Option<u64> {
    cycle.result.usage()?.tokens()
}
