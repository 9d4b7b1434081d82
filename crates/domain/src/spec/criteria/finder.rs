//! Walks a spec's parts and collects whatever could be a criterion where it stands.

use super::{
    Found, bare,
    check::Check,
    evidence, fence,
    labels::{Labelled, class_named},
    sentence, table,
};
use crate::spec::{
    Role,
    commands::{Likeness, Script, likeness},
    markdown::{Kind, inline},
    outline::Part,
    vocabulary::{Words, labels},
};

/// A field's value is a name or a date. With more words, "Status: shows the last error" is a criterion.
const MOST_WORDS_IN_A_FIELD: usize = 3;

pub fn candidates<'a>(parts: &[Part<'a>]) -> Vec<Found<'a>> {
    let mut finder = Finder::default();
    for (index, &part) in parts.iter().enumerate() {
        if !std::mem::take(&mut finder.has_read_ahead) {
            finder.next = parts.get(index + 1).copied();
            finder.read(part);
        }
    }
    finder.found
}

#[derive(Default)]
struct Finder<'a> {
    found: Vec<Found<'a>>,
    columns: table::Columns,
    /// The list item that the following, deeper ones belong to.
    parent: Option<Parent<'a>>,
    next: Option<Part<'a>>,
    /// The next part was taken as this one's expectation.
    has_read_ahead: bool,
}

struct Parent<'a> {
    indent: usize,
    labelled: Labelled<'a>,
    /// It only introduces what is nested in it.
    is_lead_in: bool,
}

impl<'a> Finder<'a> {
    fn read(&mut self, part: Part<'a>) {
        let is_code = matches!(part.block.kind, Kind::Code { .. });
        self.parent.take_if(|parent| part.block.indent <= parent.indent && !(is_code && parent.is_lead_in));
        if !part.scope.role.may_hold_criteria() || part.text.is_empty() || evidence(&part).is_some() {
            return;
        }
        match part.block.kind {
            Kind::Heading(_) | Kind::Quote => {}
            Kind::TableHeader => self.columns = table::Columns::of(part.text),
            Kind::TableRow => {
                let (labelled, checks) = self.columns.read(part.text);
                self.offer(part, labelled, checks, None);
            }
            Kind::Code { language } => self.code(part, language),
            Kind::Field { .. } if part.scope.role == Role::Verification => self.field(part),
            Kind::Field { .. } => self.prose(Part { text: inline::unquoted(part.text), ..part }),
            Kind::Item(_) | Kind::Paragraph => self.prose(part),
        }
    }

    fn field(&mut self, part: Part<'a>) {
        let check = Check { command: part.block.unquoted(), ..Check::new(part.text) };
        let least = if check.command.contains(' ') { Likeness::Possible } else { Likeness::Sure };
        if likeness(&check.command) >= least && !bare::reads_as_prose(&Script::parse(&check.command).unquoted) {
            self.offer(part, Labelled::none(part.text), vec![check], None);
        }
    }

    fn code(&mut self, part: Part<'a>, language: &str) {
        let mut lines = fence::checks(language, part.text);
        self.complete(lines.last_mut().map(|line| &mut line.check));
        for line in lines {
            let name = line.remark.and_then(|remark| remark.split([':', '：']).next()).map(Words::of);
            let classes = name.as_ref().and_then(class_named).into_iter().collect();
            self.offer(
                part,
                Labelled { classes, ..Labelled::none(line.check.command_at) },
                vec![line.check],
                line.remark,
            );
        }
    }

    fn prose(&mut self, part: Part<'a>) {
        let labelled = Labelled::read(part.text);
        let mut checks = sentence::checks(labelled.rest, !labelled.classes.is_empty() || part.scope.class.is_some());
        let label = inline::label(part.text);
        if label.is_some_and(|(name, value)| only_describes(name, value, &checks)) {
            return;
        }
        self.complete(checks.last_mut());

        let is_paragraph = part.block.kind == Kind::Paragraph;
        let introduces = part.text.trim_end_matches('*').ends_with([':', '：'])
            || label.map_or(labelled.rest, |(_, rest)| rest).is_empty();
        let has_more = self.next.is_some_and(|next| match next.block.kind {
            Kind::Item(_) => next.block.indent > part.block.indent,
            kind => matches!(kind, Kind::Code { .. }),
        });
        let is_lead_in = checks.is_empty() && introduces && (has_more || is_paragraph);
        let stands_out = matches!(part.block.kind, Kind::Item(marker) if marker.checkbox) || !labelled.marks.is_empty();
        let is_nested = self.parent.as_ref().is_some_and(|parent| !parent.is_lead_in);
        let only_explains = is_nested && !stands_out && checks.iter().all(|check| check.is_mention);
        if !is_lead_in && !only_explains {
            self.offer(part, labelled.clone(), checks, None);
        }
        if self.parent.is_none() && (has_more || !is_paragraph) {
            self.parent = Some(Parent { indent: part.block.indent, labelled, is_lead_in });
        }
    }

