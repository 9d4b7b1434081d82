//! Every list comes a page at a time.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Send it as `after` for the next page. Null on the last.
    pub next: Option<i64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Paging {
    /// The `next` of the page before.
    pub after: Option<i64>,
    /// From 1 to 200; 50 unless given.
    pub limit: Option<u32>,
}

impl Paging {
    pub const MOST: u32 = 200;

    pub fn after(after: Option<i64>) -> Self {
        Self { after, limit: None }
    }

    pub fn size(self) -> usize {
        self.limit.unwrap_or(50).clamp(1, Self::MOST) as usize
    }
}
