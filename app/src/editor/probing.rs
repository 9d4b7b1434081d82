//! Asking a runner to try to cheat on the spec, and what it found.

use leptos::prelude::*;
use proofboard_api::tasks::Task;
use proofboard_domain::{
    accounts::Action,
    cards::Tone,
    facts::Probe,
    jobs::Job,
    lint::{self, Report},
};

use super::{draft::Draft, saving::Saving, source::Source};
use crate::{
    data::{Session, part},
    task::{JobState, ProbeFindings, ProbeTag},
    ui::{Button, Item, Panel, Sentence, Tag, fresh},
};

#[component]
pub fn Probing(
    draft: Draft,
    saving: Saving,
    source: Source,
    report: Memo<Report>,
    readonly: Signal<bool>,
) -> impl IntoView {
    // An edit leaves the last probe on show, since its other holes may still be open.
    let shown = part(report.into(), move |report: &Report| {
        let probes = &draft.task?.read().probes;
        let own = Probe::deciding(probes, &report.contract).map(|probe| (probe.clone(), true));
        own.or_else(|| Some((probes.last()?.clone(), false)))
    });
    let is_asked = |task: &Task| task.job.as_ref().is_some_and(|open| matches!(open.job, Job::Probe { .. }));
    let asked = Memo::new(move |_| draft.task.is_some_and(|task| is_asked(&task.read())));
    let add = Callback::new(move |criterion: String| {
        source.apply(lint::adding_criterion(&draft.text.get_untracked(), &criterion));
    });
    let has_commands = part(report.into(), |report: &Report| report.contract.runnable().next().is_some());
    let cannot_ask = Signal::derive(move || saving.submission.busy.get() || !has_commands.get());
    let may_ask = Session::get().can(Action::Decide);
    let button = move || {
        (may_ask && !readonly.get()).then(|| {
            view! {
                <Button disabled=cannot_ask on:click=move |_| saving.probe()>
                    "Probe on a runner"
                </Button>
            }
        })
    };
    let state = move || match shown.get()? {
        (probe, true) => Some(view! { <ProbeTag state=probe.findings.state() /> }.into_any()),
        (_, false) => Some(view! { <Tag tone=Tone::Wait>"of other criteria"</Tag> }.into_any()),
    };
    let probe = part(shown, |shown| shown.as_ref().map(|(probe, _)| probe.clone()));
    let findings = move || match probe.get() {
        Some(probe) => fresh(view! { <ProbeFindings probe add=(!readonly.get()).then_some(add) /> }.into_any()),
        None if readonly.get() => view! { <Item class="text-soft">"These criteria were not probed."</Item> }.into_any(),
        None => {
            let what = draft.id.get().map_or("--spec goal.md".to_owned(), |id| id.to_string());
            let text = format!(
                "A probe deletes, skips and guts the tests in a throwaway checkout, to see whether these criteria \
                 would notice. With no runner, run `proofboard probe {what}` in the repository."
            );
            view! {
                <Item class="text-soft">
                    <Sentence text />
                </Item>
            }
            .into_any()
        }
    };

    view! {
        <Panel title="Probe" beside=move || state end=move || button>
            {move || draft.task.filter(|_| asked.get()).map(|task| view! { <JobState task /> })}
            {findings}
        </Panel>
    }
    .into_any()
}

/// Whether the project would refuse to hand this text off for want of a clean probe.
pub fn lacks_probe(draft: Draft, report: &Report) -> bool {
    draft.task.is_some_and(|task| {
        let Task { project, probes, handoff, contract, .. } = &*task.read();
        let probe = Probe::deciding(probes, &report.contract).filter(|probe| probe.level >= project.policy.evidence);
        let binds = handoff.is_some() && *contract == report.contract;
        project.policy.needs_probe && !binds && probe.is_none_or(|probe| !probe.findings.is_clean())
    })
}
