//! Gives each block the section that it stands in, whether a heading or a label such as `Done when:` opened it.

use super::{
    Role,
    criteria::labels::class_named,
    markdown::{self, Block, Kind, inline},
    role, scenarios,
    vocabulary::{Words, headings, labels},
};
use crate::contract::Class;

/// Depths below those of the six levels of heading.
const LABEL: usize = 7;
const GROUP: usize = 8;
const ITEM: usize = 9;

#[derive(Debug, Clone, Copy, Default)]
pub struct Scope<'a> {
    pub role: Role,
    /// Set by a line such as `**Regression**` for all that follows it.
    pub class: Option<Class>,
    pub manual: bool,
    pub gate: Option<&'a str>,
    /// Which heading or label opened it, counted from the top.
    pub number: usize,
    depth: usize,
}

/// A block in its section.
#[derive(Debug, Clone, Copy)]
pub struct Part<'a> {
    pub block: Block<'a>,
    pub scope: Scope<'a>,
    /// The heading or label, if this block opens its scope.
    pub opener: Option<&'a str>,
    /// What the block says besides that.
    pub text: &'a str,
}

pub fn outline(text: &str) -> Vec<Part<'_>> {
    let mut outline = Outline::default();
    scenarios::joined(text, &markdown::blocks(text)).into_iter().map(|block| outline.place(block)).collect()
}

#[derive(Default)]
struct Outline<'a> {
    open: Vec<Scope<'a>>,
    opened: usize,
    has_title: bool,
}

impl<'a> Outline<'a> {
    fn place(&mut self, block: Block<'a>) -> Part<'a> {
        let opened = match block.kind {
            Kind::Heading(level) => Some(self.heading(level, block.text)),
            Kind::Field { key } => return field(key, block),
            Kind::Item(_) | Kind::Paragraph | Kind::Quote => {
                self.close(ITEM + block.indent);
                inline::label(block.text).and_then(|(name, rest)| self.label(block, name, rest))
            }
            Kind::Code { .. } | Kind::TableHeader | Kind::TableRow => None,
        };
        let (opener, text) = opened.map_or((None, block.text), |(name, rest)| (Some(name), rest));
        Part { block, scope: self.current(), opener, text }
    }

    fn heading(&mut self, level: usize, text: &'a str) -> (&'a str, &'a str) {
        self.close(level);
        let is_title = !std::mem::replace(&mut self.has_title, true) && level == 1;
        let (around, name) = (self.current(), role::name(text));
        let gate = inline::label(text).filter(|(label, name)| Words::of(label).is(&labels::GATE) && !name.is_empty());
        let scope = if let Some((_, name)) = gate {
            Scope { role: Role::Criteria, gate: Some(name), ..Scope::default() }
        } else if is_title {
            Scope { role: Role::named(&name).unwrap_or(Role::Intro), ..around }
        } else if name.starts_with(&headings::SCENARIO) && around.role != Role::Notes {
            Scope { role: Role::Criteria, ..around }
        } else if let Some(group) = group(around, &name) {
            group
        } else {
            let own = if around.role == Role::Criteria { Role::named(&name) } else { Role::suggested_by(&name) };
            Scope { role: around.role.narrowed(own), ..around }
        };
        self.open(scope, level);
        (text, &text[text.len()..])
    }

    fn label(&mut self, block: Block<'a>, label: &'a str, rest: &'a str) -> Option<(&'a str, &'a str)> {
        let name = role::name(label);
        let is_item = matches!(block.kind, Kind::Item(_)) || block.indent > 1;
        let is_remark = rest.starts_with('(') && rest.trim_end_matches(':').ends_with(')') && !rest.contains('`');
        let rest = if is_remark { &rest[rest.len()..] } else { rest };
        let heads_what_follows = rest.is_empty() && !is_item;
        let depth = |heading_depth| if heads_what_follows { heading_depth } else { ITEM + block.indent };

        if rest.is_empty() && group(self.current(), &name).is_some() {
            self.close(depth(GROUP));
            self.open(group(self.current(), &name)?, depth(GROUP));
            return Some((label, rest));
        }
        let lists_checks = |role: &Role| role.holds_criteria() && rest.starts_with('`');
        let own = Role::named(&name)
            .or_else(|| Role::suggested_by(&name).filter(|role| heads_what_follows || lists_checks(role)));
        let among_criteria = self.current().role.holds_criteria();
        let is_evidence = name.is(&labels::EVIDENCE) && (among_criteria || !rest.is_empty());
        if is_evidence || (is_item && among_criteria && !(rest.is_empty() && Role::named(&name).is_some())) {
            return None;
        }
        let Some(own) = own else {
            // Any label ends a class's group. One with a colon and nothing after it starts another section.
            let starts_a_section = heads_what_follows && block.text.contains([':', '：']);
            if !is_item {
                self.close(if starts_a_section { LABEL } else { GROUP });
            }
            return None;
        };
        if !is_item {
            self.close(if among_criteria && matches!(own, Role::Verification | Role::Notes) { GROUP } else { LABEL });
        }
        let around = self.current();
        // "Full test at the end: …" under the criteria is a reminder, unless it says what to expect.
        let is_reminder = own == Role::Verification && around.role == Role::Criteria && !rest.is_empty();
        let role = if is_reminder { own } else { around.role.narrowed(Some(own)) };
        self.open(Scope { role, ..around }, depth(if around.depth == LABEL { GROUP } else { LABEL }));
        Some((label, rest))
    }

    fn current(&self) -> Scope<'a> {
        self.open.last().copied().unwrap_or_default()
    }

    fn open(&mut self, scope: Scope<'a>, depth: usize) {
        self.opened += 1;
        self.open.push(Scope { depth, number: self.opened, ..scope });
    }

    fn close(&mut self, depth: usize) {
        while self.open.pop_if(|scope| scope.depth >= depth).is_some() {}
    }
}

/// The scope that a class's name, or "Manual", opens.
fn group<'a>(around: Scope<'a>, name: &Words) -> Option<Scope<'a>> {
    if around.role == Role::Notes {
        return None;
    }
    if name.is(&labels::MANUAL) {
        return around.role.holds_criteria().then_some(Scope { role: Role::Criteria, manual: true, ..around });
    }
    let class = class_named(name)?;
    // "Limits" on its own is as often a list of constraints.
    let role = if class == Class::Limit && !around.role.holds_criteria() { Role::Constraints } else { Role::Criteria };
    Some(Scope { role, class: Some(class), manual: false, ..around })
}

fn field<'a>(key: &'a str, block: Block<'a>) -> Part<'a> {
    let name = Words::of(key);
    let role = match Role::named(&name) {
        _ if name.is(&headings::COMMAND_KEY) => Role::Verification,
        Some(Role::Verification) | None => Role::Notes,
        Some(role) => role,
    };
    Part { block, scope: Scope { role, ..Scope::default() }, opener: Some(key), text: block.text }
}
