//! A test report or a list of findings: failures first, and what differs from the base's.

use leptos::prelude::*;
use proofboard_api::{
    attachments::{Cases, CasesQuery, ReadReport, ShiftCount},
    logs::LogId,
    tasks::Task,
};
use proofboard_domain::{
    cards::Tone,
    facts::Attachment,
    ids::{AttachmentId, TaskId},
    reports::{Case, CaseStatus, Shift, Tally},
};

use super::compare;
use crate::{
    data::{Api, part},
    log::LogViewer,
    ui::{Button, Disclosure, Icon, Item, Shape, Switch, Tag, fresh, later},
};

/// On the evidence tab, only so many of the cases that did not simply pass.
const BRIEF_CASES: usize = 8;

#[component]
pub fn Standing(tally: Option<Tally>) -> impl IntoView {
    let (tone, word) = match tally {
        Some(Tally { green: true, .. }) => (Tone::Pass, "Green"),
        Some(_) => (Tone::Fail, "Not green"),
        None => (Tone::Fail, "Unreadable"),
    };
    view! { <Tag tone>{word}</Tag> }
}

#[component]
pub fn Report(task: Signal<Task>, file: Attachment, #[prop(optional)] is_page: bool) -> impl IntoView {
    let (id, tally) = (task.read_untracked().id.clone(), file.inspection.tally);
    let ((before, choose), is_raw, filter) =
        (compare::choice(task, &file), RwSignal::new(tally.is_none()), RwSignal::new(String::new()));
    let counts = tally.map(|tally| tally.counts_with_total(file.inspection.kind));
    let controls = (is_page && tally.is_some()).then(|| {
        view! {
            <input
                type="search"
                aria-label="Filter the cases"
                placeholder="Filter, then Enter"
                class="w-44 rounded-md border bg-panel px-2 py-[5px]"
                on:change:target=move |event| filter.set(event.target().value())
            />
            {choose}
            <Switch label="View" options=vec![(false, "Cases"), (true, "Source")] chosen=is_raw />
        }
    });
    let position = part(task, |task| task.delivery.as_ref().map(|delivery| delivery.position.clone()));
    let body = move || {
        position.track();
        if is_raw.get() {
            return fresh(view! { <LogViewer task=id.clone() log=LogId::File(file.id) is_page /> }.into_any());
        }
        let against =
            before.get().map(|before| (before.id, compare::caption_before(&task.read_untracked(), &before, &file)));
        let query = CasesQuery { before: against.as_ref().map(|it| it.0), text: Some(filter.get()), after: None };
        fresh(cases((id.clone(), file.id), query, against.map(|it| it.1), is_page))
    };

    view! {
        <Item class="flex flex-wrap items-center gap-x-3 gap-y-1.5">
            <Standing tally />
            <span class="mr-auto">
                {counts.unwrap_or("It proves nothing. This is the file as it was sent.".to_owned())}
            </span>
            {controls}
        </Item>
        {body}
    }
    .into_any()
}

/// One page of cases, and a button that puts the next in its own place. `against` names what it is compared with.
fn cases(path: (TaskId, AttachmentId), query: CasesQuery, against: Option<String>, is_page: bool) -> AnyView {
    let (to_read, first_query) = (path.clone(), query.clone());
    let show = move |Cases { mut items, next, shifts }| {
        let (path, query, wanted) = (path.clone(), query.clone(), RwSignal::new(false));
        let is_filtered_out = items.is_empty() && query.text.as_ref().is_some_and(|text| !text.is_empty());
        let mut left_out = None;
        if !is_page {
            items.retain(|case| {
                case.flaky || case.shift.is_some_and(|it| it != Shift::New) || case.status <= CaseStatus::Warning
            });
            left_out = (items.len() > BRIEF_CASES).then_some("More are on the full page.");
            items.truncate(BRIEF_CASES);
        }
        let rest = move || match (next.filter(|_| is_page)?, wanted.get()) {
            (next, true) => Some(cases(path.clone(), CasesQuery { after: Some(next), ..query.clone() }, None, true)),
            (_, false) => Some(
                view! {
                    <Item class="grid">
                        <Button on:click=move |_| wanted.set(true)>"Show more"</Button>
                    </Item>
                }
                .into_any(),
            ),
        };
        view! {
            {against.clone().map(|against| shift_row(against, shifts))}
            {items.into_iter().enumerate().map(|(index, each)| case(each, index == 0)).collect_view()}
            {is_filtered_out
                .then_some("No case has that.")
                .or(left_out)
                .map(|words| view! { <Item class="text-soft">{words}</Item> })}
            {rest}
        }
        .into_any()
    };
    later(move |api: Api| api.get(ReadReport, to_read.clone(), first_query.clone()), show)
}

