//! `proofboard reduce`: what files of findings come to, with no server. References are taken as given.

use std::path::PathBuf;

use proofboard_api::findings::NewFinding;
use proofboard_domain::findings::{self, Finding, Reduction, Reference, Tally, Trace, WorkerNews, WorkerState};
use serde::Serialize;

use super::{
    lines::{BadLine, Lines},
    show,
};
use crate::{Answer, Error};

#[derive(Debug, clap::Args)]
pub struct Reduce {
    /// JSON Lines, or - for standard input: {"worker", "key", "claim", "stance": "supports" or "refutes", "evidence": […]}
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many workers, each with evidence, confirm or refute a claim
    #[arg(long, value_name = "N", default_value_t = findings::usual_quorum(), value_parser = clap::value_parser!(u32).range(1..))]
    quorum: u32,
    /// The workers that were started, so that one that never reported is listed
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    workers: Vec<String>,
}

#[derive(Serialize)]
struct Reduced {
    #[serde(flatten)]
    reduction: Reduction,
    tally: Tally,
    problems: Vec<BadLine>,
}

impl Reduce {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        let Lines { findings, mut workers, problems } = Lines::read(&self.files, None)?;
        let expected = self.workers.into_iter().filter(|name| !name.trim().is_empty());
        workers.extend(expected.map(|worker| WorkerNews { worker, state: WorkerState::Silent }));
        let reduction = Reduction::of(findings.into_iter().map(as_given).collect(), &workers, &[], self.quorum);

        let tally = reduction.tally();
        let text = show::claims(&reduction.claims, &reduction.workers, tally);
        show::warn_of(&problems);
        Ok(Answer::new(problems.is_empty(), &Reduced { reduction, tally, problems }, text))
    }
}

fn as_given(NewFinding { worker, key, claim, stance, evidence }: NewFinding) -> Finding {
    let evidence = evidence.into_iter().map(|text| Reference { text, trace: Trace::Given }).collect();
    Finding { worker: worker.unwrap_or_default(), key, claim, stance, evidence, sent: None }
}
