//! Sends what is in the outbox. Every replica does, and the store gives each destination to one at a time.

use std::time::Duration;

use proofboard_api::{outbox::Errand, webhooks::Notification};
use proofboard_store::{Error, Host, Outcome, Result, Settings, TURN, Turn, now};
use tokio::task::JoinSet;

use crate::{Server, git_hosts::reporting, outgoing::Trouble, webhooks};

const AT_ONCE: usize = 8;
/// A burst of checks becomes one edit of a comment.
const PAUSE: Duration = Duration::from_millis(500);

impl Server {
    /// Ends when the server stops, once what is on its way has been answered.
    pub(crate) async fn keep_dispatching(&self) {
        let mut sending = JoinSet::new();
        while !*self.stopping.borrow() {
            if let Err(error) = self.start_dispatches(&mut sending).await {
                tracing::warn!("the outbox waits: {error}");
            }
            tokio::select! {
                Some(_) = sending.join_next() => {}
                () = tokio::time::sleep(PAUSE) => {}
                () = self.stopped() => {}
            }
        }
        while sending.join_next().await.is_some() {}
    }

    /// Sends all that is due now.
    pub async fn dispatch(&self) -> Result<()> {
        let mut sending = JoinSet::new();
        loop {
            self.start_dispatches(&mut sending).await?;
            if sending.join_next().await.is_none() {
                return Ok(());
            }
        }
    }

    async fn start_dispatches(&self, sending: &mut JoinSet<()>) -> Result<()> {
        self.store.fill_outbox().await?;
        while sending.len() < AT_ONCE
            && let Some(turn) = self.store.take_turn().await?
        {
            sending.spawn(self.clone().take(turn));
        }
        Ok(())
    }

    async fn take(self, turn: Turn) {
        let too_slow = |_| Err("It took too long to answer.".to_owned().into());
        let outcome = match tokio::time::timeout(TURN / 2, self.run_errand(&turn)).await.unwrap_or_else(too_slow) {
            Ok(Some(told)) => Outcome::Sent(told),
            Ok(None) => Outcome::Needless,
            Err(Trouble { told, wait: Some(wait), .. }) => Outcome::Limited(told, wait),
            Err(Trouble { told, .. }) => Outcome::Failed(told),
        };
        if let Err(error) = self.store.end_turn(turn, outcome).await {
            tracing::warn!("a dispatch will be sent again: {error}");
        }
    }

    async fn run_errand(&self, turn: &Turn) -> Result<Option<String>, Trouble> {
        let Turn { errand, destination, .. } = turn;
        let origin = self.settings.public_url.as_ref().map_or(destination.origin.clone(), ToString::to_string);
        let news = match (errand, Host::of(destination.clone())) {
            (Errand::Status { task }, Some(host)) => {
                return reporting::report(self, &host, task, &format!("{origin}/t/{task}")).await;
            }
            (Errand::PullRequest { number }, Some(host)) => {
                return reporting::follow_pull_request(self, &host, *number).await;
            }
            (_, Some(host)) => return reporting::follow_tip(self, &host).await,
            (Errand::Notify { task, entry, .. }, None) => {
                self.store.notification(task, *entry, format!("{origin}/t/{task}")).await?
            }
            (_, None) => {
                let (project, text) = (destination.project.clone(), "This is a test of the webhook.".to_owned());
                let url = format!("{origin}/p/{project}");
                Notification { occasion: None, entry: None, at: now(), project, task: None, url, by: None, text }
            }
        };
        let Settings::Webhook(webhook) = &destination.settings else { return Ok(None) };
        webhooks::post(&self.outgoing, turn, webhook, &news).await.map(Some)
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        tracing::warn!("a dispatch failed: {error}");
        "The server could not prepare it; its log has the cause.".to_owned().into()
    }
}
