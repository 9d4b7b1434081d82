//! The bar at the top of every signed-in page.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use proofboard_domain::{
    accounts::Action,
    cards::Tone,
    ids::{ProjectKey, TaskId},
};

use super::palette::Palette;
use crate::{
    data::{Connection, Session, kept},
    ui::{Avatar, ButtonLink, Icon, Menu, MenuButton, MenuLink, Shape, Tag},
};

#[component]
pub fn Navigation(is_routing: ReadSignal<bool>) -> impl IntoView {
    let session = Session::get();
    let links = move || Suspend::new(async move { session.ready().await.ok().map(|()| Links().into_any()) });

    view! {
        <a href="#main" rel="external" class="sr-only focus:not-sr-only">
            "Skip to the content"
        </a>
        <nav
            aria-label="Main"
            class="relative flex min-h-[46px] flex-wrap items-center gap-1 border-b bg-panel px-3 py-1.5 sm:px-5"
        >
            <a href="/" class="font-semibold max-sm:hidden lg:max-xl:hidden">
                "Proofboard"
            </a>
            <Suspense>{links}</Suspense>
            <div
                class="absolute inset-x-0 bottom-0 h-0.5 bg-accent transition-opacity delay-150"
                class=("opacity-0", move || !is_routing.get())
            ></div>
        </nav>
    }
    .into_any()
}

#[component]
fn Links() -> impl IntoView {
    let (session, path) = (Session::get(), use_location().pathname);
    // The queue and the members belong to no project, so there it stays the one last looked at.
    let last = kept::<Option<ProjectKey>>("project".to_owned());
    let project = Memo::new(move |_| {
        let keys: Vec<_> = session.projects().into_iter().map(|project| project.key).collect();
        let known = [project_in(&path.read()), last.get()].into_iter().flatten().find(|key| keys.contains(key));
        known.or_else(|| keys.into_iter().next())
    });
    Effect::new(move || {
        if let Some(key) = project_in(&path.read()) {
            last.set(Some(key));
        }
    });
    let board = Signal::derive(move || match project.get() {
        Some(_) if path.get() == "/board" => path.get(),
        project => project.map_or("/projects".to_owned(), |key| format!("/p/{key}")),
    });
    let waiting =
        move || Some(session.waiting()).filter(|n| *n > 0).map(|n| view! { <Tag tone=Tone::Person>{n}</Tag> });
    let unread = move || Some(session.unread()).filter(|n| *n > 0).map(|n| view! { <Tag tone=Tone::Person>{n}</Tag> });
    let new_task = move || {
        let key = project.get().filter(|key| session.can_in(Some(key), Action::Work))?;
        Some(view! {
            <ButtonLink href=format!("/p/{key}/new") primary=true>
                "New task"
            </ButtonLink>
        })
    };

    view! {
        <span class="pl-1 text-soft max-sm:hidden lg:max-xl:hidden">"/"</span>
        <ProjectMenu current=project />
        <div class="order-last flex w-full flex-wrap sm:gap-0.5 lg:order-none lg:ml-1 lg:w-auto">
            <Link href=board>"Board"</Link>
            <Link href="/review">
                <span>"Review" <span class="max-sm:sr-only">" queue"</span></span>
                {waiting}
            </Link>
            <Link href="/inbox">"Inbox" {unread}</Link>
            {move || project.get().map(|key| view! { <Link href=format!("/p/{key}/insights")>"Insights"</Link> })}
            <Link href="/activity">"Activity"</Link>
            <span class="contents max-sm:hidden">
                <Link href="/members">"Members"</Link>
                {move || project.get().map(|key| view! { <Link href=format!("/p/{key}/settings")>"Settings"</Link> })}
            </span>
        </div>
        <div class="ml-auto flex items-center gap-2">
            <ConnectionState />
            <Palette project />
            {new_task}
            <AccountMenu />
        </div>
    }
}

