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
    join(items, "and")
}

/// The first few, and then `3 more`.
pub fn first(items: impl IntoIterator<Item = impl Display, IntoIter: ExactSizeIterator>, most: usize) -> Vec<String> {
    let items = items.into_iter();
    let more = (items.len() > most).then(|| format!("{} more", items.len() - most));
    items.take(most).map(|item| item.to_string()).chain(more).collect()
}

/// `a`, `a or b`, `a, b or c`.
pub fn choices(items: impl IntoIterator<Item = impl Display>) -> String {
    join(items, "or")
}

/// `512 bytes`, `3 KiB`, `1.5 MiB`.
pub fn size(bytes: u64) -> String {
    match bytes {
        ..1024 => count(bytes as usize, "byte"),
        1024..1_048_576 => format!("{} KiB", bytes >> 10),
        1_048_576..1_073_741_824 => format!("{:.1} MiB", bytes as f64 / 1_048_576.0),
        _ => format!("{:.1} GiB", bytes as f64 / 1_073_741_824.0),
    }
}

/// `45 s`, `20 min`, `2 h 5 min`. Beside hours, seconds are left out.
pub fn duration(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds} s"),
        (0, minutes, 0) => format!("{minutes} min"),
        (0, minutes, seconds) => format!("{minutes} min {seconds} s"),
        (hours, 0, _) => format!("{hours} h"),
        (hours, minutes, _) => format!("{hours} h {minutes} min"),
    }
}

/// `950`, `12.3k`, `2M`.
pub fn rounded(number: u64) -> String {
    match number {
        ..10_000 => number.to_string(),
        10_000..999_950 => format!("{}k", (number as f64 / 100.0).round() / 10.0),
        _ => format!("{}M", (number as f64 / 10_000.0).round() / 100.0),
    }
}

fn join(items: impl IntoIterator<Item = impl Display>, last_link: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {last_link} {last}", rest.join(", ")),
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
    fn times_and_large_numbers_are_short() {
        assert_eq!([45, 90, 1200, 7200, 7530].map(duration), ["45 s", "1 min 30 s", "20 min", "2 h", "2 h 5 min"]);
        assert_eq!([9_999, 12_345, 999_999, 2_500_000].map(rounded), ["9999", "12.3k", "1M", "2.5M"]);
    }

    #[test]
    fn lists_and_counts_read_as_english() {
        assert_eq!(list([1, 2, 3]), "1, 2 and 3");
        assert_eq!([count(1, "file"), count(0, "file"), count(2, "criterion")], ["1 file", "0 files", "2 criteria"]);
    }
}
