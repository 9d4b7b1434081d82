//! Timing something again and again.

use std::time::{Duration, Instant};

use anyhow::Result;

const WARM_UPS: usize = 3;
const ROUNDS: std::ops::RangeInclusive<usize> = 5..=200;
const ENOUGH: Duration = Duration::from_secs(2);

/// In milliseconds, of as many rounds as fit in two seconds, within `ROUNDS`. `work` is given the round's number.
pub async fn median(mut work: impl AsyncFnMut(usize) -> Result<()>) -> Result<f64> {
    median_of(async |round| {
        let began = Instant::now();
        work(round).await.map(|()| began.elapsed())
    })
    .await
}

/// The same for work that says how long the part that counts took.
pub async fn median_of(mut work: impl AsyncFnMut(usize) -> Result<Duration>) -> Result<f64> {
    for round in 0..WARM_UPS {
        work(round).await?;
    }
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < *ROUNDS.start() || (times.len() < *ROUNDS.end() && began.elapsed() < ENOUGH) {
        times.push(work(WARM_UPS + times.len()).await?);
    }
    times.sort();
    Ok(quantile(&times, 0.5))
}

pub fn quantile(sorted: &[Duration], share: f64) -> f64 {
    sorted[((sorted.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0
}
