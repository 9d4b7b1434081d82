//! What an agent used, as its log tells. Neither agent's format is stable, so any figure may be unknown.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::words;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Usage {
    /// The agent's own id for the session, by which the same tokens are not counted twice.
    pub session: Option<String>,
    /// From the first record to the last.
    pub duration_seconds: Option<u64>,
    /// The prompts that it was given.
    pub turns: Option<u64>,
    /// Calls of the model.
    pub calls: Option<u64>,
    pub compactions: Option<u64>,
    /// With those read from the cache or written to it.
    pub input_tokens: Option<u64>,
    /// Those read from the cache.
    pub cached_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    /// What its tools printed, as the log holds it.
    pub tool_output_bytes: Option<u64>,
}

impl Usage {
    /// What a budget counts. A long session reads its whole context from the cache on every call, at little cost.
    pub fn tokens(&self) -> Option<u64> {
        let fresh = self.input_tokens.map(|all| all.saturating_sub(self.cached_tokens.unwrap_or(0)));
        sum([fresh, self.output_tokens])
    }

    /// Of the input, from 0 to 1.
    pub fn cache_share(&self) -> Option<f64> {
        Some(self.cached_tokens? as f64 / self.input_tokens.filter(|all| *all > 0)? as f64)
    }

    /// What is left once the earlier parts of the same session are taken away.
    pub fn beyond<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Self {
        let same = others.into_iter().filter(|other| other.session.is_some() && other.session == self.session);
        same.fold(self.clone(), |left, other| {
            let less =
                |figure: fn(&Self) -> Option<u64>| Some(figure(&left)?.saturating_sub(figure(other).unwrap_or(0)));
            Self {
                session: left.session.clone(),
                duration_seconds: less(|it| it.duration_seconds),
                turns: less(|it| it.turns),
                calls: less(|it| it.calls),
                compactions: less(|it| it.compactions),
                input_tokens: less(|it| it.input_tokens),
                cached_tokens: less(|it| it.cached_tokens),
                output_tokens: less(|it| it.output_tokens),
                tool_output_bytes: less(|it| it.tool_output_bytes),
            }
        })
    }

    /// Each figure by its name, for a person.
    pub fn figures(&self) -> [(&'static str, String); 8] {
        let number = |figure: Option<u64>| figure.map(words::rounded);
        [
            ("Duration", self.duration_seconds.map(words::duration)),
            ("Turns", number(self.turns)),
            ("Model calls", number(self.calls)),
            ("Compactions", number(self.compactions)),
            ("Input tokens", number(self.input_tokens)),
            ("From the cache", self.cache_share().map(|share| format!("{:.0}%", share * 100.0))),
            ("Output tokens", number(self.output_tokens)),
            ("Tool output", self.tool_output_bytes.map(words::size)),
        ]
        .map(|(name, figure)| (name, figure.unwrap_or_else(|| "unknown".to_owned())))
    }
}

/// Of the figures that are known, if any is.
pub fn sum(figures: impl IntoIterator<Item = Option<u64>>) -> Option<u64> {
    figures.into_iter().flatten().reduce(u64::saturating_add)
}
