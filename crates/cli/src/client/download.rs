//! Streams an answer that is not JSON, and may be far larger than memory.

use std::io::{self, BufRead, BufReader, Write};

use proofboard_api::{Endpoint, ProblemCode, Raw, Request, deliveries::DownloadDiff};
use proofboard_domain::ids::TaskId;
use serde::Serialize;
use ureq::{BodyReader, http::header};

use super::{Client, LONGEST_STALL, MAX_ANSWER_BYTES, RETRY_MILLISECONDS, failures};
use crate::Error;

impl Client {
    /// Gives the number of bytes. The inner error is that of `out`, which the caller knows better how to word.
    pub(crate) fn download<E>(
        &self,
        path: &E::Path,
        input: &E::Input,
        mut out: impl Write,
    ) -> Result<io::Result<u64>, Error>
    where
        E: Endpoint<Input: Serialize, Output = Raw>,
    {
        let cut_off = |error| {
            let detail = format!("The download from {} was cut off: {error}. Try it again.", self.url);
            Error::refused(ProblemCode::Unreachable, detail)
        };
        let mut body = BufReader::with_capacity(64 << 10, self.begin(&Request::new::<E>(path, input).url)?);
        let mut size = 0;
        loop {
            let chunk = body.fill_buf().map_err(cut_off)?;
            let length = chunk.len();
            match out.write_all(chunk) {
                Ok(()) if length > 0 => body.consume(length),
                ended => return Ok(ended.map(|()| size)),
            }
            size += length as u64;
        }
    }

    /// The diff of the task's latest delivery, unless that has been erased.
    pub(crate) fn diff_if_kept(&self, task: &TaskId) -> Result<Option<Vec<u8>>, Error> {
        let mut diff = Vec::new();
        match self.download::<DownloadDiff>(task, &(), &mut diff) {
            Err(error) if error.is(ProblemCode::Erased) => Ok(None),
            received => Ok(received?.ok().map(|_| diff)),
        }
    }

    fn begin(&self, path: &str) -> Result<BodyReader<'static>, Error> {
        let mut waits = RETRY_MILLISECONDS.into_iter();
        loop {
            let request = self.agent.get(format!("{}{path}", self.url));
            let request = request.header(header::AUTHORIZATION, format!("Bearer {}", self.token));
            let request = request.config().timeout_recv_body(None).timeout_per_read(Some(LONGEST_STALL)).build();
            let reply = match request.call() {
                Ok(response) if response.status().is_success() => return Ok(response.into_body().into_reader()),
                Ok(mut response) => {
                    let body = response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec();
                    body.map(|body| (response.status(), body))
                }
                Err(error) => Err(error),
            };
            match waits.next().filter(|_| failures::may_pass(&reply)) {
                Some(wait) => std::thread::sleep(std::time::Duration::from_millis(wait)),
                None => return failures::understand::<NoAnswer>(&self.url, reply).map(|none| match none {}),
            }
        }
    }
}

/// A reply that is no success has only a failure to give.
#[derive(serde::Deserialize)]
enum NoAnswer {}
