//! The contract's criteria, each with the check or the signature that decides it.

use leptos::prelude::*;
use proofboard_api::{
    reviews::{NewSignature, SignCheck},
    tasks::Task,
};
use proofboard_domain::{
    accounts::Action,
    cards::Tone,
    checks::{EvidenceLevel, Verdict},
    contract::Criterion,
    facts::Check,
    gates::Code,
    ids::TaskId,
    stage::Stage,
    words,
};

use super::{
    named_gates::{GateHeading, RequiredFiles},
    reading::Reading,
};
use crate::{
    data::{Session, Submission, part},
    files::FileLinks,
    log::{CheckLog, LiveLog},
    ui::{Button, Disclosure, Empty, Item, Panel, Refusal, Sentence, Tag, VerdictMark, fresh},
};

#[component]
pub fn Criteria(task: Signal<Task>) -> impl IntoView {
    let source = part(task, |task| source_of(&task.checks));
    let source = move || source.get().map(|(tone, words)| view! { <Tag tone>{words}</Tag> });
    let untracked =
        part(task, |task| task.checks.iter().map(|check| &check.untracked).find(|it| !it.is_empty()).cloned());
    let contract = part(task, |task| task.contract.clone());
    let rows = move || {
        let contract = contract.get();
        let section = |gate: Option<&str>| {
            let own = contract.criteria.iter().filter(|criterion| criterion.gate.as_deref() == gate).cloned();
            let rows = own.map(|it| if it.command.is_some() { runnable(task, it) } else { manual(task, it) });
            let required = contract.evidence.iter().filter(|evidence| evidence.gate.as_deref() == gate);
            view! {
                {gate.map(|name| view! { <GateHeading task name=name.to_owned() /> })}
                {rows.collect_view()}
                {required.map(|it| view! { <RequiredFiles task glob=it.glob.clone() /> }).collect_view()}
            }
        };
        fresh([None].into_iter().chain(contract.gates().into_iter().map(Some)).map(section).collect_view().into_any())
    };
    let is_compared = part(task, |task| task.checks.iter().any(|check| check.judgement.shown_on_base.is_some()));
    let legend =
        move || is_compared.get().then(|| view! { <span class="text-soft">"on the base → on this revision"</span> });

    view! {
        <Panel title="Criteria" beside=move || source end=move || legend>
            {rows}
            {move || untracked.get().map(untracked_note)}
            <Show when=move || contract.read().criteria.is_empty()>
                <Empty>"The spec has no criteria yet."</Empty>
            </Show>
        </Panel>
    }
    .into_any()
}

fn untracked_note(files: Vec<String>) -> impl IntoView {
    let files = words::shorten(&files.join(", "), 300);
    view! {
        <Item class="text-soft">
            <Tag tone=Tone::Wait>"Untracked files"</Tag>
            {format!(" These were in the checkout, and are not in the revision: {files}")}
        </Item>
    }
}

/// The weakest evidence among the checks, since that is what the proof as a whole is worth.
fn source_of(checks: &[Check]) -> Option<(Tone, String)> {
    let weakest = checks.iter().min_by_key(|check| check.level)?;
    let name = &weakest.added.by.name;
    Some(match weakest.level {
        EvidenceLevel::Reproduced | EvidenceLevel::ReadBack => {
            (Tone::Pass, format!("Reproduced by {name} in a clean checkout"))
        }
        EvidenceLevel::SelfRun | EvidenceLevel::Attached => (Tone::Idle, format!("Self-run by {name}")),
    })
}

fn runnable(task: Signal<Task>, criterion: Criterion) -> AnyView {
    let (id, number) = (task.read_untracked().id.clone(), criterion.number);
    let check = part(task, move |task| task.checks.iter().find(|check| check.criterion == number).cloned());
    let open = RwSignal::new(false);
    let row = move || view! { <CheckRow task=id.clone() criterion=criterion.clone() check=check.get() open /> };
    let running = part(task, move |task| {
        let merged = task.combination.as_ref().and_then(|combination| combination.merge.revision());
        task.running.iter().rfind(|check| check.criterion == number && Some(&check.head) != merged).cloned()
    });
    let live = move || {
        running.get().map(|check| fresh(view! { <LiveLog task=task.read_untracked().id.clone() check /> }.into_any()))
    };
    view! { <div data-evidence-for=format!("criterion {number}")>{row} {notes(task, number)} {live}</div> }.into_any()
}

/// Whether an admin waived the criterion, and the files that were attached to it.
fn notes(task: Signal<Task>, number: u32) -> AnyView {
    let waiver = part(task, move |task| {
        let mut in_force = task.waivers.iter().filter(|waiver| task.waivers_in_force.contains(&waiver.id));
        in_force.find(|waiver| waiver.is_for_criterion(number)).map(|waiver| waiver.added.by.name.to_string())
    });
    view! {
        <div class="flex flex-wrap gap-x-3 gap-y-1 pb-2 pl-[38px] pr-3.5 empty:hidden">
            {move || waiver.get().map(|name| view! { <Tag tone=Tone::Wait>{format!("Waived by {name}")}</Tag> })}
            <FileLinks task which=move |file| file.criterion == Some(number) />
        </div>
    }
    .into_any()
}

