//! The values of YAML front matter, each with the key that it stands under.

use super::{Block, Kind, lines};

/// The fields, and the lines that follow the front matter.
pub fn read<'a, 'b>(lines: &'b [&'a str]) -> (Vec<Block<'a>>, &'b [&'a str]) {
    let is_rule = |line: &&str| line.trim_end() == "---";
    let start = lines.iter().take_while(|line| line.trim().is_empty()).count();
    let Some((_, rest)) = lines[start..].split_first().filter(|(first, _)| is_rule(first)) else {
        return (Vec::new(), lines);
    };
    let starts_with_a_key = rest.first().is_some_and(|line| key_and_value(line).is_some());
    match rest.iter().position(is_rule) {
        Some(end) if starts_with_a_key => (fields(&rest[..end]), &rest[end + 1..]),
        _ => (Vec::new(), lines),
    }
}

fn fields<'a>(lines: &[&'a str]) -> Vec<Block<'a>> {
    let mut key = "";
    let mut fields = Vec::new();
    for line in lines {
        let whole = line.trim();
        let mut value = whole.strip_prefix("- ").unwrap_or(whole);
        if let Some(pair) = key_and_value(value) {
            (key, value) = pair;
        }
        if !matches!(value, "" | "|" | "|-" | ">" | ">-" | "[]" | "null" | "~") && !value.starts_with('#') {
            fields.push(Block { kind: Kind::Field { key }, indent: lines::indent(line), text: value, whole });
        }
    }
    fields
}

fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    (is_key && (value.is_empty() || value.starts_with(char::is_whitespace))).then(|| (key, value.trim()))
}

impl Block<'_> {
    /// A field's value without YAML's quoting.
    pub fn unquoted(&self) -> String {
        let within = |quote| self.text.strip_prefix(quote)?.strip_suffix(quote);
        match (within('"'), within('\'')) {
            (Some(text), _) => text.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\"),
            (_, Some(text)) => text.replace("''", "'"),
            _ => self.text.to_owned(),
        }
    }
}
