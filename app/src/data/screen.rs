//! A screen is read once, on the server or on arrival, and from then on changes in place as the journal grows.

use std::sync::Arc;

use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use proofboard_api::{Problem, history::Notice};
use proofboard_domain::ids::EntryId;
use serde::{Serialize, de::DeserializeOwned};

use super::{Api, Session, refresh::keep_fresh, route_key::RouteKey};
use crate::{
    frame::{Failed, Loading},
    ui::fresh,
};

pub trait Screen: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static {
    type Key: RouteKey;

    fn fetch(api: Api, key: Self::Key) -> impl Future<Output = Result<Self, Problem>> + Send + 'static;
    fn is_affected(key: &Self::Key, notice: &Notice) -> bool;
    /// Called once for a key. It must follow `data` by itself, so that an update costs nobody their typing.
    fn view(key: Self::Key, data: Signal<Self>) -> AnyView;

    /// What a route shows: the screen, or its loading or failed state.
    fn page() -> AnyView {
        load::<Self>()
    }
}

/// Sets the HTTP status of a page that the server is rendering.
#[derive(Clone)]
pub struct PageStatus(pub Arc<dyn Fn(u16) + Send + Sync>);

fn load<S: Screen>() -> AnyView {
    let (session, params) = (Session::get(), use_params_map());
    let key = Memo::new(move |_| S::Key::read(&params.read()));
    let first_load = Resource::new(
        move || key.get(),
        move |key| async move {
            // The session's place in the journal is read first, so the stream repeats whatever this read misses.
            session.ready().await?;
            let cursor = session.live.cursor();
            Ok::<_, Problem>((cursor, S::fetch(session.api(), key?).await?))
        },
    );
    let content = move || {
        Suspend::new(async move {
            let loaded = first_load.await;
            match session.ready().await.and(loaded).and_then(|loaded| Ok((key.get_untracked()?, loaded))) {
                Ok((key, (cursor, first))) => follow::<S>(session, key, cursor, first),
                Err(problem) => {
                    view! { <Failed problem retry=Callback::new(move |()| first_load.refetch()) /> }.into_any()
                }
            }
        })
    };
    view! { <Suspense fallback=Loading>{content}</Suspense> }.into_any()
}

fn follow<S: Screen>(session: Session, key: S::Key, cursor: EntryId, first: S) -> AnyView {
    let (data, shown) = (RwSignal::new(first), key.clone());
    Effect::new(move || {
        let (to_watch, to_fetch) = (key.clone(), key.clone());
        let replace = move |new: S| {
            if data.try_with_untracked(|old| *old != new) == Some(true) {
                data.set(new);
            }
        };
        let is_affected = move |notice: &Notice| S::is_affected(&to_watch, notice);
        keep_fresh(session, cursor, is_affected, move |api| S::fetch(api, to_fetch.clone()), replace);
    });
    fresh(untrack(|| S::view(shown, data.into())))
}

/// One part of a screen's data, which tells its readers only when that part changes.
pub fn part<S, T>(data: Signal<S>, pick: impl Fn(&S) -> T + Send + Sync + 'static) -> Signal<T>
where
    S: Send + Sync + 'static,
    T: PartialEq + Send + Sync + 'static,
{
    Memo::new(move |_| data.with(&pick)).into()
}
