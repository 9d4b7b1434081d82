//! Conditions on a number: `0 failures`, `at least 1,200 tests`, `p95 < 200 ms`, `no fewer than base`.

use super::{
    Comparison, Condition, Quantity, Unjudgeable,
    cursor::Cursor,
    grammar::Reading,
    numbers,
    vocabulary::{
        BASE, CLASSIFIERS, COMPARISONS, EXIT, FILLERS, FOUND, ISSUES, LATE_COMPARISONS, NONE, OR, OUT_OF, QUANTITIES,
        RESERVED, THAN,
    },
};

/// A longer run of words is a sentence, not the name of a quantity.
const MAX_NAME_WORDS: usize = 3;

/// A count of issues above 0. Asking for the number 0 would not do, since a checker that finds nothing may print nothing.
const SOME_ISSUES: &str = r"(?i)\b[1-9]\d* (issue|problem)|(issue|problem)s?: *[1-9]";

pub(super) fn read(cursor: &mut Cursor) -> Reading {
    let start = *cursor;
    for form in [none_of, all_of] {
        if let Some(conditions) = form(cursor) {
            return Ok(Some(conditions));
        }
        *cursor = start;
    }
    bound(cursor, None)
}

/// `coverage ≥ 80%`.
pub(super) fn read_with_subject(cursor: &mut Cursor) -> Reading {
    if cursor.sees(&FILLERS) || cursor.sees(&EXIT) {
        return Ok(None);
    }
    let Some(subject) = name(cursor) else { return Ok(None) };
    while !sees_comparison(*cursor) && cursor.eat(&FILLERS) {}
    if sees_comparison(*cursor) { bound(cursor, Some(subject)) } else { Ok(None) }
}

/// Whether something like `under 200` stands here.
pub(super) fn starts_a_bound(mut cursor: Cursor) -> bool {
    let comparison = cursor.choose(&COMPARISONS);
    cursor.eat(&THAN);
    comparison.is_some_and(|comparison| comparison != Comparison::Exactly) && number(&mut cursor).is_some()
}

/// `no errors or warnings`.
fn none_of(cursor: &mut Cursor) -> Option<Vec<Condition>> {
    let mut conditions = Vec::new();
    let mut more = cursor.eat(&NONE);
    while more {
        if cursor.eat(&ISSUES) {
            cursor.eat(&FOUND);
            conditions.extend([Condition::NoErrors, Condition::NoWarnings, Condition::Mismatches(SOME_ISSUES.into())]);
        } else {
            conditions.push(compare(cursor.choose(&QUANTITIES)?, Comparison::Exactly, 0.0));
        }
        more = cursor.eat(&OR);
    }
    (!conditions.is_empty()).then_some(conditions)
}

/// `12/12 pass`. With unequal numbers it is not clear what the other tests may do.
fn all_of(cursor: &mut Cursor) -> Option<Vec<Condition>> {
    let (passed, written) = number(cursor)?;
    let is_all = cursor.eat(&OUT_OF) && number(cursor)?.1 == written && !numbers::is_ambiguous(written);
    cursor.eat(&CLASSIFIERS);
    (is_all && cursor.choose(&QUANTITIES)? == Quantity::Passed)
        .then(|| vec![Condition::Number(Quantity::Passed, Comparison::Exactly, passed), Condition::NoFailures])
}

fn bound(cursor: &mut Cursor, subject: Option<&str>) -> Reading {
    let early = cursor.choose(&COMPARISONS);
    if let Some(comparison) = early
        && let Some(unit) = against_base(cursor)
    {
        return Ok(Some(vec![Condition::Base(quantity(subject, unit), comparison)]));
    }
    if early.is_some() {
        cursor.eat(&THAN);
    }
    let Some((mut value, written)) = number(cursor) else { return Ok(None) };
    cursor.eat(&CLASSIFIERS);
    let late = cursor.choose(&LATE_COMPARISONS);
    let quantity = quantity(subject, name(cursor));
    let late = late.or_else(|| cursor.choose(&LATE_COMPARISONS));
    if early.is_some() && late.is_some() && early != late {
        return Ok(None);
    }
    if numbers::is_ambiguous(written) {
        if matches!(quantity, Quantity::Unnamed | Quantity::Named { .. }) {
            return Err(Unjudgeable::AmbiguousNumber(written.to_owned()));
        }
        value = (value * 1000.0).round();
    }
    Ok(Some(vec![compare(quantity, early.or(late).unwrap_or(Comparison::Exactly), value)]))
}

/// The rest of `no fewer tests than base`, with the name in it if there is one.
fn against_base<'a>(cursor: &mut Cursor<'a>) -> Option<Option<&'a str>> {
    let mut end = *cursor;
    let unit = name(&mut end);
    end.eat(&THAN);
    end.eat(&BASE).then(|| {
        *cursor = end;
        unit
    })
}

fn compare(quantity: Quantity, comparison: Comparison, value: f64) -> Condition {
    let only_zero = comparison.holds(0.0, value) && !comparison.holds(1.0, value);
    match quantity {
        Quantity::Failed if only_zero => Condition::NoFailures,
        Quantity::Errors if only_zero => Condition::NoErrors,
        Quantity::Warnings if only_zero => Condition::NoWarnings,
        quantity => Condition::Number(quantity, comparison, value),
    }
}

fn number<'a>(cursor: &mut Cursor<'a>) -> Option<(f64, &'a str)> {
    if let Some(quoted) = cursor.quoted() {
        return Some((numbers::whole(quoted)?, quoted));
    }
    let (value, length) = numbers::leading(cursor.rest())?;
    let written = &cursor.rest()[..length];
    cursor.advance(length);
    Some((value, written))
}

/// A few words that name what is counted, or a unit. It stops before any word that has a meaning of its own.
fn name<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let start = *cursor;
    if !start.rest().starts_with(|c: char| c.is_alphabetic() || "%％".contains(c)) {
        return None;
    }
    let end = start.places().find(|&place| {
        let is_keyword = [&RESERVED, &OR, &BASE].iter().any(|phrases| place.sees(phrases))
            || place.sees(&THAN) && { place }.step().is_some_and(|word| word != "de")
            || { place }.choose(&LATE_COMPARISONS).is_some()
            || sees_comparison(place);
        let fits = place.rest().starts_with(|c: char| c.is_alphabetic() || "%％/-".contains(c));
        !fits || is_keyword || place.at_boundary() || leads_to_comparison(place)
    })?;
    let name = start.up_to(end);
    (1..=MAX_NAME_WORDS).contains(&name.split_whitespace().count()).then(|| {
        *cursor = end;
        name
    })
}

fn sees_comparison(mut cursor: Cursor) -> bool {
    cursor.choose(&COMPARISONS).is_some()
}

/// Whether something like `stays under` stands here.
fn leads_to_comparison(mut cursor: Cursor) -> bool {
    cursor.eat(&FILLERS) && (sees_comparison(cursor) || leads_to_comparison(cursor))
}

fn quantity(subject: Option<&str>, unit: Option<&str>) -> Quantity {
    let known = |name: &str| {
        let mut cursor = Cursor::new(name);
        cursor.choose(&QUANTITIES).filter(|_| cursor.at_end())
    };
    match (subject, unit) {
        (None, None) => Some(Quantity::Unnamed),
        (Some(name), None) | (None, Some(name)) => known(name),
        (Some(_), Some(_)) => None,
    }
    .unwrap_or_else(|| Quantity::Named { subject: subject.map(str::to_lowercase), unit: unit.map(str::to_lowercase) })
}
