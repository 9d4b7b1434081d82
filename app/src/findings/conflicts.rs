//! A claim with evidence on both sides, side by side, and a person's word on it.

use leptos::prelude::*;
use proofboard_api::{
    findings::{NewSettlement, SettleConflict},
    tasks::Task,
};
use proofboard_domain::{
    accounts::Action,
    cards::Tone,
    findings::{Claim, Stance},
    ids::TaskId,
};

use super::{evidence, follow};
use crate::{
    data::{Session, Submission, part},
    ui::{Item, Panel, ReasonButton, Remark, Tag},
};

#[component]
pub fn Conflicts(task: Signal<Task>) -> impl IntoView {
    let (conflicts, open) =
        (part(task, |task| task.conflicts.clone()), part(task, |task| task.findings.open_conflicts));
    let count = move || {
        view! {
            <Tag tone=Tone::Person>
                {move || match (open.get(), conflicts.read().len()) {
                    (open, shown) if open > shown => format!("The first {shown} of {open} open"),
                    (open, _) => format!("{open} open"),
                }}
            </Tag>
        }
    };
    view! {
        <Show when=move || !conflicts.read().is_empty()>
            <Panel title="Conflicts between findings" beside=count>
                <For
                    each=move || conflicts.get()
                    key=|claim| claim.key.clone()
                    children=move |claim| conflict(&task.read_untracked().id, follow(claim, conflicts))
                />
            </Panel>
        </Show>
    }
    .into_any()
}

fn conflict(id: &TaskId, claim: Signal<Claim>) -> AnyView {
    let side = |stance: Stance, title: &'static str| {
        let (button, id) = (settle_button(id, claim, stance), id.clone());
        let findings = move || {
            let claim = claim.read();
            claim.findings.iter().filter(|it| it.stance == stance).map(|it| evidence::finding(&id, it)).collect_view()
        };
        view! {
            <div role="group" aria-label=title class="flex min-w-0 flex-col gap-2 rounded-md border p-2.5">
                <h3 class="text-xs text-soft">{title}</h3>
                {findings}
                <div class="mt-auto">{button}</div>
            </div>
        }
    };
    let overturned = move || {
        let it = claim.read().overturned.clone()?;
        let did = format!("settled it as {} before the latest evidence came", it.stance.status());
        Some(view! { <Remark stamp=it.added did text=it.reason /> })
    };
    let sides = [side(Stance::Supports, "For"), side(Stance::Refutes, "Against")];
    view! {
        <Item class="grid grid-cols-1 gap-2">
            <p class="whitespace-pre-wrap font-medium">{move || claim.read().claim.clone()}</p>
            {overturned}
            <div class="grid grid-cols-1 gap-2 sm:grid-cols-2">{sides.into_iter().collect_view()}</div>
        </Item>
    }
    .into_any()
}

/// The decision names the findings that were on the page when the dialog opened, since it hides any that come later.
pub fn settle_button(id: &TaskId, claim: Signal<Claim>, stance: Stance) -> Option<AnyView> {
    let latest = move || claim.read_untracked().latest();
    let (id, seen) = (id.clone(), StoredValue::new(latest().filter(|_| Session::get().can(Action::Decide))?));
    let (label, title) = match stance {
        Stance::Supports => ("The claim is true", "Why is the claim true?"),
        Stance::Refutes => ("The claim is false", "Why is the claim false?"),
    };
    let send = move |submission: Submission, reason| {
        submission.send(SettleConflict, id.clone(), NewSettlement { seen: seen.get_value(), stance, reason }, drop)
    };
    let above = move || {
        seen.update_value(|seen| *seen = latest().unwrap_or(*seen));
        view! { <p class="whitespace-pre-wrap">{claim.read_untracked().claim.clone()}</p> }
    };
    Some(view! { <ReasonButton label decides=true title confirm="Settle it" send above /> }.into_any())
}
