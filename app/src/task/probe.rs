//! What a probe found: its holes, each with the criterion that would close it, and how each attempt went.

use leptos::prelude::*;
use proofboard_api::tasks::Task;
use proofboard_domain::{
    checks::Verdict,
    facts::{Probe, ProbeState},
    probes::{Trial, Weakness},
    words,
};

use crate::{
    data::part,
    ui::{Age, Button, Disclosure, Icon, Item, Panel, Sentence, Shape, Tag},
};

/// On the task's page, the probe of the criteria as they are.
#[component]
pub fn ProbePanel(task: Signal<Task>) -> impl IntoView {
    let probe = part(task, |task| Probe::deciding(&task.probes, &task.contract).cloned());
    move || {
        let probe = probe.get()?;
        let state = probe.findings.state();
        Some(view! {
            <Panel title="Probe" beside=move || view! { <ProbeTag state /> }>
                <ProbeFindings probe add=None />
            </Panel>
        })
    }
}

#[component]
pub fn ProbeTag(state: ProbeState) -> impl IntoView {
    view! { <Tag tone=state.tone()>{state.to_string()}</Tag> }
}

#[component]
pub fn ProbeFindings(
    probe: Probe,
    /// Puts a criterion into the spec.
    add: Option<Callback<String>>,
) -> impl IntoView {
    let Probe { findings, trials, revision, spec_version, level, added, .. } = probe;
    let (open, trials_caption) = (RwSignal::new(false), words::count(trials.len(), "trial"));
    let inconclusive = findings.inconclusive.map(|text| {
        view! {
            <Item class="bg-wait-tint">
                <Sentence text />
            </Item>
        }
    });
    view! {
        {inconclusive}
        {findings.holes.into_iter().map(|hole| weakness(hole, true, add)).collect_view()}
        {findings.warnings.into_iter().map(|warning| weakness(warning, false, add)).collect_view()}
        <Item class="flex flex-wrap items-center justify-between gap-x-3 text-soft">
            <p>
                {format!("v{spec_version} on {}, {level} by {}, ", revision.short(), added.by.name)}
                <Age of=added.at ago=true />
            </p>
            <Disclosure open>{trials_caption}</Disclosure>
        </Item>
        {move || open.get().then(|| trials.iter().cloned().map(trial).collect_view())}
    }
    .into_any()
}

fn weakness(Weakness { code, reason, fix }: Weakness, is_hole: bool, add: Option<Callback<String>>) -> AnyView {
    let (shape, class, word) =
        if is_hole { (Shape::Cross, "text-fail", "hole") } else { (Shape::Warning, "text-wait", "warning") };
    let fix = fix.map(|criterion| {
        let shown = criterion.clone();
        let button = add.map(|add| view! { <Button on:click=move |_| add.run(criterion.clone())>"Add it"</Button> });
        view! {
            <div class="flex items-start gap-2 pt-1">
                <code class="min-w-0 flex-1 whitespace-pre-wrap rounded-md bg-pass-tint px-2 py-[5px]">{shown}</code>
                {button}
            </div>
        }
    });
    let label = code.clone();
    view! {
        <Item class="flex items-start gap-2" attr:role="group" attr:aria-label=label>
            <span role="img" aria-label=word class="flex h-[19px] items-center">
                <Icon shape class />
            </span>
            <div class="min-w-0 flex-1">
                <p>
                    <Sentence text=reason />
                    <code class="whitespace-nowrap pl-2 text-soft">{code}</code>
                </p>
                {fix}
            </div>
        </Item>
    }
    .into_any()
}

fn trial(Trial { attempt, change, verdicts }: Trial) -> AnyView {
    let with = |(verdict, word): (Verdict, &str)| {
        let numbers = words::list(verdicts.iter().filter(|it| it.verdict == verdict).map(|it| it.criterion));
        (!numbers.is_empty()).then(|| format!("{word}: {numbers}"))
    };
    let kinds = [(Verdict::Pass, "pass"), (Verdict::Fail, "fail"), (Verdict::Unknown, "unknown")];
    let outcome = kinds.into_iter().filter_map(with).collect::<Vec<_>>().join(" · ");
    view! {
        <Item class="bg-page">
            <p class="flex flex-wrap justify-between gap-x-3">
                <b class="font-medium">{attempt.title()}</b>
                <span class="text-soft">{outcome}</span>
            </p>
            <p class="text-soft first-letter:uppercase">
                <Sentence text=change />
            </p>
        </Item>
    }
    .into_any()
}
