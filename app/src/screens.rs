//! Which screen is at which address, and in which piece of the WASM its code is.
//!
//! The board is in the first piece. The others are fetched when they are first wanted. What several pieces share is a
//! file for each such set of them, so every further piece nearly doubles the number of files.

use futures::{FutureExt, future::LocalBoxFuture};
use leptos::{
    prelude::*,
    wasm_split::{SplitLoaderError, wasm_split},
};
use leptos_router::{
    ChooseView, PossibleRouteMatch,
    components::{FlatRoutes, Route},
    path,
};
use proofboard_api::{Problem, ProblemCode};

use crate::{
    data::Screen,
    frame::{Failed, NotFound},
    task::Tab,
    *,
};

macro_rules! screens {
    ($($piece:ident { $($path:tt => $name:ident: $screen:ty,)* })*) => {
        $($(
            #[wasm_split($piece, fallible, wasm_split_path = leptos::wasm_split)]
            fn $name() -> Result<fn() -> AnyView, SplitLoaderError> {
                Ok(<$screen>::page)
            }
        )*)*

        pub fn routes() -> AnyView {
            view! {
                <FlatRoutes fallback=NotFound>
                    <Route path=path!("/") view=projects::Home::page />
                    <Route path=path!("/board") view=board::BoardScreen::page />
                    <Route path=path!("/p/:project") view=board::BoardScreen::page />
                    $($(<Route path={path!($path)} view={Fetched(|| $name().boxed_local())} />)*)*
                </FlatRoutes>
            }
            .into_any()
        }

        /// Hydration cannot wait, so this goes before it.
        pub async fn fetch_code_for(address: &str) -> Result<(), SplitLoaderError> {
            $($(if path!($path).test(address).is_some_and(|found| found.is_complete()) {
                return $name().await.map(drop);
            })*)*
            Ok(())
        }
    };
}

screens! {
    task {
        "/t/:task" => evidence_tab: task::EvidenceTab,
        "/t/:task/plan" => plan_tab: task::PlanTab,
        "/t/:task/checks" => checks_tab: task::ChecksTab,
        "/review" => queue_screen: review::Queue,
    }
    editor {
        "/t/:task/spec" => spec_tab: editor::SpecTab,
        "/p/:project/new" => new_task: editor::NewTaskScreen,
    }
    work {
        "/t/:task/agent" => agent_tab: agent::AgentTab,
        "/t/:task/parts" => parts_tab: parts::PartsTab,
        "/t/:task/findings" => findings_tab: findings::FindingsTab,
        "/t/:task/lessons" => lessons_tab: lessons::LessonsTab,
        "/t/:task/history" => history_tab: task::HistoryTab,
        "/activity" => activity_screen: activity::Activity,
    }
    viewers {
        "/t/:task/diff" => diff_tab: diff::DiffTab,
        "/t/:task/logs/:log" => log_screen: log::LogScreen,
        "/t/:task/files/:file" => file_screen: files::FileScreen,
    }
    lists {
        "/projects" => projects_screen: projects::Projects,
        "/inbox" => inbox_screen: inbox::Inbox,
        "/search" => search_screen: search::SearchScreen,
        "/p/:project/insights" => insights_screen: insights::InsightsScreen,
    }
    settings {
        "/p/:project/settings" => spec_settings: settings::SettingsScreen,
        "/p/:project/settings/gates" => gate_settings: settings::GatesScreen,
        "/p/:project/settings/people" => people_settings: settings::PeopleScreen,
        "/p/:project/settings/connections" => connection_settings: settings::ConnectionsScreen,
        "/p/:project/settings/project" => project_settings: settings::ProjectScreen,
        "/account" => account_screen: members::AccountScreen,
        "/members" => members_screen: members::Members,
    }
}

type Fetching = LocalBoxFuture<'static, Result<fn() -> AnyView, SplitLoaderError>>;

/// A screen of a later piece. The router keeps the last one up until it has arrived.
#[derive(Clone)]
struct Fetched(fn() -> Fetching);

impl ChooseView for Fetched {
    async fn choose(self) -> AnyView {
        self.0().await.map_or_else(|_| not_fetched(), |page| page())
    }

    async fn preload(&self) {}
}

fn not_fetched() -> AnyView {
    let detail = "Its code could not be fetched. The server is away, or has been upgraded since this tab was opened.";
    let retry = Callback::new(|()| drop(window().location().reload()));
    view! { <Failed problem=Problem::new(ProblemCode::Unreachable, detail) retry /> }.into_any()
}
