//! The tab's one event stream. It is closed while the tab is hidden, and resumed from the last entry heard of.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
    time::Duration,
};

use leptos::{ev, prelude::*};
use proofboard_api::{
    Request,
    history::{Follow, FollowQuery, Notice},
};
use proofboard_domain::ids::EntryId;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{EventSource, MessageEvent};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Connection {
    Starting,
    Live,
    Lost,
}

/// It is told of a journal entry or, with `None`, that anything may have changed.
type Listener = dyn Fn(Option<&Notice>);

#[derive(Clone, Copy)]
pub struct Live {
    pub connection: RwSignal<Connection>,
    cursor: StoredValue<EntryId>,
}

thread_local! {
    static LISTENERS: RefCell<Vec<Weak<Listener>>> = const { RefCell::new(Vec::new()) };
    static STREAM: Cell<Option<Stream>> = const { Cell::new(None) };
}

struct Stream {
    source: EventSource,
    _handler: Closure<dyn Fn(web_sys::Event)>,
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.source.close();
    }
}

impl Live {
    pub fn new() -> Self {
        Self { connection: RwSignal::new(Connection::Starting), cursor: StoredValue::new(EntryId(0)) }
    }

    pub fn cursor(self) -> EntryId {
        self.cursor.try_get_value().unwrap_or(EntryId(0))
    }

    /// Call it from an effect, which only ever runs in the browser.
    pub fn start(self, after: EntryId) {
        self.cursor.set_value(after);
        self.connect();
        window_event_listener(ev::Custom::<web_sys::Event>::new("visibilitychange"), move |_| self.connect());
        window_event_listener(ev::online, move |_| self.connect());
    }

    /// Listens for as long as the calling effect lives.
    pub fn listen(self, listener: impl Fn(Option<&Notice>) + 'static) {
        let listener: Rc<Listener> = Rc::new(listener);
        LISTENERS.with_borrow_mut(|listeners| listeners.push(Rc::downgrade(&listener)));
        StoredValue::new_local(listener);
    }

    pub fn tell(self, notice: Option<&Notice>) {
        let listeners: Vec<Rc<Listener>> = LISTENERS.with_borrow_mut(|listeners| {
            listeners.retain(|listener| listener.strong_count() > 0);
            listeners.iter().filter_map(|listener| listener.upgrade()).collect()
        });
        listeners.iter().for_each(|listener| listener(notice));
    }

    /// HTTP/1.1 allows six connections across all tabs, so a hidden tab gives its own up.
    fn connect(self) {
        STREAM.set(None);
        let url = Request::new::<Follow>(&(), &FollowQuery { after: Some(self.cursor()) }).url;
        let Some(source) = (!document().hidden()).then(|| EventSource::new(&url).ok()).flatten() else { return };

        let handler = Closure::<dyn Fn(web_sys::Event)>::new(move |event| self.handle(&event));
        let callback = Some(handler.as_ref().unchecked_ref());
        source.set_onopen(callback);
        source.set_onmessage(callback);
        source.set_onerror(callback);
        STREAM.set(Some(Stream { source, _handler: handler }));
    }

    fn handle(self, event: &web_sys::Event) {
        if let Some(message) = event.dyn_ref::<MessageEvent>() {
            if let Ok(notice) = serde_json::from_str::<Notice>(&message.data().as_string().unwrap_or_default()) {
                self.cursor.set_value(notice.id);
                self.tell(Some(&notice));
            }
        } else if event.type_() == "open" {
            // A read that failed while the server was away has no notice coming to repeat it.
            if self.connection.get_untracked() == Connection::Lost {
                self.tell(None);
            }
            self.connection.set(Connection::Live);
        } else {
            self.connection.set(Connection::Lost);
            // The browser retries a broken connection by itself, but gives up on an error page from a proxy.
            if event_target::<EventSource>(event).ready_state() == EventSource::CLOSED {
                set_timeout(move || self.connect(), Duration::from_secs(3));
            }
        }
    }
}
