//! The board's filters. Each is a link, so the address always says what is shown.

use leptos::{prelude::*, task::spawn_local};
use proofboard_api::{
    Page,
    accounts::ListAccounts,
    boards::{Board, CardQuery},
};
use proofboard_domain::{
    accounts::{Actor, Role},
    details::Priority,
    facts::HoldKind,
};

use super::Key;
use crate::{
    data::{Session, part},
    ui::{Icon, Menu, MenuLink, Shape},
};

const CHIP: &str =
    "flex shrink-0 items-center gap-1.5 whitespace-nowrap rounded-md border px-2.5 py-1 outline-offset-[-2px]";

#[derive(Clone, Copy)]
struct Address(StoredValue<Key>);

impl Address {
    fn now(self) -> CardQuery {
        self.0.get_value().query
    }

    fn with(self, query: CardQuery) -> String {
        let page = self.0.read_value().project.as_ref().map_or("/board".to_owned(), |key| format!("/p/{key}"));
        format!("{page}?{}", serde_urlencoded::to_string(query).unwrap_or_default()).trim_end_matches('?').to_owned()
    }

    /// A menu of the values that one filter can have.
    fn menu<T>(self, name: &'static str, values: Signal<Vec<T>>, field: fn(&mut CardQuery) -> &mut Option<T>) -> AnyView
    where
        T: ToString + Clone + Send + Sync + 'static,
    {
        let chosen = field(&mut self.now()).as_ref().map(T::to_string);
        let link = move |value: Option<T>| {
            let (caption, mut query) = (value.as_ref().map_or("Any".to_owned(), T::to_string), self.now());
            *field(&mut query) = value;
            view! { <MenuLink href=self.with(query)>{caption}</MenuLink> }
        };
        let class = look(chosen.is_some());
        let shows = move || {
            view! {
                {chosen.map_or(name.to_owned(), |value| format!("{name}: {value}"))}
                <Icon shape=Shape::Down />
            }
        };
        view! {
            <Menu id=format!("filter-{name}") class shows>
                {move || [None].into_iter().chain(values.get().into_iter().map(Some)).map(link).collect_view()}
            </Menu>
        }
        .into_any()
    }
}

#[component]
pub fn Filters(of: Key, board: Signal<Board>) -> impl IntoView {
    let (address, accounts, session) =
        (Address(StoredValue::new(of)), RwSignal::new(Vec::<Actor>::new()), Session::get());
    Effect::new(move || {
        let api = session.api();
        spawn_local(async move {
            let all = Page::every(|paging| api.get(ListAccounts, (), paging)).await.unwrap_or_default();
            accounts.try_set(all.into_iter().map(|account| account.actor).collect());
        });
    });
    let names = move |fits: fn(Role) -> bool| {
        part(accounts.into(), move |all: &Vec<Actor>| {
            all.iter().filter(|it| fits(it.role)).map(|it| it.name.clone()).collect()
        })
    };
    let toggle = move |name: &'static str, is_on: bool, count: fn(&Board) -> u32, query: CardQuery| {
        view! {
            <a href=address.with(query) aria-current=is_on.then_some("true") class=look(is_on)>
                {name}
                <span class="font-medium">{move || count(&board.read())}</span>
            </a>
        }
    };
    let now = address.now();
    let is_blocked = now.hold == Some(HoldKind::Blocked);
    let shelves = Signal::stored(vec![HoldKind::Blocked, HoldKind::Cancelled, HoldKind::Archived]);

    view! {
        <nav aria-label="Filters" class="flex shrink-0 items-center gap-1.5 overflow-x-auto px-3 sm:px-5">
            {toggle(
                "Needs me",
                now.needs_me,
                |board| board.needs_me,
                CardQuery {
                    needs_me: !now.needs_me,
                    ..now.clone()
                },
            )}
            {toggle(
                "Stalled",
                now.stalled,
                |board| board.stalled,
                CardQuery {
                    stalled: !now.stalled,
                    ..now.clone()
                },
            )}
            {toggle(
                "Stale",
                now.stale,
                |board| board.stale,
                CardQuery {
                    stale: !now.stale,
                    ..now.clone()
                },
            )}
            {toggle(
                "Blocked",
                is_blocked,
                |board| board.blocked,
                CardQuery {
                    hold: (!is_blocked).then_some(HoldKind::Blocked),
                    ..now.clone()
                },
            )}
            {address.menu("Agent", names(|role| role == Role::Agent), |query| &mut query.agent)}
            {address.menu("Owner", names(Role::is_person), |query| &mut query.owner)}
            {address.menu("Label", part(board, |board| board.labels.clone()), |query| &mut query.label)}
            {address.menu("Priority", Signal::stored(Priority::ALL.to_vec()), |query| &mut query.priority)}
            {address.menu("State", shelves, |query| &mut query.hold)}
            {now
                .has_filter()
                .then(|| {
                    view! {
                        <a
                            href=address.with(CardQuery::default())
                            class="whitespace-nowrap p-1 text-accent hover:underline"
                        >
                            "Clear"
                        </a>
                    }
                })}
        </nav>
    }
    .into_any()
}

fn look(is_on: bool) -> String {
    format!(
        "{CHIP} {}",
        if is_on { "border-accent bg-accent-tint text-accent" } else { "bg-panel text-soft hover:text-ink" }
    )
}
