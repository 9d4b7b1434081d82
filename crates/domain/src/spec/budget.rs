//! Reads a budget as people write it: `6 cycles, 20 min per cycle, 2M tokens`, `10 ciclos × 30 min`.

use super::{
    Role,
    markdown::Kind,
    outline::Part,
    vocabulary::{Phrases, Words, budgets::*, faults, headings},
};
use crate::{budgets::Budget, expectations::numbers};

/// How far after a number its unit may stand, as in `300 model calls`.
const REACH: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Cycles,
    Tokens,
    Calls,
    Seconds(u32),
}

static UNITS: [(&Phrases, Unit); 6] = [
    (&CYCLES, Unit::Cycles),
    (&TOKENS, Unit::Tokens),
    (&CALLS, Unit::Calls),
    (&HOURS, Unit::Seconds(3600)),
    (&MINUTES, Unit::Seconds(60)),
    (&SECONDS, Unit::Seconds(1)),
];
static SCALES: [(&Phrases, f64); 3] = [(&THOUSAND, 1e3), (&TEN_THOUSAND, 1e4), (&MILLION, 1e6)];

/// A number, and the text between it and its neighbours.
struct Amount<'a> {
    before: &'a str,
    value: f64,
    after: &'a str,
}

/// The first figure of each kind stands.
pub(super) fn of(parts: &[Part]) -> Budget {
    let is_budget = |part: &&Part| match part.scope.role {
        Role::Budget => true,
        Role::Stop | Role::Constraints => {
            let words = Words::of(part.block.text);
            words.starts_with(&headings::BUDGET) || words.has(&faults::BOUNDS_THE_RUN)
        }
        _ => false,
    };
    parts.iter().filter(is_budget).map(|part| read(&labelled(part))).fold(Budget::default(), Budget::or)
}

/// In front matter, a number takes its unit from its key: `max_iterations: 10`.
fn labelled(part: &Part) -> String {
    match part.block.kind {
        Kind::Field { key } => format!("{key} {}", part.block.text),
        _ => part.block.text.to_owned(),
    }
}

pub fn read(line: &str) -> Budget {
    let line = line.replace(", ", ";").replace(",\u{a0}", ";").replace(",\n", ";").replace(". ", ";");
    line.split([';', '·', '，', '；', '、', '。', '|']).map(clause).fold(Budget::default(), Budget::or)
}

fn clause(text: &str) -> Budget {
    let (mut budget, amounts) = (Budget::default(), amounts(text));
    if Words::of(text).has(&OF_A_STALL) {
        return budget;
    }
    let mut rest = &amounts[..];
    while let [first, ..] = rest {
        // `1 h 30 min` is one time.
        let joined = rest.windows(2).take_while(|pair| pair[0].runs_on_into(&pair[1])).count() + 1;
        let (group, last) = (&rest[..joined], &rest[joined - 1]);
        let is_per_cycle = first.before.trim_end().ends_with(['×', 'x', '*']) && budget.cycles.is_some()
            || Words::of(last.after).has(&PER_CYCLE)
            || rest.len() == amounts.len() && Words::of(first.before).has(&PER_CYCLE);
        let total = group.iter().filter_map(Amount::read).map(|(_, value)| value).sum::<f64>().round() as u64;
        let field = match first.read().map(|(unit, _)| unit) {
            Some(Unit::Cycles) => Some(&mut budget.cycles),
            Some(Unit::Seconds(_)) if is_per_cycle => Some(&mut budget.cycle_seconds),
            Some(Unit::Seconds(1)) if !first.stands_alone() => None,
            Some(Unit::Seconds(_)) => Some(&mut budget.seconds),
            Some(Unit::Tokens) if !is_per_cycle => Some(&mut budget.tokens),
            Some(Unit::Calls) if !is_per_cycle => Some(&mut budget.calls),
            _ => None,
        };
        if let Some(field) = field.filter(|_| total > 0) {
            field.get_or_insert(total);
        }
        rest = &rest[joined..];
    }
    budget
}

fn amounts(text: &str) -> Vec<Amount<'_>> {
    const MOST: usize = 12;
    let until_a_digit = |text: &str| text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
    let (mut amounts, (mut before, mut rest)) = (Vec::new(), text.split_at(until_a_digit(text)));
    while let Some((value, length)) = numbers::leading(rest).filter(|_| amounts.len() < MOST) {
        // Nobody has a fraction of a token, so `200.000` is in thousands.
        let is_grouped = numbers::is_ambiguous(&rest[..length]);
        let (after, next) = rest[length..].split_at(until_a_digit(&rest[length..]));
        amounts.push(Amount { before, value: if is_grouped { value * 1000.0 } else { value }, after });
        (before, rest) = (after, next);
    }
    amounts
}

impl Amount<'_> {
    /// Times are in seconds.
    fn read(&self) -> Option<(Unit, f64)> {
        let after = Words::of(self.after);
        let words: Vec<&str> = after.iter().take(2 * REACH).collect();
        let from = |start: usize| Words::of(&words[start..].join(" "));
        let unit_at = |start| UNITS.iter().find(|(names, _)| from(start).starts_with(names)).map(|(_, unit)| *unit);
        let is_counted = |unit: &Unit| matches!(unit, Unit::Tokens | Unit::Calls);
        let labelled = || UNITS[..3].iter().find(|(names, _)| Words::of(self.before).has(names)).map(|(_, unit)| *unit);
        let further =
            || (1..words.len().min(REACH + 1)).find_map(unit_at).filter(|unit| !matches!(unit, Unit::Seconds(_)));

        // `2M tokens` are millions, and `20m` are minutes.
        let scale = SCALES.iter().find(|(names, _)| after.starts_with(names)).map(|(_, scale)| *scale);
        if let Some((scale, unit)) = scale.zip(further().or_else(labelled).filter(is_counted)) {
            return Some((unit, self.value * scale));
        }
        match unit_at(0).or_else(further).or_else(|| labelled().filter(|_| words.is_empty()))? {
            Unit::Seconds(each) => Some((Unit::Seconds(each), self.value * f64::from(each))),
            unit => Some((unit, self.value)),
        }
    }

    fn runs_on_into(&self, next: &Self) -> bool {
        let seconds = |amount: &Self| match amount.read() {
            Some((Unit::Seconds(each), _)) => Some(each),
            _ => None,
        };
        Words::of(self.after).count() == 1 && seconds(self).zip(seconds(next)).is_some_and(|(own, next)| own > next)
    }

    fn stands_alone(&self) -> bool {
        Words::of(&format!("{} {}", self.before, self.after)).is_made_of(&FILLERS)
    }
}
