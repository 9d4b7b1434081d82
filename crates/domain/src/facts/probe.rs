//! A probe that was run for a task. It stands for as long as the spec runs the same commands.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Facts, Stamp};
use crate::{
    cards::Tone,
    checks::EvidenceLevel,
    contract::Contract,
    ids::{Revision, SpecVersion},
    probes::{Findings, Trial},
    words,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Probe {
    pub spec_version: SpecVersion,
    /// What was probed.
    pub contract: Contract,
    pub revision: Revision,
    pub level: EvidenceLevel,
    pub trials: Vec<Trial>,
    #[serde(flatten)]
    pub findings: Findings,
    pub added: Stamp,
}

impl Probe {
    /// Of the probes of such a contract, the latest at the highest level.
    pub fn deciding<'a>(probes: &'a [Self], contract: &Contract) -> Option<&'a Self> {
        let probes = probes.iter().filter(|probe| probe.contract.runs_like(contract));
        probes.max_by_key(|probe| (probe.level, probe.added.task_version))
    }
}

impl Facts {
    pub fn probe_of(&self, contract: &Contract) -> Option<&Probe> {
        Probe::deciding(&self.probes, contract)
    }
}

/// A probe's findings, as a card or the journal has them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "state", content = "count", rename_all = "lowercase")]
pub enum ProbeState {
    Clean,
    Holes(u32),
    Inconclusive,
}

impl Findings {
    pub fn state(&self) -> ProbeState {
        match self.holes.len() {
            0 if self.is_clean() => ProbeState::Clean,
            0 => ProbeState::Inconclusive,
            holes => ProbeState::Holes(holes as u32),
        }
    }
}

impl ProbeState {
    pub fn tone(self) -> Tone {
        match self {
            Self::Clean => Tone::Pass,
            Self::Holes(_) => Tone::Fail,
            Self::Inconclusive => Tone::Wait,
        }
    }
}

impl fmt::Display for ProbeState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clean => f.write_str("no hole"),
            Self::Holes(holes) => f.write_str(&words::count(*holes as usize, "hole")),
            Self::Inconclusive => f.write_str("inconclusive"),
        }
    }
}
