//! Puts a `Spec` together from the parts of its text.

use std::ops::Range;

use super::{
    Role, Spec, budget,
    criteria::{self, Found, inference},
    highlight::highlights,
    layout::{Allowance, Form, Layout, Place, Positions, Section, Statement, saturated},
    markdown::{Kind, Uncommented, inline},
    outline::{Part, outline},
    protected, summary,
    vocabulary::{Words, wording},
};
use crate::contract::{Class, Contract, Criterion, Exemption, RequiredEvidence};

pub fn read(source: &str) -> Spec {
    let Uncommented { text, comments } = Uncommented::new(source);
    let parts = outline(&text);
    let found = criteria::find(&parts);
    let at = |slice: &str| inline::range(&text, slice);
    let found_in = |part: &Part| {
        let start = at(part.block.whole).start;
        found.binary_search_by_key(&start, |one| at(one.part.block.whole).start).ok().map(|index| &found[index])
    };

    let outcome = summary::outcome(&parts, |part| found_in(part).is_some());
    let title = summary::title(&parts, outcome);
    let goal = Words::of(&format!("{} {}", title.as_deref().unwrap_or_default(), outcome.unwrap_or_default()));
    let allowances: Vec<Allowance> = comments.iter().flat_map(|range| allowances(source, range.clone())).collect();
    let in_role = |roles: &'static [Role]| parts.iter().filter(move |part| roles.contains(&part.scope.role));
    let lines = |roles| in_role(roles).filter(|part| is_prose(part)).map(line).collect();
    let is_command = |part: &&Part| found_in(part).is_some_and(|one| one.check.is_some());

    let mut spec = Spec {
        title,
        own_id: parts
            .iter()
            .find(|part| matches!(part.block.kind, Kind::Field { key: "id" }))
            .map(|part| part.block.unquoted()),
        outcome: outcome.map(inline::one_line),
        details: in_role(&[Role::Outcome])
            .filter(|part| is_prose(part) && Some(at(part.text)) != outcome.map(at))
            .map(line)
            .collect(),
        contract: Contract {
            protected: Vec::new(),
            budget: budget::of(&parts),
            setup: in_role(&[Role::Setup]).flat_map(criteria::setup).collect(),
            criteria: numbered(&text, &found, &goal),
            evidence: parts.iter().flat_map(evidence).collect(),
            exemptions: allowances.iter().filter_map(exemption).collect(),
        },
        constraints: lines(&[Role::Constraints, Role::Forbidden]),
        out_of_scope: lines(&[Role::OutOfScope]),
        stop: lines(&[Role::Stop, Role::Budget]),
        other_lines: in_role(&[Role::Intro, Role::Other, Role::Verification])
            .filter(|part| is_prose(part) && found_in(part).is_none() && Some(at(part.text)) != outcome.map(at))
            .map(line)
            .collect(),
        highlights: highlights(&text, &comments, &parts, &found),
        layout: Layout {
            title: summary::first_heading(&parts).map(at),
            outcome: outcome.map(at),
            sections: sections(&text, &parts),
            places: found.iter().map(|one| place(&text, one)).collect(),
            statements: parts
                .iter()
                .filter(|part| !is_command(part))
                .filter_map(|part| statement(&text, part))
                .collect(),
            allowances,
            comments,
        },
    };
    spec.contract.protected = protected::paths(&text, &spec.layout);
    spec
}

fn numbered(text: &str, found: &[Found], goal: &Words) -> Vec<Criterion> {
    let positions = Positions::new(text);
    let groups_by_class =
        found.iter().any(|one| one.is_grouped && one.labelled.classes.iter().any(|class| *class != Class::Limit));
    let criterion = |(index, one): (usize, &Found)| {
        let check = one.check.clone().unwrap_or_default();
        let start = if let Kind::Code { .. } = one.part.block.kind { one.labelled.rest } else { one.part.block.whole };
        Criterion {
            number: saturated(index + 1),
            line: positions.line(inline::range(text, start).start),
            classes: inference::written_classes(one, groups_by_class),
            inferred: false,
            text: one.text(),
            command: one.check.is_some().then_some(check.command),
            expectation: check.expectation,
            folder: check.folder,
            timeout_seconds: check.timeout_seconds,
            gate: one.part.scope.gate.map(inline::one_line),
            inherited: false,
        }
    };
    let mut criteria: Vec<Criterion> = found.iter().enumerate().map(criterion).collect();
    inference::infer(&mut criteria, &found.iter().map(Found::wording).collect::<Vec<_>>(), goal);
    criteria
}