fn shift_row(against: String, shifts: Vec<ShiftCount>) -> AnyView {
    let same = shifts.is_empty().then_some("no difference");
    let tag = |ShiftCount { shift, count }| view! { <Tag tone=tone_of(shift)>{format!("{count} {shift}")}</Tag> };
    view! {
        <Item class="flex flex-wrap items-center gap-2 bg-page text-soft">
            {format!("Compared with {}: ", if against == "Base" { "the base" } else { &against })} {same}
            {shifts.into_iter().map(tag).collect_view()}
        </Item>
    }
    .into_any()
}

fn tone_of(shift: Shift) -> Tone {
    match shift {
        Shift::NewlyFailing => Tone::Fail,
        Shift::Gone | Shift::NewlySkipped => Tone::Wait,
        Shift::Fixed => Tone::Pass,
        Shift::New => Tone::Idle,
    }
}

fn case(
    Case { suite, name, status, message, detail, location, duration_ms, flaky, shift }: Case,
    is_first: bool,
) -> AnyView {
    let (shape, class, word) = match (shift, status) {
        (Some(Shift::Gone), _) => (Shape::Ring, "text-wait", "gone"),
        (Some(Shift::Fixed), _) | (_, CaseStatus::Passed) => (Shape::Tick, "text-pass", "passed"),
        (_, CaseStatus::Failed) => (Shape::Cross, "text-fail", "failed"),
        (_, CaseStatus::Warning) => (Shape::Warning, "text-wait", "warning"),
        (_, CaseStatus::Skipped) => (Shape::Ring, "text-soft", "skipped"),
    };
    let (open, label) = (RwSignal::new(is_first && word == "failed"), format!("Details of {name}"));
    let has_detail = !detail.is_empty();
    let place =
        [Some(suite), location].into_iter().flatten().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" · ");
    view! {
        <div class="flex flex-wrap items-start gap-x-3 gap-y-1 border-t px-3.5 py-1.5">
            <span role="img" aria-label=word title=word class="flex h-[19px] items-center">
                <Icon shape class />
            </span>
            <div class="min-w-0 flex-1 basis-56">
                <p>{name} <span class="pl-2 text-xs text-soft">{place}</span></p>
                {(!message.is_empty())
                    .then(|| {
                        view! {
                            <p class=format!(
                                "code {}",
                                if word == "failed" { class } else { "text-soft" },
                            )>{message}</p>
                        }
                    })}
            </div>
            {flaky.then(|| view! { <Tag tone=Tone::Wait>"flaky"</Tag> })}
            {shift.map(|shift| view! { <Tag tone=tone_of(shift)>{shift.to_string()}</Tag> })}
            {duration_ms.map(|ms| view! { <span class="text-soft">{format!("{ms} ms")}</span> })}
            {has_detail
                .then(|| {
                    view! {
                        <Disclosure open label>
                            "details"
                        </Disclosure>
                    }
                })}
        </div>
        {move || {
            (has_detail && open.get())
                .then(|| {
                    view! {
                        <pre
                            tabindex="0"
                            class="max-h-80 overflow-y-auto whitespace-pre-wrap bg-page py-2 pl-[38px] pr-3.5"
                        >
                            {detail.clone()}
                        </pre>
                    }
                })
        }}
    }
    .into_any()
}
