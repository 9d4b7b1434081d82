//! Projects, their policies and their members.

use proofboard_domain::{
    accounts::{Actor, Role},
    ids::{AccountId, ProjectKey, Revision},
    policy::{Policy, Preset},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Acknowledged, Page, Paging};

endpoints! {
    /// Lists the projects that the caller can see, oldest first.
    ListProjects: GET "/projects" ((), Paging) -> Page<Project>, needs Read;
    /// Adds a project.
    AddProject: POST "/projects" ((), NewProject) -> Project, needs AddProject;
    /// Adds the sample project DEMO, by running the product on a small built-in repository.
    AddSample: POST "/sample" ((), ()) -> Project, needs Administer;
    /// Shows a project.
    ShowProject: GET "/projects/{project}" (ProjectKey, ()) -> Project, needs Read;
    /// Changes a project's name, target branch, privacy or policy. Its open tasks are then settled anew.
    ChangeProject: PUT "/projects/{project}" (ProjectKey, ProjectChange) -> Project, needs Administer;
    /// Says where the target branch is now.
    SetTip: PUT "/projects/{project}/tip" (ProjectKey, NewTip) -> Project, needs SetTip;
    /// Gives the project's target branch, gates and settings for specs as one TOML file.
    ExportPolicy: GET "/projects/{project}/policy" (ProjectKey, ()) -> PolicyText, needs Read;
    /// Replaces all of those by a file's, or none if the file has a fault.
    ImportPolicy: PUT "/projects/{project}/policy" (ProjectKey, PolicyText) -> Project, needs Administer;
    /// Lists the active accounts that can see the project, each with its role in it.
    ListMembers: GET "/projects/{project}/members" (ProjectKey, Paging) -> Page<Member>, needs Read;
    /// Gives an account a role in this project, in place of its own.
    SetMember: PUT "/projects/{project}/members/{account}" ((ProjectKey, AccountId), Membership) -> Acknowledged, needs Administer;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Project {
    pub key: ProjectKey,
    pub name: String,
    /// The target branch.
    pub target: String,
    pub tip: Option<Revision>,
    /// Only its listed members and the server's admins can see it.
    pub private: bool,
    pub policy: Policy,
    /// Its page on the git host, if one is connected.
    pub repository: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewProject {
    pub key: ProjectKey,
    /// The key, unless given.
    pub name: Option<String>,
    /// `main`, unless given.
    pub target: Option<String>,
    #[serde(default)]
    pub preset: Preset,
    #[serde(default)]
    pub private: bool,
}

/// What is left out stays as it is.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct ProjectChange {
    pub name: Option<String>,
    pub target: Option<String>,
    pub private: Option<bool>,
    pub policy: Option<Policy>,
    /// The policy that was edited. If another has been saved since, the change is refused.
    pub replaces: Option<Policy>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewTip {
    pub tip: Revision,
    /// The project's tip as the caller knows it; null if it has none yet.
    pub replaces: Option<Revision>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Member {
    /// With its role in this project.
    #[serde(flatten)]
    pub account: Actor,
    /// The project gave it that role. Otherwise it is the account's own.
    pub listed: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
pub struct Membership {
    /// Null takes the account off the project's list.
    pub role: Option<Role>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct PolicyText {
    pub toml: String,
}
