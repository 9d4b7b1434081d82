//! A finding's evidence: what a worker pointed at, and where that was found to lead.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    checks::Verdict,
    ids::{AttachmentId, CheckId, Revision},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Reference {
    /// As the worker wrote it.
    pub text: String,
    pub trace: Trace,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Trace {
    /// With no task, a reference is taken as given.
    Given,
    Check {
        check: CheckId,
        verdict: Verdict,
        revision: Revision,
    },
    Attachment {
        attachment: AttachmentId,
    },
    /// A file of the revision and, if a line was named, that line's text.
    Source {
        revision: Revision,
        quote: Option<String>,
        /// The server found it in the delivery's diff. Otherwise its sender read it in their checkout.
        in_diff: bool,
    },
    Nowhere {
        why: String,
    },
}

/// What a reference's text names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pointer<'a> {
    Check(CheckId),
    /// The check that decides it.
    Criterion(u32),
    /// An attachment, or a file of the revision.
    File {
        path: &'a str,
        lines: Option<RangeInclusive<u32>>,
    },
}

impl Reference {
    pub fn counts(&self) -> bool {
        !matches!(self.trace, Trace::Nowhere { .. })
    }

    /// Where it leads, for a person.
    pub fn told(&self) -> String {
        match &self.trace {
            Trace::Given => "as given".to_owned(),
            Trace::Check { check, verdict, revision } => format!("check {check} on {}: {verdict}", revision.short()),
            Trace::Attachment { .. } => "an attached file".to_owned(),
            Trace::Source { revision, in_diff: true, .. } => format!("in the diff of {}", revision.short()),
            Trace::Source { revision, .. } => format!("as its sender read it in {}", revision.short()),
            Trace::Nowhere { why } => format!("leads nowhere: {why}"),
        }
    }
}

impl<'a> Pointer<'a> {
    /// `check:12`, `criterion:2`, `junit.xml`, `src/cart.rs:40`, `src/cart.rs:40-52`, `src/cart.rs:40:7`, `a.rs#L40`.
    pub fn read(text: &'a str) -> Self {
        let text = text.trim().trim_matches('`');
        let numbered = |word: &str| {
            let rest =
                text.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word)).map(|_| &text[word.len()..]);
            rest?.trim_start_matches([':', ' ', '#', '-']).parse::<u32>().ok()
        };
        let file = || {
            let text = text.strip_prefix("file:").unwrap_or(text).trim_start().trim_start_matches("./");
            let mut splits = text.match_indices([':', '#']);
            let placed = splits.find_map(|(at, _)| Some((&text[..at], Some(lines(&text[at + 1..])?))));
            let (path, lines) = placed.unwrap_or((text, None));
            Self::File { path, lines }
        };
        let check = numbered("check").map(|number| Self::Check(CheckId(number.into())));
        check.or_else(|| numbered("criterion").map(Self::Criterion)).unwrap_or_else(file)
    }
}

fn lines(text: &str) -> Option<RangeInclusive<u32>> {
    let number = |text: &str| text.trim().trim_start_matches('L').parse::<u32>().ok();
    match (text.split_once(['-', '–']), text.split_once(':')) {
        (Some((first, last)), _) => Some(number(first)?..=number(last)?),
        (_, Some((line, column))) => number(column).and(number(line)).map(|line| line..=line),
        _ => number(text).map(|line| line..=line),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_read_as_tools_and_people_write_it() {
        let at = |lines| Pointer::File { path: "src/a.rs", lines };

        for text in ["check:12", "Check 12", "check #12", "check-12"] {
            assert_eq!(Pointer::read(text), Pointer::Check(CheckId(12)), "{text}");
        }
        for text in ["src/a.rs:40", "./src/a.rs:40:7", "`src/a.rs#L40`", "file:src/a.rs:40"] {
            assert_eq!(Pointer::read(text), at(Some(40..=40)), "{text}");
        }
        assert_eq!(["src/a.rs:4-9", "src/a.rs#L4-L9"].map(Pointer::read), [at(Some(4..=9)), at(Some(4..=9))]);
        assert_eq!(Pointer::read("criterion:2"), Pointer::Criterion(2));
        assert_eq!(Pointer::read("checkout.rs"), Pointer::File { path: "checkout.rs", lines: None });
        assert_eq!(Pointer::read("c#/a.cs:3"), Pointer::File { path: "c#/a.cs", lines: Some(3..=3) });
    }
}
