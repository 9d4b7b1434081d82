//! What a task waits for: its parts, and the tasks that it depends on.

mod graph;

pub use graph::{Edge, Graph, Node, Schedule, Slot};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::{
    facts::{Facts, HoldKind, Position, Stamp},
    ids::{BundleNumber, TaskId},
    stage::Stage,
    words,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum LinkKind {
    /// The task is proven on a revision that holds this one's work.
    Part,
    /// The task is not built before this one is Done.
    Dependency,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schema(as = LinkProgress)]
pub enum Progress {
    Open,
    Done,
    /// It was cancelled, or archived before it was Done.
    Cancelled,
}

impl Progress {
    pub fn of(stage: Stage, hold: Option<HoldKind>) -> Self {
        match hold {
            _ if stage == Stage::Done => Self::Done,
            Some(hold) if hold.is_off_the_board() => Self::Cancelled,
            _ => Self::Open,
        }
    }
}

/// A task that another waits for. It may be in a private project, so this holds none of its texts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Need {
    pub id: TaskId,
    pub kind: LinkKind,
    pub progress: Progress,
    /// It is Done, and its change is not known to be on its project's target.
    #[serde(default)]
    pub unlanded: bool,
    /// The one that it sealed last, if it is Done.
    pub bundle: Option<BundleNumber>,
    /// What it delivered, if it is Done and in the same project, and so can be merged.
    pub position: Option<Position>,
    /// Set for a part of a Done part, which that part's proof no longer covers or could not merge. It is that part's id.
    pub through: Option<TaskId>,
}

/// A delivered revision came after a part was Done and, in one project, holds that part's work.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Inclusion {
    pub part: TaskId,
    pub bundle: BundleNumber,
    pub added: Stamp,
}

/// Files that this task's delivery changes, and another's too.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Overlap {
    pub with: TaskId,
    pub title: String,
    pub stage: Stage,
    pub paths: Vec<String>,
}

impl Overlap {
    /// `a.rs, b.rs, c.rs and 4 more`.
    pub fn files(&self) -> String {
        const NAMED: usize = 3;
        let more = self.paths.len().checked_sub(NAMED).filter(|more| *more > 0);
        words::list(self.paths.iter().take(NAMED).cloned().chain(more.map(|more| format!("{more} more"))))
    }
}

impl Facts {
    pub fn needs_of(&self, kind: LinkKind) -> impl Iterator<Item = &Need> {
        self.needs.iter().filter(move |need| need.kind == kind)
    }

    /// Those that keep it from going on now. A dependency holds only the gate to Build.
    pub fn unmet_needs(&self) -> impl Iterator<Item = &Need> {
        self.needs.iter().filter(|need| {
            let last = if need.kind == LinkKind::Part { Stage::Review } else { Stage::Plan };
            (need.progress != Progress::Done || self.waits_to_land(need)) && (Stage::Plan..=last).contains(&self.stage)
        })
    }

    pub fn waits_to_land(&self, need: &Need) -> bool {
        self.policy.wait_for_landing && need.kind == LinkKind::Dependency && need.unlanded
    }

    pub fn inclusion_of(&self, part: &Need) -> Option<&Inclusion> {
        self.inclusions.iter().find(|inclusion| inclusion.part == part.id && Some(inclusion.bundle) == part.bundle)
    }
}

/// `SHOP-2 and SHOP-3`; of many, the first few.
pub fn name<'a>(needs: impl IntoIterator<Item = &'a Need>) -> String {
    const NAMED: usize = 5;
    let mut ids: Vec<String> = needs.into_iter().map(|need| need.id.to_string()).collect();
    let more = ids.split_off(ids.len().min(NAMED)).len();
    words::list(ids.into_iter().chain((more > 0).then(|| format!("{more} more"))))
}
