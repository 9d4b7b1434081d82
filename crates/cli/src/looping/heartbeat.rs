//! Tells the server that a loop is alive and what it has printed, and hears whether it is to stop.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
        mpsc::RecvTimeoutError,
    },
    time::{Duration, Instant},
};

use proofboard_api::{
    checks::NewOutput,
    loops::{Pulse, ReportLoop},
};
use proofboard_domain::{
    ids::{LoopId, TaskId},
    loops::{EndCause, Ending},
};

use super::console::Console;
use crate::{Client, background::Background};

const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
/// This is also how long Stop takes to reach an agent that prints nothing.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

/// It sends the last of the output, and ends, when it is dropped.
pub struct Heartbeat {
    stop: Arc<OnceLock<Ending>>,
    _thread: Background,
}

impl Heartbeat {
    /// Sets `abandoned` when the loop is to stop.
    pub fn start(client: &Client, path: (TaskId, LoopId), console: &Console, abandoned: &Arc<AtomicBool>) -> Self {
        let (client, console, abandoned) = (client.hasty(), console.clone(), Arc::clone(abandoned));
        let stop = Arc::new(OnceLock::new());
        let told = Arc::clone(&stop);
        let beat = move |text: String| {
            let ending = match client.call::<ReportLoop>(&path, &NewOutput { text: text.clone() }) {
                Ok(Pulse { stop }) => stop,
                // As when its token has been revoked. Nobody could then stop the agent from the board.
                Err(error) if error.is_final_no() => Some(EndCause::Fault.because(error.to_string())),
                Err(_) => return Some(text),
            };
            if ending.is_some_and(|ending| told.set(ending).is_ok()) {
                abandoned.store(true, Ordering::Relaxed);
            }
            None
        };
        let thread = Background::start(move |ended| {
            let (mut last_call, mut goes_on) = (Instant::now(), true);
            while goes_on {
                goes_on = ended.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout);
                let text = console.take_unsent();
                if !text.is_empty() || last_call.elapsed() >= LONGEST_SILENCE {
                    last_call = Instant::now();
                    beat(text).iter().for_each(|unsent| console.put_back(unsent));
                }
            }
        });
        Self { stop, _thread: thread }
    }

    pub fn stop(&self) -> Option<Ending> {
        self.stop.get().cloned()
    }
}
