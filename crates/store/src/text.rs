//! Limits on the text that people and agents send.

use proofboard_domain::{spec::MAX_BYTES, words};

use crate::{Error, Result};

const NAME_CHARACTERS: usize = 200;
const REMARK_CHARACTERS: usize = 20_000;

/// A spec or a plan. It is kept exactly as written.
pub(crate) fn document<'a>(what: &str, text: &'a str) -> Result<&'a str> {
    if text.len() > MAX_BYTES {
        Err(Error::too_large(format!("The {what} is {} bytes, and the limit is 1 MiB. Shorten it.", text.len())))
    } else if text.trim().is_empty() {
        Err(Error::invalid(format!("The {what} is empty. Write something first.")))
    } else {
        Ok(text)
    }
}

/// A comment or a reason that must be given.
pub(crate) fn remark(what: &str, text: &str) -> Result<String> {
    match optional_remark(what, text)? {
        text if text.is_empty() => Err(Error::invalid(format!("This needs a {what}."))),
        text => Ok(text),
    }
}

pub(crate) fn optional_remark(what: &str, text: &str) -> Result<String> {
    at_most(REMARK_CHARACTERS, what, text)
}

/// In seconds. An empty text is no estimate.
pub(crate) fn estimate(text: &str) -> Result<Option<u64>> {
    const LONGEST_S: u64 = 365 * 24 * 60 * 60;
    if text.trim().is_empty() {
        return Ok(None);
    }
    let seconds = humantime::parse_duration(&text.to_lowercase()).ok().map(|time| time.as_secs());
    seconds.filter(|seconds| (1..=LONGEST_S).contains(seconds)).map(Some).ok_or_else(|| {
        let text = words::shorten(text.trim(), 40);
        Error::invalid(format!(
            "“{text}” is no estimate. Give a time of up to a year with its unit, as in 20m or 1h 30m."
        ))
    })
}

pub(crate) fn name(what: &str, text: &str) -> Result<String> {
    at_most(NAME_CHARACTERS, what, text)
}

fn at_most(limit: usize, what: &str, text: &str) -> Result<String> {
    match text.trim().chars().count() {
        length if length > limit => {
            Err(Error::too_large(format!("The {what} has {length} characters, and the limit is {limit}.")))
        }
        _ => Ok(text.trim().to_owned()),
    }
}
