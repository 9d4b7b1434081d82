//! Which findings are about one claim, however each worker has typed it.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::Finding;

/// By key. A finding with none joins the one key that has its text, or else goes by that text.
pub(super) fn groups(findings: Vec<Finding>) -> BTreeMap<String, Vec<Finding>> {
    let mut keys_of_texts: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (finding, key) in findings.iter().filter_map(|finding| Some((finding, key_of(finding)?))) {
        keys_of_texts.entry(as_key(&finding.claim)).or_default().insert(normalised(key));
    }
    let by_text = |finding: &Finding| {
        let text = as_key(&finding.claim);
        keys_of_texts.get(&text).filter(|keys| keys.len() == 1).and_then(BTreeSet::first).cloned().unwrap_or(text)
    };
    let mut groups: BTreeMap<String, Vec<Finding>> = BTreeMap::new();
    for finding in findings {
        groups.entry(key_of(&finding).map_or_else(|| by_text(&finding), normalised)).or_default().push(finding);
    }
    let as_spelt = |(group, findings): (String, Vec<Finding>)| {
        (findings.iter().filter_map(key_of).max().map_or(group, str::to_owned), findings)
    };
    groups.into_iter().map(as_spelt).collect()
}

fn key_of(finding: &Finding) -> Option<&str> {
    finding.key.as_deref().map(str::trim).filter(|key| !key.is_empty())
}

pub(super) fn as_key(claim: &str) -> String {
    normalised(claim).trim_end_matches(['.', '!', '?', '。', ' ']).to_owned()
}

/// Signs inside the text stay, since `n < 1` and `n > 1` are not one claim.
pub(super) fn normalised(text: &str) -> String {
    let plain = text.nfkc().filter_map(|c| match c {
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '‐' | '–' | '—' => Some('-'),
        '`' | '\u{200b}' | '\u{feff}' => None,
        c => Some(c),
    });
    plain.collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}
