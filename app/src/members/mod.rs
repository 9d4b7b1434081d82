//! Members and tokens.

mod accounts;
mod tokens;

use leptos::prelude::*;
use leptos_meta::Title;
use proofboard_api::{
    Page, Paging, Problem,
    accounts::{Account, ListAccounts, ListTokens, Token},
    history::Notice,
};
use serde::{Deserialize, Serialize};

use self::{
    accounts::{Agents, People},
    tokens::{Issuer, Tokens},
};
use crate::{
    data::{Api, Paged, Screen, part},
    ui::{Heading, ShowMore},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Members {
    accounts: Page<Account>,
    tokens: Page<Token>,
}

impl Screen for Members {
    type Key = ();

    async fn fetch(api: Api, (): ()) -> Result<Self, Problem> {
        let accounts = api.get(ListAccounts, (), Paging { after: None, limit: Some(Paging::MOST) }).await?;
        Ok(Self { accounts, tokens: api.get(ListTokens, (), Paging::default()).await? })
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

        view! {
            <Title text="Members" />
            <div class="mx-auto grid max-w-4xl grid-cols-1 gap-3 pt-4">
                <Heading>"Members and tokens"</Heading>
                <Agents accounts issuer />
                <People accounts />
                <ShowMore list />
                <Tokens tokens issuer />
            </div>
            {issuer.dialog()}
        }
        .into_any()
    }
}
