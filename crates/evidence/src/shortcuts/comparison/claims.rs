//! Tells an assertion that checks another value as strictly as before from one that checks less.

use std::collections::HashSet;

use crate::code::{Step, TokenKind};

/// How an assertion checks shows at its two ends. The middle of a long one is data.
const TOKENS_OF_AN_END: usize = 250;

/// How a new assertion stands to an old one, from the best case to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rewrite {
    /// It checks all that the old one did, and more.
    Extended,
    /// It checks as strictly, with another value or through another name.
    Edited,
    Weakened,
    Unrelated,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Word {
    Exact,
    Bound,
    /// It lets more through: `or`, `not`, `in`, `anything`.
    Loose,
    And,
    /// Any other way to check, such as `toContain`.
    Check,
}

pub struct Claim<'a> {
    words: Vec<&'a str>,
    hashes: Vec<u64>,
    /// The words that say how it checks.
    form: Vec<(Word, &'a str)>,
    names: HashSet<u64>,
    literals: Vec<u64>,
    last_number: Option<&'a str>,
}

pub fn rewrite(old: &Claim, new: &Claim) -> Rewrite {
    if new.extends(old) {
        return Rewrite::Extended;
    }
    let keeps_names = !old.names.is_empty() && old.names.is_subset(&new.names);
    let keeps_values = !old.literals.is_empty() && old.literals == new.literals;
    let has_only_values = old.names.is_empty() && new.names.is_empty();
    if !(keeps_values || has_only_values || !old.names.is_disjoint(&new.names)) {
        return Rewrite::Unrelated;
    }
    let renames = old.literals.is_empty() && new.names.len() >= old.names.len();
    let keeps_its_point = keeps_names || keeps_values || has_only_values || renames;
    if keeps_its_point && new.is_as_strict_as(old) { Rewrite::Edited } else { Rewrite::Weakened }
}

impl<'a> Claim<'a> {
    /// `text` is that of the step's file.
    pub fn of(step: &Step, text: &'a str) -> Self {
        let (start, rest) = step.tokens.split_at(step.tokens.len().min(TOKENS_OF_AN_END));
        let tokens: Vec<_> = start.iter().chain(&rest[rest.len().saturating_sub(TOKENS_OF_AN_END)..]).collect();
        let words: Vec<&str> = tokens.iter().map(|token| text.get(token.range.clone()).unwrap_or_default()).collect();
        let hashes = tokens.iter().map(|token| token.hash).collect();
        let mut claim =
            Self { words, hashes, form: Vec::new(), names: HashSet::new(), literals: Vec::new(), last_number: None };
        for (token, &word) in tokens.iter().zip(&claim.words) {
            // Go states when a test fails, and the other languages when it passes.
            let meant = if claim.words[0] == "if" { opposite(word) } else { word };
            match (token.kind, meaning(meant)) {
                (TokenKind::Literal, _) => claim.literals.push(token.hash),
                (_, Some(meaning)) => claim.form.push((meaning, meant)),
                (TokenKind::Name | TokenKind::Binding, None) if !matches!(word, "self" | "t") => {
                    claim.names.insert(token.hash);
                }
                _ => {}
            }
            claim.last_number = word.starts_with(|c: char| c.is_ascii_digit()).then_some(word).or(claim.last_number);
        }
        claim
    }

    /// As if the steps that work out its variables stood in it, which they did before `got = f(5)` was drawn out.
    pub fn fed_by<'s>(mut self, steps: impl Iterator<Item = &'s Step>) -> Self {
        let names = steps.flat_map(|step| &step.tokens).filter(|token| token.kind == TokenKind::Name);
        self.names.extend(names.map(|token| token.hash));
        self
    }

    /// As `assertThat(a).isNotNull()` does by gaining `.hasSize(2)`.
    fn extends(&self, old: &Self) -> bool {
        let is_chain = old.words.last() == Some(&")") && old.words.get(1) == Some(&"(") && old.words[0] != "assert";
        let link =
            self.words.get(old.words.len()).map(|&word| if old.words[0] == "if" { opposite(word) } else { word });
        self.hashes.starts_with(&old.hashes)
            && self.count(Word::Loose) == old.count(Word::Loose)
            && link.is_some_and(|link| meaning(link) == Some(Word::And) || (is_chain && link == "."))
    }

    fn is_as_strict_as(&self, old: &Self) -> bool {
        let had: HashSet<&str> = old.form.iter().map(|(_, word)| *word).collect();
        let loosens = self.form.iter().any(|(meaning, word)| *meaning == Word::Loose && !had.contains(word))
            || self.count(Word::Loose) > old.count(Word::Loose)
            || self.count(Word::And) < old.count(Word::And);
        let is_exact = self.count(Word::Exact) > 0 && self.count(Word::Bound) == 0;
        let moves_a_bound = self.count(Word::Bound) > 0 && self.last_number != old.last_number;
        let drops_its_values = !old.literals.is_empty() && self.literals.is_empty() && self.names.is_subset(&old.names);
        let is_vacuous =
            (self.names.is_empty() && !old.names.is_empty()) || (self.repeats_itself() && !old.repeats_itself());
        let drops_its_await = old.words[0] == "await" && !self.words.contains(&"await");
        (self.form == old.form || is_exact)
            && !(loosens || moves_a_bound || drops_its_values || is_vacuous || drops_its_await)
    }

    /// As `f(2) == f(2)` does.
    fn repeats_itself(&self) -> bool {
        let literals: HashSet<&u64> = self.literals.iter().collect();
        let is_operand = |hash: &&u64| self.names.contains(hash) || literals.contains(hash);
        let operands: Vec<&u64> = self.hashes.iter().filter(is_operand).collect();
        let (left, right) = operands.split_at(operands.len() / 2);
        left == right
    }

    fn count(&self, wanted: Word) -> usize {
        self.form.iter().filter(|(word, _)| *word == wanted).count()
    }
}

fn meaning(word: &str) -> Option<Word> {
    let patterns = [
        (Word::And, pattern!(r"\A(and|&&)\z")),
        (
            Word::Loose,
            pattern!(
                r"(?x) \A(or|\|\||not|!==?|in|if|\?|any|anything|ANY|\w+Containing|assert_ne
                |\w*Not[A-Z]\w*|(Base)?Exception|Throwable)\z"
            ),
        ),
        (
            Word::Bound,
            pattern!(r"\A([<>]=?|approx|\w*(Less|Greater|CloseTo|Almost|InDelta|InEpsilon)\w*|assert_allclose)\z"),
        ),
        (
            Word::Exact,
            pattern!(
                r"(?x) \A(===?|is|assert_eq|assert_data_eq|toBe|to(Strict)?Equal|isEqualTo
                |assert\w*Equals?|assertSame|(\w*E|e)quals?)\z"
            ),
        ),
        (
            Word::Check,
            pattern!(
                r"(?x) \A(!|_?assert\w*|expect|require|raises|should|to[A-Z]\w*|[cC]ontains\w*
                |starts_?[wW]ith|ends_?[wW]ith|is_?(ok|err|some|none|True|False|Null|Empty))\z"
            ),
        ),
    ];
    patterns.into_iter().find(|(_, pattern)| pattern.is_match(word)).map(|(meaning, _)| meaning)
}

fn opposite(word: &str) -> &str {
    match word {
        "if" => "assert",
        "==" => "!=",
        "!=" => "==",
        "&&" => "||",
        "||" => "&&",
        other => other,
    }
}
