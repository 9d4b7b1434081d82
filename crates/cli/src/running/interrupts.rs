//! Ctrl-C. A command has a process group of its own, which the terminal does not signal, so we must end it.

use std::{
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    flag,
};

use crate::Error;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on the first signal lets the run clean up, and a second ends the program at once. Only a command calls
/// this: a program that uses the library keeps its own signals.
pub fn catch() -> Result<(), Error> {
    static CAUGHT: AtomicBool = AtomicBool::new(false);
    // A second handler would take the first signal for the second.
    if CAUGHT.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    let register = |signal| {
        flag::register_conditional_default(signal, Arc::clone(&INTERRUPTED))?;
        flag::register(signal, Arc::clone(&INTERRUPTED)).map(drop)
    };
    let caught = [SIGINT, SIGTERM, SIGHUP].into_iter().try_for_each(register);
    caught.map_err(|error| Error::Input(format!("Signals cannot be caught: {error}.")))
}

pub fn check() -> Result<(), Error> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}

/// A wait that a signal cuts short.
pub fn sleep(length: Duration) -> Result<(), Error> {
    let started = Instant::now();
    while let Some(left) = length.checked_sub(started.elapsed()) {
        check()?;
        std::thread::sleep(left.min(Duration::from_millis(100)));
    }
    Ok(())
}
