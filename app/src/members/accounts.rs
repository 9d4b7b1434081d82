//! The agents and the people, and what an admin can do to each.

use leptos::prelude::*;
use proofboard_api::accounts::{Account, AccountChange, AddAccount, ChangeAccount, EndSessions, NewAccount};
use proofboard_domain::{
    accounts::{Action, Actor, Role},
    cards::Tone,
    ids::{AccountId, AccountName},
};

use super::issuer::Issuer;
use crate::{
    data::{Session, Submission},
    ui::{Avatar, Button, Empty, Field, Form, Icon, Item, Menu, MenuButton, Panel, Refusal, Select, Shape, Tag},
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
    let row = move |Account { actor, owner, active, .. }| {
        let menu = manage(actor.clone(), active, changing, issuer);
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
            <Button attr:aria-label=label on:click=move |_| issuer.ask(name.clone())>
                "New token"
            </Button>
        };
        view! {
            <AccountRow actor active>
                <Tag>{role.to_string()}</Tag>
                {owner}
                {(may_issue && active).then_some(button)}
                {menu}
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
                key=|it| (it.actor.id, it.owner.as_ref().map(|owner| owner.id), it.active)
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
pub fn People(accounts: Memo<Vec<Account>>, issuer: Issuer) -> impl IntoView {
    let (is_admin, changing) = (Session::get().can(Action::Administer), Submission::new());
    let row = move |Account { actor, active, .. }| {
        let menu = manage(actor.clone(), active, changing, issuer);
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
            <AccountRow actor active>
                <span class="text-soft max-sm:hidden">{role.summary()}</span>
                {control}
                {menu}
            </AccountRow>
        }
    };

    view! {
        <Panel title="People">
            <For
                each=move || those(accounts, true)
                key=|it| (it.actor.id, it.actor.role as u8, it.active)
                children=row
            />
            <Refusal problem=changing.problem />
        </Panel>
    }
    .into_any()
}

fn manage(Actor { id, name, role }: Actor, active: bool, submission: Submission, issuer: Issuer) -> Option<AnyView> {
    let toggle = move |_| {
        let change = AccountChange { active: Some(!active), ..AccountChange::default() };
        submission.send(ChangeAccount, id, change, drop);
    };
    let menu = view! {
        <Menu
            id=format!("manage-{id}")
            label=format!("Manage {name}")
            class="grid h-7 w-7 place-items-center rounded-md hover:bg-hover"
            shows=|| view! { <Icon shape=Shape::More /> }
        >
            <Show when=move || role.is_person() && active>
                <MenuButton on:click=move |_| issuer.reset_password(id)>"Reset the password"</MenuButton>
                <MenuButton on:click=move |_| {
                    submission.send(EndSessions, id, (), drop)
                }>"Sign out everywhere"</MenuButton>
            </Show>
            <MenuButton on:click=toggle>{if active { "Deactivate" } else { "Activate" }}</MenuButton>
        </Menu>
    };
    Session::get().can(Action::Administer).then(|| menu.into_any())
}

#[component]
fn AccountRow(actor: Actor, active: bool, children: Children) -> impl IntoView {
    let name = actor.name.to_string();
    view! {
        <Item class="flex min-h-[49px] flex-wrap items-center gap-x-3 gap-y-1">
            <Avatar of=actor />
            <span class="min-w-24 flex-1 font-medium">{name}</span>
            {(!active).then(|| view! { <Tag tone=Tone::Wait>"deactivated"</Tag> })}
            {children()}
        </Item>
    }
}

#[component]
pub fn RoleChoice(label: &'static str, role: RwSignal<Role>, people: bool) -> impl IntoView {
    let choose = move |chosen: String| role.update(|role| *role = chosen.parse().unwrap_or(*role));
    view! { <Select label options=roles(people) chosen=Signal::derive(move || role.get().to_string()) on_choose=choose /> }
}

fn change(submission: Submission, account: AccountId, role: Role, owner: Option<AccountName>) {
    let owner = Some(owner.map(|name| name.to_string()).unwrap_or_default());
    submission.send(ChangeAccount, account, AccountChange { role: Some(role), owner, active: None }, drop);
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