    /// Takes a following line such as `Expected: 0 failures` as the check's expectation.
    fn complete(&mut self, check: Option<&mut Check<'a>>) {
        let next = self.next.filter(|next| {
            matches!(next.block.kind, Kind::Item(_) | Kind::Paragraph) && !next.text.starts_with(['`', '('])
        });
        if let (Some(check), Some(next)) =
            (check.filter(|check| check.expectation.is_empty() && !check.has_arrow), next)
        {
            let completed = check.clone().expecting(next.text);
            if completed.has_arrow {
                (*check, self.has_read_ahead) = (Check { shares_its_block: true, ..completed }, true);
            }
        }
    }

    fn offer(
        &mut self,
        part: Part<'a>,
        mut labelled: Labelled<'a>,
        mut checks: Vec<Check<'a>>,
        remark: Option<&'a str>,
    ) {
        let parent = self.parent.as_ref().map(|parent| &parent.labelled);
        let is_marked = !labelled.marks.is_empty();
        let is_grouped = labelled.classes.is_empty();
        if is_grouped {
            let nested_in = parent.map(|parent| parent.classes.clone()).filter(|classes| !classes.is_empty());
            labelled.classes = nested_in.unwrap_or_else(|| Vec::from_iter(part.scope.class));
        }
        labelled.manual |= !is_marked && (part.scope.manual || parent.is_some_and(|parent| parent.manual));
        checks.retain(|check| !labelled.manual && is_meant_to_run(&part, check, is_marked));

        let sentence = checks.iter().any(|check| check.shares_its_block).then_some(labelled.rest);
        let context =
            remark.or(parent.map(|parent| parent.rest)).or(sentence.and_then(|sentence| sentence.split('`').next()));
        if checks.is_empty() && is_meant_for_a_person(&part, is_marked) && !Words::of(labelled.rest).is_empty() {
            self.found.push(Found { part, labelled, is_grouped, check: None, context });
        } else {
            let found = |check| Found { part, labelled: labelled.clone(), is_grouped, check: Some(check), context };
            self.found.extend(checks.into_iter().map(found));
        }
    }
}

/// `**ID**: REQ-7`, or `Note: …`.
fn only_describes(name: &str, value: &str, checks: &[Check]) -> bool {
    let name = Words::of(name);
    let is_field =
        name.is(&labels::METADATA) && checks.is_empty() && value.split_whitespace().count() <= MOST_WORDS_IN_A_FIELD;
    is_field || (name.is(&labels::REMARK) && !checks.iter().any(|check| check.has_arrow))
}

/// The further from the criteria a command stands, the more plainly it has to be put as one.
fn is_meant_to_run(part: &Part, check: &Check, is_marked: bool) -> bool {
    let is_sentence = part.block.kind == Kind::Paragraph;
    match part.scope.role {
        Role::Criteria => !(is_sentence && check.is_mention),
        _ if check.is_mention => false,
        Role::Verification => !is_sentence || check.expectation.is_empty() || check.has_arrow || check.has_verdict(),
        _ if is_marked => true,
        // In a plan, "expected: fails" is a step on the way.
        _ => {
            let claims_success = Words::of(&check.expectation).has(&labels::PASSES);
            check.has_verdict() && !check.expects_failure() && (check.has_arrow || claims_success)
        }
    }
}

fn is_meant_for_a_person(part: &Part, is_marked: bool) -> bool {
    match part.scope.role {
        Role::Criteria => true,
        Role::Verification => is_marked,
        Role::Intro | Role::Outcome => is_marked && matches!(part.block.kind, Kind::Item(_)),
        _ => false,
    }
}
