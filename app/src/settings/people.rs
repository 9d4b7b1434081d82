//! Each account's role in one project.

use leptos::prelude::*;
use proofboard_api::{
    Page, Problem,
    accounts::{Account, ListAccounts},
    history::Notice,
    projects::{ListMembers, Member, Membership, SetMember, ShowProject},
};
use proofboard_domain::{
    accounts::{Action, Actor, Role},
    ids::ProjectKey,
};
use serde::{Deserialize, Serialize};

use super::Tabs;
use crate::{
    data::{Api, Screen, Session, Submission, part},
    ui::{Avatar, Item, Panel, Refusal, Select, Tag},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PeopleScreen {
    is_private: bool,
    accounts: Vec<Account>,
    members: Vec<Member>,
}

impl Screen for PeopleScreen {
    type Key = ProjectKey;

    async fn fetch(api: Api, project: ProjectKey) -> Result<Self, Problem> {
        Ok(Self {
            is_private: api.get(ShowProject, project.clone(), ()).await?.private,
            accounts: Page::every(|paging| api.get(ListAccounts, (), paging)).await?,
            members: Page::every(|paging| api.get(ListMembers, project.clone(), paging)).await?,
        })
    }

    fn is_affected(_: &ProjectKey, notice: &Notice) -> bool {
        notice.task.is_none()
    }

    fn view(project: ProjectKey, data: Signal<Self>) -> AnyView {
        let (submission, key) = (Submission::new(), project.clone());
        let accounts =
            move || data.read().accounts.iter().filter(|it| it.active).map(|it| it.actor.clone()).collect::<Vec<_>>();
        let about = move || match data.read().is_private {
            true => "The project is private: only those with a role here can see it",
            false => "The project is open: every account has its own role here, unless it is given another",
        };
        view! {
            <Tabs project>
                <Refusal problem=submission.problem />
                <Panel title="Roles" end=move || view! { <span class="text-soft">{about}</span> }>
                    <For
                        each=accounts
                        key=|it| (it.id, it.role as u8)
                        children=move |account| row(key.clone(), account, data, submission)
                    />
                </Panel>
            </Tabs>
        }
        .into_any()
    }
}

fn row(project: ProjectKey, account: Actor, data: Signal<PeopleScreen>, submission: Submission) -> AnyView {
    let Actor { id, name, role: own } = account.clone();
    let member = part(data, move |data| data.members.iter().find(|member| member.account.id == id).cloned());
    let options = part(data, move |data| {
        let unlisted = if data.is_private { "No access".to_owned() } else { format!("Their own: {own}") };
        let roles = Role::ALL.iter().filter(|role| **role == own || (role.is_person() && own.is_person()));
        [(String::new(), unlisted)]
            .into_iter()
            .chain(roles.map(|role| (role.to_string(), role.to_string())))
            .collect::<Vec<_>>()
    });
    // A refusal puts the choice back.
    let chosen = Signal::derive(move || {
        submission
            .problem
            .with(|_| member.get().filter(|it| it.listed).map(|it| it.account.role.to_string()).unwrap_or_default())
    });
    let choose = move |role: String| {
        submission.send(SetMember, (project.clone(), id), Membership { role: role.parse().ok() }, drop)
    };
    let control = match (own, Session::get().can(Action::Administer)) {
        (Role::Admin, _) => view! { <Tag>"admin of the server"</Tag> }.into_any(),
        (_, true) => {
            view! { <Select label=format!("Role of {name}") hide_label=true options chosen on_choose=choose /> }
                .into_any()
        }
        (_, false) => {
            view! { <Tag>{move || member.get().map_or("no access".to_owned(), |it| it.account.role.to_string())}</Tag> }
                .into_any()
        }
    };
    view! {
        <Item class="flex min-h-[49px] items-center gap-3">
            <Avatar of=account />
            <span class="min-w-0 flex-1 font-medium">{name.to_string()}</span>
            {control}
        </Item>
    }
    .into_any()
}
