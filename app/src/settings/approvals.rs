//! Which gates need approvals, how many, and from whom.

use leptos::prelude::*;
use proofboard_domain::{
    accounts::{Action, Role},
    ids::AccountName,
    policy::{ApprovalRule, Policy},
    stage::Stage,
};

use crate::{
    data::{Session, part},
    ui::{Button, Chip, Item, LinkButton, Panel, Select},
};

#[component]
pub fn ApprovalRules(policy: RwSignal<Policy>) -> impl IntoView {
    let people = part(Session::get().members(), |all| {
        all.iter().filter(|it| Action::Review.roles().contains(&it.role)).map(|it| it.name.clone()).collect()
    });
    let add = move |_| {
        policy.write().approvals.push(ApprovalRule {
            to: Stage::Build,
            count: 1,
            people: Vec::new(),
            role: None,
            named_gate: None,
        })
    };

    view! {
        <Panel
            title="Approvals"
            beside=|| view! { <span class="text-soft">"Every rule must be met"</span> }
            end=move || view! { <Button on:click=add>"Add a rule"</Button> }
        >
            <For
                each=move || 0..policy.read().approvals.len()
                key=|index| *index
                children=move |index| row(policy, index, people)
            />
        </Panel>
    }
    .into_any()
}

fn row(policy: RwSignal<Policy>, index: usize, people: Signal<Vec<AccountName>>) -> AnyView {
    let first = policy.read_untracked().approvals[index].clone();
    let rule = part(policy.into(), move |policy: &Policy| policy.approvals.get(index).unwrap_or(&first).clone());
    let edit = move |change: &dyn Fn(&mut ApprovalRule)| policy.write().approvals.get_mut(index).map_or((), change);
    let gates =
        Stage::ALL.windows(2).map(|pair| (pair[1].slug(), format!("{} → {}", pair[0], pair[1]))).collect::<Vec<_>>();
    let counts = (1..=rule.read_untracked().count.max(5))
        .map(|count| (count.to_string(), count.to_string()))
        .collect::<Vec<_>>();
    let others = Signal::derive(move || {
        let (rule, people) = (rule.read(), people.read());
        let roles = [Role::Admin, Role::Reviewer]
            .into_iter()
            .filter(|_| rule.role.is_none())
            .map(|role| (format!("role:{role}"), format!("Any {role}")));
        let names =
            people.iter().filter(|name| !rule.people.contains(name)).map(|name| (name.to_string(), name.to_string()));
        let prompt = if rule.is_open_to_all() { "Anyone who may review" } else { "Add…" };
        [(String::new(), prompt.to_owned())].into_iter().chain(roles).chain(names).collect::<Vec<_>>()
    });
    let admit = move |chosen: String| {
        edit(&|rule| match chosen.strip_prefix("role:") {
            Some(role) => rule.role = role.parse().ok(),
            None => rule.people.extend(chosen.parse().ok()),
        });
    };
    let chip = move |caption: String, name: Option<AccountName>| {
        let remove = move |_| {
            edit(&|rule| match &name {
                Some(name) => rule.people.retain(|other| other != name),
                None => rule.role = None,
            });
        };
        view! {
            <span class="mb-1">
                <Chip caption on:click=remove />
            </span>
        }
    };
    let chips = move || {
        let ApprovalRule { people, role, .. } = rule.get();
        let people = people.into_iter().map(|name| chip(name.to_string(), Some(name)));
        people.chain(role.map(|role| chip(format!("any {role}"), None))).collect_view()
    };

    view! {
        <Item class="flex flex-wrap items-end gap-3" attr:role="group" attr:aria-label=format!("Rule {}", index + 1)>
            <Select
                label="Gate"
                options=gates
                chosen=part(rule, |rule| rule.to.slug())
                on_choose=move |to: String| edit(&|rule| rule.to = to.parse().unwrap_or(Stage::Done))
            />
            <Select
                label="Needs"
                options=counts
                chosen=part(rule, |rule| rule.count.to_string())
                on_choose=move |count: String| edit(&|rule| rule.count = count.parse().unwrap_or(1))
            />
            <Select label="From" options=others chosen=String::new() on_choose=admit />
            <div class="flex flex-1 flex-wrap gap-1">{chips}</div>
            <label class="grid gap-1 font-medium">
                "Only tasks with the named gate"
                <input
                    class="w-48 rounded-md border bg-panel px-2.5 py-[5px] font-normal"
                    placeholder="All tasks"
                    value=rule.get_untracked().named_gate
                    prop:value=move || rule.get().named_gate.unwrap_or_default()
                    on:input:target=move |event| edit(
                        &|rule| rule.named_gate = Some(event.target().value()).filter(|name| !name.is_empty()),
                    )
                />
            </label>
            <span class="pb-1.5">
                <LinkButton on:click=move |_| drop(policy.write().approvals.remove(index))>"Remove"</LinkButton>
            </span>
        </Item>
    }
    .into_any()
}
