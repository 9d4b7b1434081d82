//! Conditions on the output's text: `"LIMITS OK"`, `contains …`, `does not contain …`, `matches /…/`.

use super::{
    Condition, Unjudgeable, amounts,
    cursor::Cursor,
    grammar::{self, Reading},
    vocabulary::{AND, CONTAINS, EXPLAINS, FILLERS, LACKS, LEADS, MATCHES, MISMATCHES, NONE, OR, RESERVED},
};
use crate::words::shorten;

pub(super) fn read(cursor: &mut Cursor) -> Reading {
    let condition = if cursor.eat(&LACKS) {
        return lacks(cursor);
    } else if cursor.eat(&CONTAINS) {
        if cursor.sees(&NONE) {
            return contains_none(cursor);
        }
        cursor.quoted().or_else(|| unquoted(cursor)).map(|text| Condition::Contains(text.to_owned()))
    } else if cursor.eat(&MISMATCHES) {
        pattern(cursor).map(Condition::Mismatches)
    } else if cursor.eat(&MATCHES) {
        pattern(cursor).map(Condition::Matches)
    } else {
        cursor.quoted().map(|text| Condition::Contains(text.to_owned()))
    };
    Ok(condition.map(|condition| vec![condition]))
}

/// `contains no errors` and ``contains no `TODO` `` do not ask for the word "no".
fn contains_none(cursor: &mut Cursor) -> Reading {
    let mut text = *cursor;
    if text.eat(&NONE) && { text }.quoted().is_some() {
        *cursor = text;
        return lacks(cursor);
    }
    amounts::read(cursor)
}

/// A misread text is never in the output, so this form would always pass. It is therefore read strictly.
fn lacks(cursor: &mut Cursor) -> Reading {
    let start = *cursor;
    let ambiguous = || Unjudgeable::AmbiguousText(shorten(start.rest().trim(), 60));
    let mut texts = Vec::new();
    if let Some(first) = cursor.quoted() {
        texts.push(first);
        while cursor.eat(&OR) {
            texts.push(cursor.quoted().ok_or_else(ambiguous)?);
        }
        let mut next = *cursor;
        if next.eat(&AND) && next.quoted().is_some() {
            return Err(ambiguous());
        }
    } else {
        let Some(text) = unquoted(cursor) else { return Ok(None) };
        let is_prose = Cursor::new(text).places().any(|place| [&AND, &OR, &RESERVED].iter().any(|p| place.sees(p)));
        if is_prose {
            return Err(ambiguous());
        }
        texts.push(text);
    }
    Ok(Some(texts.into_iter().map(|text| Condition::Lacks(text.to_owned())).collect()))
}

/// Text that runs to the end, to a remark, or to the next condition.
fn unquoted<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let start = *cursor;
    let end = start.places().skip(1).find(|&(mut place)| {
        let after_space = start.rest()[..start.rest().len() - place.rest().len()].ends_with(' ');
        place.at_end()
            || is_explained(place)
            || after_space && { place }.remark().is_some()
            || place.eat(&AND) && starts_a_condition(place)
    })?;
    *cursor = end;
    Some(start.up_to(end)).filter(|text| !text.contains(['"', '`', '“']))
}

fn is_explained(mut cursor: Cursor) -> bool {
    cursor.full_stop() && cursor.sees(&EXPLAINS)
}

fn starts_a_condition(mut cursor: Cursor) -> bool {
    is_about_text(cursor) || !matches!(grammar::condition(&mut cursor), Ok(None))
}

/// Asked first, so that the search for the end of one text never starts the search for the end of another.
fn is_about_text(mut cursor: Cursor) -> bool {
    cursor.sees(&CONTAINS)
        || cursor.sees(&LACKS)
        || (cursor.eat(&FILLERS) || cursor.eat(&LEADS)) && is_about_text(cursor)
}

/// `/pattern/flags`, with or without backticks around it.
fn pattern(cursor: &mut Cursor) -> Option<String> {
    if let Some(quoted) = cursor.quoted() {
        return Some(pattern(&mut Cursor::new(quoted)).unwrap_or_else(|| quoted.to_owned()));
    }
    let text = cursor.rest().strip_prefix('/')?;
    text.match_indices('/').filter(|&(end, _)| end > 0 && !text[..end].ends_with('\\')).find_map(|(end, _)| {
        let after = text[end + 1..].trim_start_matches(['i', 'm', 's']);
        let flags = &text[end + 1..text.len() - after.len()];
        Cursor::new(after).at_boundary().then(|| {
            *cursor = Cursor::new(after);
            if flags.is_empty() { text[..end].to_owned() } else { format!("(?{flags}){}", &text[..end]) }
        })
    })
}
