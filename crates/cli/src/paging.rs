//! The options of a command that lists a page at a time.

use proofboard_api::Paging;

#[derive(Debug, clap::Args)]
pub struct PageOptions {
    /// The `next` of the page before
    #[arg(long, value_name = "NEXT", allow_negative_numbers = true)]
    pub after: Option<i64>,
    /// From 1 to 200 [default: 50]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Paging::MOST)))]
    pub limit: Option<u32>,
}
