//! The steps of one test, or of the test code that lies outside a file's tests, each with a key to find it by.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

use crate::{
    code::{Contents, Role, Step, StepKind, Test, Token, TokenKind},
    shortcuts::file::{File, Version},
};

pub struct Body<'a> {
    pub file: &'a File,
    pub version: &'a Version,
    pub test: Option<&'a Test>,
    pub steps: Vec<Keyed<'a>>,
}

#[derive(Clone)]
pub struct Keyed<'a> {
    pub step: &'a Step,
    /// The same for two steps that differ only in layout.
    pub key: u64,
    /// The keys of the earlier steps that give its variables their values.
    pub feeders: Vec<u64>,
}

impl<'a> Body<'a> {
    /// The tests of one side of a file, and the rest of its test code.
    pub fn all(file: &'a File, version: &'a Version, contents: &'a Contents, role: Role) -> (Vec<Self>, Self) {
        let mut of_tests = vec![Vec::new(); contents.tests.len()];
        let mut rest = Vec::new();
        for step in &contents.steps {
            match step.test {
                Some(test) => of_tests[test].push(step),
                None if role.is_for_tests() || contents.is_inline_test(step.range.start) => rest.push(step),
                None => {}
            }
        }
        let body = |test, steps: Vec<&'a Step>| Self { file, version, test, steps: keyed(steps, &HashMap::new()) };
        let tests = contents.tests.iter().zip(of_tests).map(|(test, steps)| body(Some(test), steps));
        (tests.collect(), body(None, rest))
    }

    /// The test's, or else the file's.
    pub fn name(&self) -> &'a str {
        self.test.map_or(self.file.name(), |test| &test.name)
    }

    pub fn rows(&self) -> Range<usize> {
        self.test.map_or(0..self.file.rows.len(), |test| self.version.rows(&test.range))
    }

    pub fn rows_of(&self, step: &Keyed) -> Range<usize> {
        self.version.rows(&step.step.range)
    }

    pub fn assertions(&self) -> impl Iterator<Item = &Keyed<'a>> {
        self.steps.iter().filter(|step| step.step.kind == StepKind::Assertion)
    }

    /// The same for two bodies that differ only in layout and in the names of their variables.
    pub fn fingerprint(&self) -> u64 {
        let numbers: HashMap<u64, u64> = self.variables().into_iter().zip(0..).collect();
        hash(self.steps.iter().map(|step| key(step.step, &numbers)))
    }

    /// Its steps as they would be had no variable been renamed since `old`.
    pub fn steps_named_as_in(&self, old: &Self) -> Vec<Keyed<'a>> {
        let own = |body: &Self, other: &Self| {
            let used: HashSet<u64> = other.tokens().map(|token| token.hash).collect();
            body.variables().into_iter().filter(|name| !used.contains(name)).collect::<Vec<_>>()
        };
        let (now, before) = (own(self, old), own(old, self));
        if now.is_empty() || now.len() != before.len() {
            return self.steps.clone();
        }
        keyed(self.steps.iter().map(|step| step.step).collect(), &now.into_iter().zip(before).collect())
    }

    fn variables(&self) -> Vec<u64> {
        let mut seen = HashSet::new();
        let bound = self.tokens().filter(|token| token.kind == TokenKind::Binding);
        bound.map(|token| token.hash).filter(|name| seen.insert(*name)).collect()
    }

    fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.steps.iter().flat_map(|step| &step.step.tokens)
    }
}

impl Keyed<'_> {
    pub fn literals(&self) -> impl Iterator<Item = u64> {
        self.step.tokens.iter().filter(|token| token.kind == TokenKind::Literal).map(|token| token.hash)
    }
}

fn keyed<'a>(steps: Vec<&'a Step>, renamed: &HashMap<u64, u64>) -> Vec<Keyed<'a>> {
    let mut bound_by = HashMap::new();
    let mut keyed = Vec::new();
    for step in steps {
        let key = key(step, renamed);
        let of_kind = |kind| step.tokens.iter().filter(move |token| token.kind == kind).map(|token| token.hash);
        let feeders = of_kind(TokenKind::Name).filter_map(|name| bound_by.get(&name).copied()).collect();
        bound_by.extend(of_kind(TokenKind::Binding).map(|name| (name, key)));
        keyed.push(Keyed { step, key, feeders });
    }
    keyed
}

fn key(step: &Step, renamed: &HashMap<u64, u64>) -> u64 {
    let tokens = step.tokens.iter().map(|token| renamed.get(&token.hash).copied().unwrap_or(token.hash));
    hash(tokens.chain([u64::from(step.kind == StepKind::Assertion)]))
}

fn hash(parts: impl Iterator<Item = u64>) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.for_each(|part| part.hash(&mut hasher));
    hasher.finish()
}
