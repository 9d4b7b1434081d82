//! How a project's work goes.

use proofboard_domain::{
    ids::ProjectKey,
    insights::{Insights, Topic},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Raw;

endpoints! {
    /// Gives a table for each topic.
    ShowInsights: GET "/projects/{project}/insights" (ProjectKey, Period) -> Insights, needs Read;
    /// Downloads one table as CSV, in which no cell can pass for a formula.
    DownloadInsight: GET "/projects/{project}/insights/{topic}" ((ProjectKey, Topic), Period) -> Raw, needs Read;
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Period {
    /// How far back to look, from 1 to 3650; 30 unless given.
    pub days: Option<u32>,
}

impl Period {
    pub const MOST_DAYS: u32 = 3650;

    pub fn days(self) -> u32 {
        self.days.unwrap_or(30)
    }
}
