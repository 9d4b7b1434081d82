//! A key, token or password stands in the text.

use super::{Context, Finding, Rule, Severity};
use crate::spec::{commands::listed, markdown::inline};

pub static RULE: Rule = Rule {
    code: "secret",
    severity: Severity::Warning,
    title: "This looks like a secret",
    explanation: "A spec is stored for good, shown to the whole team and pasted into an agent's conversation. Name an \
        environment variable instead, and replace the secret that was written down.",
    bad: "## Acceptance criteria\n1. functionality `psql postgres://shop:h4x9-Qw7z@db/shop -f check.sql` → passes",
    good: "## Acceptance criteria\n1. functionality `psql \"$DATABASE_URL\" -f check.sql` → passes",
    check,
};

const TOKEN_PREFIXES: &str =
    "ghp_ gho_ ghs_ ghu_ github_pat_ glpat- sk- sk_live_ rk_live_ xoxb- xoxp- AKIA ASIA AIza npm_ pypi- hf_ eyJ";
const SECRET_NAMES: [&str; 7] = ["password", "passwd", "secret", "token", "api_key", "apikey", "bearer"];
/// In a value these show that it is made up.
const EXAMPLES: [&str; 7] = ["example", "xxxx", "your", "dummy", "fake", "test", "changeme"];

fn check(context: &Context) -> Vec<Finding> {
    let words: Vec<&str> = context
        .text
        .split(|c: char| c.is_whitespace() || "`'\"(),;&?".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let before = std::iter::once("").chain(words.iter().copied());
    let values = words.iter().zip(before).filter_map(|(word, before)| secret_in(word, before));
    let is_real = |value: &&str| {
        !value.starts_with(['$', '<', '{']) && !EXAMPLES.iter().any(|mark| value.to_lowercase().contains(mark))
    };
    let keys = context.text.matches("PRIVATE KEY-----").step_by(2);
    let message = "Everyone who reads the spec, and every agent, would have it. Name an environment variable instead, \
        and replace the secret.";
    values.filter(is_real).chain(keys).map(|value| Finding::at(inline::range(context.text, value), message)).collect()
}

fn secret_in<'a>(word: &'a str, before: &str) -> Option<&'a str> {
    if word.len() < 10 {
        return None;
    }
    if let Some((_, address)) = word.split_once("://") {
        let (_, password) = address.split('/').next()?.rsplit_once('@')?.0.split_once(':')?;
        return (password.len() >= 6 && !listed("password postgres secret", password)).then_some(password);
    }
    let assignment = word.split_once(['=', ':']).filter(|(_, value)| !value.trim_matches('=').is_empty());
    let (name, value) = assignment.unwrap_or((before, word));
    let (name, value) = (name.to_lowercase().replace('-', "_"), value.trim_end_matches('.'));
    let is_assigned = assignment.is_some() || name.ends_with([':', '=']) || name == "bearer";
    let is_named = is_assigned && SECRET_NAMES.iter().any(|secret| name.trim_end_matches([':', '=']).ends_with(secret));
    let has_prefix = value.len() >= 20 && TOKEN_PREFIXES.split(' ').any(|prefix| value.starts_with(prefix));
    let is_mixed = value.contains(|c: char| c.is_ascii_digit()) && value.contains(|c: char| c.is_ascii_alphabetic());
    (is_mixed && value.is_ascii() && (has_prefix || (is_named && value.len() >= 10))).then_some(value)
}
