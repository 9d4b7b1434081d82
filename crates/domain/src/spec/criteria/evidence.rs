//! The files that an `evidence: GLOB` line asks for.

use crate::spec::{
    Role,
    commands::{Likeness, likeness},
    markdown::inline,
    outline::Part,
    vocabulary::{Words, labels},
};

/// The label as it was written, and the globs. "Evidence: all tests passed" is a report, and asks for nothing.
pub fn evidence<'a>(part: &Part<'a>) -> Option<(&'a str, Vec<&'a str>)> {
    let (_, rest) = inline::label(part.text).filter(|(name, _)| Words::of(name).is(&labels::EVIDENCE))?;
    let globs = if rest.starts_with('`') {
        inline::code_spans(rest).iter().map(|span| span.code).collect()
    } else {
        let is_glob = |word: &&str| word.contains(['/', '.', '*']) && !word.ends_with('.') && !word.contains(' ');
        rest.split(", ").map(|word| Some(word).filter(is_glob)).collect::<Option<Vec<_>>>()?
    };
    let is_file = |glob: &&str| !glob.contains("://") && (!glob.contains(' ') || likeness(glob) != Likeness::Sure);
    let is_asked = part.scope.role.holds_criteria() || part.scope.role == Role::Intro;
    let label = part.text[..inline::range(part.text, rest).start].trim_end();
    (is_asked && !globs.is_empty() && globs.iter().all(is_file)).then_some((label, globs))
}
