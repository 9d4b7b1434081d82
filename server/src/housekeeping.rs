//! The work that no request asks for. Every replica does it, and the store keeps it from being done twice.

use std::time::Duration;

use proofboard_api::loops::LONGEST_SILENCE_SECONDS;
use proofboard_store::Result;
use tokio::time::sleep;

use crate::Server;

const HOUR: Duration = Duration::from_secs(60 * 60);

impl Server {
    /// It never returns.
    pub(crate) async fn keep_house(&self) {
        let (store, silence) = (&self.store, Duration::from_secs(LONGEST_SILENCE_SECONDS));
        let roll_call = async {
            // After a restart, loops get their full time to be heard again.
            sleep(silence).await;
            every(silence / 4, "the roll call of loops", || store.end_silent_loops()).await;
        };
        tokio::join!(
            roll_call,
            // This is how event streams hear of other processes' writes.
            every(Duration::from_millis(100), "reading the journal", || store.journal_head()),
            every(Duration::from_secs(15), "settling linked tasks", || store.record_link_news()),
            every(HOUR, "tidying", || store.tidy()),
            every(HOUR, "the sweep", || self.sweep()),
        );
    }

    async fn sweep(&self) -> Result<()> {
        let swept = self.store.sweep_if_due(self.settings.keep_evidence).await?;
        swept.and_then(|swept| swept.obstacle()).inspect(|obstacle| tracing::warn!("{obstacle}"));
        Ok(())
    }
}

async fn every<T, Work: Future<Output = Result<T>>>(pause: Duration, name: &str, work: impl Fn() -> Work) {
    loop {
        let failure = work().await.err().inspect(|error| tracing::warn!("{name} failed: {error}"));
        sleep(if failure.is_some() { pause.max(Duration::from_secs(1)) } else { pause }).await;
    }
}
