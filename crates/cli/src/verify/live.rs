//! Lets people follow a criterion's output while it runs. It proves nothing, so no failure here is ever an error.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use proofboard_api::checks::{AppendOutput, NewOutput, NewRunningCheck, StartCheck};
use proofboard_domain::ids::TaskId;

use crate::{Client, background::Background, masking::Spool};

/// A command that ends sooner is not worth following.
const QUICK: Duration = Duration::from_secs(1);
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
/// With the time to the next look and for a call, the server hears of the check at least every 5 s.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);
const MOST_OF_A_BURST: u64 = 64 << 10;

/// A thread that reads the log from its file, so the command never waits for it. It has ended once this is dropped.
pub struct Live(Background);

impl Live {
    pub fn start(client: &Client, task: &TaskId, check: NewRunningCheck, log: &Spool) -> Self {
        let (client, task, log) = (client.hasty(), task.clone(), log.clone());
        Self(Background::start(move |news| follow(&client, task, &check, &log, &news)))
    }

    /// A check that is being followed stays so while it runs on the base and its log is uploaded.
    pub fn command_ended(&self) {
        self.0.signal();
    }
}

fn follow(client: &Client, task: TaskId, check: &NewRunningCheck, log: &Spool, news: &Receiver<()>) {
    if news.recv_timeout(QUICK) != Err(RecvTimeoutError::Timeout) {
        return;
    }
    let Ok(running) = client.call::<StartCheck>(&task, check) else { return };
    let (path, mut sent, mut last_call) = ((task, running.id), 0, Instant::now());
    let mut wait = Duration::ZERO;
    loop {
        // The end of the command is no reason to call again at once.
        match news.recv_timeout(std::mem::replace(&mut wait, BETWEEN_LOOKS)) {
            Err(RecvTimeoutError::Disconnected) => return,
            Ok(()) => continue,
            Err(RecvTimeoutError::Timeout) => {}
        }
        let text = new_lines(log, &mut sent).unwrap_or_default();
        if !text.is_empty() || last_call.elapsed() >= LONGEST_SILENCE {
            last_call = Instant::now();
            let _ = client.call::<AppendOutput>(&path, &NewOutput { text });
        }
    }
}

/// The whole lines after the byte `sent`, which is moved past them. The latest state of a progress bar counts as one.
fn new_lines(log: &Spool, sent: &mut u64) -> Option<String> {
    let (start, bytes) = log.tail(*sent, MOST_OF_A_BURST).ok()?;
    let ends_a_line = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let first = if start == *sent { 0 } else { bytes.iter().position(ends_a_line)? + 1 };
    let end = bytes.iter().rposition(ends_a_line)? + 1;
    *sent = start + end as u64;
    let text = String::from_utf8_lossy(&bytes[first..end]);
    Some(text.strip_suffix('\r').map_or_else(|| text.to_string(), |bar| format!("{bar}\n")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_that_ends_at_once_makes_no_call() {
        let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let client = Client::new(&format!("http://{}", server.local_addr().unwrap()), "token").hasty();
        let check = NewRunningCheck { criterion: 1, head: "a".repeat(40).parse().unwrap() };
        let (ended, news) = std::sync::mpsc::channel();
        ended.send(()).unwrap();

        follow(&client, "SHOP-1".parse().unwrap(), &check, &Spool::new().unwrap(), &news);

        server.set_nonblocking(true).unwrap();
        assert!(server.accept().is_err());
    }

    #[test]
    fn only_whole_lines_are_sent_each_once_and_of_a_burst_only_the_last() {
        let (log, mut sent) = (Spool::new().unwrap(), 0);
        let mut after = |printed: &str| {
            log.append(printed.as_bytes()).unwrap();
            new_lines(&log, &mut sent).unwrap_or_default()
        };

        assert_eq!([after("one\n5%\r50%\r9"), after(""), after("9%\n")], ["one\n5%\r50%\n", "", "99%\n"]);
        assert!(after(&"123456789\n".repeat(50_000)) == "123456789\n".repeat(6553));
    }
}
