//! What every signed-in page shares: who is looking, their projects, the clock and the live stream.

use std::{collections::BTreeMap, time::Duration};

use leptos::{prelude::*, task::spawn_local};
use proofboard_api::{
    Page, Problem,
    accounts::{Me, ShowMe},
    projects::{ListMembers, ListProjects, Project},
};
use proofboard_domain::{
    accounts::{Action, Actor},
    facts::Seen,
    ids::{EntryId, ProjectKey, TaskId},
    time::Timestamp,
};
use serde::{Deserialize, Serialize};

use super::{Api, Connection, live::Live, refresh::keep_fresh};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Visitor {
    me: Me,
    projects: Vec<Project>,
}

#[derive(Clone, Copy)]
pub struct Session {
    api: StoredValue<Api>,
    pub live: Live,
    first_load: Resource<Result<Visitor, Problem>>,
    visitor: RwSignal<Option<Visitor>>,
    /// Fires when the visitor has lost a role or has another, so that what they may see and do is drawn anew.
    pub(super) role_changed: Trigger,
    /// The server's clock, so that both halves render the same ages.
    now: RwSignal<Timestamp>,
    /// The project that this part of the page is in, which decides the visitor's role.
    project: StoredValue<Option<ProjectKey>>,
    /// When one of the visitor's writes last began or ended, by the browser's clock.
    pub(super) wrote_at: StoredValue<f64>,
    /// For each task in Review that was opened, what was on offer at the time.
    pub began_to_read: RwSignal<BTreeMap<TaskId, Seen>>,
}

impl Session {
    pub fn new() -> Self {
        let api = Api::from_context();
        let session = Self {
            api: StoredValue::new(api.clone()),
            live: Live::new(),
            first_load: Resource::new(|| (), move |()| fetch(api.clone())),
            visitor: RwSignal::new(None),
            role_changed: Trigger::new(),
            now: RwSignal::new(Timestamp(0)),
            project: StoredValue::new(None),
            wrote_at: StoredValue::new(0.0),
            began_to_read: RwSignal::default(),
        };
        let is_loaded = Memo::new(move |_| session.visitor.read().is_some());
        Effect::new(move |_| is_loaded.get().then(|| session.go_live()));
        session
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// From here down, `get` gives the session within this project.
    pub fn enter(self, project: &ProjectKey) -> Self {
        let within = Self { project: StoredValue::new(Some(project.clone())), ..self };
        provide_context(within);
        within
    }

    /// Resolves once the accessors below have something to give.
    pub async fn ready(self) -> Result<(), Problem> {
        let visitor = self.first_load.await?;
        if self.visitor.read_untracked().is_none() {
            self.now.set(visitor.me.now);
            self.visitor.set(Some(visitor));
        }
        Ok(())
    }

    pub fn api(self) -> Api {
        self.api.get_value()
    }

    pub fn account(self) -> Option<Actor> {
        self.visitor.read_untracked().as_ref().map(|visitor| visitor.me.caller.account.clone())
    }

    pub fn can(self, action: Action) -> bool {
        self.can_in(self.project.get_value().as_ref(), action)
    }

    /// With no project, on the server as a whole.
    pub fn can_in(self, project: Option<&ProjectKey>, action: Action) -> bool {
        let can = |Visitor { me, .. }: &Visitor| match project {
            Some(project) => me.roles.get(project).is_some_and(|role| me.caller.with_role(*role).can(action)),
            None => me.caller.can(action),
        };
        self.visitor.read_untracked().as_ref().is_some_and(can)
    }

    /// Reads the visitor's roles again if this project is new to them, as one that they have just added is.
    pub(super) async fn learn_of(self, project: &ProjectKey) {
        if self.visitor.read_untracked().as_ref().is_some_and(|visitor| !visitor.me.roles.contains_key(project))
            && let Ok(visitor) = fetch(self.api()).await
        {
            self.visitor.set(Some(visitor));
        }
    }

    pub fn projects(self) -> Vec<Project> {
        self.visitor.read().as_ref().map(|visitor| visitor.projects.clone()).unwrap_or_default()
    }

    pub fn waiting(self) -> u32 {
        self.live.waiting.get().or_else(|| Some(self.visitor.read().as_ref()?.me.waiting)).unwrap_or(0)
    }

    pub fn unread(self) -> u32 {
        self.visitor.read().as_ref().map_or(0, |visitor| visitor.me.unread)
    }

    /// The newest journal entry that the inbox's count knows of.
    pub fn journal_head(self) -> Option<EntryId> {
        self.visitor.read_untracked().as_ref().map(|visitor| visitor.me.journal_head)
    }

    /// The accounts of the project, once the browser has read them.
    pub fn members(self) -> Signal<Vec<Actor>> {
        let members = RwSignal::new(Vec::new());
        Effect::new(move |_| {
            let (api, project) = (self.api(), self.project.get_value()?);
            spawn_local(async move {
                let all = Page::every(|paging| api.get(ListMembers, project.clone(), paging)).await.unwrap_or_default();
                members.try_set(all.into_iter().map(|member| member.account).collect());
            });
            Some(())
        });
        members.into()
    }

    /// Whether a change on the screen is likely the visitor's own doing.
    pub fn has_just_written(self) -> bool {
        js_sys::Date::now() - self.wrote_at.get_value() < 2000.0
    }

    pub fn now(self) -> Timestamp {
        self.now.get()
    }

    /// Has the screen read again, after a change that has no journal entry.
    pub fn refresh(self) {
        self.live.tell(None);
    }

    pub fn connection(self) -> Connection {
        self.live.connection.get()
    }

    fn replace(self, new: Visitor) {
        let has_other_role = self.visitor.read_untracked().as_ref().is_some_and(|Visitor { me, .. }| {
            me.caller != new.me.caller || me.roles.iter().any(|(project, role)| new.me.roles.get(project) != Some(role))
        });
        self.visitor.set(Some(new));
        if has_other_role {
            self.role_changed.notify();
        }
    }

    fn go_live(self) {
        let Some(me) = self.visitor.get_untracked().map(|visitor| visitor.me) else { return };
        self.live.start(me.journal_head);
        keep_fresh(self, me.journal_head, |notice| notice.task.is_none(), fetch, move |visitor| self.replace(visitor));

        // A hidden tab has no stream, and its title still counts the inbox.
        set_interval(
            move || {
                if document().hidden() {
                    self.refresh()
                }
            },
            Duration::from_secs(60),
        );

        let ahead = me.now.0 - js_sys::Date::now() as i64;
        set_interval(move || self.now.set(Timestamp(js_sys::Date::now() as i64 + ahead)), Duration::from_secs(20));
    }
}

async fn fetch(api: Api) -> Result<Visitor, Problem> {
    let me = api.get(ShowMe, (), ()).await?;
    Ok(Visitor { me, projects: Page::every(|paging| api.get(ListProjects, (), paging)).await? })
}