fn place(text: &str, found: &Found) -> Place {
    let at = |slice: &str| inline::range(text, slice);
    let check = found.check.as_ref();
    Place {
        text: at(found.labelled.rest),
        command: check.map(|check| at(check.command_at)),
        expectation: check.and_then(|check| check.expectation_at).map(at),
        block: at(found.part.block.whole),
        form: match found.part.block.kind {
            Kind::Item(marker) => Form::Item { sign: marker.sign.to_owned(), checkbox: marker.checkbox },
            Kind::Paragraph => Form::Paragraph,
            Kind::Field { .. } => Form::Field,
            _ => Form::Enclosed,
        },
        marked_manual: found.labelled.manual,
        is_mention: check.is_some_and(|check| check.is_mention),
    }
}

fn sections(text: &str, parts: &[Part]) -> Vec<Section> {
    let section = |run: &[Part]| {
        let (first, last) = (run.first()?, run.last()?);
        Some(Section {
            role: first.scope.role,
            name: inline::range(text, first.opener?),
            whole: inline::range(text, inline::joined(text, first.block.whole, last.block.whole)),
            is_heading: matches!(first.block.kind, Kind::Heading(2..)),
            is_gate: first.scope.gate.is_some(),
            has_content: run.iter().any(|part| !Words::of(part.text).is_empty()),
        })
    };
    parts.chunk_by(|one, next| one.scope.role == next.scope.role).filter_map(section).collect()
}

fn statement(text: &str, part: &Part) -> Option<Statement> {
    let role = part.scope.role;
    (is_prose(part) && !matches!(role, Role::Notes | Role::Setup)).then(|| {
        let words = Words::of(part.text);
        let mut classes = inference::stated_by(&words).unwrap_or_default();
        match role {
            Role::Forbidden => classes.push(Class::Limit),
            Role::Constraints if classes.is_empty() && words.starts_with(&wording::PROHIBITS) => {
                classes.push(Class::Limit)
            }
            Role::Stop | Role::Budget => classes.clear(),
            _ => classes.extend(part.scope.class),
        }
        Statement { role, range: inline::range(text, part.text), words, classes }
    })
}

fn is_prose(part: &Part) -> bool {
    !part.text.is_empty() && !matches!(part.block.kind, Kind::Code { .. } | Kind::TableHeader)
}

/// A budget keeps its label, without which "6 cycles" would say nothing.
fn line(part: &Part) -> String {
    inline::one_line(if part.scope.role == Role::Budget { part.block.text } else { part.text })
}

fn evidence(part: &Part) -> Vec<RequiredEvidence> {
    let globs = criteria::evidence(part).map(|(_, globs)| globs).unwrap_or_default();
    let required =
        |glob| RequiredEvidence { glob: inline::one_line(glob), gate: part.scope.gate.map(inline::one_line) };
    globs.into_iter().map(required).collect()
}

fn allowances(source: &str, range: Range<usize>) -> Vec<Allowance> {
    const MOST_CODES: usize = 32;
    let comment = inline::one_line(source[range.clone()].trim_start_matches("<!--").trim_end_matches("-->"));
    let Some((tool, rest)) = comment.split_once(':') else { return Vec::new() };
    let (verb, rest) = rest.trim_start().split_once(' ').unwrap_or((rest, ""));
    if !tool.trim().eq_ignore_ascii_case("proofboard") || !verb.trim().eq_ignore_ascii_case("allow") {
        return Vec::new();
    }
    let (codes, reason) = rest.split_once([':', '：']).unwrap_or((rest, ""));
    let allowance = |code: &str| Allowance {
        code: code.trim().to_lowercase(),
        reason: reason.trim().to_owned(),
        range: range.clone(),
    };
    codes.splitn(MOST_CODES, ',').map(allowance).collect()
}

fn exemption(allowance: &Allowance) -> Option<Exemption> {
    (!allowance.reason.is_empty()).then(|| Exemption { code: allowance.code.clone(), reason: allowance.reason.clone() })
}
