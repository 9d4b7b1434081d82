//! A screen is read once, on the server or on arrival, and from then on changes in place as the journal grows.

use std::{cell::Cell, rc::Rc, str::FromStr, sync::Arc, time::Duration};

use leptos::{prelude::*, task::spawn_local};
use leptos_router::{hooks::use_params_map, params::ParamsMap};
use proofboard_api::{Problem, ProblemCode, history::Notice};
use proofboard_domain::ids::EntryId;
use serde::{Serialize, de::DeserializeOwned};

use super::{Api, Session};
use crate::{
    frame::{Failed, Loading},
    ui::fresh,
};

/// A burst of changes causes one read at once, and then at most one in each such pause.
const PAUSE: Duration = Duration::from_millis(100);

pub trait Screen: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static {
    /// What the route says to show.
    type Key: Clone + PartialEq + Send + Sync + 'static;

    fn key(params: &ParamsMap) -> Result<Self::Key, Problem>;
    fn fetch(api: Api, key: Self::Key) -> impl Future<Output = Result<Self, Problem>> + Send + 'static;
    fn is_affected(key: &Self::Key, notice: &Notice) -> bool;
    /// Called once for a key. It must follow `data` by itself, so that an update costs nobody their typing.
    fn view(data: Signal<Self>) -> AnyView;
}

/// Sets the HTTP status of a page that the server is rendering.
#[derive(Clone)]
pub struct PageStatus(pub Arc<dyn Fn(u16) + Send + Sync>);

pub fn screen<S: Screen>() -> AnyView {
    let (session, params) = (Session::get(), use_params_map());
    let key = Memo::new(move |_| S::key(&params.read()));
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
    let data = RwSignal::new(first);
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
    fresh(untrack(|| S::view(data.into())))
}

/// Reads again after each notice that matters, one read at a time, for as long as the calling effect lives.
pub(super) fn keep_fresh<T, Reading: Future<Output = Result<T, Problem>>>(
    session: Session,
    read_at: EntryId,
    is_affected: impl Fn(&Notice) -> bool + 'static,
    read: impl Fn(Api) -> Reading + 'static,
    replace: impl Fn(T) + 'static,
) {
    let (is_stale, is_reading) = (Rc::new(Cell::new(false)), Rc::new(Cell::new(false)));
    let work = Rc::new((read, replace));
    let refresh = move || {
        is_stale.set(true);
        if is_reading.replace(true) {
            return;
        }
        let (is_stale, is_reading, work) = (is_stale.clone(), is_reading.clone(), work.clone());
        spawn_local(async move {
            let (read, replace) = &*work;
            while is_stale.replace(false) {
                // What is on the screen stays if a read fails; the lost connection is shown in the navigation.
                if let Ok(new) = read(session.api()).await {
                    replace(new);
                }
                pause().await;
            }
            is_reading.set(false);
        });
    };
    if read_at.0 > 0 && session.live.cursor() > read_at {
        refresh();
    }
    session.live.listen(move |notice| {
        if notice.is_none_or(&is_affected) {
            refresh();
        }
    });
}

async fn pause() {
    let (done, wait) = futures::channel::oneshot::channel();
    set_timeout(move || done.send(()).unwrap_or_default(), PAUSE);
    wait.await.unwrap_or_default();
}

/// One part of a screen's data, which tells its readers only when that part changes.
pub fn part<S, T>(data: Signal<S>, pick: impl Fn(&S) -> T + Send + Sync + 'static) -> Signal<T>
where
    S: Send + Sync + 'static,
    T: PartialEq + Send + Sync + 'static,
{
    Memo::new(move |_| data.with(&pick)).into()
}

pub fn route_param<T: FromStr<Err: std::fmt::Display>>(params: &ParamsMap, name: &str) -> Result<T, Problem> {
    let text = params.get_str(name).unwrap_or_default();
    text.parse().map_err(|cause| Problem::new(ProblemCode::NotFound, format!("{cause}.")))
}
