//! Codex: a session's log, and the other format that `codex exec --json` prints.

use proofboard_domain::{time::Timestamp, usage::Usage};

use super::{Fields, Tokens, add};

/// A fork begins with its parent's records, stamped with the moment of the fork or with their own earlier times.
const REPLAY_MS: i64 = 1000;

#[derive(Default)]
pub struct Tally {
    figures: Option<Usage>,
    tokens: Option<Tokens>,
    /// The last of the running totals.
    total: Option<Tokens>,
    forked_at: Option<Timestamp>,
}

impl Tally {
    pub fn take(&mut self, record: &Fields) {
        match record.kind() {
            "session_meta" | "event_msg" | "response_item" | "turn_context" | "compacted" => self.logged(record),
            "thread.started" => self.figures.get_or_insert_default().session = record.text("thread_id"),
            "turn.completed" => {
                add(&mut self.figures.get_or_insert_default().turns, 1);
                record.object("usage").iter().for_each(|usage| tokens(usage).add_to(&mut self.tokens));
            }
            "item.completed" => {
                let printed = record.object("item").map_or(0, |item| item.length("aggregated_output"));
                add(&mut self.figures.get_or_insert_default().tool_output_bytes, printed);
            }
            _ => {}
        }
    }

    pub fn usage(&self) -> Option<Usage> {
        let Usage { input_tokens, cached_tokens, output_tokens, .. } = Tokens::usage(self.tokens);
        Some(Usage { input_tokens, cached_tokens, output_tokens, ..self.figures.clone()? })
    }

    fn logged(&mut self, record: &Fields) {
        let payload = record.object("payload").unwrap_or_default();
        let is_replayed = self.forked_at.zip(record.time()).is_some_and(|(fork, time)| time.0 < fork.0 + REPLAY_MS);
        let figures = self.figures.get_or_insert_default();
        add(&mut figures.compactions, 0);
        match (record.kind(), payload.kind()) {
            ("session_meta", _) if figures.session.is_none() => {
                figures.session = payload.text("id");
                self.forked_at = payload.text("forked_from_id").and(record.time());
            }
            ("event_msg", "token_count") => {
                payload.object("info").iter().for_each(|info| self.count(info, is_replayed))
            }
            _ if is_replayed => {}
            ("compacted", _) => add(&mut figures.compactions, 1),
            ("event_msg", "user_message") => add(&mut figures.turns, 1),
            ("response_item", kind) if kind.ends_with("_output") => {
                add(&mut figures.tool_output_bytes, payload.length("output"))
            }
            _ => {}
        }
    }

    /// Totals are cumulative and repeat, so only their increases count.
    fn count(&mut self, info: &Fields, is_replayed: bool) {
        let total = info.object("total_token_usage").map(|total| tokens(&total));
        let Some(total) = total.filter(|total| *total != Tokens::default()) else { return };
        let last_call = || info.object("last_token_usage").map_or(total, |last| tokens(&last));
        let increase = match self.total.replace(total) {
            _ if is_replayed => return,
            Some(before) if total == before => return,
            Some(before) if total.input >= before.input => total.with(before, u64::saturating_sub),
            None if self.forked_at.is_none() => total,
            // The count began anew, or began at the parent's.
            _ => last_call(),
        };
        increase.add_to(&mut self.tokens);
        add(&mut self.figures.get_or_insert_default().calls, 1);
    }
}

fn tokens(usage: &Fields) -> Tokens {
    let [input, cached, output] =
        ["input_tokens", "cached_input_tokens", "output_tokens"].map(|name| usage.number(name));
    Tokens { input, cached, output }
}
