//! Git hosts and webhooks: a real Gitea, a mock of GitHub, and receivers that the tests start.

mod gitea;
mod github;
mod landings;
mod mock_github;
mod statuses;
mod webhooks;

use hmac::{Hmac, KeyInit, Mac};
use proofboard_api::{
    Paging,
    outbox::{Dispatch, DispatchState, ListDispatches, RetryDispatch},
};
use sha2::Sha256;

use crate::support::Team;

impl Team {
    /// Sends what is due, and gives the log, the newest first.
    async fn dispatch(&self) -> Vec<Dispatch> {
        self.server.dispatch().await.unwrap();
        self.admin.call(ListDispatches, self.project.clone(), Paging::default()).await.unwrap().items
    }

    /// As an admin who does not wait for the next try.
    async fn retry(&self) -> Vec<Dispatch> {
        let log = self.admin.call(ListDispatches, self.project.clone(), Paging::default()).await.unwrap().items;
        for unsent in log.iter().filter(|it| it.state != DispatchState::Sent) {
            self.admin.call(RetryDispatch, (self.project.clone(), unsent.id), ()).await.unwrap();
        }
        self.dispatch().await
    }
}

fn signature(secret: &str, body: &str) -> String {
    let mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).unwrap().chain_update(body);
    format!("sha256={}", hex::encode(mac.finalize().into_bytes()))
}
