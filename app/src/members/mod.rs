//! Members and tokens.

mod accounts;
mod invitations;
mod issuer;
mod own;
mod tokens;

use leptos::prelude::*;
use leptos_meta::Title;
use proofboard_api::{
    Page, Paging, Problem,
    accounts::{Account, ListAccounts, ListTokens, ShowMe, Token},
    history::Notice,
    invitations::{Invitation, ListInvitations},
};
use proofboard_domain::accounts::Action;
use serde::{Deserialize, Serialize};

pub use self::own::AccountScreen;
use self::{
    accounts::{Agents, People},
    invitations::Invitations,
    issuer::Issuer,
    tokens::Tokens,
};
use crate::{
    data::{Api, Paged, Screen, part},
    ui::{Heading, ShowMore},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Members {
    accounts: Page<Account>,
    tokens: Page<Token>,
    /// Only for an admin.
    invitations: Option<Vec<Invitation>>,
}

impl Screen for Members {
    type Key = ();

    async fn fetch(api: Api, (): ()) -> Result<Self, Problem> {
        let accounts = api.get(ListAccounts, (), Paging { after: None, limit: Some(Paging::MOST) }).await?;
        let invitations = match api.get(ShowMe, (), ()).await?.caller.can(Action::Administer) {
            true => Some(Page::every(|paging| api.get(ListInvitations, (), paging)).await?),
            false => None,
        };
        Ok(Self { accounts, invitations, tokens: api.get(ListTokens, (), Paging::default()).await? })
    }

    fn is_affected((): &(), notice: &Notice) -> bool {
        notice.project.is_none()
    }

    fn view((): (), data: Signal<Self>) -> AnyView {
        let read_accounts = |api: &Api, after| api.get(ListAccounts, (), Paging::after(Some(after)));
        let read_tokens = |api: &Api, after| api.get(ListTokens, (), Paging::after(Some(after)));
        let list = Paged::new(part(data, |data| data.accounts.clone()), read_accounts);
        let tokens = Paged::new(part(data, |data| data.tokens.clone()), read_tokens);
        let accounts = Memo::new(move |_| list.items(|account| account.actor.id));
        let issuer = Issuer::new();
        let open = part(data, |data| data.invitations.clone().unwrap_or_default());
        let invitations = data.read_untracked().invitations.is_some().then(|| view! { <Invitations open issuer /> });

        view! {
            <Title text="Members" />
            <div class="mx-auto grid max-w-4xl grid-cols-1 gap-3 pt-4">
                <Heading>"Members and tokens"</Heading>
                <Agents accounts issuer />
                <People accounts issuer />
                <ShowMore list />
                {invitations}
                <Tokens tokens issuer />
            </div>
            {issuer.dialog()}
        }
        .into_any()
    }
}
