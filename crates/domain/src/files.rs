//! What an attached file turned out to be. Its content decides, not its name.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::reports::Tally;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Inspection {
    pub kind: FileKind,
    /// Set if a browser can be given the bytes as this type with no risk: PNG, JPEG, GIF, WebP, WebM and MP4.
    pub media_type: Option<String>,
    /// What is wrong with it, each in a sentence.
    pub problems: Vec<String>,
    /// Of a report that could be read.
    pub tally: Option<Tally>,
    /// Of an image that could be read.
    pub dimensions: Option<Dimensions>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FileKind {
    Junit,
    Tap,
    Ctrf,
    Sarif,
    Diff,
    Image,
    Video,
    /// Of Claude Code or Codex.
    #[serde(rename = "agent-log")]
    #[strum(serialize = "agent-log")]
    AgentLog,
    Markdown,
    Json,
    /// Any other text.
    Log,
    /// Only ever a download. HTML and SVG are among these.
    Other,
}

impl FileKind {
    pub fn is_report(self) -> bool {
        matches!(self, Self::Junit | Self::Tap | Self::Ctrf | Self::Sarif)
    }

    pub fn is_text(self) -> bool {
        !matches!(self, Self::Image | Self::Video | Self::Other)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Dimensions {
    pub width: u32,
    pub height: u32,
}

/// How two images differ, laid on one canvas from its top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct PixelDifference {
    pub canvas: Dimensions,
    /// A pixel that only one of them has counts as changed.
    pub changed: u64,
}

impl PixelDifference {
    /// `2.1%`. A few changed pixels never round to none, nor a few unchanged ones to all.
    pub fn share(self) -> String {
        let all = u64::from(self.canvas.width) * u64::from(self.canvas.height);
        match self.changed as f64 * 100.0 / all.max(1) as f64 {
            _ if self.changed == 0 => "0%".to_owned(),
            _ if self.changed == all => "100%".to_owned(),
            ..0.1 => "under 0.1%".to_owned(),
            share => format!("{:.1}%", share.min(99.9)),
        }
    }
}
