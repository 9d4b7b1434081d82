//! How much of one replica an account may take.

use std::{
    collections::HashMap,
    num::NonZeroU32,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use governor::{Quota, RateLimiter, clock::DefaultClock, state::keyed::HashMapStateStore};
use proofboard_api::{Problem, ProblemCode};
use proofboard_domain::ids::AccountId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Settings;

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).expect("ten is not zero");

pub struct Limits {
    per_second: NonZeroU32,
    requests: RateLimiter<AccountId, HashMapStateStore<AccountId>, DefaultClock>,
    most_streams: usize,
    streams: Mutex<HashMap<AccountId, Arc<Semaphore>>>,
}

impl Limits {
    pub fn new(&Settings { rate_limit, stream_limit, .. }: &Settings) -> Self {
        let quota = Quota::per_second(rate_limit).allow_burst(rate_limit.saturating_mul(BURST_SECONDS));
        let (requests, most_streams) = (RateLimiter::hashmap(quota), stream_limit.into());
        Self { per_second: rate_limit, requests, most_streams, streams: Mutex::default() }
    }

    pub fn admit(&self, account: AccountId) -> Result<(), Problem> {
        self.requests.check_key(&account).map_err(|_| {
            let detail =
                format!("This account is over the rate limit of {} requests a second. Slow down.", self.per_second);
            Problem::new(ProblemCode::Throttled, detail)
        })
    }

    /// The stream counts until the permit is dropped.
    pub fn open_stream(&self, account: AccountId) -> Result<OwnedSemaphorePermit, Problem> {
        let own = self.streams().entry(account).or_insert_with(|| Semaphore::new(self.most_streams).into()).clone();
        own.try_acquire_owned().map_err(|_| {
            let detail =
                format!("This account is at the limit of {} open event streams. Close one.", self.most_streams);
            Problem::new(ProblemCode::Throttled, detail)
        })
    }

    pub fn open_streams(&self) -> usize {
        self.streams().values().map(|own| self.most_streams - own.available_permits()).sum()
    }

    fn streams(&self) -> MutexGuard<'_, HashMap<AccountId, Arc<Semaphore>>> {
        self.streams.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
