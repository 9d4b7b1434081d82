//! Decides which parts of a spec are criteria.

mod bare;
mod check;
mod evidence;
mod fence;
mod finder;
pub mod inference;
pub mod labels;
mod sentence;
mod setup;
mod table;

use std::collections::BTreeSet;

use check::Check;
pub use evidence::evidence;
use labels::Labelled;
pub use setup::setup;

use super::{
    Role,
    markdown::{Kind, inline},
    outline::Part,
    vocabulary::Words,
};
use crate::words::shorten;

/// A criterion as it stands in the text.
#[derive(Debug, Clone)]
pub struct Found<'a> {
    pub part: Part<'a>,
    pub labelled: Labelled<'a>,
    /// Its classes are those of the heading or the item that it stands under.
    pub is_grouped: bool,
    /// None for a manual check.
    pub check: Option<Check<'a>>,
    /// Words nearby that say what it is for: a comment, or the item that it is nested in.
    pub context: Option<&'a str>,
}

pub fn find<'a>(parts: &[Part<'a>]) -> Vec<Found<'a>> {
    let mut found = finder::candidates(parts);
    drop_remarks(&mut found);
    drop_steps(&mut found);
    drop_reminders(&mut found);
    found
}

/// Beside a list of criteria, a paragraph of prose is a remark.
fn drop_remarks(found: &mut Vec<Found>) {
    let is_paragraph = |one: &Found| one.part.block.kind == Kind::Paragraph;
    let listing: BTreeSet<usize> =
        found.iter().filter(|one| !is_paragraph(one)).map(|one| one.part.scope.number).collect();
    let is_prose = |one: &Found| is_paragraph(one) && one.check.is_none() && one.labelled.marks.is_empty();
    found.retain(|one| !(is_prose(one) && listing.contains(&one.part.scope.number)));
}

/// The steps of a plan stand in for criteria only where the spec has no runnable ones of its own.
fn drop_steps(found: &mut Vec<Found>) {
    let is_explicit = |one: &Found| {
        let is_constraint = matches!(one.part.scope.role, Role::Constraints | Role::Forbidden | Role::Intro);
        !one.labelled.marks.is_empty() || (is_constraint && one.has_arrow())
    };
    if found.iter().any(|one| one.check.is_some() && one.part.scope.role.holds_criteria()) {
        found.retain(|one| one.part.scope.role.holds_criteria() || is_explicit(one));
    }
}

/// "How to test" often repeats the commands of the criteria.
fn drop_reminders(found: &mut Vec<Found>) {
    let is_reminder =
        |one: &Found| one.part.scope.role != Role::Criteria && !one.has_arrow() && one.labelled.classes.is_empty();
    let proper = found.iter().filter(|one| !is_reminder(one));
    let mut seen: BTreeSet<String> = proper.filter_map(|one| Some(one.check.as_ref()?.command.clone())).collect();
    found.retain(|one| match one.check.as_ref().filter(|check| is_reminder(one) && check.asks_only_for_success()) {
        Some(check) => {
            !check.command.split(" && ").all(|call| seen.contains(call)) && seen.insert(check.command.clone())
        }
        None => true,
    });
}

impl Found<'_> {
    /// The criterion on one line, without its labels.
    pub fn text(&self) -> String {
        match (self.part.block.kind, &self.check) {
            (Kind::Code { .. } | Kind::Field { .. }, Some(check)) => check.to_string(),
            (_, Some(check)) if check.shares_its_block => check.to_string(),
            (Kind::TableRow, _) => {
                let is_more_than_a_number = |cell: &&str| cell.contains(|c: char| !c.is_ascii_digit());
                let cells: Vec<&str> =
                    inline::cells(self.part.text).into_iter().filter(is_more_than_a_number).collect();
                inline::one_line(&cells.join(" · "))
            }
            _ => inline::one_line(self.labelled.rest),
        }
    }

    /// Its words and those around it, without the command's.
    pub fn wording(&self) -> Words {
        let own = match &self.check {
            Some(check) => self.text().replace(&check.command, " "),
            None => self.text(),
        };
        Words::of(&format!("{} {own}", shorten(self.context.unwrap_or_default(), 200)))
    }

    fn has_arrow(&self) -> bool {
        self.check.as_ref().is_some_and(|check| check.has_arrow)
    }
}
