//! A screen is read once, on the server or on arrival, and from then on changes in place as the journal grows.

use std::sync::Arc;

use leptos::prelude::*;
use leptos_router::hooks::{use_location, use_params_map};
use proofboard_api::{Problem, history::Notice};
use proofboard_domain::ids::EntryId;
use serde::{Serialize, de::DeserializeOwned};

use super::{Api, Session, refresh::keep_fresh, route_key::RouteKey};
use crate::{
    frame::{Failed, Loading},
    ui::{FocusPlace, fresh},
};

pub trait Screen: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static {
    type Key: RouteKey;

    fn fetch(api: Api, key: Self::Key) -> impl Future<Output = Result<Self, Problem>> + Send + 'static;
    /// Called once for a key. It must follow `data` by itself, so that an update costs nobody their typing.
    fn view(key: Self::Key, data: Signal<Self>) -> AnyView;

    /// Whether this notice calls for reading it again.
    fn is_affected(_: &Self::Key, _: &Notice) -> bool {
        false
    }

    /// Gives `replace` each later state, for as long as the calling effect lives. The first was read at `cursor`.
    fn keep_up(session: Session, key: Self::Key, cursor: EntryId, replace: impl Fn(Self) + 'static) {
        let watched = key.clone();
        let is_affected = move |notice: &Notice| Self::is_affected(&watched, notice);
        keep_fresh(session, cursor, is_affected, move |api| Self::fetch(api, key.clone()), replace);
    }

    /// What a route shows: the screen, or its loading or failed state.
    fn page() -> AnyView {
        load::<Self>()
    }
}

/// Sets the HTTP status of a page that the server is rendering.
#[derive(Clone)]
pub struct PageStatus(pub Arc<dyn Fn(u16) + Send + Sync>);

fn load<S: Screen>() -> AnyView {
    let (session, params, location) = (Session::get(), use_params_map(), use_location());
    // On the way to another screen the query changes first, and it is not this screen's.
    let path = Memo::new(move |_| (params.track(), location.pathname.get_untracked()).1);
    let key = Memo::new(move |last: Option<&Result<S::Key, Problem>>| {
        let key = S::Key::read(&params.read(), &location.search.read());
        last.filter(|_| *location.pathname.read_untracked() != *path.read()).cloned().unwrap_or(key)
    });
    // The first is asked for at once, so that the router keeps the last page up until it has arrived.
    let mut first = Some(read::<S>(session, key.get_untracked()));
    // For another key everything is built anew. A view that stayed up meanwhile would read signals that are gone.
    let page = move || {
        session.role_changed.track();
        let key = key.get();
        let place = first.is_none().then(FocusPlace::now).flatten();
        let loading = first.take().unwrap_or_else(|| read::<S>(session, key.clone()));
        let content = move || Suspend::new(show(session, key.clone(), loading, place));
        fresh(view! { <Suspense fallback=Loading>{content.clone()}</Suspense> }.into_any())
    };
    page.into_any()
}

type FirstRead<S> = Resource<Result<(EntryId, S), Problem>>;

fn read<S: Screen>(session: Session, key: Result<S::Key, Problem>) -> FirstRead<S> {
    let fetch = move |key: Result<S::Key, Problem>| async move {
        // The session's place in the journal is read first, so the stream repeats whatever this read misses.
        session.ready().await?;
        let (cursor, key) = (session.live.cursor(), key?);
        let screen = S::fetch(session.api(), key.clone()).await?;
        if let Some(project) = key.project() {
            session.learn_of(project).await;
        }
        Ok((cursor, screen))
    };
    Resource::new(move || key.clone(), fetch)
}

async fn show<S: Screen>(
    session: Session,
    key: Result<S::Key, Problem>,
    loading: FirstRead<S>,
    place: Option<FocusPlace>,
) -> AnyView {
    let loaded = loading.await;
    if let Some(place) = place {
        request_animation_frame(move || place.restore());
    }
    match session.ready().await.and(loaded).and_then(|loaded| Ok((key?, loaded))) {
        Ok((key, (cursor, first))) => follow(session, key, cursor, first),
        Err(problem) => {
            if problem.code.is_away() {
                Effect::new(move || session.live.listen(move |_| loading.refetch()));
            }
            view! { <Failed problem retry=Callback::new(move |()| loading.refetch()) /> }.into_any()
        }
    }
}

fn follow<S: Screen>(session: Session, key: S::Key, cursor: EntryId, first: S) -> AnyView {
    let (data, shown) = (RwSignal::new(first), key.clone());
    Effect::new(move || {
        let replace = move |new: S| {
            if data.try_with_untracked(|old| *old != new) == Some(true) {
                data.set(new);
            }
        };
        S::keep_up(session, key.clone(), cursor, replace);
    });
    if let Some(project) = shown.project() {
        session.enter(project);
    }
    untrack(|| S::view(shown, data.into()))
}

/// One part of a screen's data, which tells its readers only when that part changes.
pub fn part<S, T>(data: Signal<S>, pick: impl Fn(&S) -> T + Send + Sync + 'static) -> Signal<T>
where
    S: Send + Sync + 'static,
    T: PartialEq + Send + Sync + 'static,
{
    Memo::new(move |_| data.with(&pick)).into()
}
