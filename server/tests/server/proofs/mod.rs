//! That nothing is lost, doubled or forged: under random work, races, kills, outages and too much of everything.

mod backups;
mod checking;
mod kills;
mod limits;
mod model;
mod monitoring;
mod outages;
mod races;
mod replicas;
mod schemathesis;
mod sequences;
mod sweeping;
mod text;

use std::env;

use crate::support::Team;

/// `quick` is for every run, and `long` for `./dev soak`.
fn size(quick: u64, long: u64) -> u64 {
    if env::var_os("PROOFBOARD_SOAK").is_some() { long } else { quick }
}

fn seed() -> u64 {
    env::var("PROOFBOARD_SEED").map_or(0, |seed| seed.parse().unwrap())
}

impl Team {
    fn back_up(&self) -> String {
        let file = self.storage.folder.path().join("backup.zip").to_str().unwrap().to_owned();
        self.storage.admin(&["backup", &file]).succeeded();
        file
    }

    async fn problems(&self) -> Vec<String> {
        self.store.audit(false).await.unwrap().problems
    }

    async fn assert_intact(&self) {
        assert_eq!(self.problems().await, [""; 0]);
    }
}
