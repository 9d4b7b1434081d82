//! Who may do what.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use utoipa::ToSchema;

use crate::{
    ids::{AccountId, AccountName, ProjectKey},
    time::Timestamp,
};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Role {
    Admin,
    Reviewer,
    Member,
    Viewer,
    Agent,
    Runner,
}

impl Role {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn is_person(self) -> bool {
        !matches!(self, Self::Agent | Self::Runner)
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Admin => "Reviews, and manages projects, accounts and tokens",
            Self::Reviewer => "Does what a member does, and approves",
            Self::Member => "Writes specs, hands them off and builds",
            Self::Viewer => "Reads everything and changes nothing",
            Self::Agent => "Drafts, plans and delivers, and never approves",
            Self::Runner => "Reproduces checks in a clean checkout",
        }
    }
}

/// An account, as it is named beside what it did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Actor {
    pub id: AccountId,
    pub name: AccountName,
    pub role: Role,
}

impl Actor {
    /// The server itself, when it records what a git host said or applies retention.
    pub fn server() -> Self {
        Self { id: AccountId(0), name: "Proofboard".parse().expect("it is a name"), role: Role::Runner }
    }

    /// Who saw a landing. The server only passes on what it was told.
    pub fn as_witness(&self) -> &str {
        if self.id == Self::server().id { "the git host" } else { self.name.as_str() }
    }
}

/// Whoever is making a request.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Caller {
    pub account: Actor,
    /// The request carries a person's word: their cookie, or a token made with `--can-approve`.
    /// Agents work in a person's shell, so a plain token does not, whoever owns it.
    pub authority: bool,
    /// The one project to which the request's token is limited.
    pub scope: Option<ProjectKey>,
    /// When the request's token ends.
    pub expires_at: Option<Timestamp>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Read,
    /// Write specs and plans, move tasks and deliver.
    Work,
    /// Send checks and files.
    Report,
    /// Hand off, decide on a proposal, ask for a probe, start an agent, raise a budget, answer, settle an operation,
    /// cancel, archive, reopen.
    Decide,
    /// Approve, request changes, sign, accept a flag.
    Review,
    AddProject,
    /// Say where the target is, and what has landed on it.
    SetTip,
    /// Lease jobs, confirm deliveries, and combine them with the tip.
    Run,
    /// Look after one's own account: its password, its sessions, and its own and its agents' tokens.
    ManageTokens,
    Administer,
}

impl Action {
    pub fn roles(self) -> &'static [Role] {
        use Role::*;
        match self {
            Self::Read => Role::ALL,
            Self::Work => &[Admin, Reviewer, Member, Agent],
            Self::Report => &[Admin, Reviewer, Member, Agent, Runner],
            Self::Decide => &[Admin, Reviewer, Member],
            Self::Review => &[Admin, Reviewer],
            Self::SetTip => &[Admin, Runner],
            Self::Run => &[Runner],
            Self::ManageTokens => &[Admin, Reviewer, Member, Viewer],
            Self::AddProject | Self::Administer => &[Admin],
        }
    }

    /// Whether a person's plain token is too little for it.
    pub fn needs_authority(self) -> bool {
        match self {
            Self::Read | Self::Work | Self::Report | Self::Run | Self::AddProject => false,
            Self::Decide | Self::Review | Self::SetTip | Self::ManageTokens | Self::Administer => true,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Denied {
    #[error("{name} has the role {role}, and this needs one of: {}. Ask someone who has it.", roles(*.action))]
    Role { name: AccountName, role: Role, action: Action },
    #[error(
        "This needs a person's own word, and a plain token has none. \
         Do it in the browser, or use a token made with --can-approve."
    )]
    Authority,
    #[error("This token is only for the project {0}. Use one that is not limited to a project.")]
    Scope(ProjectKey),
}

fn roles(action: Action) -> String {
    action.roles().iter().map(Role::to_string).collect::<Vec<_>>().join(", ")
}

impl Caller {
    pub fn may(&self, action: Action) -> Result<(), Denied> {
        let Actor { name, role, .. } = &self.account;
        if !action.roles().contains(role) {
            Err(Denied::Role { name: name.clone(), role: *role, action })
        } else if action.needs_authority() && role.is_person() && !self.authority {
            Err(Denied::Authority)
        } else {
            Ok(())
        }
    }

    /// For what belongs to no project, such as accounts.
    pub fn may_on_server(&self, action: Action) -> Result<(), Denied> {
        match &self.scope {
            Some(project) if action != Action::Read => Err(Denied::Scope(project.clone())),
            _ => self.may(action),
        }
    }

    /// The same caller, with the role that they have in some project.
    pub fn with_role(&self, role: Role) -> Self {
        Self { account: Actor { role, ..self.account.clone() }, ..self.clone() }
    }

    /// A person who has signed in speaks with their own authority.
    pub fn signed_in(account: Actor) -> Self {
        Self { account, authority: true, scope: None, expires_at: None }
    }

    pub fn can(&self, action: Action) -> bool {
        self.may(action).is_ok()
    }
}
