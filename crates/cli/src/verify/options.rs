//! How a builder's criteria are to be run, and the bench that this gives.

use proofboard_domain::{contract::Contract, facts::Position};

use super::{BaseResults, Bench};
use crate::{
    Error,
    git::{Changes, Repository},
    running::{Confinement, Environment},
};

#[derive(Debug, Default, clap::Args)]
pub struct Options {
    /// Compare with the commit at which HEAD left REV [default: the target branch]
    #[arg(long, value_name = "REV")]
    pub base: Option<String>,
    /// Run every criterion on the base too, to show its value there and to collect the base's evidence
    #[arg(long)]
    pub compare: bool,
    /// Run on the base anew, even if an earlier result could be reused
    #[arg(long)]
    pub fresh: bool,
    /// Run in a throwaway checkout of HEAD. With a runner's token, it is of the delivered revision, and counts as reproduced
    #[arg(long)]
    pub clean: bool,
    #[command(flatten)]
    pub confinement: Confinement,
}

impl Options {
    /// Those that the criteria will see.
    pub fn changes(&self, repository: &Repository) -> Result<Changes, Error> {
        if self.clean { Ok(Changes::default()) } else { repository.changes() }
    }

    pub fn on_bench<T>(
        &self,
        repository: &Repository,
        contract: &Contract,
        Position { head, base, .. }: &Position,
        changes: Changes,
        token: Option<&str>,
        run: impl FnOnce(&Bench) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let environment = Environment::new(base, head, token).confined(self.confinement.clone());
        let throwaway = self.clean.then(|| repository.throwaway(head)).transpose()?;
        let (checkout, environment) = match &throwaway {
            Some(it) => (&it.checkout, environment.for_throwaway(head, repository.root(), it.checkout.root())),
            None => (repository, environment),
        };
        let base_results = Some(BaseResults::of(repository, self.fresh)?);
        run(&Bench { checkout, contract, head, base, changes, environment, compare: self.compare, base_results })
    }
}
