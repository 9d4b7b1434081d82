//! The agents and the people, and the forms that add them.

use leptos::prelude::*;
use proofboard_api::accounts::{Account, AccountChange, AddAccount, ChangeAccount, NewAccount};
use proofboard_domain::{
    accounts::{Action, Actor, Role},
    ids::{AccountId, AccountName},
};

use super::tokens::Issuer;
use crate::{
    data::{Session, Submission},
    ui::{Avatar, Button, Empty, Field, Form, Item, Panel, Refusal, Select, Tag},
};

#[component]
pub fn Agents(accounts: Memo<Vec<Account>>, issuer: Issuer) -> impl IntoView {
    let (session, changing) = (Session::get(), Submission::new());
    let is_admin = session.can(Action::Administer);
    let agents = Memo::new(move |_| those(accounts, false));
    let owners = Signal::derive(move || {
        let people = those(accounts, true).into_iter().map(|person| person.actor.name.to_string());
        [(String::new(), "No owner".to_owned())].into_iter().chain(people.map(|name| (name.clone(), name))).collect()
    });
    let row = move |Account { actor, owner, .. }| {
        let Actor { id, name, role } = actor.clone();
        let may_issue = is_admin || owner.as_ref().is_some_and(|owner| Some(owner) == session.account().as_ref());
        let owner = owner.map(|owner| owner.name.to_string());
        let set_owner = move |owner: String| change(changing, id, role, owner.parse().ok());
        let owner = match role {
            Role::Agent if is_admin => {
                let (label, chosen) = (format!("Owner of {name}"), owner.unwrap_or_default());
                view! { <Select label hide_label=true options=owners chosen on_choose=set_owner /> }.into_any()
            }
            _ => owner.map(|owner| view! { <span class="text-soft">{format!("owned by {owner}")}</span> }).into_any(),
        };
        let label = format!("New token for {name}");
        let button = view! {
            <Button attr:aria-label=label on:click=move |_| issuer.issue_plain(name.clone())>
                "New token"
            </Button>
        };
        view! {
            <AccountRow actor>
                <Tag>{role.to_string()}</Tag>
                {owner}
                {may_issue.then_some(button)}
            </AccountRow>
        }
    };

    view! {
        <Panel
            title="Agents and runners"
            end=|| view! { <span class="text-soft">"They use tokens, and can never approve"</span> }
        >
            <For
                each=move || agents.get()
                key=|it| (it.actor.id, it.owner.as_ref().map(|owner| owner.id))
                children=row
            />
            <Show when=move || agents.read().is_empty()>
                <Empty>"No agent yet. Each one gets an account of its own, so that its work carries its name."</Empty>
            </Show>
            <Refusal problem=changing.problem />
            {is_admin.then(|| view! { <AddAgent owners issuer /> })}
        </Panel>
    }
    .into_any()
}

#[component]
fn AddAgent(owners: Signal<Vec<(String, String)>>, issuer: Issuer) -> impl IntoView {
    let (name, owner) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let (role, submission) = (RwSignal::new(Role::Agent), Submission::new());
    let add = move || {
        let Some(new_name) = submission.parse(&name.read_untracked()) else { return };
        let role = role.get_untracked();
        let owner = owner.read_untracked().parse().ok().filter(|_| role == Role::Agent);
        submission.send(AddAccount, (), NewAccount { name: new_name, role, owner, password: None }, move |account| {
            name.set(String::new());
            issuer.issue_plain(account.actor.name);
        });
    };

    view! {
        <Item class="bg-page">
            <Form on_submit=add>
                <div class="flex flex-wrap items-end gap-3">
                    <Field label="Agent's name" text=name placeholder="claude-1" />
                    <RoleChoice label="Kind" role people=false />
                    <Show when=move || role.get() == Role::Agent>
                        <Select label="Owner" options=owners chosen=owner on_choose=move |chosen| owner.set(chosen) />
                    </Show>
                    <Button primary=true submit=true disabled=submission.busy>
                        "Add and make its token"
                    </Button>
                </div>
                <Refusal problem=submission.problem />
            </Form>
        </Item>
    }
}

#[component]
pub fn People(accounts: Memo<Vec<Account>>) -> impl IntoView {
    let (is_admin, changing) = (Session::get().can(Action::Administer), Submission::new());
    let row = move |Account { actor, .. }| {
        let Actor { id, name, role } = actor.clone();
        // A refusal puts the choice back to the role that the account still has.
        let chosen = Signal::derive(move || changing.problem.with(|_| role.to_string()));
        let set_role = move |chosen: String| change(changing, id, chosen.parse().unwrap_or(role), None);
        let label = format!("Role of {name}");
        let control = match is_admin {
            true => view! { <Select label hide_label=true options=roles(true) chosen on_choose=set_role /> }.into_any(),
            false => view! { <Tag>{role.to_string()}</Tag> }.into_any(),
        };
        view! {
            <AccountRow actor>
                <span class="text-soft max-sm:hidden">{role.summary()}</span>
                {control}
            </AccountRow>
        }
    };

    view! {
        <Panel title="People">
            <For each=move || those(accounts, true) key=|it| (it.actor.id, it.actor.role as u8) children=row />
            <Refusal problem=changing.problem />
            {is_admin.then(AddPerson)}
        </Panel>
    }
    .into_any()
}

#[component]
fn AddPerson() -> impl IntoView {
    let (name, password) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let (role, submission) = (RwSignal::new(Role::Reviewer), Submission::new());
    let add = move || {
        let Some(new_name) = submission.parse(&name.read_untracked()) else { return };
        let new = NewAccount {
            name: new_name,
            role: role.get_untracked(),
            owner: None,
            password: Some(password.get_untracked()),
        };
        submission
            .send(AddAccount, (), new, move |_| [name, password].iter().for_each(|field| field.set(String::new())));
    };

    view! {
        <Item class="bg-page">
            <Form on_submit=add>
                <div class="flex flex-wrap items-end gap-3">
                    <Field label="Person's name" text=name />
                    <Field label="Their password" text=password kind="password" autocomplete="new-password" />
                    <RoleChoice label="Role" role people=true />
                    <Button submit=true disabled=submission.busy>
                        "Add the person"
                    </Button>
                </div>
                <Refusal problem=submission.problem />
            </Form>
        </Item>
    }
}

#[component]
fn AccountRow(actor: Actor, children: Children) -> impl IntoView {
    let name = actor.name.to_string();
    view! {
        <Item class="flex min-h-[49px] flex-wrap items-center gap-x-3 gap-y-1">
            <Avatar of=actor />
            <span class="min-w-24 flex-1 font-medium">{name}</span>
            {children()}
        </Item>
    }
}

#[component]
fn RoleChoice(label: &'static str, role: RwSignal<Role>, people: bool) -> impl IntoView {
    let choose = move |chosen: String| role.update(|role| *role = chosen.parse().unwrap_or(*role));
    view! { <Select label options=roles(people) chosen=Signal::derive(move || role.get().to_string()) on_choose=choose /> }
}

fn change(submission: Submission, account: AccountId, role: Role, owner: Option<AccountName>) {
    submission.send(ChangeAccount, account, AccountChange { role, owner }, drop);
}

fn those(accounts: Memo<Vec<Account>>, people: bool) -> Vec<Account> {
    accounts.get().into_iter().filter(|account| account.actor.role.is_person() == people).collect()
}

fn roles(people: bool) -> Vec<(String, String)> {
    Role::ALL
        .iter()
        .filter(|role| role.is_person() == people)
        .map(|role| (role.to_string(), role.to_string()))
        .collect()
}
