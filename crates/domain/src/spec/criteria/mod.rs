//! Decides which parts of a spec are criteria.

mod check;
mod fence;
pub mod inference;
pub mod labels;
mod sentence;
mod table;

pub use check::Check;
use labels::Labelled;

use super::{
    Role,
    commands::{Likeness, likeness, starts_a_command},
    markdown::{Kind, inline},
    outline::Part,
    vocabulary::{Words, labels as known},
};

/// A criterion as it stands in the text.
#[derive(Debug, Clone)]
pub struct Found<'a> {
    pub part: Part<'a>,
    pub labelled: Labelled<'a>,
    pub check: Option<Check<'a>>,
    /// Words nearby that say what it is for: a comment, or the item that it is nested in.
    pub context: Option<&'a str>,
}

pub fn find<'a>(parts: &[Part<'a>]) -> Vec<Found<'a>> {
    let mut finder = Finder::default();
    for (index, part) in parts.iter().enumerate() {
        finder.read(*part, parts.get(index + 1));
    }
    let mut found = finder.found;

    // Under a list of criteria, a paragraph is a remark.
    let mut listing: Vec<usize> =
        found.iter().filter(|one| one.part.block.kind != Kind::Paragraph).map(|one| one.part.scope.number).collect();
    listing.sort_unstable();
    found.retain(|one| !one.is_loose_prose() || listing.binary_search(&one.part.scope.number).is_err());

    // Steps of a plan stand in for criteria only where the spec has no runnable ones of its own.
    if found.iter().any(|one| one.check.is_some() && one.part.scope.role.holds_criteria()) {
        found.retain(|one| one.part.scope.role.holds_criteria() || one.is_explicit());
    }

    // "How to test" often repeats the criteria's commands.
    let mut seen: std::collections::BTreeSet<String> = found
        .iter()
        .filter(|one| !one.is_reminder())
        .filter_map(|one| Some(one.check.as_ref()?.command.clone()))
        .collect();
    found.retain(|one| {
        let command = one.check.as_ref().filter(|_| one.is_reminder()).map(|check| &check.command);
        command.is_none_or(|command| {
            !command.split(" && ").all(|call| seen.contains(call)) && seen.insert(command.clone())
        })
    });
    found
}

/// The commands of a `## Setup` section.
pub fn setup(part: &Part) -> Vec<String> {
    let command = |check: Check| check.command;
    let spans = inline::code_spans(part.text);
    match part.block.kind {
        Kind::Code { language } => {
            fence::commands(language, part.text).into_iter().map(|line| command(line.check)).collect()
        }
        Kind::Field { .. } => vec![part.block.unquoted()],
        _ if spans.is_empty() => {
            starts_a_command(part.text).then(|| command(Check::new(part.text))).into_iter().collect()
        }
        _ => {
            let is_alone = |whole: &str| whole.len() == part.text.len();
            let commands = spans.iter().filter(|span| is_alone(span.whole) || likeness(span.code) == Likeness::Sure);
            let is_warning = Words::of(&inline::prose(part.text).concat()).has(&known::NEGATION);
            commands.filter(|_| !is_warning).map(|span| command(Check::new(span.code))).collect()
        }
    }
}

/// The label and the globs of an `evidence: GLOB` line.
pub fn evidence<'a>(part: &Part<'a>) -> Option<(&'a str, Vec<&'a str>)> {
    let (name, rest) = inline::label(part.text).filter(|(name, _)| Words::of(name).is(&known::EVIDENCE))?;
    let spans: Vec<&str> = inline::code_spans(rest).iter().map(|span| span.code).collect();
    let is_bare = !rest.contains(char::is_whitespace) && rest.contains(['/', '.', '*']) && !rest.ends_with('.');
    let globs = if spans.is_empty() && is_bare { vec![rest] } else { spans };
    let are_files =
        !globs.is_empty() && globs.iter().all(|glob| likeness(glob) != Likeness::Sure && !glob.contains("://"));
    let leads = is_bare || rest.starts_with('`');
    let label = part.text[..inline::range(part.text, rest).start].trim_end();
    let is_asked = part.scope.role.holds_criteria() || (part.scope.role == Role::Intro && !name.is_empty());
    (is_asked && leads && are_files).then_some((label, globs))
}

