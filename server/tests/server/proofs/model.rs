//! The rules for Done, written from the manual and sharing no code with the product.

use std::collections::{BTreeMap, BTreeSet};

/// A revision: its own digit, its base's, and the line that it adds. `c` is `a` rebased.
pub type Head = (char, char, &'static str);
pub const HEADS: [Head; 3] = [('a', '0', "TEN"), ('b', '0', "FREE"), ('c', '1', "TEN")];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Deliver(Head),
    Confirm,
    Check { head: Head, spec: i64, criterion: u32, by_runner: bool, passes: bool },
    Propose,
    AcceptProposal,
    MoveTip,
    Look(usize),
    Approve(usize),
    RequestChanges(usize),
    AcceptFlags,
    Combine { passes: bool },
    Retry,
}

#[derive(Debug, Clone, PartialEq)]
struct View {
    stage: &'static str,
    head: Head,
    spec: i64,
    moved_tip: Option<char>,
    flags: BTreeSet<usize>,
}

#[derive(Debug, Default)]
pub struct Model {
    /// The preset `team`: only a runner's checks count, and a moved tip must be combined.
    pub strict: bool,
    pub needed: usize,
    pub spec: i64,
    pub latest_spec: i64,
    pub tip: Option<char>,
    pub delivered: Option<Head>,
    pub done: bool,
    confirmed: BTreeSet<Head>,
    checks: BTreeMap<(Head, i64, u32, bool), bool>,
    /// A flag for each time that a criterion passed after it failed.
    flaky: Vec<Head>,
    accepted: BTreeSet<usize>,
    views: [Option<View>; 2],
    approvals: [Option<View>; 2],
    objects: [bool; 2],
}

impl Model {
    pub fn new(strict: bool, needed: usize) -> Self {
        Self { strict, needed, spec: 1, latest_spec: 1, ..Self::default() }
    }

    pub fn stage(&self) -> &'static str {
        match self.delivered {
            None => "build",
            Some(_) if self.done => "done",
            Some(_) if self.lacking_proof().is_none() => "review",
            Some(_) => "verify",
        }
    }

    /// Returns whether the server must take the step.
    pub fn take(&mut self, step: Step) -> bool {
        let (view, in_review) = (self.view(), self.stage() == "review");
        match step {
            Step::MoveTip => self.tip = Some(self.next_tip()),
            Step::Look(person) => self.views[person] = view,
            Step::Retry => {}
            _ if self.done => return false,
            Step::Deliver(head) => self.delivered = Some(head),
            Step::Confirm => self.confirmed.extend(self.delivered),
            Step::Check { spec, .. } if spec != self.spec => return false,
            Step::Check { head, spec, criterion, by_runner, passes } => {
                if self.checks.insert((head, spec, criterion, by_runner), passes) == Some(false) && passes {
                    self.flaky.push(head);
                }
            }
            Step::Propose => self.latest_spec += 1,
            Step::AcceptProposal => self.spec = self.latest_spec,
            Step::Approve(person) if !in_review || self.views[person] != view => return false,
            Step::Approve(person) => (self.approvals[person], self.objects[person]) = (view, false),
            Step::RequestChanges(person) => (self.approvals[person], self.objects[person]) = (None, true),
            Step::AcceptFlags => self.accepted.extend(view.into_iter().flat_map(|it| it.flags)),
            Step::Combine { passes } => self.done = passes,
        }
        self.done |= self.delivered.is_some() && self.next_step().is_none();
        true
    }

    /// The first thing that keeps it from Done.
    pub fn next_step(&self) -> Option<Step> {
        let Some(now) = self.view() else { return Some(Step::Deliver(HEADS[0])) };
        let stands =
            |seen: &View| seen.head.2 == now.head.2 && seen.spec == now.spec && seen.flags.is_superset(&now.flags);
        let approves = |person: &usize| self.approvals[*person].as_ref().is_some_and(stands);
        let is_short = (0..2).filter(approves).count() < self.needed;
        let awaited = (0..2).find(|person| self.objects[*person] || (is_short && !approves(person)));
        let approval = |person: usize| {
            if self.views[person].as_ref() == Some(&now) { Step::Approve(person) } else { Step::Look(person) }
        };
        self.lacking_proof()
            .or((!now.flags.is_subset(&self.accepted)).then_some(Step::AcceptFlags))
            .or(awaited.map(approval))
            .or((self.strict && now.moved_tip.is_some()).then_some(Step::Combine { passes: true }))
    }

    pub fn next_tip(&self) -> char {
        self.tip.map_or('0', |tip| (tip as u8 + 1) as char)
    }

    pub fn has_looked(&self, person: usize) -> bool {
        self.views[person].is_some()
    }

    fn lacking_proof(&self) -> Option<Step> {
        let (head, spec) = (self.delivered?, self.spec);
        let lacking = (1..=3).find_map(|criterion| {
            let [own, reproduced] = [false, true].map(|by_runner| self.checks.get(&(head, spec, criterion, by_runner)));
            let by_runner = self.strict || reproduced.is_some();
            let deciding = if by_runner { reproduced } else { own };
            (deciding != Some(&true)).then_some(Step::Check { head, spec, criterion, by_runner, passes: true })
        });
        lacking.or((self.strict && !self.confirmed.contains(&head)).then_some(Step::Confirm))
    }

    fn view(&self) -> Option<View> {
        let head = self.delivered?;
        let flags = (0..self.flaky.len()).filter(|flag| self.flaky[*flag] == head).collect();
        Some(View {
            stage: self.stage(),
            head,
            spec: self.spec,
            moved_tip: self.tip.filter(|tip| *tip != head.1),
            flags,
        })
    }
}
