//! A check's output, as a terminal would have shown it.

use leptos::prelude::*;
use proofboard_api::{
    Request,
    checks::{DownloadLog, LogQuery, OutputQuery, ReadLog},
};
use proofboard_domain::{
    checks::Exit,
    facts::{Check, Run},
    ids::{CheckId, TaskId},
    logs::{Colour, LogLine, Span},
    words,
};

use crate::ui::{Age, Button, Item, Sentence, fresh, later};

#[component]
pub fn Log(task: TaskId, check: Check) -> impl IntoView {
    let Check { id, run, base_run, head, base, judgement, untracked, added, .. } = check;
    let on_base = base_run.map(|run| output(task.clone(), id, true, format!("On the base, {}", base.short()), &run));
    let untracked = (!untracked.is_empty()).then(|| format!(" Untracked files: {}.", words::list(untracked)));

    fresh(
        view! {
            <div role="group" aria-label=format!("Log of check {id}") class="bg-page">
                <Item class="text-soft">
                    {format!("Run by {}, ", added.by.name)} <Age of=added.at ago=true />
                    {format!(". Verdict {}: ", judgement.verdict)} <Sentence text=format!("{}.", judgement.reason) />
                    {untracked}
                </Item>
                {output(task, id, false, format!("On {}", head.short()), &run)}
                {on_base}
            </div>
        }
        .into_any(),
    )
}

fn output(task: TaskId, check: CheckId, base: bool, place: String, run: &Run) -> AnyView {
    let ending = match &run.exit {
        Exit::Status { code, .. } => format!("exit {code}"),
        Exit::TimedOut { seconds } => format!("ended at its limit of {seconds} s"),
        Exit::Flooded { .. } => "ended for printing too much".to_owned(),
        Exit::NotRun { .. } => "not run".to_owned(),
    };
    let omitted = (run.omitted > 0).then(|| format!(" · {} bytes left out of the middle", run.omitted));
    let seconds = run.duration_ms as f64 / 1000.0;
    let download = Request::new::<DownloadLog>(&(task.clone(), check), &OutputQuery { base }).url;

    view! {
        <div class="flex justify-between gap-3 border-t px-3.5 py-1 text-xs text-soft">
            <span>{format!("{place} · {ending} · {seconds:.2} s")} {omitted}</span>
            <a href=download download="" class="whitespace-nowrap underline">
                "Download"
            </a>
        </div>
        <div tabindex="0" class="code max-h-96 overflow-y-auto pb-2">
            {lines_after(task, check, base, 0)}
        </div>
    }
    .into_any()
}

/// One page of lines, and a button that puts the next page in its own place.
fn lines_after(task: TaskId, check: CheckId, base: bool, after: i64) -> AnyView {
    let id = task.clone();
    let read =
        move |api: crate::data::Api| api.get(ReadLog, (id.clone(), check), LogQuery { after: Some(after), base });
    later(read, move |page| {
        let (task, wanted) = (task.clone(), RwSignal::new(false));
        let rest = move || match (page.next, wanted.get()) {
            (None, _) => None,
            (Some(next), true) => Some(lines_after(task.clone(), check, base, next)),
            (Some(_), false) => Some(
                view! {
                    <div class="px-3.5 pt-2 font-sans">
                        <Button on:click=move |_| wanted.set(true)>"Show more"</Button>
                    </div>
                }
                .into_any(),
            ),
        };
        view! {
            {page.items.is_empty().then(|| view! { <p class="px-3.5 text-soft">"It printed nothing."</p> })}
            {(after + 1..).zip(page.items).map(line).collect_view()}
            {rest}
        }
        .into_any()
    })
}

fn line((number, line): (i64, LogLine)) -> impl IntoView {
    view! {
        <div class="flex gap-3 pr-3.5">
            <span class="w-11 shrink-0 select-none whitespace-nowrap text-right text-soft">{number}</span>
            <span class="min-w-0 whitespace-pre-wrap">{line.spans.into_iter().map(span).collect_view()}</span>
        </div>
    }
}

fn span(Span { text, colour, bold }: Span) -> impl IntoView {
    let colour = colour.map(|colour| match colour {
        Colour::Red => "text-fail",
        Colour::Green => "text-pass",
        Colour::Yellow => "text-wait",
        Colour::Blue | Colour::Magenta | Colour::Cyan => "text-accent",
        Colour::Grey => "text-soft",
    });
    view! {
        <span class=colour class=("font-bold", bold)>
            {text}
        </span>
    }
}
