//! Reads a list of conditions. Every word must be accounted for, or the whole expectation is refused.

use super::{
    Condition, Unjudgeable, amounts,
    cursor::Cursor,
    texts,
    vocabulary::{
        AND, COMPARISONS, CONTAINS, EMPTY, EXIT, EXPLAINS, FAILS, FAILS_WITHOUT_THE_CHANGE, FILLERS, LEADS, MANNER,
        MATCHES, NEW_FAILURES, NO_NEW_FAILURES, NOT_ZERO, OBLIGES, SAME_AS_BASE, SUCCEEDS, TESTS, TESTS_PASS,
        WITHOUT_THE_CHANGE, ZERO,
    },
};

/// Longer text is prose. The limit also bounds the search for where an unquoted text ends.
const MAX_BYTES: usize = 1000;

/// One way to read what stands at a place: `Ok(None)` if it is not of that form.
pub(super) type Reading = Result<Option<Vec<Condition>>, Unjudgeable>;

pub(super) fn parse(text: &str) -> Result<Vec<Condition>, Unjudgeable> {
    if text.trim().is_empty() {
        return Ok(vec![Condition::Exits(0)]);
    }
    if text.len() > MAX_BYTES {
        return Err(Unjudgeable::not_understood(text));
    }
    let start = Cursor::new(text);
    let mentions = |phrases| start.places().any(|place| place.sees(phrases));
    let read = list(start);
    let has = |condition| read.as_ref().is_ok_and(|conditions| conditions.contains(&condition));
    // `fails (before the fix)` would otherwise be `fails` with a remark, and pass on broken code.
    if (read.is_err() || has(Condition::Fails)) && mentions(&FAILS) && mentions(&WITHOUT_THE_CHANGE) {
        Err(Unjudgeable::AmbiguousFailure)
    } else if mentions(&NEW_FAILURES) && !has(Condition::NoNewFailures) {
        Err(Unjudgeable::not_understood(text))
    } else if has(Condition::FailsWithoutChange) && read.iter().flatten().any(Condition::compares_with_base) {
        Err(Unjudgeable::TwoBases)
    } else {
        read
    }
}

fn list(start: Cursor) -> Result<Vec<Condition>, Unjudgeable> {
    let mut cursor = start;
    let mut conditions = Vec::new();
    while !cursor.at_end() {
        if let Some(remark) = cursor.remark() {
            conditions.extend(demands_in(remark)?);
        } else if !conditions.is_empty() && cursor.full_stop() {
            cursor = after_explanation(cursor).unwrap_or(cursor);
        } else if let Some(read) = condition(&mut cursor)? {
            conditions.extend(read);
        } else if !cursor.eat(&AND) {
            return Err(Unjudgeable::not_understood(cursor.rest()));
        }
    }
    if conditions.is_empty() { Err(Unjudgeable::not_understood(start.rest())) } else { Ok(conditions) }
}

/// The end of a sentence that only explains, as in `passes. This covers quoting`. Any other has to read as conditions.
fn after_explanation(start: Cursor) -> Option<Cursor> {
    let end = start.places().find(|&place| place.at_end() || { place }.full_stop())?;
    let demands = |place: Cursor| {
        amounts::starts_a_bound(place)
            || [&OBLIGES, &FAILS, &EXIT, &CONTAINS, &MATCHES].iter().any(|phrases| place.sees(phrases))
            || matches!(amounts::read(&mut { place }), Ok(Some(read)) if read.iter().any(is_demand))
    };
    let sentence = Cursor::new(start.up_to(end));
    let reads_as_conditions = matches!(condition(&mut { sentence }), Ok(Some(_)));
    (start.sees(&EXPLAINS) && !reads_as_conditions && !sentence.places().any(demands)).then_some(end)
}

/// A remark explains, as in `empty (tests/ untouched)`. One that sets a bound, as in `passes (≥ 48 tests)`, binds.
fn demands_in(remark: &str) -> Result<Vec<Condition>, Unjudgeable> {
    let start = Cursor::new(remark);
    match list(start) {
        Ok(conditions) => Ok(conditions.into_iter().filter(is_demand).collect()),
        Err(_) if !start.places().any(amounts::starts_a_bound) => Ok(Vec::new()),
        Err(why) => Err(why),
    }
}

fn is_demand(condition: &Condition) -> bool {
    use Condition::{Base, Exits, FailsWithoutChange, NoErrors, NoFailures, NoNewFailures, NoWarnings, Number};
    match condition {
        Number(_, comparison, _) => *comparison != super::Comparison::Exactly,
        NoNewFailures | FailsWithoutChange => true,
        other => matches!(other, Exits(1..) | NoFailures | NoErrors | NoWarnings | Base(..)),
    }
}

/// Tries each form, here and after each filler, and takes the first that ends where a condition may end.
pub(super) fn condition(cursor: &mut Cursor) -> Reading {
    let (mut start, mut is_led) = (*cursor, false);
    loop {
        if is_led && { start }.quoted().is_some() {
            return Ok(None);
        }
        for form in [success, fixed_phrase, exit_status, texts::read, amounts::read, amounts::read_with_subject] {
            let mut end = start;
            if let Some(conditions) = form(&mut end)?.filter(|_| end.at_boundary()) {
                *cursor = end;
                return Ok(Some(conditions));
            }
        }
        if !start.eat(&FILLERS) {
            if !start.eat(&LEADS) {
                return Ok(None);
            }
            is_led = true;
        }
    }
}

/// `builds cleanly`, or with tests as its subject `tests continue to pass`.
fn success(cursor: &mut Cursor) -> Reading {
    let of_tests = cursor.eat(&TESTS);
    while of_tests && !cursor.sees(&SUCCEEDS) && cursor.eat(&FILLERS) {}
    if !cursor.eat(&SUCCEEDS) {
        return Ok(None);
    }
    cursor.eat(&MANNER);
    Ok(Some(vec![if of_tests { Condition::NoFailures } else { Condition::Exits(0) }]))
}

fn fixed_phrase(cursor: &mut Cursor) -> Reading {
    let meanings = [
        (Condition::Fails, FAILS),
        (Condition::Empty, EMPTY),
        (Condition::NoFailures, TESTS_PASS),
        (Condition::SameAsBase, SAME_AS_BASE),
        (Condition::NoNewFailures, NO_NEW_FAILURES),
        (Condition::FailsWithoutChange, FAILS_WITHOUT_THE_CHANGE),
    ];
    Ok(cursor.choose(&meanings).map(|condition| vec![condition]))
}

fn exit_status(cursor: &mut Cursor) -> Reading {
    if !cursor.eat(&EXIT) {
        return Ok(None);
    }
    while cursor.eat(&FILLERS) {}
    if cursor.eat(&NOT_ZERO) {
        return Ok(Some(vec![Condition::Fails]));
    }
    if cursor.eat(&ZERO) {
        return Ok(Some(vec![Condition::Exits(0)]));
    }
    if cursor.choose(&COMPARISONS).is_some_and(|comparison| comparison != super::Comparison::Exactly) {
        return Ok(None);
    }
    let status = cursor.quoted().or_else(|| cursor.step()).and_then(|digits| digits.parse::<u8>().ok());
    Ok(status.map(|status| vec![Condition::Exits(status.into())]))
}
