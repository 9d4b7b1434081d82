//! Accounts and their tokens.

use proofboard_domain::{
    accounts::{Actor, Caller, Role},
    ids::{AccountId, AccountName, EntryId, TokenId},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Page, Paging};

endpoints! {
    /// Says who the caller is.
    ShowMe: GET "/me" ((), ()) -> Me, needs Read;
    /// Lists the people, agents and runners.
    ListAccounts: GET "/accounts" ((), Paging) -> Page<Account>, needs Read;
    /// Adds a person, an agent or a runner.
    AddAccount: POST "/accounts" ((), NewAccount) -> Account, needs Administer;
    /// Sets an account's role and owner.
    ChangeAccount: PUT "/accounts/{account}" (AccountId, AccountChange) -> Account, needs Administer;
    /// Lists the tokens that the caller may manage: their own and their agents', or all for an admin.
    ListTokens: GET "/tokens" ((), Paging) -> Page<Token>, needs ManageTokens;
    /// Makes a token. Its secret is in this answer and nowhere else.
    AddToken: POST "/tokens" ((), NewToken) -> IssuedToken, needs ManageTokens;
    /// Revokes a token, at once and for good.
    RevokeToken: DELETE "/tokens/{token}" (TokenId, ()) -> Token, needs ManageTokens;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Me {
    #[serde(flatten)]
    pub caller: Caller,
    /// The number of tasks in the review queue.
    pub waiting: u32,
    /// The newest journal entry. Live events can start from it.
    pub journal_head: EntryId,
    pub now: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Account {
    #[serde(flatten)]
    pub actor: Actor,
    /// The person who answers for this agent.
    pub owner: Option<Actor>,
    pub created_at: Timestamp,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct NewAccount {
    pub name: AccountName,
    pub role: Role,
    pub owner: Option<AccountName>,
    /// Only for a person. Without one, they cannot sign in.
    pub password: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct AccountChange {
    pub role: Role,
    pub owner: Option<AccountName>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Token {
    pub id: TokenId,
    pub account: Actor,
    pub label: String,
    pub can_approve: bool,
    pub created_at: Timestamp,
    pub revoked_at: Option<Timestamp>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewToken {
    pub account: AccountName,
    #[serde(default)]
    pub label: String,
    /// Lets the token speak with its person's authority. Keep such a token out of any agent's reach.
    #[serde(default)]
    pub can_approve: bool,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct IssuedToken {
    #[serde(flatten)]
    pub token: Token,
    /// Null when an idempotency key repeats the answer, because the server keeps only a hash.
    pub secret: Option<String>,
}
