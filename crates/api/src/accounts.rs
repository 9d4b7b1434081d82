//! Accounts and their tokens.

use std::collections::BTreeMap;

use proofboard_domain::{
    accounts::{Actor, Caller, Role},
    ids::{AccountId, AccountName, EntryId, ProjectKey, TokenId},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Acknowledged, Page, Paging};

endpoints! {
    /// Says who the caller is.
    ShowMe: GET "/me" ((), ()) -> Me, needs Read;
    /// Lists the people, agents and runners.
    ListAccounts: GET "/accounts" ((), Paging) -> Page<Account>, needs Read;
    /// Adds a person, an agent or a runner.
    AddAccount: POST "/accounts" ((), NewAccount) -> Account, needs Administer;
    /// Sets an account's role and owner, or deactivates it.
    ChangeAccount: PUT "/accounts/{account}" (AccountId, AccountChange) -> Account, needs Administer;
    /// Changes the caller's password, and ends their other sessions.
    ChangePassword: PUT "/me/password" ((), PasswordChange) -> Acknowledged, needs ManageTokens;
    /// Signs a person out everywhere: the caller or, for an admin, anyone. Tokens go on working.
    EndSessions: DELETE "/accounts/{account}/sessions" (AccountId, ()) -> Acknowledged, needs ManageTokens;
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
    /// The caller's role in each project that they can see.
    pub roles: BTreeMap<ProjectKey, Role>,
    /// The number of tasks in the caller's review queue.
    pub waiting: u32,
    /// The number of unread items in the caller's inbox.
    pub unread: u32,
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
    /// A deactivated account cannot sign in, and its tokens do not work. What it did stays.
    pub active: bool,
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

/// What is left out stays as it is.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct AccountChange {
    pub role: Option<Role>,
    /// For an agent: a person's name, or empty for nobody.
    pub owner: Option<String>,
    pub active: Option<bool>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct PasswordChange {
    pub current: String,
    pub new: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Token {
    pub id: TokenId,
    pub account: Actor,
    pub label: String,
    pub can_approve: bool,
    pub created_at: Timestamp,
    /// The one project that it can reach.
    pub project: Option<ProjectKey>,
    pub expires_at: Option<Timestamp>,
    /// To the minute.
    pub last_used_at: Option<Timestamp>,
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
    /// Limits it to one project.
    pub project: Option<ProjectKey>,
    pub expires_at: Option<Timestamp>,
}

impl NewToken {
    /// It has no authority, and no limit.
    pub fn plain(account: AccountName) -> Self {
        Self { account, label: String::new(), can_approve: false, project: None, expires_at: None }
    }
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct IssuedToken {
    #[serde(flatten)]
    pub token: Token,
    /// Null when an idempotency key repeats the answer, because the server keeps only a hash.
    pub secret: Option<String>,
}
