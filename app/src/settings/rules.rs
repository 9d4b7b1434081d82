//! How strict the linter is in this project, and which stack its fixes are written for.

use leptos::prelude::*;
use proofboard_api::specs::SpecSettings;
use proofboard_domain::lint::{Enforcement, RULES, Rule, Stack};
use strum::VariantArray;

use crate::{
    data::part,
    ui::{Item, Panel, Select, Tag},
};

#[component]
pub fn Rules(settings: RwSignal<SpecSettings>) -> impl IntoView {
    let stacks = Stack::VARIANTS.iter().map(|stack| (stack.to_string(), format!("{stack}: {}", stack.test_command())));
    let stacks: Vec<_> = [(String::new(), "Work it out from each spec".to_owned())].into_iter().chain(stacks).collect();
    let stack =
        part(settings.into(), |it: &SpecSettings| it.lint.stack.map(|stack| stack.to_string()).unwrap_or_default());
    let choose = move |chosen: String| settings.write().lint.stack = chosen.parse().ok();

    view! {
        <Panel title="Lint rules" end=|| view! { <span class="text-soft">"An error holds back the handoff"</span> }>
            <Item class="flex">
                <Select label="Stack that fixes are written for" options=stacks chosen=stack on_choose=choose />
            </Item>
            {RULES.iter().map(|rule| row(rule, settings)).collect_view()}
        </Panel>
    }
    .into_any()
}

fn row(rule: &'static Rule, settings: RwSignal<SpecSettings>) -> AnyView {
    let usual = rule.severity.to_string();
    let control = if rule.is_adjustable() {
        let options =
            [Enforcement::Error, Enforcement::Warning, Enforcement::Off].map(|it| (it.to_string(), it.to_string()));
        let chosen = part(settings.into(), |it: &SpecSettings| {
            it.lint.severity(rule).map_or("off".to_owned(), |it| it.to_string())
        });
        let choose = move |chosen: String| {
            let severities = &mut settings.write().lint.severities;
            match chosen.parse().ok().filter(|_| chosen != usual) {
                Some(enforcement) => severities.insert(rule.code.to_owned(), enforcement),
                None => severities.remove(rule.code),
            };
        };
        let label = format!("Severity of {}", rule.code);
        view! { <Select label hide_label=true options=options.to_vec() chosen on_choose=choose /> }.into_any()
    } else {
        view! { <Tag>{format!("always an {usual}")}</Tag> }.into_any()
    };
    view! {
        <Item class="flex min-h-[49px] items-center gap-3">
            <p class="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3">
                <span class="font-medium">{rule.title}</span>
                <code class="text-soft">{rule.code}</code>
            </p>
            {control}
        </Item>
    }
    .into_any()
}
