//! One caller's stream. It has its own place in the journal, so nothing is lost to a slow reader or a reconnection.

use std::{sync::Arc, time::Duration};

use proofboard_api::{
    Problem, ProblemCode,
    boards::CardQuery,
    history::Notice,
    live::{INBOX_EVENT, QueueLength},
};
use proofboard_domain::ids::{EntryId, ProjectKey};
use proofboard_store::{BoardView, OwnQueue, Result, Viewer};
use tokio::{
    sync::{OwnedSemaphorePermit, watch},
    time::{Instant, timeout},
};

use super::feed::{self, Feed, News};
use crate::{Server, auth::Credential};

/// Below the time after which proxies close a silent connection.
const KEEP_ALIVE: Duration = Duration::from_secs(15);
/// Signing out and a token's expiry have no journal entry, so the caller is looked up again after this long.
const TRUST: Duration = Duration::from_secs(10);

/// The board that a stream shows.
pub struct Watched {
    pub project: Option<ProjectKey>,
    pub query: CardQuery,
}

pub struct EventStream {
    server: Server,
    credential: Credential,
    board: Option<Watched>,
    viewer: Viewer,
    trusted_until: Instant,
    /// It has lost the right to go on, and has only its last notices to give.
    is_over: bool,
    feed: Arc<Feed>,
    news: watch::Receiver<Option<Arc<News>>>,
    after: EntryId,
    /// What it last told of, and its queue at the time.
    shown: Option<(Arc<News>, OwnQueue)>,
    _permit: OwnedSemaphorePermit,
}

impl EventStream {
    pub async fn open(
        server: Server,
        credential: Credential,
        board: Option<Watched>,
        after: EntryId,
        permit: OwnedSemaphorePermit,
    ) -> Result<Self> {
        // It is looked up after `after` was read, so that any later change to its rights comes as a notice.
        let gone = || Problem::new(ProblemCode::Unauthenticated, "You are no longer signed in.");
        let viewer = admit(&server, &credential, board.as_ref()).await?.ok_or_else(gone)?;
        let (feed, news) = subscribe(&server, &viewer, board.as_ref());
        // Streams that open together are not all looked up together ever after.
        let trusted_until = Instant::now() + TRUST.mul_f32(fastrand::f32());
        Ok(Self {
            server,
            credential,
            board,
            viewer,
            trusted_until,
            is_over: false,
            feed,
            news,
            after,
            shown: None,
            _permit: permit,
        })
    }

    /// The next events, or none at the end.
    pub async fn next(&mut self) -> Result<Option<String>> {
        let (mut text, silent_until) = (String::new(), Instant::now() + KEEP_ALIVE);
        while text.is_empty() && !self.is_over {
            match timeout(silent_until - Instant::now(), self.news.changed()).await {
                Ok(Ok(())) => self.tell(&mut text).await?,
                Ok(Err(_)) => self.is_over = true,
                Err(_) => {
                    self.look_up_if(false).await?;
                    text.push_str(":\n\n");
                }
            }
        }
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    async fn tell(&mut self, text: &mut String) -> Result<()> {
        let Some(news) = self.news.borrow_and_update().clone() else { return Ok(()) };
        if self.after < news.moment.after {
            return self.catch_up(text).await;
        }
        if news.moment.head > self.after && news.moment.recipients.contains(&self.viewer.caller.account.id) {
            tell_of_inbox(text);
        }
        let feed = self.feed.clone();
        self.pass_on(&news.moment.notices, &news.notices, text).await?;
        if self.is_over || !Arc::ptr_eq(&feed, &self.feed) || news.moment.head < self.after {
            return Ok(());
        }

        let queue = news.moment.queue_of(&self.viewer);
        let (waiting, shown) = (queue.length(None), self.shown.replace((news.clone(), queue.clone())));
        if shown.as_ref().is_none_or(|(_, then)| then.length(None) != waiting) {
            text.push_str(&feed::named(QueueLength::EVENT, &QueueLength { waiting }));
        }
        text.push_str(&news.board(shown, queue).unwrap_or_default());
        Ok(())
    }

    /// A stream that is behind what its feed holds reads the store for itself.
    async fn catch_up(&mut self, text: &mut String) -> Result<()> {
        let missed = self.server.store.notices(self.after).await?;
        let events: Vec<String> = missed.iter().map(feed::notice).collect();
        if self.server.store.has_items_after(self.viewer.caller.account.id, self.after).await? {
            tell_of_inbox(text);
        }
        self.news.mark_changed();
        self.pass_on(&missed, &events, text).await
    }

    async fn pass_on(&mut self, notices: &[Notice], events: &[String], text: &mut String) -> Result<()> {
        let new = notices.partition_point(|notice| notice.id <= self.after);
        self.look_up_if(notices[new..].iter().any(Notice::may_change_access)).await?;
        for (notice, event) in notices[new..].iter().zip(&events[new..]) {
            self.after = notice.id;
            if self.viewer.may_hear(notice) {
                text.push_str(event);
            }
        }
        Ok(())
    }

    async fn look_up_if(&mut self, is_in_doubt: bool) -> Result<()> {
        if !is_in_doubt && Instant::now() < self.trusted_until {
            return Ok(());
        }
        self.trusted_until = Instant::now() + TRUST;
        match admit(&self.server, &self.credential, self.board.as_ref()).await? {
            Some(viewer) if viewer == self.viewer => {}
            Some(viewer) => {
                (self.feed, self.news) = subscribe(&self.server, &viewer, self.board.as_ref());
                (self.viewer, self.shown) = (viewer, None);
            }
            None => (self.is_over, self.viewer.roles) = (true, Default::default()),
        }
        Ok(())
    }
}

fn tell_of_inbox(text: &mut String) {
    text.push_str(&feed::named(INBOX_EVENT, &serde_json::Map::new()));
}

async fn admit(server: &Server, credential: &Credential, board: Option<&Watched>) -> Result<Option<Viewer>> {
    let Some(caller) = credential.caller(&server.store).await? else { return Ok(None) };
    let viewer = server.store.viewer(&caller).await?;
    let project = board.and_then(|board| board.project.as_ref());
    Ok(project.is_none_or(|key| viewer.roles.contains_key(key)).then_some(viewer))
}

fn subscribe(
    server: &Server,
    viewer: &Viewer,
    board: Option<&Watched>,
) -> (Arc<Feed>, watch::Receiver<Option<Arc<News>>>) {
    let view = board.map(|board| BoardView::new(viewer, board.project.as_ref(), board.query.clone()));
    let feed = server.feeds.of(&server.store, view);
    let mut news = feed.news.clone();
    news.mark_changed();
    (feed, news)
}
