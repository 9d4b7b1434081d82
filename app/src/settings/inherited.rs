//! The criteria, set-up commands, protected paths, budget and standing rules that every task of the project has.

use leptos::prelude::*;
use proofboard_api::specs::SpecSettings;
use proofboard_domain::{budgets::Budget, lint::Inheritance, spec::read_budget};

use crate::{
    data::part,
    ui::{Field, Item, Panel, Sentence, TextArea},
};

#[component]
pub fn Inherited(settings: RwSignal<SpecSettings>) -> impl IntoView {
    let fault = part(settings.into(), |settings: &SpecSettings| settings.lint.inherited.fault());
    let lines = move |label: &'static str, placeholder, field: fn(&mut Inheritance) -> &mut Vec<String>| {
        let saved =
            part(settings.into(), move |settings: &SpecSettings| field(&mut settings.lint.inherited.clone()).clone());
        let text = RwSignal::new(saved.read_untracked().join("\n"));
        let typed = move || {
            text.read().lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect::<Vec<_>>()
        };
        Effect::watch(typed, move |typed, _, _| *field(&mut settings.write().lint.inherited) = typed.clone(), false);
        Effect::watch(
            move || saved.get(),
            move |saved, _, _| (*saved != untrack(typed)).then(|| text.set(saved.join("\n"))),
            true,
        );
        view! {
            <Item class="grid grid-cols-1 gap-1">
                <p class="font-medium">{label}</p>
                <TextArea label placeholder text class="code w-full rounded-md border bg-panel px-2.5 py-[5px]" />
            </Item>
        }
    };

    let (saved, budget) =
        (part(settings.into(), |it: &SpecSettings| it.lint.inherited.budget.clone()), RwSignal::new(String::new()));
    budget.set(saved.get_untracked());
    Effect::watch(
        move || budget.get(),
        move |typed, _, _| settings.write().lint.inherited.budget = typed.clone(),
        false,
    );
    Effect::watch(
        move || saved.get(),
        move |saved, _, _| (*saved != *budget.read_untracked()).then(|| budget.set(saved.clone())),
        true,
    );
    let in_effect = move || format!("Where a spec says nothing: {}.", read_budget(&budget.read()).or_usual());

    view! {
        <Panel
            title="Every task inherits"
            end=|| view! { <span class="text-soft">"One to a line. A task keeps what it had at its handoff"</span> }
        >
            {lines(
                "Criteria",
                "regression `npm test` → 0 failures, no fewer than base",
                |inherited| &mut inherited.criteria,
            )}
            {move || {
                fault
                    .get()
                    .map(|text| {
                        view! {
                            <Item class="bg-wait-tint">
                                <Sentence text />
                            </Item>
                        }
                    })
            }}
            {lines("Set-up commands", "npm ci", |inherited| &mut inherited.setup)}
            {lines("Protected paths, a change to which is flagged", ".github/", |inherited| &mut inherited.protected)}
            <Item class="grid grid-cols-1 gap-1">
                <Field label="Budget" placeholder=Budget::EXAMPLE optional=true text=budget />
                <p class="text-soft">{in_effect}</p>
            </Item>
        </Panel>
        <Panel
            title="Every brief lists"
            end=|| view! { <span class="text-soft">"One to a line. A change reaches every task at once"</span> }
        >
            {lines(
                "Standing rules",
                "Never run a migration against a shared database.",
                |inherited| &mut inherited.rules,
            )}
        </Panel>
    }
    .into_any()
}
