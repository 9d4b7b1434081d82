//! Flags as `verify` and `guard` find and print them.

use anstyle::Style;
use proofboard_domain::{contract::Contract, flags::Sign};
use proofboard_evidence::shortcuts::{self, Finding};

use crate::{
    Error,
    terminal::{FAINT, Text},
};

pub fn find(diff: &[u8], contract: &Contract, goal: Option<&str>) -> Result<Vec<Finding>, Error> {
    shortcuts::findings(diff, contract, goal).map_err(unreadable)
}

pub fn unreadable(error: proofboard_evidence::diffs::Error) -> Error {
    Error::Input(format!("The change cannot be read for flags: {error}."))
}

pub fn write(text: &mut Text, style: Style, flag: &Sign) {
    let line = flag.line.map(|line| format!(":{line}")).unwrap_or_default();
    let place = flag.path.as_ref().map(|path| format!(" at {}{line}", path.replace('\n', " "))).unwrap_or_default();
    text.styled(style, format_args!("Flag {}{place}: ", flag.code)).say(&flag.detail).end();
    text.indented(4, FAINT, flag.hunk.as_deref().unwrap_or_default());
}
