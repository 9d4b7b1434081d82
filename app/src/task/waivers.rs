//! Waiving a requirement, and the waivers that a task has had.

use leptos::prelude::*;
use proofboard_api::{
    reviews::{NewWaiver, Waive},
    tasks::Task,
};
use proofboard_domain::{accounts::Action, cards::Tone, facts::Waiver, gates::Requirement};

use crate::{
    data::{Session, Submission, part},
    ui::{Item, Panel, ReasonButton, Remark, Select, Sentence, Tag},
};

/// The waiver names the revision that was delivered when its dialog opened.
#[component]
pub fn WaiveButton(task: Signal<Task>, requirement: Requirement) -> impl IntoView {
    if !requirement.can_be_waived() || !Session::get().can(Action::Administer) {
        return None;
    }
    let Requirement { code, subject, reason: unmet, lacks, .. } = requirement;
    let chosen = RwSignal::new(String::new());
    let shown =
        move || task.with_untracked(|it| (it.spec_version, it.delivery.as_ref().map(|it| it.position.head.clone())));
    let seen = StoredValue::new(shown());
    let send = move |submission: Submission, reason| {
        let ((spec_version, revision), id) = (seen.get_value(), task.read_untracked().id.clone());
        let covers = chosen.read_untracked().parse().ok().map(|one| vec![one]);
        submission.send(
            Waive,
            id,
            NewWaiver { requirement: code, subject: subject.clone(), covers, spec_version, revision, reason },
            drop,
        );
    };
    let above = move || {
        seen.set_value(shown());
        let each = lacks.iter().map(|number| {
            (
                number.to_string(),
                if *number == Requirement::FILES {
                    "Only its files".to_owned()
                } else {
                    format!("Only criterion {number}")
                },
            )
        });
        let options: Vec<_> = [(String::new(), "All that it lacks".to_owned())].into_iter().chain(each).collect();
        let choice = (code.is_about_criteria() && lacks.len() > 1)
            .then(|| view! { <Select label="What to waive" options chosen on_choose=move |one| chosen.set(one) /> });
        view! {
            <p class="rounded-md bg-sunk px-3 py-2">
                <Sentence text=unmet.clone() />
            </p>
            {choice}
            <p class="text-soft">
                "The waiver is for this revision and spec version alone. It stays on the task, its card and its bundle."
            </p>
        }
    };
    let button = view! { <ReasonButton label="Waive" quiet=true title="Waive this requirement" confirm="Grant the waiver" above send /> };
    Some(button.into_any())
}

#[component]
pub fn Waivers(task: Signal<Task>) -> impl IntoView {
    let waivers = part(task, |task| {
        task.waivers.iter().map(|it| (it.clone(), task.waivers_in_force.contains(&it.id))).collect::<Vec<_>>()
    });
    let row = |(waiver, is_in_force): (Waiver, bool)| {
        let scope =
            waiver.revision.as_ref().map_or(format!("spec v{}", waiver.spec_version), |it| it.short().to_owned());
        let did = format!("waived {} on {scope}", waiver.name());
        view! {
            <Item class="flex items-start gap-2">
                <Remark stamp=waiver.added did text=waiver.reason />
                {(!is_in_force).then(|| view! { <Tag tone=Tone::Idle>"lapsed"</Tag> })}
            </Item>
        }
    };
    view! {
        <Show when=move || !waivers.read().is_empty()>
            <Panel title="Waivers">{move || waivers.get().into_iter().map(row).collect_view()}</Panel>
        </Show>
    }
    .into_any()
}
