//! A list that starts as a screen's first page, and grows on request.

use futures::future::BoxFuture;
use leptos::{prelude::*, task::spawn_local};
use proofboard_api::{Page, Problem};

use super::{Api, Session};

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
    /// When the first page changes, the later ones are read again, so that none repeats or skips an item.
    pub fn new<Read>(first: Signal<Page<T>>, read: Read) -> Self
    where
        Read: Fn(&Api, i64) -> BoxFuture<'static, Result<Page<T>, Problem>> + Clone + 'static,
    {
        let paged = Self { first, rest: RwSignal::new(None), wanted: RwSignal::new(0), problem: RwSignal::new(None) };
        let (session, latest) = (Session::get(), StoredValue::new(0_u64));
        Effect::new(move || {
            let (wanted, next, read) = (paged.wanted.get(), first.read().next, read.clone());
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
                if latest.try_get_value() == Some(turn) {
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
