//! Where a project's news goes: its git host, its webhooks, and the outbox that serves both.

mod git_host;
mod outbox;
mod webhooks;

use leptos::prelude::*;
use proofboard_api::{
    Page, Paging, Problem, ProblemCode,
    git_hosts::{GitHost, ShowGitHost},
    history::Notice,
    outbox::{Dispatch, ListDispatches},
    webhooks::{ListWebhooks, Webhook},
};
use proofboard_domain::ids::ProjectKey;
use serde::{Deserialize, Serialize};

use self::{git_host::GitHostPanel, outbox::Outbox, webhooks::Webhooks};
use super::Tabs;
use crate::{
    data::{Api, Screen, part},
    ui::Empty,
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ConnectionsScreen(Option<Connections>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Connections {
    host: Option<GitHost>,
    webhooks: Vec<Webhook>,
    dispatches: Page<Dispatch>,
}

impl Screen for ConnectionsScreen {
    type Key = ProjectKey;

    async fn fetch(api: Api, project: ProjectKey) -> Result<Self, Problem> {
        let host = match api.get(ShowGitHost, project.clone(), ()).await {
            Err(problem) if problem.code == ProblemCode::Forbidden => return Ok(Self(None)),
            connection => connection?.host,
        };
        let webhooks = api.get(ListWebhooks, project.clone(), ()).await?.items;
        let dispatches = api.get(ListDispatches, project, Paging::default()).await?;
        Ok(Self(Some(Connections { host, webhooks, dispatches })))
    }

    fn is_affected(project: &ProjectKey, notice: &Notice) -> bool {
        notice.is_about(project)
    }

    fn view(project: ProjectKey, data: Signal<Self>) -> AnyView {
        let key = StoredValue::new(project.clone());
        let panels = match data.get_untracked().0 {
            None => view! { <Empty>"Only an admin can see where the project's news goes."</Empty> }.into_any(),
            Some(Connections { dispatches, .. }) => view! {
                <GitHostPanel project=key host=part(data, |data| data.0.as_ref()?.host.clone()) />
                <Webhooks project=key all=part(data, |data| data.0.clone().map(|it| it.webhooks).unwrap_or_default()) />
                <Outbox project=key first=dispatches />
            }
            .into_any(),
        };
        view! { <Tabs project>{panels}</Tabs> }.into_any()
    }
}
