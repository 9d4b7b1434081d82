//! What rules look at, worked out once.

use std::ops::Range;

use super::{
    Classes, Rule, Settings, Stack,
    blind_spots::{BlindSpot, blind_spot},
    placeholders::placeholder,
};
use crate::{
    contract::{Class, Criterion},
    expectations::{Condition, Expectation, Unjudgeable},
    spec::{
        Role, Spec,
        commands::Script,
        layout::{Layout, Place, Statement},
        markdown::{inline, lines},
        vocabulary::{Phrases, Words, faults},
    },
};

pub struct Context<'a> {
    pub text: &'a str,
    pub spec: &'a Spec,
    pub layout: &'a Layout,
    pub entries: Vec<Entry<'a>>,
    /// The project's criteria. They cover classes, and no finding points at them, as they are not in the text.
    pub inherited: Vec<Entry<'a>>,
    pub inherits_a_budget: bool,
    pub classes: Classes,
    pub stack: Option<Stack>,
}

/// A criterion, where it stands, and what is known about it.
pub struct Entry<'a> {
    pub criterion: &'a Criterion,
    pub place: &'a Place,
    /// Empty for a manual check.
    pub script: Script,
    pub expectation: Result<Expectation, Unjudgeable>,
    pub placeholder: Option<String>,
    pub blind_spot: Option<BlindSpot>,
}

impl<'a> Context<'a> {
    pub fn new(text: &'a str, spec: &'a Spec, inherited: &'a [Spec], settings: &Settings) -> Self {
        let layout = &spec.layout;
        let (entries, inherited): (Vec<_>, Vec<_>) =
            (Entry::all(spec).collect(), inherited.iter().flat_map(Entry::all).collect());
        let all: Vec<&Entry> = entries.iter().chain(&inherited).collect();
        let stack = settings.stack.or_else(|| all.iter().flat_map(|entry| &entry.script.calls).find_map(Stack::of));
        let classes = Classes::covered_by(spec, &all);
        Self {
            text,
            spec,
            layout,
            entries,
            inherited,
            classes,
            stack,
            inherits_a_budget: !settings.inherited.budget.trim().is_empty(),
        }
    }

    pub fn exempts(&self, rule: &Rule) -> bool {
        rule.is_optional() && self.spec.contract.exemptions.iter().any(|exemption| exemption.code == rule.code)
    }

    pub fn runnable(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(|entry| entry.criterion.command.is_some())
    }

    /// The prose that speaks of a class.
    pub fn stating(&self, class: Class) -> impl Iterator<Item = Range<usize>> {
        let criteria =
            self.entries.iter().filter(move |entry| entry.states(class)).map(|entry| entry.place.text.clone());
        let prose = self.layout.statements.iter().filter(move |statement| statement.classes.contains(&class));
        criteria.chain(prose.map(|statement| statement.range.clone()))
    }

    /// The statements, each with its text.
    pub fn statements(&self) -> impl Iterator<Item = (&'a Statement, &'a str)> {
        self.layout.statements.iter().map(|statement| (statement, &self.text[statement.range.clone()]))
    }

    /// Whether any statement has one of these phrases.
    pub fn says(&self, phrases: &Phrases) -> bool {
        self.layout.statements.iter().any(|statement| statement.words.has(phrases))
    }

    /// Where to point when a criterion is missing.
    pub fn criteria_heading(&self) -> Range<usize> {
        let section = self.layout.section(Role::Criteria).or_else(|| self.layout.section(Role::Verification));
        section.map_or_else(|| self.top(), |section| section.name.clone())
    }

    /// Where to point when a section is missing: the title, or else the first line.
    pub fn top(&self) -> Range<usize> {
        let first_line = || lines::split(self.text).map(str::trim).find(|line| !line.is_empty());
        self.layout.title.clone().or_else(|| Some(inline::range(self.text, first_line()?))).unwrap_or(0..0)
    }

    /// Words of the spec for a message, short and in quotation marks.
    pub fn quote(&self, range: &Range<usize>) -> String {
        let text = inline::one_line(&crate::words::shorten(&self.text[range.clone()], 70));
        format!("“{}”", text.trim_end_matches('.'))
    }
}

impl<'a> Entry<'a> {
    pub fn all(spec: &'a Spec) -> impl Iterator<Item = Self> {
        spec.contract.criteria.iter().zip(&spec.layout.places).map(Self::new)
    }

    fn new((criterion, place): (&'a Criterion, &'a Place)) -> Self {
        let script = criterion.command.as_deref().map(Script::parse).unwrap_or_default();
        let expectation = Expectation::parse(&criterion.expectation);
        let mut entry = Self { criterion, place, script, expectation, placeholder: None, blind_spot: None };
        entry.placeholder = placeholder(&entry);
        entry.blind_spot = blind_spot(&entry);
        entry
    }

    /// Whether running it could tell anything.
    pub fn counts(&self) -> bool {
        self.criterion.command.is_some()
            && self.placeholder.is_none()
            && self.blind_spot.is_none()
            && !self.is_unclear()
    }

    pub fn checks(&self, class: Class) -> bool {
        self.counts() && self.criterion.classes.contains(&class)
    }

    pub fn states(&self, class: Class) -> bool {
        let is_prose = self.criterion.command.is_none() || self.is_unclear();
        is_prose && self.placeholder.is_none() && self.criterion.classes.contains(&class)
    }

    /// Prose that names a command. With a label it is a check whose wording has to be mended.
    fn is_unclear(&self) -> bool {
        self.place.is_mention || (self.criterion.inferred && self.expectation.is_err())
    }

    /// Prose that rests on someone's taste, and is not marked as a manual check.
    pub fn is_vague(&self) -> bool {
        let text = &self.criterion.text;
        let is_prose = self.criterion.command.is_none() && !self.place.marked_manual;
        is_prose
            && !text.contains(|c: char| c.is_ascii_digit())
            && Words::of(&inline::prose(text).concat()).has(&faults::VAGUE)
    }

    pub fn conditions(&self) -> &[Condition] {
        self.expectation.as_ref().map_or(&[], Expectation::conditions)
    }

    pub fn expects(&self, test: impl Fn(&Condition) -> bool) -> bool {
        self.conditions().iter().any(test)
    }

    /// Whether nothing but exit status 0 is asked for.
    pub fn expects_only_success(&self) -> bool {
        self.expectation.is_ok() && !self.expects(|condition| *condition != Condition::Exits(0))
    }

    pub fn command(&self) -> &'a str {
        self.criterion.command.as_deref().unwrap_or_default()
    }

    pub fn command_range(&self) -> Range<usize> {
        self.place.command.clone().unwrap_or_else(|| self.place.text.clone())
    }
}