impl Found<'_> {
    fn is_explicit(&self) -> bool {
        let is_constraint = matches!(self.part.scope.role, Role::Constraints | Role::Forbidden | Role::Intro);
        !self.labelled.marks.is_empty() || (is_constraint && self.check.as_ref().is_some_and(|check| check.has_arrow))
    }

    fn is_loose_prose(&self) -> bool {
        self.part.block.kind == Kind::Paragraph && self.check.is_none() && self.labelled.marks.is_empty()
    }

    fn is_reminder(&self) -> bool {
        let says_more = self.check.as_ref().is_some_and(|check| check.has_arrow) || !self.labelled.classes.is_empty();
        self.part.scope.role != Role::Criteria && !says_more
    }
}

#[derive(Default)]
struct Finder<'a> {
    found: Vec<Found<'a>>,
    columns: table::Columns,
    /// The list item that the following, deeper ones belong to.
    parent: Option<Parent<'a>>,
}

struct Parent<'a> {
    indent: usize,
    labelled: Labelled<'a>,
    /// It only introduces what is nested in it.
    is_lead_in: bool,
}

impl<'a> Finder<'a> {
    fn read(&mut self, part: Part<'a>, next: Option<&Part<'a>>) {
        let is_code = matches!(part.block.kind, Kind::Code { .. });
        self.parent.take_if(|parent| part.block.indent <= parent.indent && !(is_code && parent.is_lead_in));
        let is_silent =
            matches!(part.scope.role, Role::Notes | Role::Setup | Role::OutOfScope | Role::Stop | Role::Budget);
        if is_silent || part.text.is_empty() || evidence(&part).is_some() {
            return;
        }
        match part.block.kind {
            Kind::Heading(_) | Kind::Quote => {}
            Kind::TableHeader => self.columns = table::Columns::of(part.text),
            Kind::TableRow => {
                let (labelled, checks) = self.columns.read(part.text);
                self.offer(part, labelled, checks);
            }
            Kind::Code { language } if part.scope.role.holds_criteria() => self.code(part, language),
            Kind::Code { .. } => {}
            Kind::Field { .. } if part.scope.role == Role::Verification => {
                let check = Check { command: part.block.unquoted(), ..Check::new(part.text) };
                if likeness(&check.command) == Likeness::Sure
                    || check.command.contains(' ') && likeness(&check.command) > Likeness::No
                {
                    self.offer(part, Labelled { rest: part.text, ..Labelled::default() }, vec![check]);
                }
            }
            Kind::Field { .. } => self.prose(Part { text: part.text.trim_matches(['"', '\'']), ..part }, None),
            Kind::Item(_) | Kind::Paragraph => self.prose(part, next),
        }
    }

    fn code(&mut self, part: Part<'a>, language: &str) {
        for line in fence::checks(language, part.text) {
            let name = line.remark.map(|remark| Words::of(remark.split([':', '：']).next().unwrap_or(remark)));
            let classes = name.and_then(|name| labels::class_named(&name)).into_iter().collect();
            let labelled = Labelled { classes, rest: line.check.command_at, ..Labelled::default() };
            self.offer(part, labelled, vec![line.check]);
            if let Some(last) = self.found.last_mut().filter(|_| line.remark.is_some()) {
                last.context = line.remark;
            }
        }
    }

