//! What runners do for a task: the job that waits, and the revision combined with the tip.

use leptos::prelude::*;
use proofboard_api::{runners::RunAgain, tasks::Task};
use proofboard_domain::{
    accounts::Action,
    cards::Tone,
    checks::{EvidenceLevel, Verdict},
    facts::{Check, Combination, Merge},
    gates::Code,
    jobs::OpenJob,
    stage::Stage,
    words,
};

use super::criteria::CheckRow;
use crate::{
    data::{Session, Submission, part},
    log::LiveLog,
    ui::{Age, Button, Item, Panel, Refusal, Sentence, Tag, fresh},
};

/// A runner that polls is seen at least once a minute, unless it is busy.
const SILENCE_MS: i64 = 5 * 60_000;

/// It is there only where a runner is at work, is waited for, or found something that may be worth a second run.
#[component]
pub fn RunnerPanel(task: Signal<Task>) -> impl IntoView {
    let is_awaited = part(task, |task| {
        let is_needed = task.project.policy.evidence == EvidenceLevel::Reproduced || task.gate.lacks_only(&[Code::Tip]);
        task.job.is_some() && (is_needed || task.runner_seen_at.is_some())
    });
    let may_repeat = part(task, |task| {
        let is_bad =
            |check: &Check| check.level == EvidenceLevel::Reproduced && check.judgement.verdict != Verdict::Pass;
        let combined = task.combination.iter().flat_map(|combination| &combination.checks);
        (Stage::Verify..=Stage::Review).contains(&task.stage)
            && task.job.is_none()
            && task.hold.is_none()
            && task.checks.iter().chain(combined).any(is_bad)
    });
    let (submission, may_work) = (Submission::new(), Session::get().can(Action::Work));
    let repeat = move |_| submission.send(RunAgain, task.read_untracked().id.clone(), (), drop);

    view! {
        <Show when=move || is_awaited.get()>
            <Panel title="Runner">
                <JobState task />
            </Panel>
        </Show>
        <Show when=move || may_work && may_repeat.get()>
            <Panel
                title="Runner"
                end=move || {
                    view! {
                        <Button disabled=submission.busy on:click=repeat>
                            "Run it again"
                        </Button>
                    }
                }
            >
                <Item class="text-soft">
                    "If the fault was not the revision's, ask for another run. A failure that then passes is flagged as flaky."
                </Item>
                <Refusal problem=submission.problem />
            </Panel>
        </Show>
    }
    .into_any()
}

#[component]
pub fn JobState(task: Signal<Task>) -> impl IntoView {
    let (session, job) = (Session::get(), part(task, |task| task.job.clone()));
    let (seen, project) = (part(task, |task| task.runner_seen_at), task.read_untracked().id.project.clone());
    move || {
        let OpenJob { job, lease, trouble } = job.get()?;
        let lease = lease.filter(|_| trouble.is_none());
        let is_silent = lease.is_none() && seen.get().is_none_or(|seen| session.now().0 - seen.0 > SILENCE_MS);
        let words = lease.map_or(format!("Waiting for a runner to {}.", job.purpose()), |lease| {
            format!("{} has begun to {}.", lease.runner.name, job.purpose())
        });
        let silence = is_silent.then(|| {
            let start = format!("Start one with `proofboard runner --project {project} --repo URL`.");
            let since = seen.get().map(|of| {
                view! {
                    " since "
                    <Age of ago=true />
                }
            });
            view! { <p class="text-soft">"No runner has asked for work" {since} ". " <Sentence text=start /></p> }
        });
        Some(view! {
            <Item attr:role="status">
                <p>{words}</p>
                {trouble
                    .map(|text| {
                        view! {
                            <p class="text-fail">
                                <Sentence text />
                            </p>
                        }
                    })}
                {silence}
            </Item>
        })
    }
}

#[component]
pub fn Combined(task: Signal<Task>) -> impl IntoView {
    let combination = part(task, |task| task.combination.clone().map(|it| Combination { checks: Vec::new(), ..it }));
    move || combination.get().map(|combination| fresh(untrack(|| panel(task, combination))))
}

fn panel(task: Signal<Task>, combination: Combination) -> AnyView {
    let had_landed = combination.had_landed();
    let Combination { head, tip, merge, added, .. } = combination;
    let Task { id, project, contract, .. } = task.get_untracked();
    let (title, target) =
        (format!("Combined with {}", project.target), format!("{} at {}", project.target, tip.short()));
    let (tag, words) = match &merge {
        Merge::Clean { .. } if had_landed => {
            (Some((Tone::Idle, "already there")), format!("{} found this change in {target}", added.by.name))
        }
        Merge::Clean { .. } => (None, format!("{} merged {} with {target}", added.by.name, head.short())),
        Merge::Superseded => (
            Some((Tone::Idle, "rewritten since")),
            format!("{} found this change in the past of {target}", added.by.name),
        ),
        Merge::Conflict { files } => (
            Some((Tone::Fail, "conflict")),
            format!("{} found that it conflicts with {target} in {}", added.by.name, words::list(files)),
        ),
    };
    let link = merge.revision().map(|_| {
        view! {
            <a href=format!("/t/{id}/diff?combined=true") class="py-0.5 text-accent underline">
                "The effective diff"
            </a>
        }
    });
    let merged = merge.revision().cloned();
    let rows = contract.runnable().filter(|_| merged.is_some()).cloned().map(|criterion| {
        let (id, number, open, merged) = (id.clone(), criterion.number, RwSignal::new(false), merged.clone());
        let check =
            part(task, move |task| task.combination.as_ref()?.checks.iter().find(|it| it.criterion == number).cloned());
        let running = part(task, move |task| {
            task.running.iter().rfind(|it| it.criterion == number && Some(&it.head) == merged.as_ref()).cloned()
        });
        let live = move || {
            running
                .get()
                .map(|check| fresh(view! { <LiveLog task=task.read_untracked().id.clone() check /> }.into_any()))
        };
        view! {
            {move || view! { <CheckRow task=id.clone() criterion=criterion.clone() check=check.get() open /> }}
            {live}
        }
    });
    let rows = rows.collect_view();

    view! {
        <Panel title beside=move || tag.map(|(tone, word)| view! { <Tag tone>{word}</Tag> }) end=move || link>
            <Item class="text-soft">{format!("{words}, ")} <Age of=added.at ago=true /> "."</Item>
            {rows}
        </Panel>
    }
    .into_any()
}
