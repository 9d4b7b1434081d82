//! Takes in what a command prints: masks it, keeps the log whole on disk, and the ends of standard output in memory.

use std::io::{self, Cursor};

use proofboard_evidence::{secrets::Masker, verdicts::Ends};

use crate::masking::{Secrets, Spool};

pub(super) const STDOUT: usize = 0;

pub(super) struct Capture {
    /// Standard output, then standard error. Each holds back the start of a line, so the other cannot cut into it.
    maskers: [Masker; 2],
    stdout: Vec<u8>,
    log: Spool,
    /// How many more bytes the log may take.
    room: u64,
    is_flooded: bool,
}

/// What a command printed, with no secrets.
#[derive(Debug, Clone, Default)]
pub struct Printed {
    /// The ends of standard output alone.
    pub stdout: Vec<u8>,
    /// Both streams as they arrived. A command that never ran has none.
    pub log: Option<Spool>,
    pub log_ends: Ends,
    /// How many secrets were masked.
    pub masked: u64,
}

impl Capture {
    pub fn new(log: &Spool, secrets: &Secrets, room: u64) -> Self {
        let maskers = [secrets.masker(), secrets.masker()];
        Self { maskers, stdout: Vec::new(), log: log.clone(), room, is_flooded: false }
    }

    pub fn push(&mut self, stream: usize, bytes: &[u8]) -> io::Result<()> {
        let lines = self.maskers[stream].push(bytes);
        self.keep(stream, &lines)
    }

    /// Takes each stream's unfinished line.
    pub fn flush(&mut self) -> io::Result<()> {
        let [stdout, stderr] = self.maskers.each_mut().map(Masker::flush);
        self.keep(STDOUT, &stdout)?;
        let parting: &[u8] = if stdout.is_empty() || stderr.is_empty() { b"" } else { b"\n" };
        self.keep(STDOUT + 1, &[parting, &stderr].concat())
    }

    /// The log lacks some of the output, for which there was no room.
    pub fn is_flooded(&self) -> bool {
        self.is_flooded
    }

    pub fn printed(&self) -> io::Result<Printed> {
        Ok(Printed {
            stdout: Ends::read(Cursor::new(&self.stdout))?.bytes,
            log: Some(self.log.clone()),
            log_ends: Ends::read(self.log.file())?,
            masked: self.maskers.iter().map(Masker::count).sum(),
        })
    }

    fn keep(&mut self, stream: usize, bytes: &[u8]) -> io::Result<()> {
        if stream == STDOUT {
            self.stdout.extend_from_slice(bytes);
            // A byte of the middle stays, so that what is left has the same ends, with the gap between them.
            if self.stdout.len() > 4 * Ends::EACH {
                self.stdout.drain(Ends::EACH + 1..self.stdout.len() - Ends::EACH);
            }
        }
        let fitting = &bytes[..bytes.len().min(self.room as usize)];
        self.room -= fitting.len() as u64;
        self.is_flooded |= !self.log.append(fitting)? || fitting.len() < bytes.len();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn standard_output_has_the_ends_that_the_server_would_read_from_all_of_it() {
        let mut capture = Capture::new(&Spool::new().unwrap(), &Secrets::default(), 1 << 30);
        for number in 0..200 {
            capture.push(STDOUT, format!("line {number}\n").repeat(10_000).as_bytes()).unwrap();
        }

        let printed = capture.printed().unwrap();

        assert!(capture.stdout.len() < 4 * Ends::EACH && printed.log_ends.omitted > 2 * Ends::EACH as u64);
        assert!(printed.stdout == printed.log_ends.bytes);
    }
}
