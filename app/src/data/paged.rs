//! A list that starts as a screen's first page, and grows on request.

use std::time::Duration;

use futures::future::BoxFuture;
use leptos::{prelude::*, task::spawn_local};
use proofboard_api::{Page, Problem};
use proofboard_domain::ids::EntryId;

use super::{Api, Session, pause, refresh::keep_fresh};

/// The later pages cost a request each, so they follow the journal less closely than the first.
const LAG: Duration = Duration::from_millis(500);

pub struct Paged<T: Send + Sync + 'static> {
    first: Signal<Page<T>>,
    /// Everything after the first page, once any of it is wanted.
    rest: RwSignal<Option<Page<T>>>,
    wanted: RwSignal<usize>,
    pub problem: RwSignal<Option<Problem>>,
}

impl<T: Send + Sync> Clone for Paged<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Paged<T> {}

impl<T: Clone + Send + Sync> Paged<T> {
    /// The later pages are read again when the first ends elsewhere, so that none repeats or skips an item, and after news.
    pub fn new<Read>(first: Signal<Page<T>>, read: Read) -> Self
    where
        Read: Fn(&Api, i64) -> BoxFuture<'static, Result<Page<T>, Problem>> + Clone + 'static,
    {
        let paged = Self { first, rest: RwSignal::new(None), wanted: RwSignal::new(0), problem: RwSignal::new(None) };
        let (session, latest, shown) = (Session::get(), StoredValue::new(0_u64), StoredValue::new(0_u64));
        let (news, next) = (Trigger::new(), Memo::new(move |_| first.read().next));
        Effect::new(move || {
            let wait = |_| async {
                pause(LAG).await;
                Ok(())
            };
            keep_fresh(session, EntryId(0), |_| true, wait, move |()| news.notify());
        });
        Effect::new(move || {
            news.track();
            let (wanted, next, read) = (paged.wanted.get(), next.get(), read.clone());
            if wanted == 0 {
                return;
            }
            let turn = latest.get_value() + 1;
            latest.set_value(turn);
            spawn_local(async move {
                let mut rest = Page { items: Vec::new(), next };
                for _ in 0..wanted {
                    let Some(after) = rest.next else { break };
                    match read(&session.api(), after).await {
                        Ok(page) => {
                            rest.items.extend(page.items);
                            rest.next = page.next;
                        }
                        Err(problem) => return drop(paged.problem.try_set(Some(problem))),
                    }
                }
                if shown.try_get_value().is_some_and(|shown| shown < turn) {
                    shown.set_value(turn);
                    paged.problem.set(None);
                    paged.rest.set(Some(rest));
                }
            });
        });
        paged
    }

    /// While the later pages are read again, an item can be in the first page and in them. `key` tells.
    pub fn items<K: Ord>(self, key: impl Fn(&T) -> K) -> Vec<T> {
        let (first, rest) = (self.first.read(), self.rest.read());
        let mut known = std::collections::BTreeSet::new();
        let all = first.items.iter().chain(rest.iter().flat_map(|rest| &rest.items));
        all.filter(|item| known.insert(key(item))).cloned().collect()
    }

    pub fn is_empty(self) -> bool {
        self.first.read().items.is_empty()
    }

    pub fn has_more(self) -> bool {
        self.rest.read().as_ref().map_or_else(|| self.first.read().next, |rest| rest.next).is_some()
    }

    pub fn show_more(self) {
        self.wanted.update(|wanted| *wanted += 1);
    }
}
