//! A spec's title and outcome.

use super::{
    Role,
    markdown::{Kind, inline},
    outline::Part,
    role,
    vocabulary::{Words, headings, labels},
};

/// A paragraph under the title with fewer words is a byline, not an outcome.
const FEWEST_WORDS: usize = 4;

/// The part that says what will be true, and its text.
pub fn outcome<'a>(parts: &[Part<'a>], is_criterion: impl Fn(&Part) -> bool) -> Option<&'a str> {
    let prose = || {
        let is_prose = |part: &&Part| {
            matches!(part.block.kind, Kind::Paragraph | Kind::Item(_) | Kind::Quote | Kind::Field { .. })
        };
        parts.iter().filter(is_prose).filter(|part| !Words::of(part.text).is_empty())
    };
    let in_title = || {
        let (name, rest) = inline::label(first_heading(parts)?)?;
        (Words::of(name).is(&headings::OUTCOME) && rest.contains(char::is_whitespace)).then_some(rest)
    };
    let introduction = |part: &&Part| {
        let is_field = inline::label(part.text)
            .is_some_and(|(name, rest)| rest.is_empty() || Words::of(name).is(&labels::METADATA));
        let is_sentence =
            matches!(part.block.kind, Kind::Paragraph | Kind::Quote) && Words::of(part.text).count() >= FEWEST_WORDS;
        part.scope.role == Role::Intro && is_sentence && !is_field && !is_criterion(part)
    };
    let in_section =
        prose().find(|part| part.scope.role == Role::Outcome && (part.opener.is_some() || !is_criterion(part)));
    // "Objective and success criteria" heads both.
    let under_a_shared_heading = || {
        let names_it = |part: &Part| {
            part.scope.role == Role::Criteria
                && part.opener.is_some_and(|name| Words::of(name).starts_with(&headings::OUTCOME))
        };
        let first = parts.windows(2).find(|pair| names_it(&pair[0])).map(|pair| &pair[1]);
        first.filter(|part| part.block.kind == Kind::Paragraph && part.opener.is_none())
    };
    in_section
        .or_else(under_a_shared_heading)
        .or_else(|| prose().find(introduction))
        .map(|part| part.text)
        .or_else(in_title)
}

pub fn title(parts: &[Part], outcome: Option<&str>) -> Option<String> {
    let is_name = |heading: &&str| is_file_name(heading) || is_section_name(heading);
    let heading = first_heading(parts).filter(|heading| !is_name(heading)).map(inline::one_line);
    let is_title_field = |part: &&Part| match part.block.kind {
        Kind::Field { key } => part.block.indent == 0 && Words::of(key).is(&headings::TITLE_KEY),
        _ => false,
    };
    heading
        .or_else(|| parts.iter().find(is_title_field).map(|part| part.block.unquoted()))
        .or_else(|| outcome.map(|outcome| first_sentence(&inline::one_line(outcome))))
        .filter(|title| !title.is_empty())
}

pub fn first_heading<'a>(parts: &[Part<'a>]) -> Option<&'a str> {
    let headings = parts.iter().filter(|part| matches!(part.block.kind, Kind::Heading(_)));
    headings.map(|part| part.block.text).find(|text| !text.is_empty())
}

fn is_file_name(heading: &str) -> bool {
    let name = heading.trim_matches('`').to_lowercase();
    !name.contains(char::is_whitespace) && [".md", ".markdown", ".txt"].iter().any(|ending| name.ends_with(ending))
}

/// `## Outcome` or `# Goal` opens a section and names no task.
fn is_section_name(heading: &str) -> bool {
    matches!(Role::named(&role::name(heading)), Some(Role::Outcome | Role::Criteria)) && !heading.contains('(')
}

fn first_sentence(text: &str) -> String {
    let end = [". ", "。"].iter().filter_map(|stop| text.find(stop)).min();
    let sentence = text[..end.unwrap_or(text.len())].trim_end_matches('.');
    let mut chars = sentence.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
