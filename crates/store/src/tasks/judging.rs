//! Reads the stored output of a check's runs, and has it judged.

use proofboard_api::checks::NewCheck;
use proofboard_domain::{checks::Judgement, contract::Criterion, facts::Run};
use proofboard_evidence::verdicts::{self, Ends};

use crate::{Result, Store, error::blocking};

impl Store {
    pub(super) async fn judge(&self, criterion: Criterion, new: &NewCheck) -> Result<Judgement> {
        let head = self.output(&new.run).await?;
        let base = match &new.base_run {
            Some(run) => Some(self.output(run).await?),
            None => None,
        };
        blocking(move || verdicts::judge(&criterion, &head.as_run(), base.as_ref().map(Output::as_run).as_ref())).await
    }

    async fn output(&self, run: &Run) -> Result<Output> {
        let log = self.with_blob(&run.log, Ends::read).await??;
        let stdout = match run.stdout == run.log {
            true => None,
            false => Some(self.with_blob(&run.stdout, Ends::read).await??),
        };
        self.index_if_long(&run.log).await?;
        Ok(Output { run: run.clone(), stdout, log })
    }
}

struct Output {
    run: Run,
    /// Unless it is all of the log.
    stdout: Option<Ends>,
    log: Ends,
}

impl Output {
    fn as_run(&self) -> verdicts::Run<'_> {
        let stdout = self.stdout.as_ref().unwrap_or(&self.log);
        verdicts::Run {
            exit: &self.run.exit,
            stdout: &stdout.bytes,
            log: &self.log.bytes,
            omitted: self.log.omitted.max(stdout.omitted),
        }
    }
}
