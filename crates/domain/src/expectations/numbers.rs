//! Numbers as people and programs write them: `48`, `-3`, `0.5`, `1,200`, `0,5`, `1.200.000`.

/// The number that the text starts with, and its length in bytes. A version or a date is no number.
pub fn leading(text: &str) -> Option<(f64, usize)> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let end = unsigned.find(|c: char| !c.is_ascii_digit() && !matches!(c, ',' | '.')).unwrap_or(unsigned.len());
    let digits = unsigned[..end].trim_end_matches([',', '.']);
    let sign = &text[..text.len() - unsigned.len()];
    let value: f64 = format!("{sign}{}", plain(digits)?).parse().ok()?;
    value.is_finite().then_some((value, sign.len() + digits.len()))
}

/// The number that the text is, white space aside.
pub fn whole(text: &str) -> Option<f64> {
    let text = text.trim();
    leading(text).filter(|&(_, length)| length == text.len()).map(|(value, _)| value)
}

/// Whether it is like `1.200`, which is 1.2 in English and 1200 in Portuguese and Spanish.
pub(crate) fn is_ambiguous(digits: &str) -> bool {
    digits.matches('.').count() == 1 && in_thousands(digits, '.')
}

fn plain(digits: &str) -> Option<String> {
    if !digits.contains(',') && digits.matches('.').count() <= 1 {
        return Some(digits.to_owned());
    }
    [(',', '.'), ('.', ',')].into_iter().find_map(|(thousands, point)| {
        let (whole, fraction) = digits.split_once(point).unwrap_or((digits, "0"));
        let fits = (is_digits(whole) || in_thousands(whole, thousands)) && is_digits(fraction);
        fits.then(|| format!("{}.{fraction}", whole.replace(thousands, "")))
    })
}

fn in_thousands(digits: &str, mark: char) -> bool {
    digits.split_once(mark).is_some_and(|(first, rest)| {
        let starts_well = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
        starts_well && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
    })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_read_as_thousands_or_as_a_fraction() {
        let read = ["1,200", "1,234.5", "1.234,5", "0,160", "1,5", "1.200.000", " -3\n", ".5"].map(whole);

        assert_eq!(read, [1200.0, 1234.5, 1234.5, 0.16, 1.5, 1_200_000.0, -3.0, 0.5].map(Some));
    }

    #[test]
    fn versions_and_words_are_no_numbers() {
        assert_eq!(["1.2.3", "1,2,3", "NaN", "inf", "", "-", "4 8", "1e3"].map(whole), [None; 8]);
    }
}
