//! Who the caller is, and what waits for them.

use proofboard_api::accounts::Me;
use proofboard_store::{Result, Viewer};

use super::Call;

pub async fn show(Call { store, write, .. }: Call<(), ()>) -> Result<Me> {
    let journal_head = store.journal_head().await?;
    let viewer = store.viewer(&write.caller).await?;
    let (waiting, unread) = (store.queue_length(&viewer).await?, store.unread(&viewer.caller).await?);
    let Viewer { caller, roles } = viewer;
    Ok(Me { caller, roles, waiting, unread, journal_head, now: proofboard_store::now() })
}
