//! Whom a comment names with `@`.

use crate::accounts::Actor;

/// A name may hold spaces and dots, so each `@` takes the longest name that fits. Code is not read.
pub fn mentioned<'a>(text: &str, accounts: &'a [Actor]) -> Vec<&'a Actor> {
    let mut found: Vec<&Actor> = Vec::new();
    for account in mentions(text, accounts).into_iter().flatten() {
        if !found.contains(&account) {
            found.push(account);
        }
    }
    found
}

/// For each `@`, whom it names or, if nobody, the word after it.
pub fn mentions<'a>(text: &str, accounts: &'a [Actor]) -> Vec<Result<&'a Actor, String>> {
    let prose = text.to_lowercase().split('`').step_by(2).collect::<Vec<_>>().join(" ");
    let signs = prose.match_indices('@').filter(|(at, _)| !prose[..*at].ends_with(char::is_alphanumeric));
    let named = |rest: &str| {
        let fits = |account: &&Actor| rest.strip_prefix(&account.name.folded()).is_some_and(ends_name);
        let word = || rest.split(|c: char| !c.is_alphanumeric() && c != '-').next().unwrap_or_default().to_owned();
        accounts.iter().filter(fits).max_by_key(|account| account.name.as_str().len()).ok_or_else(word)
    };
    signs.map(|(at, _)| &prose[at + 1..]).filter(|rest| rest.starts_with(char::is_alphanumeric)).map(named).collect()
}

/// `@sam.` ends at its full stop, and `@sam.lee` does not.
fn ends_name(rest: &str) -> bool {
    !rest.trim_start_matches(['.', '-', '_', '@']).starts_with(|c: char| c.is_ascii_alphanumeric())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{accounts::Role, ids::AccountId};

    fn names_in(text: &str) -> Vec<String> {
        let account =
            |(id, name): (i64, &str)| Actor { id: AccountId(id), name: name.parse().unwrap(), role: Role::Member };
        let accounts: Vec<Actor> = (1..).zip(["lead", "lead-2", "Night Shift", "检查员"]).map(account).collect();
        mentioned(text, &accounts).iter().map(|account| account.name.to_string()).collect()
    }

    #[test]
    fn the_longest_name_is_taken_once_in_any_letter_case() {
        assert_eq!(names_in("@LEAD-2, ask @night shift. (@lead-2) @lead."), ["lead-2", "Night Shift", "lead"]);
        assert_eq!(names_in("@检查员请看"), ["检查员"]);
    }

    #[test]
    fn an_address_a_longer_word_and_code_mention_nobody() {
        assert_eq!(names_in("me@lead, @leader, @lead-3, `@lead` and\n```\n@lead\n```"), [""; 0]);
    }
}