    fn prose(&mut self, part: Part<'a>, next: Option<&Part<'a>>) {
        let labelled = Labelled::read(part.text);
        let is_labelled = !labelled.classes.is_empty() || part.scope.class.is_some();
        if self.completes_the_last(part) {
            return;
        }
        let is_field = inline::label(part.text).is_some_and(|(name, _)| Words::of(name).is(&known::METADATA));
        let checks = sentence::checks(labelled.rest, is_labelled);
        if is_field && !checks.iter().any(|check| check.has_arrow) {
            return;
        }

        let is_only_a_label = inline::label(part.text).is_some_and(|(_, rest)| rest.is_empty());
        let introduces = part.text.trim_end_matches('*').ends_with([':', '：']) || is_only_a_label;
        let has_more = next.is_some_and(|next| {
            let is_deeper = matches!(next.block.kind, Kind::Item(_)) && next.block.indent > part.block.indent;
            is_deeper || matches!(next.block.kind, Kind::Code { .. })
        });
        let is_lead_in = checks.is_empty() && introduces && (has_more || part.block.kind == Kind::Paragraph);
        let has_checkbox = matches!(part.block.kind, Kind::Item(marker) if marker.checkbox);
        let is_detail =
            self.parent.as_ref().is_some_and(|parent| !parent.is_lead_in) && !has_checkbox && labelled.marks.is_empty();
        let only_explains = is_detail && checks.iter().all(|check| check.is_mention);
        if !is_lead_in && !only_explains {
            self.offer(part, labelled.clone(), checks);
        }
        if self.parent.is_none() && (has_more || part.block.kind != Kind::Paragraph) {
            self.parent = Some(Parent { indent: part.block.indent, labelled, is_lead_in });
        }
    }

    /// Takes a line such as `Expected: 0 failures` as the expectation of the command above it.
    fn completes_the_last(&mut self, part: Part<'a>) -> bool {
        let Some(last) = self.found.last_mut().filter(|last| last.part.scope.role == part.scope.role) else {
            return false;
        };
        let Some(check) = last.check.as_mut().filter(|check| check.expectation.is_empty()) else { return false };
        let completed = check.clone().expecting(part.text);
        let completes = completed.has_arrow && !check.has_arrow && !part.text.starts_with(['`', '(']);
        if completes {
            *check = completed;
        }
        completes
    }

    /// Keeps what counts as a criterion where it stands.
    fn offer(&mut self, part: Part<'a>, mut labelled: Labelled<'a>, mut checks: Vec<Check<'a>>) {
        let parent = self.parent.as_ref().map(|parent| &parent.labelled);
        if labelled.classes.is_empty() {
            labelled.classes = parent.map(|parent| parent.classes.clone()).unwrap_or_default();
            labelled.classes.extend(part.scope.class.filter(|_| labelled.classes.is_empty()));
        }
        let is_marked = !labelled.marks.is_empty();
        labelled.manual |= !is_marked && (part.scope.manual || parent.is_some_and(|parent| parent.manual));
        let is_sentence = part.block.kind == Kind::Paragraph;
        checks.retain(|check| match part.scope.role {
            _ if labelled.manual => false,
            Role::Criteria => !(is_sentence && check.is_mention),
            Role::Verification => {
                !check.is_mention
                    && (!is_sentence || check.expectation.is_empty() || check.has_arrow || check.has_verdict())
            }
            _ => {
                (is_marked && !check.is_mention)
                    || (check.has_verdict() && (check.has_arrow || Words::of(&check.expectation).has(&known::PASSES)))
            }
        });

        let context = parent.map(|parent| parent.rest);
        let stands_without_a_command = match part.scope.role {
            Role::Criteria => true,
            Role::Verification => is_marked,
            Role::Intro | Role::Outcome => is_marked && matches!(part.block.kind, Kind::Item(_)),
            _ => false,
        };
        if checks.is_empty() && stands_without_a_command && Words::of(labelled.rest).count() > 0 {
            self.found.push(Found { part, labelled, check: None, context });
        } else {
            self.found.extend(checks.into_iter().map(|check| Found {
                part,
                labelled: labelled.clone(),
                check: Some(check),
                context,
            }));
        }
    }
}
