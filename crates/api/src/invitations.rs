//! Links that work once: to make an account, or to set a forgotten password.

use proofboard_domain::{
    accounts::Role,
    ids::{AccountId, AccountName, InvitationId, ProjectKey},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Acknowledged, Page, Paging};

endpoints! {
    /// Lists the links that can still be used.
    ListInvitations: GET "/invitations" ((), Paging) -> Page<Invitation>, needs Administer;
    /// Makes a link with which one person chooses a name and a password, within 7 days.
    Invite: POST "/invitations" ((), NewInvitation) -> IssuedInvitation, needs Administer;
    /// Ends a person's password and sessions, and makes a link with which they set a new one, within 7 days.
    ResetPassword: POST "/accounts/{account}/password-reset" (AccountId, ()) -> IssuedInvitation, needs Administer;
    /// Makes a link useless.
    RevokeInvitation: DELETE "/invitations/{invitation}" (InvitationId, ()) -> Acknowledged, needs Administer;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Invitation {
    pub id: InvitationId,
    pub role: Role,
    pub project: Option<ProjectKey>,
    /// The person whose password it sets. Null for a new account.
    pub resets: Option<AccountName>,
    pub expires_at: Timestamp,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewInvitation {
    pub role: Role,
    /// The role is for this project alone, and elsewhere they are a viewer.
    pub project: Option<ProjectKey>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct IssuedInvitation {
    #[serde(flatten)]
    pub invitation: Invitation,
    /// Null when an idempotency key repeats the answer, because the server keeps only a hash.
    pub link: Option<String>,
}
