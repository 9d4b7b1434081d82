//! The tab's one event stream. It is closed while the tab is hidden, and resumed from the last entry heard of.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
    time::Duration,
};

use leptos::{ev, prelude::*};
use proofboard_api::{
    Request,
    boards::{Board, CardQuery},
    history::Notice,
    live::{BoardUpdate, FollowAllBoards, FollowBoard, FollowEvents, FollowQuery, INBOX_EVENT, QueueLength},
};
use proofboard_domain::ids::{EntryId, ProjectKey};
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
    /// The length of the visitor's queue, while the stream is there to say.
    pub waiting: RwSignal<Option<u32>>,
    cursor: StoredValue<EntryId>,
    is_connecting: StoredValue<bool>,
}

thread_local! {
    static LISTENERS: RefCell<Vec<Weak<Listener>>> = const { RefCell::new(Vec::new()) };
    static BOARD: RefCell<Weak<Watched>> = const { RefCell::new(Weak::new()) };
    static STREAM: Cell<Option<Stream>> = const { Cell::new(None) };
}

/// The board on the screen, which the stream carries too.
struct Watched {
    project: Option<ProjectKey>,
    query: CardQuery,
    last: RefCell<Option<Board>>,
    show: Box<dyn Fn(Board)>,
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
        Self {
            connection: RwSignal::new(Connection::Starting),
            waiting: RwSignal::new(None),
            cursor: StoredValue::new(EntryId(0)),
            is_connecting: StoredValue::new(false),
        }
    }

    pub fn cursor(self) -> EntryId {
        self.cursor.try_get_value().unwrap_or(EntryId(0))
    }

    /// Call it from an effect, which only ever runs in the browser.
    pub fn start(self, after: EntryId) {
        self.cursor.set_value(after);
        self.connect();
        window_event_listener(ev::Custom::<web_sys::Event>::new("visibilitychange"), move |_| {
            self.connect();
            // What was read in another tab has no journal entry.
            if !document().hidden() {
                self.tell(None);
            }
        });
        window_event_listener(ev::online, move |_| self.connect());
    }

    /// Listens for as long as the calling effect lives.
    pub fn listen(self, listener: impl Fn(Option<&Notice>) + 'static) {
        let listener: Rc<Listener> = Rc::new(listener);
        LISTENERS.with_borrow_mut(|listeners| listeners.push(Rc::downgrade(&listener)));
        StoredValue::new_local(listener);
    }

    /// Has the stream carry this board, for as long as the calling effect lives.
    pub fn watch_board(self, project: Option<ProjectKey>, query: CardQuery, show: impl Fn(Board) + 'static) {
        let watched = Rc::new(Watched { project, query, last: RefCell::default(), show: Box::new(show) });
        BOARD.set(Rc::downgrade(&watched));
        StoredValue::new_local(watched);
        self.connect();
        on_cleanup(move || self.connect());
    }

    pub fn tell(self, notice: Option<&Notice>) {
        let listeners: Vec<Rc<Listener>> = LISTENERS.with_borrow_mut(|listeners| {
            listeners.retain(|listener| listener.strong_count() > 0);
            listeners.iter().filter_map(|listener| listener.upgrade()).collect()
        });
        listeners.iter().for_each(|listener| listener(notice));
    }

    /// One step from screen to screen may ask for this several times, and gets one new stream.
    fn connect(self) {
        STREAM.set(None);
        if self.is_connecting.try_update_value(|is| std::mem::replace(is, true)) == Some(false) {
            set_timeout(move || self.open(), Duration::ZERO);
        }
    }

    /// HTTP/1.1 allows six connections across all tabs, so a hidden tab gives its own up.
    fn open(self) {
        self.is_connecting.set_value(false);
        let (after, board) = (self.cursor(), BOARD.with_borrow(Weak::clone));
        let request = match board.upgrade().as_deref() {
            None => Request::new::<FollowEvents>(&(), &FollowQuery { after: Some(after) }),
            Some(Watched { project, query, .. }) => {
                let query = &CardQuery { after: Some(after.0), ..query.clone() };
                let of_all = || Request::new::<FollowAllBoards>(&(), query);
                project.as_ref().map_or_else(of_all, |key| Request::new::<FollowBoard>(key, query))
            }
        };
        let Some(source) = (!document().hidden()).then(|| EventSource::new(&request.url).ok()).flatten() else {
            return self.waiting.set(None);
        };

        let handler = Closure::<dyn Fn(web_sys::Event)>::new(move |event| _ = self.handle(&event, &board));
        for name in ["open", "error", "message", QueueLength::EVENT, INBOX_EVENT, BoardUpdate::EVENT] {
            drop(source.add_event_listener_with_callback(name, handler.as_ref().unchecked_ref()));
        }
        STREAM.set(Some(Stream { source, _handler: handler }));
    }

    fn handle(self, event: &web_sys::Event, board: &Weak<Watched>) -> Option<()> {
        let data = event.dyn_ref::<MessageEvent>().and_then(|message| message.data().as_string()).unwrap_or_default();
        match event.type_().as_str() {
            "message" => {
                let notice: Notice = serde_json::from_str(&data).ok()?;
                self.cursor.set_value(notice.id);
                self.tell(Some(&notice));
            }
            QueueLength::EVENT => self.waiting.set(Some(serde_json::from_str::<QueueLength>(&data).ok()?.waiting)),
            INBOX_EVENT => self.tell(None),
            BoardUpdate::EVENT => {
                let (update, board) = (serde_json::from_str::<BoardUpdate>(&data).ok()?, board.upgrade()?);
                let new = update.onto(board.last.take().as_ref());
                board.last.replace(Some(new.clone()));
                (board.show)(new);
            }
            "open" => {
                // A read that failed while the server was away has no notice coming to repeat it.
                if self.connection.get_untracked() == Connection::Lost {
                    self.tell(None);
                }
                self.connection.set(Connection::Live);
            }
            _ => {
                self.connection.set(Connection::Lost);
                self.waiting.set(None);
                // The browser retries a broken connection by itself, but gives up on a refusal or a proxy's error page.
                if event_target::<EventSource>(event).ready_state() == EventSource::CLOSED {
                    self.tell(None);
                    set_timeout(move || self.connect(), Duration::from_secs(3));
                }
            }
        }
        Some(())
    }
}
