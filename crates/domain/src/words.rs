//! Small pieces of English that messages share.

use std::fmt::Display;

/// `1 file`, `3 files`, `2 criteria`.
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "criterion") => format!("{number} criteria"),
        _ => format!("{number} {noun}s"),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

/// The text, cut after `most` characters and marked as cut.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_shortened_between_characters() {
        assert_eq!(shorten("결제 화면 🛒 고치기", 7), "결제 화면 🛒…");
        assert_eq!(shorten("short", 5), "short");
    }

    #[test]
    fn lists_and_counts_read_as_english() {
        assert_eq!(list([1, 2, 3]), "1, 2 and 3");
        assert_eq!([count(1, "file"), count(0, "file"), count(2, "criterion")], ["1 file", "0 files", "2 criteria"]);
    }
}
