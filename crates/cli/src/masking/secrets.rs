//! The values that this machine knows to be secret.

use std::{collections::BTreeSet, ffi::OsStr, path::Path};

use proofboard_evidence::secrets::Masker;

const TELLING_WORDS: [&str; 6] = ["TOKEN", "SECRET", "PASSWORD", "PASSWD", "KEY", "CREDENTIAL"];

#[derive(Clone, Default)]
pub struct Secrets(BTreeSet<String>);

impl Secrets {
    /// The token, and those in this process's environment.
    pub fn here(token: Option<&str>) -> Self {
        Self::tokens(token).and_among(std::env::vars_os())
    }

    pub fn tokens<'a>(tokens: impl IntoIterator<Item = &'a str>) -> Self {
        Self(tokens.into_iter().map(str::to_owned).collect())
    }

    /// Adds the values of the variables whose names say that they are secret.
    pub fn and_among(mut self, variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>) -> Self {
        let named = variables.into_iter().filter(|(name, _)| says_secret(&name.as_ref().to_string_lossy()));
        let values = named.map(|(_, value)| value.as_ref().to_string_lossy().trim().to_owned());
        self.0.extend(values.filter(|value| !is_plain(value) && !is_path(value)));
        self
    }

    pub fn mask(&self, text: &str) -> String {
        let mut masker = self.masker();
        String::from_utf8_lossy(&[masker.push(text.as_bytes()), masker.flush()].concat()).into_owned()
    }

    pub fn masker(&self) -> Masker {
        Masker::new(self.0.iter().cloned())
    }
}

/// `PGPASSWORD` and `API_KEYS` do, and `TOKENIZER` does not.
fn says_secret(name: &str) -> bool {
    let name = name.to_uppercase();
    let mut words = name.split(|c: char| !c.is_alphabetic()).map(|word| word.strip_suffix('S').unwrap_or(word));
    words.any(|word| TELLING_WORDS.iter().any(|telling| word.ends_with(telling)))
}

/// Masking `postgres` or `12345678` wherever it stands would spoil paths and counts.
fn is_plain(value: &str) -> bool {
    let is_word = value.chars().all(char::is_alphabetic)
        && (value.chars().skip(1).all(char::is_lowercase) || value.chars().all(char::is_uppercase));
    value.chars().count() < 16 && (is_word || value.chars().all(|c| c.is_ascii_digit()))
}

/// Base64 has slashes too, but has capitals and no dot.
fn is_path(value: &str) -> bool {
    let could_be_base64 = value.contains(char::is_uppercase) && !value.contains('.');
    Path::new(value).exists() || value.contains('/') && !value.contains([':', '\n']) && !could_be_base64
}
