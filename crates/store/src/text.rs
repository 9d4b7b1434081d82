//! Limits on the text that people and agents send.

use proofboard_domain::spec::MAX_BYTES;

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