#[component]
pub fn CheckRow(task: TaskId, criterion: Criterion, check: Option<Check>, open: RwSignal<bool>) -> impl IntoView {
    let judgement = check.as_ref().map(|check| check.judgement.clone());
    let verdict = judgement.as_ref().map(|judgement| judgement.verdict);
    let why = judgement.clone().filter(|judgement| judgement.verdict != Verdict::Pass).map(|judgement| {
        let class = if judgement.verdict == Verdict::Fail { "text-fail" } else { "text-wait" };
        view! {
            <p class=class>
                <Sentence text=judgement.reason />
            </p>
        }
    });
    let number = criterion.number;
    let result = judgement.map(|judgement| {
        view! {
            <p class="ml-auto max-w-64 text-right">
                {judgement
                    .shown_on_base
                    .map(|base| {
                        view! {
                            <span class="text-soft" title="On the base">
                                {format!("{base} → ")}
                            </span>
                        }
                    })} <b class="font-semibold">{judgement.shown}</b>
            </p>
            <Disclosure open label=format!("Log of criterion {number}")>
                "log"
            </Disclosure>
        }
    });
    let expectation = if criterion.expectation.is_empty() { "passes" } else { &criterion.expectation };
    let folder = criterion.folder.as_ref().map(|folder| format!(" (in {folder})")).unwrap_or_default();
    let expectation = format!(" → {expectation}{folder}{}", if criterion.inherited { " · inherited" } else { "" });

    view! {
        <Item class="flex flex-wrap items-start gap-x-3 gap-y-1">
            <VerdictMark verdict />
            {label(&criterion)}
            <div class="min-w-0 flex-1 basis-64">
                <code class="whitespace-pre-wrap">{criterion.command}</code>
                <span class="text-soft">{expectation}</span>
                {why}
            </div>
            {result}
        </Item>
        {move || check.clone().filter(|_| open.get()).map(|check| view! { <CheckLog task=task.clone() check /> })}
    }
    .into_any()
}

fn manual(task: Signal<Task>, criterion: Criterion) -> AnyView {
    let (number, submission, can_sign) = (criterion.number, Submission::new(), Session::get().can(Action::Review));
    let signer = part(task, move |task| {
        task.signatures.iter().find(|signature| signature.criterion == number).map(|each| each.added.by.name.clone())
    });
    let is_due = part(task, |task| task.stage == Stage::Review);
    let is_last = part(task, |task| {
        task.gate.lacks_only(&[Code::ManualChecks]) && task.gate.unmet().all(|it| it.lacks.len() == 1)
    });
    let reading = Reading::of(task);
    let cannot_sign = Signal::derive(move || submission.busy.get() || reading.change().is_some());
    let sign = move |_| {
        let Task { id, seen: Some(seen), .. } = task.get_untracked() else { return };
        let Some(revision) = seen.revision else { return };
        let signature = NewSignature { criterion: number, spec_version: seen.spec_version, revision };
        submission.send(SignCheck, id, signature, drop);
    };
    let state = move || match signer.get() {
        Some(name) => view! { <span class="text-soft">{format!("Signed by {name}")}</span> }.into_any(),
        None if can_sign && is_due.get() => view! {
            <Button
                attr:aria-label=format!("Sign criterion {number}")
                attr:data-decides=true
                disabled=cannot_sign
                on:click=sign
            >
                {move || if is_last.get() { "Sign, and finish the task" } else { "Sign" }}
            </Button>
        }
        .into_any(),
        None => view! { <span class="text-soft">"A reviewer signs this"</span> }.into_any(),
    };
    let verdict = move || Some(if signer.read().is_some() { Verdict::Pass } else { Verdict::Manual });

    view! {
        <Item class="flex flex-wrap items-center gap-x-3 gap-y-1" attr:data-evidence-for=format!("criterion {number}")>
            {move || view! { <VerdictMark verdict=verdict() /> }}
            {label(&criterion)}
            <p class="min-w-0 flex-1 basis-64">
                <Sentence text=criterion.text />
            </p>
            <div class="ml-auto">{state}</div>
            <Refusal problem=submission.problem />
        </Item>
        {notes(task, number)}
    }
    .into_any()
}

fn label(criterion: &Criterion) -> AnyView {
    let classes: Vec<String> = criterion.classes.iter().map(ToString::to_string).collect();
    let words = match &criterion.command {
        None => "manual".to_owned(),
        Some(_) if criterion.inferred && !classes.is_empty() => format!("{} (inferred)", classes.join(", ")),
        Some(_) => classes.join(", "),
    };
    view! { <span class="shrink-0 text-soft sm:w-26">{format!("{}. {words}", criterion.number)}</span> }.into_any()
}

/// A run on uncommitted changes is shown, and counts for no gate.
#[component]
pub fn DraftRun(task: Signal<Task>) -> impl IntoView {
    let checks = part(task, |task| task.draft_checks.clone());
    move || {
        let files = checks.read().last()?.uncommitted.clone();
        let Task { id, contract, .. } = task.get_untracked();
        let row = |check: Check| {
            let criterion = contract.criterion(check.criterion)?.clone();
            Some(view! { <CheckRow task=id.clone() criterion check=Some(check) open=RwSignal::new(false) /> })
        };
        let rows = checks.get().into_iter().map(row).collect_view();
        Some(view! {
            <Panel title="Draft run" beside=|| view! { <Tag tone=Tone::Wait>"Counts for no gate"</Tag> }>
                <Item class="text-soft">{format!("It ran with uncommitted changes to {}.", words::list(files))}</Item>
                {rows}
            </Panel>
        })
    }
}
