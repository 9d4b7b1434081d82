//! What the readers of each language note as they pass over a tree, and how it is put together.

use std::{cmp::Reverse, collections::HashMap, ops::Range};

use proofboard_domain::words::shorten;

use super::{
    Contents, Skip, SkipKind, Test,
    steps::{self, Piece},
    tokens,
    tree::{Node, Tree},
};

const LONGEST_NAME: usize = 200;
const MOST_SUITES: usize = 8;
const MOST_SKIPS_OF_A_TEST: usize = 8;
const MOST_SKIPS: usize = 2_000;

#[derive(Default)]
pub struct Found {
    pub inline_tests: Vec<Range<usize>>,
    /// Stretches that may not run, or in which a failure may not count.
    pub hurdles: Vec<Range<usize>>,
    /// Each `return` or the like, with the end of what it leaves.
    pub exits: Vec<Exit>,
    /// Strings of which each line is a row of a table.
    pub text_tables: Vec<Range<usize>>,
    pieces: Vec<(Range<usize>, Piece)>,
    tests: Vec<Test>,
    suites: Vec<(Range<usize>, String)>,
    /// The latest test of each name, by the start of its suite.
    defined: HashMap<(Option<usize>, String), Range<usize>>,
    assertions: Vec<Range<usize>>,
    /// Each with the stretch whose tests it holds back.
    skips: Vec<(Skip, Range<usize>)>,
}

pub struct Exit {
    /// From the start of its block to itself.
    pub lead_up: Range<usize>,
    /// Its block runs only on some condition.
    pub is_in_branch: bool,
    pub leaves: usize,
}

impl Found {
    pub fn test(&mut self, name: &str, range: Range<usize>, body: Range<usize>) {
        self.piece(range.clone(), Piece::Frame);
        let suites = self.suites_at(range.start).iter().take(MOST_SUITES).map(|(_, name)| name.clone()).collect();
        self.tests.push(Test { name: shorten(name, LONGEST_NAME), suites, range, body, skips: Vec::new() });
    }

    /// For a language in which the test that was just noted replaces an earlier one of its name.
    pub fn shadow_namesake(&mut self, name: Range<usize>) {
        let Some(test) = self.tests.last() else { return };
        let suite = self.suites.last().map(|(range, _)| range.start);
        if let Some(earlier) = self.defined.insert((suite, test.name.clone()), test.range.clone()) {
            self.skip(name, SkipKind::Always, earlier);
        }
    }

    pub fn suite(&mut self, name: &str, node: Node) {
        self.suites_at(node.range().start);
        self.suites.push((node.range(), shorten(name, LONGEST_NAME)));
    }

    pub fn assertion(&mut self, range: Range<usize>) {
        self.assertion_that_claims(range.clone(), range);
    }

    /// For one whose failure is apart from what it checks, as in `if got != want { t.Fail() }`.
    pub fn assertion_that_claims(&mut self, range: Range<usize>, claim: Range<usize>) {
        self.assertions.push(range);
        self.piece(claim, Piece::Assertion);
    }

    pub fn skip(&mut self, range: Range<usize>, kind: SkipKind, scope: Range<usize>) {
        self.piece(range.clone(), Piece::Silent);
        if self.skips.len() < MOST_SKIPS {
            self.skips.push((Skip { range, kind }, scope));
        }
    }

    pub fn piece(&mut self, range: Range<usize>, piece: Piece) {
        self.pieces.push((range, piece));
    }

    /// The suites that are still open. Nodes are visited in the text's order.
    fn suites_at(&mut self, offset: usize) -> &[(Range<usize>, String)] {
        while self.suites.pop_if(|(range, _)| range.end <= offset).is_some() {}
        &self.suites
    }

    pub fn into_contents(mut self, tree: &Tree) -> Contents {
        self.tests.sort_by_key(|test| (test.range.start, Reverse(test.range.end)));
        self.assertions.sort_by_key(|range| (range.start, Reverse(range.end)));
        self.assertions.dedup();
        self.inline_tests.sort_by_key(|range| (range.start, Reverse(range.end)));
        self.inline_tests.dedup_by(|inner, outer| inner.start < outer.end);
        self.hand_out_skips();
        self.count_exits_as_hurdles();
        let words = tokens::read(tree, &self.text_tables);
        Contents {
            steps: steps::gather(words.tokens, self.pieces, &self.tests, &self.hurdles),
            tests: self.tests,
            assertions: self.assertions,
            inline_tests: self.inline_tests,
            comments: words.comments,
            strings: words.strings,
            has_errors: false,
        }
    }

    fn hand_out_skips(&mut self) {
        for (skip, scope) in &self.skips {
            // A scope may start at a function, and its test at an attribute before that.
            let first = self.tests.partition_point(|test| test.range.start < scope.start).saturating_sub(1);
            for test in self.tests[first..].iter_mut().take_while(|test| test.range.start < scope.end) {
                let is_within = scope.start <= test.body.start && test.body.end <= scope.end;
                if is_within && test.skips.len() < MOST_SKIPS_OF_A_TEST {
                    test.skips.push(skip.clone());
                }
            }
        }
    }

    /// A branch that asserts something and then returns is a case of its own, and no way around the rest.
    fn count_exits_as_hurdles(&mut self) {
        for Exit { lead_up, is_in_branch, leaves } in &self.exits {
            let next = self.assertions.get(self.assertions.partition_point(|range| range.start < lead_up.start));
            if !(*is_in_branch && next.is_some_and(|assertion| assertion.start < lead_up.end)) {
                self.hurdles.push(lead_up.end..lead_up.end.max(*leaves));
            }
        }
    }
}
