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
    /// Which heading or label opened it, counted from the top. A class's group has the number of its section.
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
    let blocks = scenarios::joined(text, &markdown::blocks(text));
    let place = |(index, &block)| {
        outline.list_follows = blocks.get(index + 1).is_some_and(|next: &Block| matches!(next.kind, Kind::Item(_)));
        outline.place(block)
    };
    blocks.iter().enumerate().map(place).collect()
}

#[derive(Default)]
struct Outline<'a> {
    open: Vec<Scope<'a>>,
    opened: usize,
    has_title: bool,
    list_follows: bool,
}

impl<'a> Outline<'a> {
    fn place(&mut self, block: Block<'a>) -> Part<'a> {
        let opened = match block.kind {
            Kind::Heading(level) => Some(self.heading(level, block.text)),
            Kind::Field { key } => return field(key, block),
            Kind::Item(_) | Kind::Paragraph | Kind::Quote => {
                self.close(ITEM + block.indent);
                inline::label(block.text)
                    .or_else(|| lead_in(block))
                    .and_then(|(name, rest)| self.label(block, name, rest))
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
            // A task may well be called "History" or "Setup".
            let role = Role::named(&name).filter(|role| matches!(role, Role::Outcome | Role::Criteria));
            Scope { role: role.unwrap_or(Role::Intro), ..around }
        } else if name.starts_with(&headings::SCENARIO) && around.role != Role::Notes {
            Scope { role: Role::Criteria, ..around }
        } else if let Some(group) = group(around, &name) {
            group
        } else {
            Scope { role: around.role.narrowed(around.role.of_part_named(&name)), ..around }
        };
        self.open(scope, level);
        (text, &text[text.len()..])
    }

    /// Opens the scope that a label names, if it names one.
    fn label(&mut self, block: Block<'a>, label: &'a str, rest: &'a str) -> Option<(&'a str, &'a str)> {
        let name = role::name(label);
        let is_item = matches!(block.kind, Kind::Item(_)) || block.indent > 1;
        let rest = if self.is_remark(&name, rest, is_item) { &rest[rest.len()..] } else { rest };
        // A label on a line of its own heads what follows. Any other covers its block and what is nested in it.
        let stands_alone = rest.is_empty() && !is_item;
        let depth = |when_alone| if stands_alone { when_alone } else { ITEM + block.indent };

        if rest.is_empty() && group(self.current(), &name).is_some() {
            self.close(depth(GROUP));
            self.open(group(self.current(), &name)?, depth(GROUP));
            return Some((label, rest));
        }
        let own = self.role_of_label(&name, rest, is_item);
        if !is_item {
            let starts_a_section = match own {
                Some(Role::Verification | Role::Notes) => !self.current().role.holds_criteria(),
                Some(_) => true,
                None => stands_alone && block.text.contains([':', '：']),
            };
            self.close(if starts_a_section { LABEL } else { GROUP });
        }
        let (around, own) = (self.current(), own?);
        // "Full test at the end: …" under the criteria is a reminder, unless it says what to expect.
        let is_reminder = own == Role::Verification && around.role == Role::Criteria && !rest.is_empty();
        let role = if is_reminder { own } else { around.role.narrowed(Some(own)) };
        self.open(Scope { role, ..around }, depth(if around.depth == LABEL { GROUP } else { LABEL }));
        Some((label, rest))
    }

    /// `**Checks** (all of them)`, or `**Regression** — what worked still works` over a list.
    fn is_remark(&self, name: &Words, rest: &str, is_item: bool) -> bool {
        let heads_a_group =
            !is_item && self.list_follows && class_named(name).is_some() && inline::arrow(rest).is_none();
        let is_bracketed = rest.starts_with('(') && rest.trim_end_matches(':').ends_with(')');
        (heads_a_group || is_bracketed) && !rest.contains('`')
    }

    fn role_of_label(&self, name: &Words, rest: &str, is_item: bool) -> Option<Role> {
        let around = self.current().role;
        let is_a_criterion = around.holds_criteria() && is_item && !rest.is_empty();
        let is_evidence = name.is(&labels::EVIDENCE) && (around.holds_criteria() || !rest.is_empty());
        // `- Done: wrote the guide`
        let is_a_report = is_item && name.is(&headings::CRITERIA_ONLY_ALONE) && rest.starts_with(char::is_alphabetic);
        if is_a_criterion || is_evidence || is_a_report {
            None
        } else if rest.is_empty() && !is_item {
            around.of_part_named(name)
        } else {
            let lists_checks = |role: &Role| role.holds_criteria() && rest.starts_with('`');
            around.of_part_named(name).filter(|role| Role::named(name).is_some() || lists_checks(role))
        }
    }

    fn current(&self) -> Scope<'a> {
        self.open.last().copied().unwrap_or_default()
    }

    fn open(&mut self, scope: Scope<'a>, depth: usize) {
        self.opened += 1;
        let is_group = scope.role == self.current().role && (scope.class.is_some() || scope.manual);
        self.open.push(Scope { depth, number: if is_group { scope.number } else { self.opened }, ..scope });
    }

    fn close(&mut self, depth: usize) {
        while self.open.pop_if(|scope| scope.depth >= depth).is_some() {}
    }
}

/// "Done when `npm test` passes" is a label without its colon.
fn lead_in(block: Block<'_>) -> Option<(&str, &str)> {
    let (name, rest) = block.text.split_at(block.text.find('`')?);
    (block.kind == Kind::Paragraph && Words::of(name).is(&headings::CRITERIA)).then(|| (name.trim(), rest))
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
