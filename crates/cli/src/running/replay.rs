//! The outcome of an earlier run, made again from what was kept of it.

use std::{io, time::Duration};

use proofboard_domain::checks::Exit;
use proofboard_evidence::verdicts::Ends;

use super::{Outcome, capture::Printed};
use crate::masking::Spool;

impl Outcome {
    pub fn replayed(exit: Exit, duration: Duration, stdout: &[u8], log: &[u8]) -> io::Result<Self> {
        let spool = Spool::new()?;
        spool.append(log)?;
        let printed =
            Printed { stdout: stdout.to_vec(), log_ends: Ends::read(spool.file())?, log: Some(spool), masked: 0 };
        Ok(Self { exit, printed, duration })
    }
}
