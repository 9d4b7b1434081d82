//! Reads the store after each change, once for all the streams that want the same, and words it for them.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use proofboard_api::{history::Notice, live::BoardUpdate};
use proofboard_domain::ids::EntryId;
use proofboard_store::{BoardView, Moment, OwnQueue, Result, Store};
use serde::Serialize;
use tokio::{
    sync::watch,
    time::{Instant, sleep},
};

/// The first change goes out at once, and those of a burst together after each such pause.
const PAUSE: Duration = Duration::from_millis(100);
/// A board with a filter costs more, and pauses for this many times as long as its reading took.
const REST: u32 = 4;

#[derive(Default)]
pub struct Feeds(Mutex<Vec<Weak<Feed>>>);

/// It is read for as long as a stream holds it.
pub struct Feed {
    view: Option<BoardView>,
    pub news: watch::Receiver<Option<Arc<News>>>,
}

pub struct News {
    pub moment: Moment,
    /// One for each of the moment's notices.
    pub notices: Vec<String>,
    /// Most streams share one.
    updates: Mutex<BTreeMap<Standing, Arc<str>>>,
}

/// The head and the queue with which a stream last sent its board, and its queue now.
type Standing = (Option<(EntryId, OwnQueue)>, OwnQueue);

impl Feeds {
    pub fn of(&self, store: &Store, view: Option<BoardView>) -> Arc<Feed> {
        let mut feeds = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        feeds.retain(|feed| feed.upgrade().is_some_and(|feed| feed.news.has_changed().is_ok()));
        if let Some(feed) = feeds.iter().filter_map(Weak::upgrade).find(|feed| feed.view == view) {
            return feed;
        }
        let (sender, news) = watch::channel(None);
        let (feed, store) = (Arc::new(Feed { view: view.clone(), news }), store.clone());
        feeds.push(Arc::downgrade(&feed));
        tokio::spawn(async move {
            keep_reading(store, view, sender).await.unwrap_or_else(|error| tracing::warn!("live events: {error}"));
        });
        feed
    }
}

async fn keep_reading(store: Store, view: Option<BoardView>, sender: watch::Sender<Option<Arc<News>>>) -> Result<()> {
    let (mut journal, mut last) = (store.watch_journal(), None);
    let rest = if view.as_ref().is_some_and(BoardView::has_filter) { REST } else { 0 };
    loop {
        let began = Instant::now();
        let moment = store.moment(last, view.as_ref()).await?;
        let (head, notices) = (moment.head, moment.notices.iter().map(notice).collect());
        sender.send_replace(Some(Arc::new(News { moment, notices, updates: Mutex::default() })));
        if last.replace(head).is_some() {
            sleep(PAUSE.saturating_sub(began.elapsed()).max(began.elapsed() * rest)).await;
        }
        tokio::select! {
            biased;
            () = sender.closed() => return Ok(()),
            _ = journal.wait_for(|newest| *newest > head) => {}
        }
    }
}

impl News {
    /// The event that brings a stream's board up to date, if it has a board. It is empty if that is up to date.
    pub fn board(&self, shown: Option<(Arc<Self>, OwnQueue)>, queue: OwnQueue) -> Option<Arc<str>> {
        let board = self.moment.board.as_ref()?;
        let last = shown.as_ref().and_then(|(news, queue)| Some((news.moment.board.as_ref()?, queue)));
        let mut updates = self.updates.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (shown.as_ref().map(|(news, queue)| (news.moment.head, queue.clone())), queue);
        let event = updates.entry(key).or_insert_with_key(|(_, queue)| {
            board.update(last, queue).map(|update| named(BoardUpdate::EVENT, &update)).unwrap_or_default().into()
        });
        Some(event.clone())
    }
}

pub fn notice(notice: &Notice) -> String {
    format!("id: {}\ndata: {}\n\n", notice.id, json(notice))
}

pub fn named(name: &str, data: &impl Serialize) -> String {
    format!("event: {name}\ndata: {}\n\n", json(data))
}

fn json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("wire types have only string keys")
}
