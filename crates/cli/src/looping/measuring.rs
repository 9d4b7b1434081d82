//! Runs the criteria to see how far the work has come. Nothing of it is sent as a check.

use proofboard_domain::{
    checks::{Judgement, Verdict},
    contract::{Contract, Criterion},
    facts::Position,
    loops::Reading,
};
use proofboard_evidence::{logs, verdicts};

use crate::{
    Error,
    git::Repository,
    verify::{Judge, Options, Progress, Runs, Sites},
};

const SHOWN_BYTES: usize = 3000;

#[derive(Default)]
pub struct Measured {
    pub readings: Vec<Reading>,
    /// The end of the output of each criterion that does not pass.
    pub outputs: Vec<(u32, String)>,
}

impl Measured {
    pub fn passes(&self) -> bool {
        self.readings.iter().all(Reading::passes)
    }
}

pub fn measure(
    checkout: &Repository,
    contract: &Contract,
    position: &Position,
    options: &Options,
    token: Option<&str>,
    progress: &mut dyn Progress,
) -> Result<Measured, Error> {
    let mut measured = Measured::default();
    let changes = options.changes(checkout)?;
    options.on_bench(checkout, contract, position, changes, token, |bench| bench.run(progress, &mut measured))?;
    Ok(measured)
}

impl Judge for Measured {
    fn collect(&mut self, _: &Sites, _: &mut dyn Progress) -> Result<Vec<String>, Error> {
        Ok(Vec::new())
    }

    fn judge(&mut self, criterion: &Criterion, runs: &Runs, _: &mut dyn Progress) -> Result<Judgement, Error> {
        let (judgement, log) = (runs.judge(criterion), runs.head.printed.log_ends.bytes.trim_ascii());
        self.readings.push(verdicts::reading(criterion, &judgement, &runs.head.as_run()));
        if judgement.verdict != Verdict::Pass && !log.is_empty() {
            let lines =
                logs::lines(&log[log.len().saturating_sub(SHOWN_BYTES)..]).skip(usize::from(log.len() > SHOWN_BYTES));
            self.outputs.push((criterion.number, lines.map(|line| line.text()).collect::<Vec<_>>().join("\n")));
        }
        Ok(judgement)
    }
}
