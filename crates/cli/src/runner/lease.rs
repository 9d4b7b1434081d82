//! Keeps a lease alive while its job runs.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use proofboard_api::runners::{LeasedJob, RenewLease, Renewal};

use crate::Client;

/// They end when this is dropped.
pub struct Renewals {
    lost: Arc<AtomicBool>,
    _running: Sender<()>,
}

impl Renewals {
    /// A server that cannot be reached may come back in time, so only its refusal loses the lease.
    pub fn start(client: &Client, leased: &LeasedJob, seconds: u32) -> Self {
        let (client, path) = (client.clone(), (leased.task.clone(), leased.lease.id));
        let ((running, ended), lost) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let (is_lost, pause) = (Arc::clone(&lost), Duration::from_secs(seconds.into()) / 4);
        thread::spawn(move || {
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if client.call::<RenewLease>(&path, &Renewal { seconds }).is_err_and(|error| error.is_final_no()) {
                    return is_lost.store(true, Ordering::Relaxed);
                }
            }
        });
        Self { lost, _running: running }
    }

    pub fn lost(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.lost)
    }
}
