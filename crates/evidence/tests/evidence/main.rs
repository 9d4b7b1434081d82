//! The readers and verdicts, on small outputs of each kind and on real samples where they are at hand.
#![allow(clippy::unwrap_used)]

mod agent_logs;
mod bundles;
mod cheats;
mod code;
mod diffs;
mod ends;
mod files;
mod images;
mod log_index;
mod log_outline;
mod logs;
mod masked_verdicts;
mod new_failures;
mod reports;
mod runners;
mod samples;
mod secrets;
mod shortcuts;
mod verdicts;
mod without_change;

use proofboard_domain::{
    checks::{Exit, Judgement, Verdict},
    contract::Criterion,
};
use proofboard_evidence::verdicts::{Run, judge};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A run to be judged. It printed everything on standard output unless it says otherwise.
struct Ran {
    command: String,
    exit: Exit,
    stdout: String,
    log: String,
    omitted: u64,
}

fn printed(output: &str) -> Ran {
    let exit = Exit::Status { code: 0, pipeline: Vec::new() };
    Ran { command: "./check".to_owned(), exit, stdout: output.to_owned(), log: output.to_owned(), omitted: 0 }
}

impl Ran {
    fn exiting(self, code: i32) -> Self {
        Self { exit: Exit::Status { code, pipeline: Vec::new() }, ..self }
    }

    fn by(self, command: &str, code: i32, pipeline: &[i32]) -> Self {
        Self { command: command.to_owned(), exit: Exit::Status { code, pipeline: pipeline.to_vec() }, ..self }
    }

    fn and_on_stderr(self, text: &str) -> Self {
        Self { log: self.log + text, ..self }
    }

    fn verdict(&self, expectation: &str) -> Verdict {
        self.judged(expectation, None).verdict
    }

    fn measured(&self, expectation: &str) -> Option<f64> {
        self.judged(expectation, None).measured.map(|measure| measure.0)
    }

    fn judged(&self, expectation: &str, base: Option<&Self>) -> Judgement {
        let criterion = Criterion {
            command: Some(self.command.clone()),
            expectation: expectation.to_owned(),
            ..Criterion::default()
        };
        judge(&criterion, &self.run(), base.map(Self::run).as_ref())
    }

    fn run(&self) -> Run<'_> {
        Run { exit: &self.exit, stdout: self.stdout.as_bytes(), log: self.log.as_bytes(), omitted: self.omitted }
    }
}
