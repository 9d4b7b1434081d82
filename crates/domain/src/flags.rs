//! Signs of a shortcut in a delivery. A person accepts each one or sends the work back.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::ids::Revision;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FlagCode {
    TestRemoved,
    TestSkipped,
    AssertionChanged,
    CheckWeakened,
    CheckerEdited,
    AnswerHardCoded,
    ProtectedPath,
    Suppression,
    BaseChosen,
    DeliveryDiffers,
    Flaky,
}

impl FlagCode {
    pub fn title(self) -> &'static str {
        match self {
            Self::TestRemoved => "A test was removed",
            Self::TestSkipped => "A test is skipped",
            Self::AssertionChanged => "An assertion changed",
            Self::CheckWeakened => "A check was weakened",
            Self::CheckerEdited => "What judges the work was edited",
            Self::AnswerHardCoded => "An expected answer is in the source",
            Self::ProtectedPath => "A protected path changed",
            Self::Suppression => "A complaint was silenced",
            Self::BaseChosen => "The builder chose the base",
            Self::DeliveryDiffers => "A runner found another diff",
            Self::Flaky => "A criterion failed, then passed",
        }
    }
}

/// What was seen, and where.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Sign {
    pub code: FlagCode,
    pub path: Option<String>,
    pub line: Option<u32>,
    pub detail: String,
    /// The lines of the diff that show it, from their `@@` line on.
    #[serde(default)]
    pub hunk: Option<String>,
}

impl Sign {
    /// One that is at no place in the diff.
    pub fn new(code: FlagCode, detail: String) -> Self {
        Self { code, path: None, line: None, detail, hunk: None }
    }

    /// Raised when the base that was compared is not the merge-base of the head and the target.
    pub fn base_chosen(base: &Revision, merge_base: &Revision, target: &str) -> Option<Self> {
        (base != merge_base).then(|| {
            let (base, merge_base) = (base.short(), merge_base.short());
            let detail = format!(
                "The diff starts at {base}, named by hand, and the merge-base with {target} is {merge_base}. \
                 Changes made before {base} are not shown."
            );
            Self::new(FlagCode::BaseChosen, detail)
        })
    }

    pub fn flaky(criterion: u32, revision: &Revision) -> Self {
        let detail = format!("Criterion {criterion} failed and then passed on {}, with no change.", revision.short());
        Self::new(FlagCode::Flaky, detail)
    }
}