fn project_in(path: &str) -> Option<ProjectKey> {
    match path.split('/').collect::<Vec<_>>()[..] {
        ["", "p", key, ..] => key.parse().ok(),
        ["", "t", id, ..] => id.parse().ok().map(|id: TaskId| id.project),
        _ => None,
    }
}

#[component]
fn Link(#[prop(into)] href: Signal<String>, children: Children) -> impl IntoView {
    let path = use_location().pathname;
    let is_current = move || {
        let (path, href) = (path.read(), href.read());
        path.eq_ignore_ascii_case(&href) || (href.ends_with("/settings") && path.starts_with(href.as_str()))
    };
    let class = move || {
        let state = if is_current() { "bg-hover" } else { "text-soft hover:text-ink" };
        format!(
            "flex items-center gap-1.5 whitespace-nowrap rounded-md px-1.5 py-[5px] font-medium sm:px-2 outline-offset-[-2px] {state}"
        )
    };
    view! {
        <a href=href class=class aria-current=move || is_current().then_some("page")>
            {children()}
        </a>
    }
}

#[component]
fn ProjectMenu(current: Memo<Option<ProjectKey>>) -> impl IntoView {
    let session = Session::get();
    let projects = Memo::new(move |_| session.projects());
    let path = use_location().pathname;
    let name = move || {
        if path.get() == "/board" {
            return "All projects".to_owned();
        }
        let found = projects.get().into_iter().find(|project| Some(&project.key) == current.read().as_ref());
        found.map_or("No project".to_owned(), |project| project.name)
    };
    let shows = move || {
        view! {
            <span class="max-w-24 truncate sm:max-w-48 lg:max-2xl:max-w-36">{name}</span>
            <Icon shape=Shape::Down />
        }
    };
    let links = move || {
        let link = |project: proofboard_api::projects::Project| {
            view! { <MenuLink href=format!("/p/{}", project.key)>{project.name}</MenuLink> }
        };
        projects.get().into_iter().map(link).collect_view()
    };
    let settings = move || {
        let key = current.get()?;
        Some(view! { <MenuLink href=format!("/p/{key}/settings")>{format!("Settings of {key}")}</MenuLink> })
    };
    view! {
        <Menu id="projects" class="flex items-center gap-1 rounded-md px-1.5 py-1 font-semibold hover:bg-hover" shows>
            {links}
            {settings}
            <MenuLink href="/board">"All projects on one board"</MenuLink>
            <MenuLink href="/projects">
                <span class="text-soft">"List or add projects"</span>
            </MenuLink>
        </Menu>
    }
}

#[component]
fn ConnectionState() -> impl IntoView {
    let session = Session::get();
    let state = move || match session.connection() {
        Connection::Starting => None,
        Connection::Live => Some((Shape::Dot, "text-pass", "max-sm:sr-only", "Live")),
        Connection::Lost => Some((Shape::Ring, "text-wait", "text-wait", "Reconnecting…")),
    };
    let show = |(shape, class, words_class, words)| {
        view! {
            <Icon shape class />
            <span class=words_class>{words}</span>
        }
    };
    view! {
        <span role="status" class="flex min-w-5 items-center gap-1 whitespace-nowrap pr-1 text-soft sm:min-w-14">
            {move || state().map(show)}
        </span>
    }
}

#[component]
fn AccountMenu() -> impl IntoView {
    Session::get().account().map(|account| {
        let signed_in_as = format!("{}, {}", account.name, account.role);
        view! {
            <Menu
                id="account"
                label="Account"
                class="rounded-full p-1 hover:bg-hover"
                shows=move || view! { <Avatar of=account /> }
            >
                <p class="px-2.5 py-1.5 text-soft">{signed_in_as}</p>
                <MenuLink href="/members">"Members and tokens"</MenuLink>
                <MenuLink href="/account">"Password and sessions"</MenuLink>
                <form method="post" action="/logout">
                    <MenuButton submit=true>"Sign out"</MenuButton>
                </form>
            </Menu>
        }
    })
}
